// The spot on a saved page where a value was read.

import { fill, h } from "./dom.js";
import { hostOf } from "./format.js";
import { pageFrame } from "./page-frame.js";
import { empty, failure, heading, outward } from "./parts.js";

const SHORTEST_LIKENESS = 4;

export function savedPageView({ run, url = "", place, quote }) {
  const frame = pageFrame(`runs/${run}/page?${new URLSearchParams({ url })}`);
  const note = h(
    "p.faint",
    { role: "status" },
    "The page as BIG read it, without its scripts, pictures and linked styles.",
  );
  const teach = h("a.button", { href: `#/teach?${new URLSearchParams({ run, url })}` }, "Misread? Teach BIG");
  const body = h("div", frame.element);

  function highlight() {
    const spot = (place && frame.select(place)[0]) || (quote && frame.find(quote));
    const value = quote?.split(": ").at(-1) ?? ""; // Hidden data is quoted as "name: value".
    const target = spot || (value.length >= SHORTEST_LIKENESS && frame.find(value));
    if (target) frame.reveal(target);
    const hidden = `Read in the page's hidden data or in search results${target ? ", and also shown here" : ""}: `;
    if (quote) fill(note, spot ? "Read here: " : hidden, h("q", quote));
  }

  frame.loaded.then(highlight, (error) => {
    teach.href = `#/teach?${new URLSearchParams({ url })}`;
    fill(note, quote && h("q", quote));
    fill(body, empty("No saved page", failure(error)));
  });
  const back = h("a.button", { href: `#/runs/${run}` }, "Back to the answer");
  return [heading(hostOf(url), note, back, outward(url, "Open the live page", "a.button"), teach), body];
}
