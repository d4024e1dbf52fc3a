// The answer: the pick and why, how sure it is, its rivals, and what was left out.

import { report } from "./api.js";
import { startRun } from "./ask.js";
import { comparison } from "./comparison.js";
import { correctionsCard } from "./corrections.js";
import { fill, h, withWidth } from "./dom.js";
import { counted, hostOf, percent, sentence, stars } from "./format.js";
import { action, card, meter, outward, row, spotLink, table } from "./parts.js";
import { plot } from "./plot.js";
import { requirements } from "./product.js";
import { rerank } from "./rerank.js";
import { weightSliders } from "./weights.js";

export function answerTab(answer) {
  return [
    answer.products.length ? ranking(answer) : nothingQualifies(answer),
    h("div.two", excludedCard(answer), researchCard(answer)),
    !report && correctionsCard(answer.run),
  ];
}

function ranking(answer) {
  const [pick, confidence, chart, sliders] = [
    h("section.card.pick", { "aria-live": "polite" }),
    h("section.card.sureness"),
    h("div"),
    h("div"),
  ];
  const rivals = comparison(answer);
  let products = answer.products;
  const drawPlot = (width) => fill(chart, plot(width, products, answer.currency, rivals.toggle));

  /** Without weights, as it was researched. */
  function show(weights) {
    products = weights ? rerank(answer, weights) : answer.products;
    fill(pick, pickOf(answer, products, weights));
    fill(confidence, confidenceOf(answer, weights, reset));
    rivals.show(products);
    if (chart.clientWidth) drawPlot(chart.clientWidth);
  }

  function reset() {
    fill(sliders, weightSliders(answer.dimensions, answer.weights, show));
    show();
  }

  reset();
  return [
    h(
      "div.wide-narrow",
      pick,
      confidence,
      card("Price against quality", withWidth(chart, drawPlot)),
      card("Your weights", sliders),
    ),
    card("Comparison", rivals.element),
  ];
}

function pickOf({ run, why }, [pick, rival], weights) {
  const { offer } = pick;
  const scores =
    pick.score !== null &&
    rival?.score != null &&
    `scores ${pick.score.toFixed(2)}, against ${rival.score.toFixed(2)} for ${rival.name}`;
  return [
    h("h2", weights ? "The pick at these weights" : "The pick"),
    h(
      "div.pick-top",
      h("div", h("h3.name", pick.name), h("p.faint", sentence(offer.state.join(" · ")))),
      h("p.price", spotLink(run, offer.url, offer.spot, offer.price)),
    ),
    h(
      "p.why",
      weights
        ? `${pick.rated ? `Rated ${stars(pick.quality).toFixed(1)}/5.` : "It has no reviews."} ${scores ? `It ${scores}.` : ""}`
        : why,
    ),
    offer.note && h("p.faint", offer.note),
    h(
      "ul.points",
      requirements(run, pick.requirements),
      remark(run, "praise", pick.praise),
      remark(run, "complaint", pick.complaint),
    ),
    offer.url && outward(offer.url, `Go to ${hostOf(offer.url)}`, "a.button.primary"),
  ];
}

function remark(run, kind, said) {
  if (!said) return null;
  const source = h("span.faint", ` ${[said.author, hostOf(said.url)].filter(Boolean).join(", ")}`);
  return h(`li.${kind}`, h("b", `${sentence(kind)} `), spotLink(run, said.url, said, h("q", said.quote)), source);
}

function confidenceOf({ run, confidence, weights: researched }, weights, reset) {
  const part = (label, share) => h("div.part", h("span", label), meter(share), h("span", percent(share)));
  const again = () => startRun(`runs/${run}/again`, { price_weight: weights.price, quality: weights.dimensions });
  return [
    h("h2", "Confidence"),
    h("p.figure", percent(confidence.confidence), h("small", ` ${confidence.word}`)),
    h("p.faint", sentence(confidence.scope)),
    part("Accuracy", confidence.accuracy),
    part("Fit", confidence.fit),
    weights
      ? [
          h("p.advice", `This speaks of the first pick, researched with price at ${percent(researched.price)}.`),
          h(
            "div.actions",
            h("button.small", { onclick: reset }, "Reset weights"),
            !report && action("button.small", "Research at these", again),
          ),
        ]
      : confidence.would_raise && h("p.advice", h("b", "To raise it: "), `${confidence.would_raise}.`),
  ];
}

function nothingQualifies({ excluded, failed }) {
  const advice = excluded.length
    ? "Everything that BIG found was excluded. The nearest misses come first below: loosen a limit, and ask again."
    : `BIG found no offers. ${failed.length ? "See below which sources failed." : "Try other words, or name a shop that sells it."}`;
  return h(
    "div.empty",
    h("h2", "Nothing qualifies"),
    h("p", advice),
    !report && h("a.button.primary", { href: "#/" }, "Change the question"),
  );
}

function excludedCard({ run, excluded }) {
  const group = ({ reason, count, entries }) =>
    h(
      "details.group",
      h("summary", h("span", sentence(reason)), h("span.faint", count.toLocaleString("en"))),
      h(
        "ul",
        entries.map(({ name, url }) =>
          h(
            "li",
            outward(url, name || url),
            !report && url && [" ", spotLink(run, url, null, h("small", "saved page"))],
          ),
        ),
        count > entries.length && h("li.faint", `and ${(count - entries.length).toLocaleString("en")} more`),
      ),
    );
  return card("Excluded", excluded.length ? excluded.map(group) : h("p.faint", "Nothing was excluded."));
}

function researchCard({ evidence, spent, sources, failed, notes }) {
  const sourceRow = ({ url, status, requests }) =>
    row(hostOf(url), h(failed.includes(url) ? "span.bad" : "span.faint", status), counted(requests, "request"));
  return card(
    "The research",
    h("p", evidence, " Spent ", spent),
    notes.map((note) => h("p.advice", note)),
    table(["Source", "Status", "Used"], sources.map(sourceRow)),
  );
}
