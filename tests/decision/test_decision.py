import random
from decimal import Decimal

import numpy as np
import pytest
from msgspec.structs import replace

from big.decision.confidence import NEAR_ENOUGH, odds
from big.decision.dossiers import Dossiers
from big.decision.fusion import fuse
from big.decision.normal import knowledge_gradient
from big.decision.quality import QualityModel
from big.decision.ranking import Ranking
from big.decision.scoreboard import Scoreboard
from big.decision.terms import apply_terms
from big.decision.value import InformationValue
from big.model.delivery import DeliveryTerms
from big.model.facts import Appraisal, Candidate
from big.model.money import Money
from big.model.page import Offer
from big.model.query import Query


def query(**wishes):
    return Query(words="kettle", product="kettle", **{"max_price": Money(Decimal(100))} | wishes)


def candidate(name, price, confirmed=True, **fields):
    offer = Offer(url=f"https://shop.example/{name}", name=name, price=Decimal(price), currency="USD")
    return Candidate(id=f"offer:{name}", product=name, offer=offer, total=Decimal(price), confirmed=confirmed, **fields)


def appraisal(name, quality, site="magazine", trust="high", votes=None):
    return Appraisal(id=f"{name} {site}", url=site, product=name, site=site, trust=trust, quality=quality, votes=votes)


def scoreboard(candidates, appraisals=(), **wishes):
    dossiers = Dossiers(query(**wishes), {each.id: each for each in candidates}.__getitem__)
    for each in candidates:
        dossiers.add_candidate(each)
    dossiers.add_appraisals(list(appraisals))
    return Scoreboard(dossiers, QualityModel(), 25)


def ranked(*arguments, **wishes):
    return [product.name for product in Ranking(scoreboard(*arguments, **wishes), 0).products]


def test_the_papers_fusion_figures():
    assert fuse([(3.7142856, 2), (-0.2857143, 3)]) == pytest.approx(1.3143, abs=5e-5)
    assert fuse([(1.1428572, 2), (2, 1), (0.42857143, 1)]) == pytest.approx(1.1786, abs=5e-5)


def test_the_knowledge_gradient_of_a_known_case():
    assert knowledge_gradient(np.array([-0.05]), np.array([0.01]), 0.01)[0] == pytest.approx(0.00998, abs=1e-5)


def test_one_five_star_vote_does_not_beat_many_good_ones():
    appraisals = [appraisal("one", 1.0, "shop", "medium", 1), appraisal("many", 0.9, "shop", "medium", 900)]
    assert ranked([candidate("one", 50), candidate("many", 50)], appraisals) == ["many", "one"]


def test_a_handful_of_votes_near_the_top_do_not_vouch_for_themselves():
    votes = {"few": (0.975, 5), "many": (0.925, 5000), "poor": (0.75, 300)}
    appraisals = [appraisal(name, quality, "shop", "medium", count) for name, (quality, count) in votes.items()]
    assert ranked([candidate(name, 50) for name in votes], appraisals)[0] == "many"


def test_a_trusted_source_outweighs_a_doubtful_one():
    appraisals = [
        appraisal("a", 0.9),
        appraisal("a", 0.4, "forum", "low"),
        appraisal("b", 0.4),
        appraisal("b", 0.9, "forum", "low"),
    ]
    assert ranked([candidate("b", 50), candidate("a", 50)], appraisals) == ["a", "b"]


def test_a_sites_flattery_is_learned_from_products_that_others_rate():
    dice, candidates, appraisals = random.Random(1), [candidate("flattered", 50), candidate("earned", 50)], []
    for number in range(40):
        quality = dice.uniform(0.2, 0.7)
        candidates.append(candidate(f"p{number}", 50))
        appraisals += [appraisal(f"p{number}", quality), appraisal(f"p{number}", quality + 0.3, "fans", "medium", 200)]
    appraisals += [appraisal("flattered", 0.95, "fans", "medium", 200), appraisal("earned", 0.8)]
    state = scoreboard(candidates, appraisals)
    assert state.model.bias[state.dossiers.sites["fans"]] == pytest.approx(0.3, abs=0.04)
    assert state.quality[0] == pytest.approx(0.65, abs=0.05)
    assert Ranking(state, 0).products[0].name == "earned"


def test_an_unrated_product_gets_what_is_usual_at_its_price():
    prices = range(10, 100, 3)
    candidates = [candidate("cheap", 12), candidate("dear", 95), *(candidate(f"p{price}", price) for price in prices)]
    state = scoreboard(candidates, [appraisal(f"p{price}", 0.3 + price / 200) for price in prices])
    assert state.quality[0] < 0.45 < 0.6 < state.quality[1]


def test_without_a_limit_the_ceiling_is_twice_the_median_and_free_things_rank_by_quality():
    assert (
        scoreboard(
            [candidate("a", 0), candidate("b", 10), candidate("c", 20), candidate("d", 90)], max_price=None
        ).ceiling
        == 40
    )
    free = scoreboard([candidate("a", 0), candidate("b", 0)], [appraisal("b", 0.9)], max_price=None)
    assert (free.ceiling, Ranking(free, 0).products[0].score) == (None, pytest.approx(free.quality[1], abs=1e-4))


def test_a_confirmed_offer_is_picked_over_a_slightly_better_unconfirmed_or_a_remembered_one():
    others = [candidate("unconfirmed", 48, confirmed=False), candidate("remembered", 5, confirmed=False, recalled=True)]
    assert ranked([candidate("sure", 50), *others], price_weight=1.0) == ["sure", "remembered", "unconfirmed"]
    assert ranked(others[1:]) == []


def test_a_review_is_worth_most_where_it_can_change_the_pick():
    candidates = [candidate("leader", 30), candidate("close", 32), candidate("hopeless", 99)]
    state = scoreboard(candidates, [appraisal("leader", 0.62), appraisal("hopeless", 0.2)])
    values = InformationValue(state, np.zeros(3), 10).rating(np.arange(3), 0.005)
    assert values[1] > values[0] > 100 * values[2]


def test_confidence_agrees_with_sampling_and_falls_with_unseen_rivals():
    candidates = [candidate(f"p{number}", 30 + 5 * number) for number in range(8)]
    state = scoreboard(candidates, [appraisal("p0", 0.8), appraisal("p1", 0.75), appraisal("p2", 0.4)])
    truths = np.random.default_rng(0).normal(state.score, state.deviation, (200_000, 8))
    sampled = (truths[:, 0] >= truths.max(axis=1) - NEAR_ENOUGH).mean()
    alone, among_many = (odds(state, 0, state.score[0], 1.0, unseen).overall for unseen in (0, 50))
    assert alone == pytest.approx(sampled, abs=0.01)
    assert among_many < alone / 2


@pytest.mark.parametrize(
    ("fields", "total", "reason"),
    [
        ({"delivery": Decimal(5)}, 15, None),
        ({"recurs": "month"}, 120, "over $100.00"),
        ({"currency": "EUR"}, 20, None),
        ({"currency": None}, None, "its currency is not stated"),
        ({"ships_to": ["DE"]}, 10, "does not ship to US"),
    ],
)
def test_terms(fields, total, reason):
    offer = Offer(**{"price": Decimal(10), "currency": "USD"} | fields)
    judged = Candidate(id="offer:1", offer=offer, confirmed=True)
    apply_terms(judged, DeliveryTerms(), query(), lambda amount, held, wanted: (2 * amount, None))
    assert (judged.total, judged.reason) == (total, reason)


@pytest.mark.parametrize(("relevance", "price"), [(0.88, 42), (0.6, 42), (0.52, 45)])
def test_of_one_product_the_cheaper_offer_wins_unless_it_is_really_doubted(relevance, price):
    cheap = replace(candidate("other shop", 42, relevance=relevance), product="kettle")
    [product] = Ranking(scoreboard([candidate("kettle", 45, relevance=0.99), cheap]), 0).products
    assert product.offers[0].price == price
