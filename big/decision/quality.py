"""Estimates every product's true quality, and every site's flattery, from all the ratings together.

    quality = level + slope * log(price / usual price) + brand + the product's own deviation
    rating  = MIDDLE + bias + scale * (quality - MIDDLE) + the site's noise + the noise of few votes

Level, slope and biases are solved for exactly; scales, noises and spreads take turns with them (EM).
Each has a weak prior, so that one rating gives a sensible answer and a thousand overrule it.
"""

from dataclasses import dataclass

import numpy as np

from big.decision.columns import Floats, Indices, sums
from big.model.source import Trust

MIDDLE = 0.6
LEVEL_DEVIATION = 0.15
SLOPE, SLOPE_DEVIATION = 0.08, 0.08  # Dearer products tend to be better, but not by much.
SPREAD = 0.14  # Of quality among products of one price and brand.
BRAND_SPREAD = 0.03
PRIOR_WEIGHT = 5.0  # Each variance starts as if this many products had been seen.


@dataclass(frozen=True, slots=True)
class SitePrior:
    bias: float
    bias_deviation: float
    scale_deviation: float
    noise: float


SITE_PRIORS: dict[Trust, SitePrior] = {
    "high": SitePrior(bias=0.0, bias_deviation=0.03, scale_deviation=0.05, noise=0.06),
    "medium": SitePrior(bias=0.04, bias_deviation=0.08, scale_deviation=0.15, noise=0.09),
    "low": SitePrior(bias=0.08, bias_deviation=0.12, scale_deviation=0.2, noise=0.11),
}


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
        self.bias, self.scale, self.noise, self.brand = (np.zeros(0) for _ in range(4))
        self._priors = np.zeros((4, 0))
        self.mean, self.variance, self.expected = (np.zeros(0) for _ in range(3))

    @property
    def prior_variance(self) -> float:
        """Of the quality of a product that nobody has rated."""
        return self.spread + self.brand_spread / 2

    def fit(self, ratings: Ratings, sites: list[SitePrior], dearness: Floats, brands: Indices, rounds: int) -> None:
        """`dearness` is each product's log(price / usual price). Sets `mean` and `variance` for each product."""
        self._grow(sites, int(brands.max(initial=0)) + 1)
        for _ in range(rounds):
            error = self.noise[ratings.site] + ratings.vote_variance
            self._solve_levels(ratings, error, dearness, brands)
            evidence, precision = self._estimate_products(ratings, error, dearness, brands)
            self._learn_brands(evidence, precision, brands)
            self._learn_sites(ratings, error)
            self._learn_spread(precision)

    def error_of(self, site: int, vote_variance: float) -> float:
        """The variance, in terms of true quality, of one more rating from a site."""
        return float((self.noise[site] + vote_variance) / self.scale[site] ** 2)

    def _grow(self, sites: list[SitePrior], brands: int) -> None:
        if new := sites[len(self.bias) :]:
            priors = np.array([(p.bias, p.bias_deviation**2, p.scale_deviation**2, p.noise**2) for p in new]).T
            self._priors = np.hstack([self._priors, priors])
            self.bias = np.append(self.bias, priors[0])
            self.scale = np.append(self.scale, np.ones(len(new)))
            self.noise = np.append(self.noise, priors[3])
        self.brand = np.append(self.brand, np.zeros(max(0, brands - len(self.brand))))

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
        prior_mean = np.append(self._priors[0], [0, SLOPE])
        prior_precision = 1 / np.append(self._priors[1], [LEVEL_DEVIATION**2, SLOPE_DEVIATION**2])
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
        self.scale = np.clip(
            (sums(site, quality * rating / error, size) + 1 / self._priors[2])
            / (sums(site, (quality**2 + doubt) / error, size) + 1 / self._priors[2]),
            0.2,
            1.6,
        )
        # A product that only this site rates fits it perfectly, and so says nothing of its noise.
        freedom = np.clip(1 - self.scale[site] ** 2 * doubt / error, 0, 1)
        share = self.noise[site] / error
        squares = sums(site, (share * (rating - self.scale[site] * quality)) ** 2, size)
        self.noise = (PRIOR_WEIGHT * self._priors[3] + squares) / (PRIOR_WEIGHT + sums(site, share * freedom, size))

    def _learn_spread(self, precision: Floats) -> None:
        informed = (precision * self.variance).sum()
        squares = ((self.mean - self.expected) ** 2).sum()
        self.spread = float((PRIOR_WEIGHT * SPREAD**2 + squares) / (PRIOR_WEIGHT + informed))
