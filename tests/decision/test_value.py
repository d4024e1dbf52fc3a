"""What the decision maker thinks that further reading is worth, and how sure it is."""

import numpy as np
import pytest

from big.decision.confidence import odds
from big.decision.dossiers import Dossiers
from big.decision.prices.doubts import terms_hold
from big.decision.value import InformationValue
from tests.decision.test_decision import appraisal, candidate, query, scoreboard

BOTH = np.arange(2)


def information(state, awaited=0.0, rounds=10, ratable=1.0):
    return InformationValue(state, np.full(state.size, awaited), rounds, ratable)


def confidence(state):
    pick = state.leaders[0]
    return odds(state, pick, state.score[pick], state.chance[pick], 0).overall


def test_a_precise_rating_is_worth_more_and_any_less_while_another_is_on_its_way():
    state = scoreboard([candidate("a", 30), candidate("b", 32)])
    precise, rough = (information(state).rating(BOTH, error)[1] for error in (0.001, 0.05))
    assert precise > 1.5 * rough
    assert information(state, awaited=1000).rating(BOTH, 0.001)[1] < precise / 5


def test_ratings_are_worthless_where_only_the_price_counts():
    state = scoreboard([candidate("a", 30), candidate("b", 32)], price_weight=1.0)
    assert information(state).rating(BOTH, 0.001).max() == pytest.approx(0, abs=1e-9)


def test_checking_the_leaders_offer_grows_urgent_toward_the_deadline():
    state = scoreboard([candidate("a", 30, confirmed=False), candidate("b", 90, confirmed=False), candidate("c", 60)])
    early, late = (information(state, rounds=rounds).offers for rounds in (50, 2))
    assert late[0] > 3 * early[0] > 30 * early[1]
    assert late[2] == 0


def test_a_new_product_is_worth_less_with_no_time_or_no_way_to_rate_it():
    state = scoreboard([candidate(f"p{number}", 20 + 3 * number) for number in range(20)])
    ample = information(state, rounds=50).stranger
    assert information(state, rounds=1).stranger < ample / 3
    assert information(state, rounds=50, ratable=0.0).stranger < ample / 3


def test_another_shops_price_matters_for_a_close_rival_and_not_for_a_hopeless_one():
    candidates = [candidate("leader", 40), candidate("close", 42), candidate("hopeless", 95)]
    state = scoreboard(candidates, [appraisal("leader", 0.8), appraisal("close", 0.8), appraisal("hopeless", 0.3)])
    _, close, hopeless = information(state).saving(np.arange(3))
    assert close > 100 * hopeless


def test_confidence_rises_as_reviews_agree_and_falls_with_a_close_rival_or_an_unchecked_offer():
    pair, once = [candidate("a", 40), candidate("b", 40)], [appraisal("a", 0.8), appraisal("b", 0.7)]
    twice = [*once, appraisal("a", 0.8, "lab"), appraisal("b", 0.7, "lab")]
    sure = confidence(scoreboard(pair, twice))
    assert confidence(scoreboard(pair)) < confidence(scoreboard(pair, once)) < sure
    assert confidence(scoreboard([*pair, candidate("c", 40)], [*twice, appraisal("c", 0.8)])) < sure - 0.1
    assert confidence(scoreboard([candidate("a", 40, confirmed=False), pair[1]], twice)) < sure - 0.05


def test_offers_that_fail_on_their_pages_lower_the_trust_in_unread_ones():
    offers = {}
    dossiers = Dossiers(query(), offers.__getitem__)
    before = dossiers.survival
    for number in range(10):
        for offer in (candidate(f"p{number}", 40, confirmed=False), candidate(f"p{number}", 40, reason="sold out")):
            offers[offer.id] = offer
            dossiers.add_candidate(offer)
    assert dossiers.survival == pytest.approx(before / 2)
    assert not dossiers.offers["live"].any()


def test_an_unknown_fee_counts_only_as_far_as_it_could_undo_a_true_lead():
    def holds(rival_price, weight):
        rival = candidate("rival", rival_price)
        rival.offer.url = "https://other.example/rival"
        state = scoreboard([candidate("pick", 40), rival], price_weight=weight)
        return terms_hold(state, 0, "https://shop.example/pick")

    unrivalled = holds(99, 1.0)
    assert holds(40, 1.0) < unrivalled - 0.2
    assert holds(40, 0.3) > unrivalled - 0.02  # Unknown quality parts them by far more than a fee would.
    assert holds(30, 1.0) == pytest.approx(unrivalled, abs=0.01)  # That rival wins with or without a fee.


def test_sites_that_agree_make_even_an_unseen_sites_rating_count_for_more():
    def error_of_a_newcomer(scatter):
        dice = np.random.default_rng(0)
        qualities = dice.uniform(0.3, 0.9, 40)
        verdicts = [
            appraisal(f"p{number}", quality + dice.normal(0, scatter), site)
            for number, quality in enumerate(qualities)
            for site in ("one", "two", "three")
        ]
        offers = [candidate(f"p{number}", 30) for number in range(40)]
        return scoreboard(offers, [*verdicts, appraisal("p0", qualities[0], "new")]).error_of("new", "high", 0)

    assert error_of_a_newcomer(0.02) < 0.035**2
    assert 0.06**2 < error_of_a_newcomer(0.18) < 0.08**2  # Their carelessness is held against it only a little.
