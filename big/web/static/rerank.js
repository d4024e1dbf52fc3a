// Ranks products under other weights, as big.decision.rerank does. It is here so that a slider needs no request,
// and works in a mailed report. A test holds the two together.

export function rerank({ products, ceiling, dimensions }, weights) {
  const priceWeight = ceiling ? weights.price : 0;
  const ranked = products
    .filter((product) => product.total !== null)
    .map((product) => {
      const quality = weightedQuality(product, weights.dimensions, 1 / dimensions.length);
      return {
        ...product,
        quality,
        score: priceWeight * (1 - product.total / (ceiling || 1)) + (1 - priceWeight) * quality,
      };
    })
    .sort((one, other) => other.score - one.score);
  const pick = ranked.reduce((best, product) => (safeScore(product) > safeScore(best) ? product : best), ranked[0]);
  const withheld = products.filter((product) => product.total === null).map((product) => ({ ...product, score: null }));
  return [pick, ...ranked.filter((product) => product !== pick), ...withheld].filter(Boolean);
}

function weightedQuality({ overall, dimensions }, weights, equalWeight) {
  if (!Object.keys(weights).length) return overall;
  let quality = overall;
  for (const [name, value] of Object.entries(dimensions))
    quality += ((weights[name] ?? 0) - equalWeight) * (value - overall);
  return Math.min(1, Math.max(0, quality));
}

// An offer that turns out to be gone scores nothing, so the pick allows for that.
const safeScore = ({ score, chance }) => score - (1 - chance) * Math.abs(score);
