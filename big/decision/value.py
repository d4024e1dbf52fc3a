"""The value of information: how much each kind of reading is expected to raise the score of the final pick."""

import numpy as np

from big.decision.columns import Floats, Indices
from big.decision.normal import chance_above, expected_excess, knowledge_gradient
from big.decision.scoreboard import PLAUSIBLE, Scoreboard

# The value of settling one offer when nothing is priced yet, or when the goal is every offer.
SETTLING = 0.05
# A lead is only a promise: more reading is needed before it can be picked.
FOLLOW_THROUGH = 0.55
# How far the best of a handful of offers typically lies above the second best.
TYPICAL_LEAD = 0.02
# Prices that are read and stock that is checked keep even a sure leader's followers in the race.
LEAST_DEVIATION = 0.01
# One reading seldom overturns a leader where several together would. Their joint value counts, as far as time allows.
JOINT_SHARES, ROUNDS_FOR_THEM = (0.1, 1.2), (2.4, 6.8)
# The share of the doubt about a score that the rounds left can resolve, and so that can still change the pick.
RESOLVED_SHARES, ROUNDS_TO_RESOLVE = (0.064, 0.64), (0.8, 8.0)
ROW_RATING_SHARE = 0.65  # Of the deviation of a product's quality, what the stars in its row show.
# A user wants the pick's page checked and its reviews found, even where that is unlikely to change it.
INTRODUCTION, ASSURANCE = 0.004, 0.001
FRONT_RUNNERS = 80  # The products that may be looked up by name.
# A round is the time of one request. A product takes a look-up and a few readings to rate.
ROUNDS_TO_RATE, RATINGS_A_ROUND, ROUNDS_TO_CONFIRM = 4.0, 3.5, 2.5
LEAST_URGENCY = 0.2

_QUANTILES = np.array([0.01, 0.04, 0.11, 0.225, 0.4, 0.625, 0.875])
_QUANTILE_Z = np.array([-2.33, -1.75, -1.23, -0.76, -0.25, 0.32, 1.15])
_QUANTILE_WEIGHTS = np.array([0.02, 0.04, 0.09, 0.15, 0.2, 0.25, 0.25])


class InformationValue:
    def __init__(self, scoreboard: Scoreboard, awaited: Floats, rounds: float, ratable: float = 1.0) -> None:
        """`awaited` is the precision, for each product, of the ratings that are on their way.
        `rounds` is how many requests can still be made one after another.
        `ratable` is the chance that ratings can be had at all."""
        self.scoreboard, self._rounds, self._ratable = scoreboard, rounds, ratable
        # Doubt that nothing can resolve will never change the pick.
        self._deviation = scoreboard.deviation * ratable**0.5
        # While no product is sure to qualify, the doubtful ones are all there is to choose from.
        self._rival, rival_deviation = scoreboard.rivals(
            scoreboard.leaders if len(scoreboard.leaders) else scoreboard.contenders
        )
        self._margin = scoreboard.score - self._rival
        # Near the end, a product that a rating brings to the front can no longer have its offer checked.
        unchecked = (1 - scoreboard.dossiers.survival) * ~scoreboard.is_confirmed * np.maximum(scoreboard.score, 0)
        self._handicap = unchecked * np.clip(ROUNDS_TO_CONFIRM + 0.5 - rounds, 0, 1)
        self._variance = 1 / (1 / scoreboard.variance + awaited)
        self._upside = expected_excess(-np.abs(self._margin), scoreboard.deviation)
        resolved = np.interp(rounds, ROUNDS_TO_RESOLVE, RESOLVED_SHARES) * ratable
        apart = np.maximum(resolved**0.5 * np.hypot(scoreboard.deviation, rival_deviation / 2), LEAST_DEVIATION)
        ahead = chance_above(self._margin, apart) * (scoreboard.best_offer >= 0)
        if scoreboard.query.min_quality is not None and not len(scoreboard.leaders):  # Any that passes would win.
            ahead = np.maximum(ahead, scoreboard.score / 2)
        if len(heirs := scoreboard.leaders[1:4]):  # Should the leader's offer fail.
            ahead[heirs] += (1 - scoreboard.chance[scoreboard.leaders[0]]) * 0.3 ** np.arange(len(heirs))
        self.pick_chance = ahead / max(1.0, float(ahead @ scoreboard.chance))
        self._priced = int(scoreboard.offer_priced.sum())
        self.offers = self._offer_values()
        self.stranger, self.rated_stranger = self._stranger_values()
        # Of one more offer of any product that has been seen. Only the front runners' offers can matter.
        # What is probably something else has its own page read before anyone is asked about it.
        known = scoreboard.contenders[
            scoreboard.dossiers.offers["relevant"][scoreboard.best_offer[scoreboard.contenders]]
        ]
        promise = ((self._upside + LEAST_DEVIATION * self.pick_chance) * scoreboard.chance)[known]
        self.front = known[np.argsort(-promise, kind="stable")[:FRONT_RUNNERS]]
        self.introduction = np.zeros(scoreboard.size)
        self.introduction[np.setdiff1d(scoreboard.leaders[:1], scoreboard.ratings.product)] = (
            INTRODUCTION * scoreboard.quality_weight
        )
        self.front_savings = self.saving(self.front)
        self.familiar = float(self.front_savings.sum() / max(1, scoreboard.has_price.sum()))
        if scoreboard.query.every_offer or not len(self.front):
            self.familiar = self.stranger

    def rating(self, products: Indices, error: Floats | float) -> Floats:
        """Of one more rating of each product, whose error has this variance."""
        scoreboard, variance = self.scoreboard, self._variance[products]
        weight = scoreboard.quality_weight**2
        alone = knowledge_gradient((self._margin - self._handicap)[products], weight * variance, weight * error)
        share = variance**2 / (variance + error) / scoreboard.variance[products]
        joint = np.interp(self._rounds, ROUNDS_FOR_THEM, JOINT_SHARES) * share * self._upside[products]
        value: Floats = (alone + joint) * scoreboard.chance[products]
        if (floor := scoreboard.query.min_quality) is not None:
            settles = knowledge_gradient(scoreboard.quality[products] - floor, variance, error)
            value += settles * self.pick_chance[products]
        return value

    def saving(self, products: Indices) -> Floats:
        """Of learning one more shop's price for each product."""
        scoreboard = self.scoreboard
        known = scoreboard.has_price[products, None]
        market = scoreboard.log_price[scoreboard.has_price]
        own = scoreboard.log_price[products, None] + scoreboard.price_spread * 1.2 * _QUANTILE_Z
        logs = np.where(known, own, np.quantile(market, _QUANTILES) if len(market) else 0)
        dearer = np.where(known, 0, scoreboard.model.slope * np.clip(logs - scoreboard.usual_log_price, -1.5, 1.5))
        prices, rival, deviation = np.exp(logs), self._rival[products, None], self._deviation[products, None]
        then = expected_excess(
            scoreboard.score_at(prices, scoreboard.quality[products, None] + dearer) - rival, deviation
        )
        contending = scoreboard.chance[products, None] >= PLAUSIBLE
        gains = np.maximum(then - contending * expected_excess(self._margin[products, None], deviation), 0)
        if scoreboard.query.max_price:
            gains *= prices <= float(scoreboard.query.max_price.amount)
        values: Floats = gains @ _QUANTILE_WEIGHTS * np.where(contending[:, 0], 1, FOLLOW_THROUGH)
        return values

    def _offer_values(self) -> Floats:
        """Of reading each offer's own page, for its price, stock and requirements."""
        scoreboard, offers = self.scoreboard, self.scoreboard.dossiers.offers
        product, chance = scoreboard.offer_product, scoreboard.offer_chance
        unpriced = scoreboard.offer_live & ~scoreboard.offer_priced
        values = np.zeros(len(product))
        if len(scoreboard.leaders):
            # Whatever the prices so far, any offer is the best with a chance of one in their number.
            values[unpriced] = self.saving(product[unpriced]) + TYPICAL_LEAD / (self._priced + 1) ** 1.25
        else:
            values[unpriced] = SETTLING
        values *= chance
        rows = np.flatnonzero(scoreboard.offer_priced & ~offers["confirmed"])
        values[rows] = self._confirmation_values(rows)
        if scoreboard.query.superlative:
            values += SETTLING * chance * scoreboard.offer_live
        if scoreboard.query.every_offer:
            values += SETTLING * scoreboard.offer_live * np.where(unpriced, chance, np.minimum(chance, 1 - chance))
        return np.where(offers["confirmed"], 0, values)

    def _confirmation_values(self, rows: Indices) -> Floats:
        """A plausible offer is read lest it be picked and fail; a doubtful one, lest it be passed over."""
        scoreboard = self.scoreboard
        product, chance, score = (
            scoreboard.offer_product[rows],
            scoreboard.offer_chance[rows],
            scoreboard.offer_score[rows],
        )
        best = scoreboard.best_offer[product]
        fallback = np.where(
            scoreboard.offer_price[rows] <= scoreboard.price[product], 1, 1 - scoreboard.offer_chance[best]
        )
        # A remembered price is never recommended unseen, so without its page the whole pick is lost.
        # The rest can wait until they lead.
        leads = np.isin(rows, scoreboard.best_offer[scoreboard.leaders[:2]])
        risk = np.where(scoreboard.dossiers.offers["recalled"][rows], leads, 1 - chance)
        plausible = self.pick_chance[product] * np.where(rows == best, 1, fallback / 2) * risk * np.maximum(score, 0.1)
        # A check can wait until the field is narrower, as long as there will be time for it then.
        urgency = np.clip(ROUNDS_TO_CONFIRM / max(self._rounds, 1e-3), LEAST_URGENCY, 1)
        is_pick = np.isin(rows, scoreboard.best_offer[scoreboard.leaders[:1]])
        to_beat = (
            scoreboard.score[scoreboard.leaders[0]] if len(scoreboard.leaders) else score.min(initial=0) - SETTLING
        )
        doubtful = chance * expected_excess(score - to_beat, np.maximum(self._deviation[product], LEAST_DEVIATION))
        # However close the race, someone wins it. Near the end, one front runner must be sure to be had.
        safest = (scoreboard.offer_score * scoreboard.offer_chance)[scoreboard.offer_priced].max(initial=0)
        last_chance = is_pick * chance * (score - safest) * min(1, ROUNDS_TO_CONFIRM / max(self._rounds, 1e-3)) ** 2
        plausible = np.maximum(plausible * urgency, np.maximum(last_chance, ASSURANCE * is_pick))
        return np.where(chance >= PLAUSIBLE, plausible, doubtful)

    def _stranger_values(self) -> tuple[float, float]:
        """Of coming upon one product that has not been seen: in a row without a rating, and in one with."""
        scoreboard = self.scoreboard
        if not len(scoreboard.leaders) or scoreboard.query.every_offer or scoreboard.query.superlative:
            return SETTLING, SETTLING
        means, deviations, affordable = scoreboard.strangers(self._ratable)
        # It must be found, rated and confirmed in the time that is left, and takes the turn of a product in hand.
        in_time = np.clip((self._rounds - 1.5) / ROUNDS_TO_RATE, 0, 1)
        margins = means - scoreboard.score[scoreboard.leaders[0]]
        gains = expected_excess(margins, deviations * in_time)
        turns, upsides = int(RATINGS_A_ROUND * self._rounds), np.sort(self._upside[scoreboard.leaders])
        displaced = self._ratable * upsides[-turns - 1] if turns < len(upsides) else 0.0
        gain = np.maximum(gains - displaced, 0).mean() * min(1, self._rounds / 2)
        shown = np.interp(self._rounds - ROUNDS_TO_CONFIRM, (0, ROUNDS_TO_RATE), (ROW_RATING_SHARE, 1))
        if_rated = expected_excess(margins, deviations * shown).mean() * np.clip(self._rounds - 1.5, 0, 1)
        by_price = TYPICAL_LEAD / (self._priced + 1) ** 1.25
        return float(FOLLOW_THROUGH * affordable * gain + by_price), float(
            affordable * if_rated * bool(scoreboard.quality_weight)
        )
