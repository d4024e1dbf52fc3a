// All that BIG believes of one product, each value with a link to where it was read.

import { get, report } from "./api.js";
import { offerCorrections, productCorrections, reviewCorrections } from "./corrections.js";
import { h } from "./dom.js";
import { hostOf, percent, sentence } from "./format.js";
import { outward, spotLink } from "./parts.js";

const STATES = { true: "met", false: "unmet", null: "unconfirmed" };

export function requirements(run, checks) {
  return checks.map((check) =>
    h(
      `li.${STATES[check.met]}`,
      h("b", `${check.text} `),
      check.met !== true && h("span.faint", check.met === false ? "not met " : "not confirmed "),
      check.quote && spotLink(run, check.url, check, h("q", check.quote)),
    ),
  );
}

export async function productDetails(answer, product) {
  const { run } = answer;
  const { offers, reviews, uncertainties } = await get(`runs/${run}/products/${product.id}`);
  return h(
    "div.product",
    h("ul.points", requirements(run, product.requirements)),
    uncertainties.length > 0 && h("p.faint", `In doubt: ${uncertainties.join(", ")}.`),
    h(
      "div.two",
      h(
        "div",
        h("h3", "Offers"),
        offers.map((offer) => offerBlock(run, offer, offers)),
      ),
      h(
        "div",
        h("h3", "Reviews"),
        reviews.length ? reviews.map((review) => reviewBlock(run, review)) : h("p.faint", "None were found."),
      ),
    ),
    !report && product.offer.url && productCorrections(run, product, answer.products),
  );
}

function offerBlock(run, offer, offers) {
  const claimRow = (claim) => [
    h("dt", sentence(claim.about)),
    h(
      "dd",
      claim.quote ? spotLink(run, claim.url, claim, claim.value) : claim.value,
      h(
        "span.faint",
        { title: claim.quote },
        " ",
        [claim.belief !== null && `${percent(claim.belief)} sure`, claim.reader].filter(Boolean).join(", "),
      ),
    ),
  ];
  return h(
    "div.block.offer",
    h(
      "p",
      h("b", offer.price),
      offer.url && [" at ", outward(offer.url)],
      h(
        "span.faint",
        offer.state.map((state) => ` · ${state}`),
      ),
    ),
    h("dl", offer.claims.map(claimRow)),
    !report && offer.url && offerCorrections(run, offer, offers),
  );
}

function reviewBlock(run, review) {
  return h(
    "div.block.review",
    h("p", h("b", review.value), " ", spotLink(run, review.url, review, h("q", review.quote))),
    h(
      "p.faint",
      [hostOf(review.url), review.reader, `weight ${Number(review.belief.toFixed(2))}`].filter(Boolean).join(" · "),
    ),
    !report && review.url && reviewCorrections(run, review),
  );
}
