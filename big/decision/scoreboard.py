"""How the products stand at one moment: each one's score, and how far it may be off."""

from collections.abc import Collection

import numpy as np

from big.decision.columns import Floats, Indices, sums
from big.decision.dossiers import Dossiers
from big.decision.normal import chance_above
from big.decision.prices.comparison import Comparison
from big.decision.quality import SITE_PRIORS, QualityModel
from big.decision.score import after_risk, price_weight_for, score
from big.model.source import Trust

# Of the logarithm of one product's price from shop to shop, before any are compared.
PRICE_SPREAD = 0.12
# How far a perfect fit to the request's purposes lifts quality above an indifferent one.
FIT_LIFT = 0.1
PLAUSIBLE = 0.5
NEARLY_AS_SURE = 0.86
AS_SURE = 0.55  # Of the best match of the same product. An unconfirmed requirement takes an offer below it.


class Scoreboard:
    """Arrays named `offer_*` have one entry for each offer; the others, one for each product."""

    def __init__(
        self, dossiers: Dossiers, model: QualityModel, rounds: int, uncheckable: Collection[int] = (), *,
        expects_ratings: bool = False, is_final: bool = False,
    ) -> None:  # fmt: skip
        self.dossiers, self.model, self.query = dossiers, model, dossiers.query
        offers, self.size = dossiers.offers, len(dossiers.all)
        self.offer_product: Indices = offers["product"]
        self.offer_match = self._matches()
        self.offer_chance: Floats = self.offer_match * np.where(offers["confirmed"], 1.0, dossiers.survival)
        self.offer_live = offers["live"].copy()
        self.offer_checkable = np.ones(len(offers), dtype=bool)
        self.offer_checkable[list(uncheckable)] = False
        self._keep_superlative()
        settled = offers["confirmed"] | ~self.offer_checkable | is_final
        plausible = self.offer_live & offers["relevant"]
        self.comparison = Comparison(dossiers.costs, offers["price"], plausible, settled)
        self.offer_price: Floats = self.comparison.prices
        self._compare_prices()
        self.ratings = dossiers.ratings
        # With no review at all, a higher price is no sign of a better product.
        dearness = self.dearness * bool(expects_ratings or len(self.ratings.value))
        model.fit(self.ratings, dossiers.site_priors, dearness, dossiers.traits["brand"], rounds)
        fit = np.zeros(self.size)
        np.maximum.at(fit, self.offer_product, offers["fit"])
        self.overall = np.clip(model.mean + FIT_LIFT * (2 * fit - 1), 0, 1)
        self.quality = np.clip(self.overall + dossiers.traits["shift"], 0, 1)
        self.variance = model.variance
        self._rank()

    def score_at(self, price: Floats, quality: Floats) -> Floats:
        return score(price, quality, self.price_weight, self.ceiling)

    def error_of(self, site: str, trust: Trust, vote_variance: float) -> float:
        """The variance, in terms of true quality, of one more rating from a site."""
        number, prior = self.dossiers.sites.get(site), SITE_PRIORS[trust]
        if number is None:
            return (self.model.discord * prior.noise + vote_variance) / prior.scale**2
        return float((self.model.noise[number] + vote_variance) / self.model.scale[number] ** 2)

    def _matches(self) -> Floats:
        """Two shops' words for one product read a little differently, which is no reason to buy at the dearer."""
        offers, surest = self.dossiers.offers, np.zeros(self.size)
        np.maximum.at(surest, self.offer_product, offers["chance"] * offers["live"])
        surest = surest[self.offer_product]
        matches = np.where(offers["chance"] >= AS_SURE * surest, np.maximum(surest, offers["chance"]), offers["chance"])
        # Nor should the little that sets the surest matches apart outweigh ratings, or a wish for the cheapest.
        least = max(PLAUSIBLE, NEARLY_AS_SURE * matches[offers["live"]].max(initial=0))
        are_alike = offers["live"] & (matches >= least)
        if are_alike.any() and (self.query.price_weight == 1 or len(self.dossiers.ratings.value)):
            matches[are_alike] = matches[are_alike].mean()
        return matches

    def _keep_superlative(self) -> None:
        measure = self.dossiers.offers["measure"]
        measured = self.offer_live & ~np.isnan(measure) & (self.offer_chance >= PLAUSIBLE)
        if (confirmed := measured & self.dossiers.offers["confirmed"]).any():
            measured = confirmed
        self.record = float(measure[measured].max()) if measured.any() else None
        if self.record is not None:
            self.offer_live &= ~(measure < self.record - 1e-9 * abs(self.record))

    def _compare_prices(self) -> None:
        typical = self.dossiers.offers["typical"]
        product, logs = self.offer_product[typical], np.log(self.offer_price[typical])
        count = sums(product, np.ones(len(logs)), self.size)
        self.has_price = count > 0
        self.log_price = sums(product, logs, self.size) / np.maximum(count, 1)
        self.usual_log_price = float(np.median(self.log_price[self.has_price])) if len(logs) else 0.0
        self.dearness = np.clip(np.where(self.has_price, self.log_price - self.usual_log_price, 0), -1.5, 1.5)
        squares, freedom = ((logs - self.log_price[product]) ** 2).sum(), len(logs) - self.has_price.sum()
        self.price_spread = float(np.sqrt((5 * PRICE_SPREAD**2 + squares) / (5 + freedom)))
        paid = self.offer_live & (self.offer_price > 0)
        qualifying = paid & (self.offer_chance >= PLAUSIBLE)
        prices = self.offer_price[qualifying if qualifying.any() else paid]
        if self.query.max_price and self.query.max_price.amount:
            self.ceiling: float | None = float(self.query.max_price.amount)
        else:
            self.ceiling = 2 * float(np.median(prices)) if len(prices) else None
        self.offer_priced = self.offer_live & ~np.isnan(self.offer_price)
        if self.offer_priced.any() and not paid.any():
            self.ceiling = None
        self.price_weight = price_weight_for(self.query.price_weight, self.ceiling)
        self.quality_weight = 1 - self.price_weight

    def _rank(self) -> None:
        """Each product stands by its cheapest plausible offer, or else by its cheapest doubtful one."""
        self.offer_score = self.score_at(self.offer_price, self.quality[self.offer_product])
        rows = np.flatnonzero(self.offer_priced)
        # An offer whose page cannot be read keeps its risk to the end, so it stands by what is left after that.
        offers = self.dossiers.offers
        risk = np.where(offers["recalled"], 1, 1 - self.dossiers.survival) * ~(
            self.offer_checkable | offers["confirmed"]
        )
        safe_score = after_risk(self.offer_score, risk)
        rows = rows[np.lexsort((self.offer_price[rows], -safe_score[rows], self.offer_chance[rows] < PLAUSIBLE))]
        self.contenders, first = np.unique(self.offer_product[rows], return_index=True)
        self.best_offer = np.full(self.size, -1)
        self.best_offer[self.contenders] = rows[first]
        self.score, self.chance, self.price = np.zeros(self.size), np.zeros(self.size), np.full(self.size, np.nan)
        self.score[self.contenders] = safe_score[rows[first]]
        self.chance[self.contenders] = self.offer_chance[rows[first]]
        self.is_confirmed = np.zeros(self.size, dtype=bool)
        self.is_confirmed[self.contenders] = offers["confirmed"][rows[first]]
        self.price[self.contenders] = self.offer_price[rows[first]]
        # For each contender, how far the score of a product like it may differ by price alone.
        self.price_doubt = self.price_weight * self.price_spread * self.price[self.contenders] / (self.ceiling or 1)
        self.deviation = self.quality_weight * np.sqrt(self.variance)
        floor = self.query.min_quality
        self.above_floor = chance_above(self.quality - (-np.inf if floor is None else floor), np.sqrt(self.variance))
        self.chance *= self.above_floor
        solid = self.contenders[self.chance[self.contenders] >= PLAUSIBLE]
        self.leaders: Indices = solid[np.argsort(-self.score[solid], kind="stable")]

    def rivals(self, among: Indices) -> tuple[Floats, Floats]:
        """For each product, the score of the best other one among these, and that score's deviation."""
        top = [*among[np.argsort(-self.score[among], kind="stable")[:2]]]
        scores = [*self.score[top], 0.0, 0.0]
        deviations = [*self.deviation[top], 0.0, 0.0]
        rival, deviation = np.full(self.size, scores[0]), np.full(self.size, deviations[0])
        rival[top[:1]], deviation[top[:1]] = scores[1], deviations[1]
        return rival, deviation

    def strangers(self, ratable: float = 1.0) -> tuple[Floats, Floats, float]:
        """What an unseen product may score: means and deviations like those of the seen ones before their reviews,
        and the share of products that can be afforded at all. `ratable` is the share of their quality that can show."""
        known = self.contenders
        quality = np.clip(self.model.expected[known], 0, 1)
        deviation = np.sqrt(ratable * self.quality_weight**2 * self.model.prior_variance + self.price_doubt**2)
        return (
            self.score_at(self.price[known], quality),
            deviation,
            len(known) / max(len(known), self.has_price.sum(), 1),
        )
