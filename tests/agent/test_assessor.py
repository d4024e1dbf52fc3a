"""What the task assessor offers, as results and pages are put on the blackboard by hand."""

from decimal import Decimal

import numpy as np
import pytest
from msgspec.structs import replace

from big.agent.assessor.unseen import hidden_products
from big.agent.execution.actions import Action, Outcome
from big.agent.execution.readers import PageReaders
from big.agent.execution.source_states import SourceState
from big.agent.reasoning import Reasoning
from big.blackboard.log import EventLog
from big.model.exchange import Failure, Request
from big.model.money import Money
from big.model.page import Offer, Page, Rating
from big.model.recall import Recall, SourceHistory
from big.model.source import Findings, Lead, SourceSpec
from big.query.build import build_query
from big.sources.choose import open_source

SHOP = SourceSpec(url="http://shop.example/")
MAGAZINE = SourceSpec(url="http://magazine.example/", role="reviews", trust="high")
LAB = SourceSpec(url="http://lab.example/", role="reviews", trust="high", cost=Money(Decimal("0.01")))


def kettle(number, price):
    name, url = f"Norvik K{100 + number} Electric Kettle", f"{SHOP.url}{number}"
    return Offer(url=url, name=name, price=Decimal(price), currency="USD", beliefs={"price": 0.99})


class Study:
    def __init__(self, *specs):
        query = build_query("electric kettle", max_price="100 USD", cost=1)
        states = {
            spec.url: SourceState(number, open_source(spec), 1.0, SourceHistory(), is_discovered=True)
            for number, spec in enumerate(specs, start=1)
        }
        self.reasoning = Reasoning(query, states, PageReaders(), Recall(), EventLog(lambda: 0.0))

    def happened(self, action, outcome):
        self.reasoning.assessor.started(action)
        self.reasoning.assessor.finished(action, outcome)
        self.reasoning.knowledge.take_in(action, outcome, 0.0)

    def listed(self, offers, **findings):
        leads = [Lead(url=offer.url, title=offer.name, offer=offer) for offer in offers]
        action = Action(kind="search", source=SHOP.url, words="electric kettle")
        self.happened(action, Outcome(findings=Findings(leads=leads, **findings), status=200))

    def read(self, offer, level="hqhd", rating=None):
        page = Page(url=offer.url, kind="product", title=offer.name, offers=[offer], rating=rating)
        action = Action(kind="read", source=SHOP.url, request=Request(url=offer.url), level=level)
        self.happened(action, Outcome(page=page, status=200, size=10_000))

    def options(self, *kinds):
        options = self.reasoning.assessor.options(self.reasoning.scoreboard(), [], lambda _: 50, rounds=20)
        return [option for option in options if option.action.kind in kinds]

    def page_values(self):
        return {option.action.request.url: option.value for option in self.options("read")}


def test_a_contenders_page_is_worth_more_than_a_dear_ones_and_is_offered_once():
    study, offers = Study(SHOP), [kettle(0, 20), kettle(1, 25), kettle(2, 95)]
    study.listed(offers)
    values = study.page_values()
    assert values[offers[1].url] > 10 * values[offers[2].url]
    study.read(offers[1])
    assert offers[1].url not in study.page_values()


def test_a_page_that_a_quick_reading_missed_is_offered_to_the_deepest_with_no_new_request():
    study = Study(SHOP)
    study.listed([offer := kettle(0, 20)])
    study.read(Offer(url=offer.url, name=offer.name), "lqld")
    (again,) = study.options("reread")
    assert (again.host, [reader.level for reader in again.readers]) == ("", ["hqhd"])


def test_pages_are_no_longer_read_for_ratings_at_a_shop_that_shows_none():
    def worth_after_twelve_pages(rating):
        study, offers = Study(SHOP), [kettle(number, 30 + number) for number in range(14)]
        study.listed(offers)
        for offer in offers[:12]:
            study.read(offer, rating=rating)
        return study.page_values().get(offers[12].url, 0.0)

    assert worth_after_twelve_pages(None) < 1e-4 < 1e-3 < worth_after_twelve_pages(Rating(4, count=20))


def test_a_look_up_names_the_contenders_and_leads_to_their_reviews():
    study = Study(SHOP, MAGAZINE)
    study.listed([kettle(number, 30 + number) for number in range(6)])
    (look_up,) = (option for option in study.options("look up") if option.action.source == MAGAZINE.url)
    assert all(f"K{100 + number}" in look_up.action.words for number in range(6))
    assert look_up.enables[0].value > look_up.value


def test_a_paid_review_site_is_worth_nothing_until_there_is_something_to_rate():
    def searches():
        return [option for option in study.options("search") if option.action.source == LAB.url]

    study = Study(SHOP, LAB)
    assert {option.worth for option in searches()} == {0}
    assert not study.options("look up")
    study.listed([kettle(number, 30 + number) for number in range(6)])
    (search,) = (option for option in study.options("look up") if option.action.source == LAB.url)
    assert {option.worth for option in searches()} == {0}  # One look-up finds them all.
    assert search.can_wait
    assert search.worth > 0
    assert search.enables[0].fee > 0


def test_an_offer_whose_page_fails_keeps_its_risk_and_the_assessor_writes_nothing_down_for_the_decision_maker():
    study, offers = Study(SHOP, MAGAZINE), [kettle(0, 20), kettle(1, 21)]
    study.listed(offers)
    dossiers = study.reasoning.decision_maker.dossiers
    before, sites = {name: dossiers.offers[name].copy() for name in ("live", "chance", "confirmed")}, {*dossiers.sites}
    assert study.reasoning.scoreboard().leaders[0] == 0
    study.options("read")
    action = Action(kind="read", source=SHOP.url, request=Request(url=offers[0].url))
    study.happened(action, Outcome(failure=Failure("timeout", "no reply")))
    assert study.reasoning.scoreboard().leaders[0] == 1
    assert all(np.array_equal(dossiers.offers[name], column) for name, column in before.items())
    assert {*dossiers.sites} == sites


def test_one_shop_hides_what_it_has_not_shown_and_shops_with_one_range_hide_it_once():
    first, second = {str(n) for n in range(50)}, {str(n) for n in range(25, 75)}
    assert hidden_products([first], [50], known=50) == pytest.approx(50)
    assert hidden_products([first, second], [50, 50], known=75) == pytest.approx(25, abs=5)
    assert hidden_products([first, {f"other {n}" for n in range(50)}], [50, 50], known=100) > 90
    assert hidden_products([first, second], [0, 0], known=75) == 0


def test_more_results_are_worth_more_where_their_rows_show_ratings():
    def next_page(ratings):
        offers = [replace(kettle(number, 30 + number), rating=rating) for number, rating in enumerate(ratings)]
        (study := Study(SHOP)).listed(offers, further=[Request(url=f"{SHOP.url}?page=2")], total=200)
        return next(option.value for option in study.options("search") if option.action.number == 2)

    assert next_page([Rating(value=3.4, best=5, count=8)] * 20) > 1.3 * next_page([None] * 20)
