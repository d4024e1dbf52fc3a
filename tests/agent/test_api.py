from decimal import Decimal

import pytest

import big
from benchmarks.network.faults import redirect
from big.model.errors import BadInput
from big.model.money import Money
from big.model.source import SourceSpec
from tests.servers import serve_in_thread
from tests.shops import KETTLES, shop


async def test_the_blocking_calls_work_inside_an_event_loop():
    with serve_in_thread(shop(KETTLES)) as store:
        assert big.ask("electric kettle", source=store.url()).products
        assert big.like(store.url("/item/1"), source=store.url()).offer.price == 35


def test_a_redirect_to_a_paid_source_is_on_the_bill():
    with serve_in_thread(shop(KETTLES) | {"/search": "No results."}) as paid:
        routes = shop(KETTLES, delay=0.1) | {"/item/0": redirect(paid.url("/item/0"))}
        with serve_in_thread(routes) as free:
            sources = [free.url(), SourceSpec(url=paid.url(), cost=Money(Decimal(1)))]
            answer = big.ask("electric kettle", source=sources, cost=100)
    assert "/item/0" in free.paths
    assert answer.spent.cost == sum(path not in ("/", "/robots.txt") for path in paid.paths)


def test_a_source_of_the_wrong_type_is_refused_with_the_cause():
    with pytest.raises(BadInput, match="not a dict"):
        big.ask("kettle", source=[{"url": "http://127.0.0.1:9/"}])
