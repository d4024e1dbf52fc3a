"""Estimates every product's true quality, and every site's flattery, from all the ratings together.

    quality = level + slope * log(price / usual price) + brand + the product's own deviation
    rating  = MIDDLE + bias + scale * (quality - MIDDLE) + the site's noise + the noise of few votes

Level, slope and biases are solved for exactly; scales, noises and spreads take turns with them.
Each has a weak prior, so that one rating gives a sensible answer and a thousand overrule it.
Judges agree better on some kinds of product than on others, so all sites' noises share one factor, the discord.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from big.decision.columns import Floats, Indices, sums
from big.model.source import Trust

MIDDLE = 0.6
LEVEL_DEVIATION = 0.15
SLOPE, SLOPE_DEVIATION = 0.08, 0.08  # Dearer products tend to be better, but not by much.
SPREAD = 0.13  # Of quality among products of one price and brand.
BRAND_SPREAD = 0.03
PRIOR_WEIGHT = 5.0  # Each variance starts as if this many products had been seen.
SPREAD_PRIOR_WEIGHT = 10.0  # Too small a spread ends the search for better products, so it yields slowly.
DISCORD_PRIOR_WEIGHT = 1.0
DISCORDS = (0.25, 1.5)  # Its bounds. Careless shops must not discredit a tester who has rated only a few products.
AVERAGES = (0.1, 0.92)  # Of a product's votes. Beyond these they lie no closer together.
DAMPING = 0.6  # Scales and the spread are adjusted at once, and would overshoot together.


class SitePrior(NamedTuple):
    bias: float
    bias_variance: float
    scale: float
    scale_variance: float
    noise: float


# A site that flatters has less room at the top, so its ratings also lie closer together.
SITE_PRIORS: dict[Trust, SitePrior] = {
    "high": SitePrior(bias=0.0, bias_variance=0.03**2, scale=1.0, scale_variance=0.05**2, noise=0.06**2),
    "medium": SitePrior(bias=0.06, bias_variance=0.08**2, scale=0.85, scale_variance=0.15**2, noise=0.07**2),
    "low": SitePrior(bias=0.1, bias_variance=0.1**2, scale=0.8, scale_variance=0.15**2, noise=0.08**2),
}
# A trusted source that people pay to read has usually measured what others only describe.
PAID_TESTER = SITE_PRIORS["high"]._replace(noise=0.035**2)


@dataclass(frozen=True, slots=True)
class Ratings:
    """One row for each site's verdict on each product."""

    product: Indices
    site: Indices
    value: Floats
    vote_variance: Floats


class QualityModel:
    """Keeps its parameters between fits, so that a few rounds suffice while evidence trickles in."""

    def __init__(self) -> None:
        self.level, self.slope = MIDDLE, SLOPE
        self.spread, self.brand_spread = SPREAD**2, BRAND_SPREAD**2  # Variances, as is `noise`.
        self.discord = 1.0
        self.bias, self.scale, self.noise, self.brand = (np.zeros(0) for _ in range(4))
        self._priors: Any = SitePrior._make(np.zeros((len(SitePrior._fields), 0)))  # Each field is a column.
        self.mean, self.variance, self.expected = (np.zeros(0) for _ in range(3))

    @property
    def prior_variance(self) -> float:
        """Of the quality of a product that nobody has rated."""
        return self.spread + self.brand_spread / 2

    def fit(self, ratings: Ratings, sites: list[SitePrior], dearness: Floats, brands: Indices, rounds: int) -> None:
        """`dearness` is each product's log(price / usual price). Sets `mean` and `variance` for each product."""
        self._grow(sites, int(brands.max(initial=0)) + 1)
        for _ in range(rounds):
            error = self.noise[ratings.site] + self._vote_variance(ratings, dearness, brands)
            self._solve_levels(ratings, error, dearness, brands)
            evidence, precision = self._estimate_products(ratings, error, dearness, brands)
            self._learn_brands(evidence, precision, brands)
            self._learn_sites(ratings, error)
            self._learn_spread(precision)

    def _grow(self, sites: list[SitePrior], brands: int) -> None:
        if (known := len(self.bias)) < len(sites):
            self._priors = SitePrior._make(np.array(sites).T)
            self.bias = np.append(self.bias, self._priors.bias[known:])
            self.scale = np.append(self.scale, self._priors.scale[known:])
            self.noise = np.append(self.noise, self._priors.noise[known:])
        self.brand = np.append(self.brand, np.zeros(max(0, brands - len(self.brand))))

    def _vote_variance(self, ratings: Ratings, dearness: Floats, brands: Indices) -> Floats:
        """Votes lie closer together near the ends of the scale. Only the other sites may say that a product is there,
        or a few enthusiasts would vouch for themselves."""
        site, product, scale = ratings.site, ratings.product, self.scale[ratings.site]
        quality = (self.level + self.slope * dearness + self.brand[brands])[product]
        expected = MIDDLE + self.bias[site] + scale * (quality - MIDDLE)
        weight = scale / (self.noise[site] + ratings.vote_variance)
        own = weight * (ratings.value - expected), weight * scale
        evidence, precision = (sums(product, each, len(dearness))[product] - each for each in own)
        by_others = expected + scale * evidence / (1 / self.spread + precision)
        usual, here = (np.clip(average, *AVERAGES) for average in (expected, by_others))
        variance: Floats = ratings.vote_variance * here * (1 - here) / (usual * (1 - usual))
        return variance

    def _solve_levels(self, ratings: Ratings, error: Floats, dearness: Floats, brands: Indices) -> None:
        """Generalised least squares, with each product's own deviation integrated out."""
        count, rows = len(dearness), np.arange(len(ratings.value))
        scale = self.scale[ratings.site]
        design = np.zeros((len(rows), len(self.bias) + 3))
        design[rows, ratings.site] = 1
        design[:, -3] = scale
        design[:, -2] = scale * dearness[ratings.product]
        design[:, -1] = ratings.value - MIDDLE - scale * self.brand[brands[ratings.product]]
        weighted = design / error[:, None]
        by_product = np.stack([sums(ratings.product, column * scale, count) for column in weighted.T], axis=1)
        shared = 1 / (1 / self.spread + sums(ratings.product, scale**2 / error, count))
        normal = weighted.T @ design - by_product.T @ (by_product * shared[:, None])
        prior_mean = np.append(self._priors.bias, [0, SLOPE])
        prior_precision = 1 / np.append(self._priors.bias_variance, [LEVEL_DEVIATION**2, SLOPE_DEVIATION**2])
        solved = np.linalg.solve(
            normal[:-1, :-1] + np.diag(prior_precision), normal[:-1, -1] + prior_precision * prior_mean
        )
        self.bias, self.level, self.slope = solved[:-2], MIDDLE + solved[-2], solved[-1]

    def _estimate_products(
        self, ratings: Ratings, error: Floats, dearness: Floats, brands: Indices
    ) -> tuple[Floats, Floats]:
        """Gives how far each product's ratings lie from what was expected, weighted, and their precision."""
        scale = self.scale[ratings.site]
        self.expected = self.level + self.slope * dearness + self.brand[brands]
        surprise = ratings.value - MIDDLE - self.bias[ratings.site] - scale * (self.expected[ratings.product] - MIDDLE)
        evidence = sums(ratings.product, scale * surprise / error, len(dearness))
        precision = sums(ratings.product, scale**2 / error, len(dearness))
        self.variance = 1 / (1 / self.spread + precision)
        self.mean = self.expected + self.variance * evidence
        return evidence, precision

    def _learn_brands(self, evidence: Floats, precision: Floats, brands: Indices) -> None:
        damping = 1 / (1 + self.spread * precision)
        weight = sums(brands, precision * damping, len(self.brand))
        variance = 1 / (1 / self.brand_spread + weight)
        self.brand = variance * (sums(brands, evidence * damping, len(self.brand)) + weight * self.brand)
        informed = (1 - variance / self.brand_spread).sum()
        self.brand_spread = (PRIOR_WEIGHT * BRAND_SPREAD**2 + (self.brand**2).sum()) / (PRIOR_WEIGHT + informed)

    def _learn_sites(self, ratings: Ratings, error: Floats) -> None:
        site, size = ratings.site, len(self.bias)
        quality, doubt = self.mean[ratings.product] - MIDDLE, self.variance[ratings.product]
        rating = ratings.value - MIDDLE - self.bias[site]
        scale = self.scale[site]
        # A product that only this site rates fits it perfectly, and so says nothing of its noise.
        freedom = np.clip(1 - scale**2 * doubt / error, 1e-3, 1)
        residual = rating - scale * quality
        self._learn_noises(site, residual, error, freedom)
        # Fisher scoring against what the other sites say: plain EM would take hundreds of rounds.
        others_doubt = doubt / freedom
        others = quality - others_doubt * scale * residual / error
        scatter = scale**2 * others_doubt + error
        slope = sums(site, (quality * residual - scale * doubt) / error, size)
        curvature = sums(site, others**2 / scatter + 2 * (scale * others_doubt / scatter) ** 2, size)
        firmness = 1 / self._priors.scale_variance
        step = (slope - firmness * (self.scale - self._priors.scale)) / (curvature + firmness)
        self.scale = np.clip(self.scale + DAMPING * step, 0.2, 1.6)

    def _learn_noises(self, site: Indices, residual: Floats, error: Floats, freedom: Floats) -> None:
        size, share, usual = len(self.bias), self.noise[site] / error, self._priors.noise
        # Each site's bias was fitted to the same ratings, which takes up to one degree of freedom.
        pull = freedom / error
        freedom = freedom * (1 - pull / (sums(site, pull, size) + 1 / self._priors.bias_variance)[site])
        squares, freedoms = sums(site, (share * residual) ** 2, size), sums(site, share * freedom, size)
        say = PRIOR_WEIGHT / (PRIOR_WEIGHT + freedoms)  # A site with many ratings is still only one site.
        discord = (DISCORD_PRIOR_WEIGHT + say @ (squares / usual)) / (DISCORD_PRIOR_WEIGHT + say @ freedoms)
        self.discord = float(np.clip(discord, *DISCORDS))
        self.noise = (PRIOR_WEIGHT * self.discord * usual + squares) / (PRIOR_WEIGHT + freedoms)

    def _learn_spread(self, precision: Floats) -> None:
        informed = (precision * self.variance).sum()
        squares = ((self.mean - self.expected) ** 2).sum()
        self.spread = float((SPREAD_PRIOR_WEIGHT * SPREAD**2 + squares) / (SPREAD_PRIOR_WEIGHT + informed))
