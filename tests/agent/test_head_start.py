"""The searches that a run with little time sends beside a site's home page."""

from decimal import Decimal

import pytest
from aiohttp import web

import big
from benchmarks.network.faults import hang, redirect, reply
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


WRONG = {
    "other results": shop([Item("Decoy D-1 Electric Kettle", "$1.00")])["/search"],
    "missing": reply("", 404),
    "failing": reply("", 500),
    "bot wall": reply("<title>Just a moment...</title>", 403, headers={"cf-mitigated": "challenge"}),
    "redirect": redirect("/elsewhere"),
    "no reply": hang,
}


@pytest.mark.parametrize("at_the_guess", WRONG.values(), ids=WRONG)
async def test_a_wrong_guess_costs_one_request_and_changes_nothing(at_the_guess):
    routes = shop(KETTLES)

    async def home(request):
        await store.asked(SEARCH)
        return web.Response(text=HOME.replace("/search", "/find"), content_type="text/html")

    async with serve(routes | {"/": home, "/find": routes["/search"], "/search": at_the_guess}) as store:
        answer = await ask(store)
    assert store.paths.count(SEARCH) == 1 and "/elsewhere" not in store.paths
    assert answer.products[0].name == "Acme K-100 Electric Kettle"
    assert "failed" not in answer.sources[0].status and answer.ending != "deadline"


async def test_a_bot_wall_at_the_real_search_is_met_once_and_reported():
    async def home(request):
        await store.asked(SEARCH)
        return web.Response(text=HOME, content_type="text/html")

    async with serve(shop(KETTLES) | {"/": home, "/search": WRONG["bot wall"]}) as store:
        answer = await ask(store)
    assert sorted(store.paths) == sorted(["/robots.txt", "/", SEARCH, OTHER_GUESS])
    assert not answer.products and "Cloudflare" in answer.sources[0].status


@pytest.mark.parametrize("status", [200, 404])
async def test_a_search_that_needs_the_home_pages_cookie_is_sent_again(status):
    routes = shop(KETTLES)

    async def home(request):
        await store.asked(SEARCH)
        return web.Response(text=HOME, content_type="text/html", headers={"Set-Cookie": "visit=1"})

    async def search(request):
        return await (routes["/search"] if request.cookies else reply("<h1>Choose your region</h1>", status))(request)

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


@pytest.mark.parametrize("paid", ["/", "/search?q={query}"])
async def test_a_site_that_charges_gets_no_guess(paid):
    async with serve(shop(KETTLES)) as store:
        sources = [SourceSpec(url=store.url(paid), cost=Money(Decimal("0.01"))), *[store.url()] * (paid != "/")]
        answer = await big.ask_async("electric kettle", source=sources, time=10, cost=1)
    assert answer.products and OTHER_GUESS not in store.paths
