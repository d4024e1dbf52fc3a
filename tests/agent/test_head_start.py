"""The searches that a run with little time sends beside a site's home page."""

from decimal import Decimal

import pytest
from aiohttp import web

import big
from benchmarks.network.faults import reply
from big.model.money import Money
from big.model.source import SourceSpec
from tests.servers import serve
from tests.shops import HOME, KETTLES, Item, shop

SEARCH, OTHER_GUESS = "/search?q=electric+kettle", "/?s=electric+kettle"


async def ask(store, time=10, **wishes):
    return await big.ask_async("electric kettle", source=store.url(), time=time, weights="price=100", **wishes)


async def test_a_right_guess_is_sent_before_the_home_page_arrives_and_not_again():
    async def home(request):
        await store.asked(SEARCH)
        return web.Response(text=HOME, content_type="text/html")

    async with serve(shop(KETTLES) | {"/": home}) as store:
        answer = await ask(store)
    assert answer.products[0].name == "Acme K-100 Electric Kettle"
    assert store.paths.count(SEARCH) == 1


@pytest.mark.parametrize(
    "at_the_guess", [shop([Item("Decoy D-1 Electric Kettle", "$1.00")])["/search"], reply("", 404)]
)
async def test_a_wrong_guess_changes_neither_the_answer_nor_the_sources_status(at_the_guess):
    routes = shop(KETTLES)
    routes |= {"/": HOME.replace("/search", "/find"), "/find": routes["/search"], "/search": at_the_guess}
    async with serve(routes) as store:
        answer = await ask(store)
    assert SEARCH in store.paths
    assert answer.products[0].name == "Acme K-100 Electric Kettle"
    assert "failed" not in answer.sources[0].status


async def test_a_search_that_needs_the_home_pages_cookie_is_sent_again():
    routes = shop(KETTLES)

    async def home(request):
        await store.asked(SEARCH)
        return web.Response(text=HOME, content_type="text/html", headers={"Set-Cookie": "visit=1"})

    async def search(request):
        return await routes["/search"](request) if request.cookies else web.Response(status=400)

    async with serve(routes | {"/": home, "/search": search}) as store:
        answer = await ask(store)
    assert answer.products and store.paths.count(SEARCH) == 2


@pytest.mark.parametrize("rule", ["Disallow: /search", "Crawl-delay: 0.05"])
async def test_a_site_that_limits_searches_or_their_pace_gets_no_guess(rule):
    async with serve(shop(KETTLES) | {"/robots.txt": f"User-agent: *\n{rule}\n"}) as store:
        await ask(store)
    assert "/" in store.paths and OTHER_GUESS not in store.paths


async def test_nothing_is_guessed_with_time_to_spare_or_once_the_search_is_known():
    async with serve(shop(KETTLES)) as store:
        await ask(store, time=60)
        await big.ask_async("kettle filter", source=store.url(), time=10)
    assert [path for path in store.paths if path.startswith("/?")] == []


async def test_a_site_that_charges_gets_no_guess():
    async with serve(shop(KETTLES)) as store:
        source = SourceSpec(url=store.url(), cost=Money(Decimal("0.01")))
        answer = await big.ask_async("electric kettle", source=[source], time=10, cost=1)
    assert answer.products and OTHER_GUESS not in store.paths
