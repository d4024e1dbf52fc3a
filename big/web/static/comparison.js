// The table of products. A row opens to show its evidence.

import { fill, h } from "./dom.js";
import { counted, stars } from "./format.js";
import { awaited, meter, spotLink, table } from "./parts.js";
import { productDetails } from "./product.js";

const FIRST_ROWS = 10;
const MORE_ROWS = 50;
const TITLES = ["#", "Product", "Price", "Quality", "Evidence", "Score"];

export function comparison(answer) {
  const element = h("div.comparison");
  const opened = new Map(); // The details of each open row, which outlast a new ranking.
  let [products, shown] = [[], FIRST_ROWS];

  function show(ranked = products) {
    products = ranked;
    const hidden = products.length - shown;
    const onclick = () => goTo(shown);
    fill(
      element,
      table(TITLES, products.slice(0, shown).map(rowsOf)),
      hidden > 0 && h("button", { onclick }, `Show more (${hidden.toLocaleString("en")} left)`),
    );
  }

  function goTo(place) {
    if (place >= shown) shown = place + MORE_ROWS;
    show();
    element.querySelectorAll("button.opens")[place].focus();
  }

  function toggle(id) {
    const place = products.findIndex((product) => product.id === id);
    if (!opened.delete(id)) opened.set(id, awaited(productDetails(answer, products[place])));
    goTo(place);
  }

  function rowsOf(product, place) {
    const { id, offer } = product;
    const quality = product.rated
      ? [`${stars(product.quality).toFixed(1)} ★`, h("span.faint", ` ± ${(4 * product.error).toFixed(1)}`)]
      : h("span.faint", "unrated");
    return [
      h(
        place ? "tr" : "tr.best",
        h("td.faint", `${place + 1}`),
        h("td", h("button.opens", { "aria-expanded": `${opened.has(id)}`, onclick: () => toggle(id) }, product.name)),
        h("td", spotLink(answer.run, offer.url, offer.spot, product.rowPrice)),
        h("td", quality),
        h("td.faint", `${counted(product.offers, "offer")}, ${counted(product.reviews, "review")}`),
        h("td", product.score === null ? "–" : h("div.score", meter(product.score), product.score.toFixed(2))),
      ),
      opened.has(id) && h("tr.details", h("td", { colspan: TITLES.length }, opened.get(id))),
    ];
  }

  return { element, show, toggle };
}
