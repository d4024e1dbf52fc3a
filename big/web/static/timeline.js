// What a run did, when, and why.

import { get } from "./api.js";
import { fill, h, withWidth } from "./dom.js";
import { duration, hostOf, sentence } from "./format.js";
import { gantt, ganttLegend } from "./gantt.js";
import { card, empty, outward, row, table } from "./parts.js";

const PAGE = 400;

export async function timelineTab(run) {
  const all = await get(`runs/${run}/timeline`);
  if (!all.length) return empty("No work was done", h("p", "The run ended before its first request."));
  const [chart, list, pager] = [h("div"), h("div"), h("div.actions")];
  const lastTime = all.reduce((latest, bar) => Math.max(latest, bar.end ?? bar.start), 0);
  let [found, first] = [all, 0];
  const page = () => found.slice(first, first + PAGE);
  const draw = (width) => {
    const bars = page();
    fill(chart, gantt(width, { bars, now: Math.max(0, ...bars.map((bar) => bar.end ?? lastTime)) }));
  };

  function show(from) {
    first = from;
    const turn = (label, to) =>
      h("button.small", { onclick: () => show(to), disabled: to < 0 || to >= found.length }, label);
    fill(
      pager,
      found.length > PAGE && [
        turn("Earlier", first - PAGE),
        `${first + 1}–${first + page().length} of ${found.length}`,
        turn("Later", first + PAGE),
      ],
    );
    fill(
      list,
      found.length
        ? table(["At", "Action", "Why", "Resolves", "Outcome"], page().map(stepRow), { stacks: true })
        : h("p.faint", "No step fits."),
    );
    if (chart.clientWidth) draw(chart.clientWidth);
  }

  function oninput({ target }) {
    const words = target.value.toLowerCase();
    found = all.filter((bar) =>
      [bar.kind, bar.url, bar.why, bar.trouble && `failed ${bar.trouble}`].join(" ").toLowerCase().includes(words),
    );
    show(0);
  }

  show(0);
  return [
    h(
      "div.toolbar",
      h("input", {
        type: "search",
        placeholder: "Filter by site, reason or “failed”",
        "aria-label": "Filter the steps",
        oninput,
      }),
      pager,
    ),
    card("Schedule, as it ran", ganttLegend(false), withWidth(chart, draw)),
    card("Steps", list),
  ];
}

function stepRow({ start, end, kind, url, source, why, resolves, trouble }) {
  const outcome = trouble
    ? h("span.bad", trouble)
    : h("span.faint", end === null ? "cut off" : `${Math.round(1000 * (end - start))} ms`);
  return row(
    h("span.faint", duration(start)),
    [sentence(kind), " ", outward(url, hostOf(url || source))],
    why,
    resolves,
    outcome,
  );
}
