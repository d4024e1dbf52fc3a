// Standing queries: what each has found, its notices, and its prices over time.

import { get, post, remove } from "./api.js";
import { input, linesOf, sitesBox } from "./ask.js";
import { fill, h } from "./dom.js";
import { duration, moment, money } from "./format.js";
import { action, card, chips, empty, failure, field, form, heading, outward, toast } from "./parts.js";
import { priceHistory } from "./price-history.js";

const POLL_MILLISECONDS = 2000;

export async function watchesView(_parts, signal) {
  const list = h("div");
  let shown;

  async function update() {
    const watches = await get("watches");
    const state = JSON.stringify(watches);
    if (state === shown) return; // Drawing again would take the focus away.
    shown = state;
    const none = empty(
      "Nothing is watched yet",
      h(
        "p",
        "A watch asks its question again and again, and tells you of a new best product, a low price, a return to stock or a notable review.",
      ),
    );
    fill(list, watches.length ? watches.map((watch) => watchCard(watch, update)) : none);
  }

  function poll() {
    if (signal.aborted) return;
    const showTrouble = (error) => fill(list, failure((shown = error)));
    update()
      .catch(showTrouble)
      .then(() => setTimeout(poll, POLL_MILLISECONDS));
  }

  await update();
  setTimeout(poll, POLL_MILLISECONDS);
  return [
    heading("Watches", h("p.faint", "They are checked while 'big serve' runs.")),
    h("div.wide-narrow", list, h("div", additionCard(update))),
  ];
}

function additionCard(update) {
  async function add(values) {
    const texts = ["words", "below", "every", "time", "cost"].map((name) => [name, values.get(name).trim()]);
    await post("watches", { ...Object.fromEntries(texts), source: linesOf(values.get("sites")) });
    addition.reset();
    await update();
  }

  const addition = form(
    "form",
    add,
    field("What to watch", input("words", "electric kettle")),
    h("div.pair", field("Tell me below", input("below", "Any price")), field("Check every", input("every", "6h"))),
    h("div.pair", field("Time for a check", input("time", "30s")), field("Money for a check", input("cost", "$0"))),
    field("Sites, or none for the usual ones", sitesBox()),
    h("button.primary", "Watch it"),
  );
  return card("A new watch", addition);
}

function watchCard(watch, update) {
  const { number, words, every, below, checked, best, notices, history } = watch;
  const checkNow = () => post(`watches/${number}/check`).then(() => toast("It is being checked."));
  const end = () =>
    confirm(`Stop watching “${words}”, and forget its history?`) && remove(`watches/${number}`).then(update);
  const terms = [
    `Every ${duration(every)}`,
    below && `Below ${money(below.amount, below.currency)}`,
    checked ? `Checked ${moment(checked)}` : "Not checked yet",
  ];
  const noticeItem = ({ time, title, text, url }) =>
    h("li", h("span", h("b", outward(url, title)), h("br"), text), h("small.faint", moment(time)));
  return h(
    "section.card.watch",
    h(
      "div.heading",
      h("div", h("h3.name", words), chips([...terms.filter(Boolean), ...watch.notify])),
      h(
        "div.actions",
        watch.run && h("a.button.small", { href: `#/runs/${watch.run}` }, "Last check"),
        action("button.small", "Check now", checkNow),
        action("button.small", "Remove", end),
      ),
    ),
    watch.trouble && h("p.error", watch.trouble),
    best && h("p", "Best now: ", outward(best.url, best.name), " at ", h("b", best.price)),
    history.length > 0 && priceHistory(history, checked, below),
    h("h3", "Notices"),
    notices.length ? h("ul.lines", notices.toReversed().map(noticeItem)) : h("p.faint", "None yet."),
  );
}
