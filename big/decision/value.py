"""The value of information: how much each kind of reading is expected to raise the score of the final pick."""

import numpy as np

from big.decision.columns import Floats, Indices
from big.decision.normal import chance_above, expected_excess, knowledge_gradient
from big.decision.standing import PLAUSIBLE, Standing

# The value of settling one offer when nothing is priced yet, or when the goal is every offer.
SETTLING = 0.05
# A lead is only a promise: more reading is needed before it can be picked.
FOLLOW_THROUGH = 0.55
# How far the best of a handful of offers typically lies above the second best.
TYPICAL_LEAD = 0.02
# Prices that are read and stock that is checked keep even a sure leader's followers in the race.
LEAST_DEVIATION = 0.01
# One reading seldom overturns a leader where several together would, so a share of their joint value counts.
JOINT_SHARE = 0.25
INTRODUCTION = 0.002
FRONT_RUNNERS = 80  # The products that may be looked up by name.
# A round is the time of one request. A product takes a look-up and a few readings to rate.
ROUNDS_TO_RATE, RATINGS_A_ROUND, ROUNDS_TO_CONFIRM = 4.0, 3.5, 2.5
LEAST_URGENCY = 0.2

_QUANTILES = np.array([0.01, 0.04, 0.11, 0.225, 0.4, 0.625, 0.875])
_QUANTILE_Z = np.array([-2.33, -1.75, -1.23, -0.76, -0.25, 0.32, 1.15])
_QUANTILE_WEIGHTS = np.array([0.02, 0.04, 0.09, 0.15, 0.2, 0.25, 0.25])


class Prospects:
    def __init__(self, standing: Standing, awaited: Floats, rounds: float) -> None:
        """`awaited` is the precision, for each product, of the ratings that are on their way.
        `rounds` is how many requests can still be made one after another."""
        self.standing, self._rounds = standing, rounds
        # While no product is sure to qualify, the doubtful ones are all there is to choose from.
        self._rival, rival_deviation = standing.rivals(
            standing.leaders if len(standing.leaders) else standing.contenders
        )
        self._margin = standing.score - self._rival
        self._variance = 1 / (1 / standing.variance + awaited)
        self._upside = expected_excess(-np.abs(self._margin), standing.deviation)
        apart = np.maximum(np.hypot(standing.deviation, rival_deviation / 2), LEAST_DEVIATION)
        ahead = chance_above(self._margin, apart) * (standing.best_offer >= 0)
        if standing.query.min_quality is not None and not len(standing.leaders):  # Any that passes would win.
            ahead = np.maximum(ahead, standing.score / 2)
        if len(heirs := standing.leaders[1:4]):  # Should the leader's offer fail.
            ahead[heirs] += (1 - standing.chance[standing.leaders[0]]) * 0.3 ** np.arange(len(heirs))
        self.pick_chance = ahead / max(1.0, float(ahead @ standing.chance))
        self._priced = int(standing.offer_priced.sum())
        self.offers = self._offer_values()
        self.stranger = self._stranger_value()
        # Of one more offer of any product that has been seen. Only the front runners' offers can matter.
        # What is probably something else has its own page read before anyone is asked about it.
        known = standing.contenders[standing.dossiers.offers["relevant"][standing.best_offer[standing.contenders]]]
        promise = ((self._upside + LEAST_DEVIATION * self.pick_chance) * standing.chance)[known]
        self.front = known[np.argsort(-promise, kind="stable")[:FRONT_RUNNERS]]
        # A user wants to know what is said of the pick, even where that cannot change it.
        self.introduction = np.zeros(standing.size)
        self.introduction[np.setdiff1d(standing.leaders[:1], standing.ratings.product)] = (
            INTRODUCTION * standing.quality_weight
        )
        self.front_savings = self.saving(self.front)
        self.familiar = float(self.front_savings.sum() / max(1, standing.has_price.sum()))
        if standing.query.every_offer or not len(self.front):
            self.familiar = self.stranger

    def rating(self, products: Indices, error: Floats | float) -> Floats:
        """Of one more rating of each product, whose error has this variance."""
        standing, variance = self.standing, self._variance[products]
        weight = standing.quality_weight**2
        alone = knowledge_gradient(self._margin[products], weight * variance, weight * error)
        share = variance**2 / (variance + error) / standing.variance[products]
        value = (alone + JOINT_SHARE * share * self._upside[products]) * standing.chance[products]
        if (floor := standing.query.min_quality) is not None:
            settles = knowledge_gradient(standing.quality[products] - floor, variance, error)
            value += settles * self.pick_chance[products]
        return value

    def saving(self, products: Indices) -> Floats:
        """Of learning one more shop's price for each product."""
        standing = self.standing
        known = standing.has_price[products, None]
        market = standing.log_price[standing.has_price]
        own = standing.log_price[products, None] + standing.price_spread * 1.2 * _QUANTILE_Z
        logs = np.where(known, own, np.quantile(market, _QUANTILES) if len(market) else 0)
        dearer = np.where(known, 0, standing.model.slope * np.clip(logs - standing.usual_log_price, -1.5, 1.5))
        prices, rival, deviation = np.exp(logs), self._rival[products, None], standing.deviation[products, None]
        then = expected_excess(standing.score_at(prices, standing.quality[products, None] + dearer) - rival, deviation)
        contending = standing.chance[products, None] >= PLAUSIBLE
        gains = np.maximum(then - contending * expected_excess(self._margin[products, None], deviation), 0)
        if standing.query.max_price:
            gains *= prices <= float(standing.query.max_price.amount)
        values: Floats = gains @ _QUANTILE_WEIGHTS * np.where(contending[:, 0], 1, FOLLOW_THROUGH)
        return values

    def _offer_values(self) -> Floats:
        """Of reading each offer's own page, for its price, stock and requirements."""
        standing, offers = self.standing, self.standing.dossiers.offers
        product, chance = standing.offer_product, standing.offer_chance
        unpriced = standing.offer_live & ~standing.offer_priced
        values = np.zeros(len(product))
        if len(standing.leaders):
            # Whatever the prices so far, any offer is the best with a chance of one in their number.
            values[unpriced] = self.saving(product[unpriced]) + TYPICAL_LEAD / (self._priced + 1) ** 1.25
        else:
            values[unpriced] = SETTLING
        values *= chance
        rows = np.flatnonzero(standing.offer_priced & ~offers["confirmed"])
        values[rows] = self._confirmation_values(rows)
        if standing.query.superlative:
            values += SETTLING * chance * standing.offer_live
        if standing.query.every_offer:
            values += SETTLING * standing.offer_live * np.where(unpriced, chance, np.minimum(chance, 1 - chance))
        return np.where(offers["confirmed"], 0, values)

    def _confirmation_values(self, rows: Indices) -> Floats:
        """A plausible offer is read lest it be picked and fail; a doubtful one, lest it be passed over."""
        standing = self.standing
        product, chance, score = standing.offer_product[rows], standing.offer_chance[rows], standing.offer_score[rows]
        best = standing.best_offer[product]
        fallback = np.where(standing.offer_price[rows] <= standing.price[product], 1, 1 - standing.offer_chance[best])
        # A remembered price is never recommended unseen, so without its page the whole pick is lost.
        # The rest can wait until they lead.
        leads = np.isin(rows, standing.best_offer[standing.leaders[:2]])
        risk = np.where(standing.dossiers.offers["recalled"][rows], leads, 1 - chance)
        plausible = self.pick_chance[product] * np.where(rows == best, 1, fallback / 2) * risk * np.maximum(score, 0.1)
        # A check can wait until the field is narrower, as long as there will be time for it then.
        urgency = np.clip(ROUNDS_TO_CONFIRM / max(self._rounds, 1e-3), LEAST_URGENCY, 1)
        to_beat = standing.score[standing.leaders[0]] if len(standing.leaders) else score.min(initial=0) - SETTLING
        doubtful = chance * expected_excess(score - to_beat, np.maximum(standing.deviation[product], LEAST_DEVIATION))
        return np.where(chance >= PLAUSIBLE, plausible * urgency, doubtful)

    def _stranger_value(self) -> float:
        """Of coming upon one product that has not been seen."""
        standing = self.standing
        if not len(standing.leaders) or standing.query.every_offer or standing.query.superlative:
            return SETTLING
        means, deviations, affordable = standing.strangers()
        # It must be found, rated and confirmed in the time that is left, and takes the turn of a product in hand.
        in_time = np.clip((self._rounds - 1.5) / ROUNDS_TO_RATE, 0, 1)
        gains = expected_excess(means - standing.score[standing.leaders[0]], deviations * in_time)
        turns, upsides = int(RATINGS_A_ROUND * self._rounds), np.sort(self._upside[standing.leaders])
        displaced = upsides[-turns - 1] if turns < len(upsides) else 0.0
        gain = np.maximum(gains - displaced, 0).mean() * min(1, self._rounds / 2)
        return float(FOLLOW_THROUGH * affordable * gain + TYPICAL_LEAD / (self._priced + 1) ** 1.25)
