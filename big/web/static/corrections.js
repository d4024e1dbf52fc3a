// The buttons with which the user puts BIG right, and the list from which that can be undone.

import { get, post, remove } from "./api.js";
import { h } from "./dom.js";
import { hostOf, shortened } from "./format.js";
import { action, card, form, refresh, toast } from "./parts.js";

const OFFERED_TWINS = 200;

async function correct(run, correction) {
  const entry = await post("corrections", { run, correction });
  toast("Corrected, and ranked again.", undoButton(entry));
  refresh();
}

function undoButton({ number }) {
  return action("button.small", "Undo", async () => {
    await remove(`corrections/${number}`);
    toast("Undone.");
    refresh();
  });
}

const button = (run, label, correction) => action("button.small", label, () => correct(run, correction));

/** A button that gives way to a short form. */
function asks(label, control, work) {
  const onclick = ({ currentTarget }) => {
    currentTarget.replaceWith(
      form("form.inline", () => work(control.value), control, h("button.small.primary", "Correct")),
    );
    control.focus();
  };
  return h("button.small", { onclick }, label);
}

export function offerCorrections(run, offer, offers) {
  const price = h("input", {
    required: true,
    inputmode: "decimal",
    placeholder: "The right price",
    "aria-label": "The right price",
  });
  const [first] = offers;
  return h(
    "div.actions",
    asks("This price is wrong", price, (value) => correct(run, { type: "price", offer: offer.url, price: value })),
    first.url &&
      offer.name !== first.name &&
      button(run, "This is another product", { type: "match", one: first.url, other: offer.url, same: false }),
    h("a.button.small", { href: `#/teach?${new URLSearchParams({ run, url: offer.url })}` }, "Teach this site"),
  );
}

export function productCorrections(run, product, products) {
  const others = products.filter((other) => other.id !== product.id && other.offer.url).slice(0, OFFERED_TWINS);
  const twin = h(
    "select",
    { "aria-label": "The same product" },
    others.map((other) => h("option", { value: other.offer.url }, shortened(other.name, 70))),
  );
  return h(
    "div.actions",
    button(run, "Not what I asked for", { type: "unwanted", product: product.id }),
    others.length > 0 &&
      asks("Same product as…", twin, (other) =>
        correct(run, { type: "match", one: product.offer.url, other, same: true }),
      ),
  );
}

export function reviewCorrections(run, { url, quote }) {
  return h(
    "div.actions",
    button(run, "Keep", { type: "review", url, quote, kept: true }),
    button(run, "Reject", { type: "review", url, quote, kept: false }),
  );
}

export function correctionsCard(run) {
  const place = h("div");
  const show = (entries) => {
    const own = entries.filter((entry) => entry.run === run);
    const line = (entry) => h("li", h("span", described(entry.correction)), undoButton(entry));
    if (own.length) place.append(card("Your corrections", h("ul.lines", own.map(line))));
  };
  get("corrections").then(show, (error) => toast(error.message));
  return place;
}

function described(correction) {
  switch (correction.kind) {
    case "price":
      return `The price at ${hostOf(correction.url)} is ${correction.right}, not ${correction.read ?? "unknown"}`;
    case "unwanted":
      return `Not what was asked for: ${correction.urls.join(", ")}`;
    case "match":
      return `“${correction.names.join("” and “")}” are ${correction.same ? "one product" : "different products"}`;
    default:
      return `${correction.kept ? "Kept" : "Rejected"} the review “${shortened(correction.quote, 80)}”`;
  }
}
