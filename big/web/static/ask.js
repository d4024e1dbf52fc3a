// The first page: one box, and the wishes and budgets behind it.

import { get, post } from "./api.js";
import { h } from "./dom.js";
import { counted, sentence } from "./format.js";
import { action, card, check, field, form, go } from "./parts.js";
import { weightSliders } from "./weights.js";

const USUAL_WEIGHTS = { price: 0.3, dimensions: {} };

export async function startRun(path, body) {
  go(`/runs/${(await post(path, body)).run}/live`);
}

export const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
export const input = (name, placeholder) => h("input", { name, placeholder, autocomplete: "off", maxlength: 1000 });
export const sitesBox = () =>
  h("textarea", { name: "sites", rows: 3, spellcheck: "false", placeholder: "https://shop.example/" });

export async function askView() {
  document.title = "BIG";
  const choices = await get("choices");
  const weights = {}; // Only those that were moved, since words such as "cheapest" set weights too.

  function onWeights({ price, dimensions }, moved) {
    if (moved === "price") weights.weights = { price, quality: 1 - price };
    else weights.quality = dimensions;
  }

  const ask = (values) =>
    startRun("runs", {
      ...Object.fromEntries(
        ["words", "max_price", "time", "cost", "country"].map((name) => [name, values.get(name).trim()]),
      ),
      ...weights,
      require: linesOf(values.get("require")),
      accept: values.getAll("accept"),
      [values.has("also") ? "also" : "source"]: linesOf(values.get("sites")),
      fresh: values.has("fresh"),
    });

  return form(
    "form.ask",
    ask,
    h(
      "div.hero",
      h("h1", h("label", { for: "words" }, "What do you want to buy?")),
      h("p.faint", "BIG reads shops and reviews within your budget, picks one product, and says how sure it is."),
      h(
        "div.box",
        h("input", {
          id: "words",
          name: "words",
          required: true,
          maxlength: 1000,
          autocomplete: "off",
          "data-first": true,
          placeholder: "a quiet electric kettle under $60",
        }),
        h("button.primary", "Research"),
      ),
      h(
        "p.faint",
        "New here? ",
        action("button.link", "Run the demo", () => startRun("demo")),
        ". It needs no network.",
      ),
    ),
    h(
      "div.three",
      card("What matters", weightSliders(choices.dimensions, USUAL_WEIGHTS, onWeights)),
      productCard(choices.tags),
      researchCard(choices.sources),
    ),
  );
}

function productCard(tags) {
  return card(
    "The product",
    h("div.pair", field("Highest price", input("max_price", "No limit")), field("Country", input("country", "Yours"))),
    field("Must have, one a line", h("textarea", { name: "require", rows: 3, placeholder: "stainless steel" })),
    h(
      "fieldset",
      h("legend", "Also accept"),
      tags.map((tag) => check(sentence(tag), { name: "accept", value: tag })),
    ),
  );
}

function researchCard(usual) {
  return card(
    "The research",
    h("div.pair", field("Time budget", input("time", "30s")), field("Money budget", input("cost", "$0"))),
    field("Sites to search, one a line", sitesBox()),
    check("Search the usual sources too", { name: "also" }),
    check("Ignore what BIG remembers", { name: "fresh" }),
    h(
      "details.faint",
      h("summary", `With no site named, BIG chooses among ${counted(usual.length, "usual source")}`),
      h("p", usual.join(", ") || "Add some with 'big sources add'."),
    ),
  );
}
