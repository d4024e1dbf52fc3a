"""Finding a site's search from its address alone: posted forms, platforms' addresses, and proof that it searches."""

import pytest

from benchmarks.network.faults import redirect, reply
from tests.servers import serve
from tests.sources.helpers import answering, haul, home_page, opened, results_page

KETTLES = [f"Norvik K{number} kettle" for number in (100, 101, 102)]
BESTSELLERS = [f"Brenn T{number} toaster" for number in (20, 21, 22)]
FORM = '<form action="/find"><input name="q"></form>'
SITEMAP = {"/sitemap.xml": "<urlset><url><loc>/p/steel-kettle</loc></url></urlset>"}


def searching(name):
    return answering(lambda asked: results_page(KETTLES if "kettle" in asked.get(name, "") else []))


async def test_a_posted_search_form_is_submitted_with_its_hidden_fields():
    async def submitted(request):
        fields = await request.post()
        assert (fields["token"], request.cookies["session"]) == ("t 1", "7")
        return await redirect(f"/results?words={fields['search']}")(request)

    form = """<form action="/index.php?route=search" method="post"><input type="hidden" name="token" value="t 1">
        <input name="search" placeholder="Search"><button type="submit"></button></form>"""
    home = reply(home_page(body=form), headers={"Set-Cookie": "session=7"})
    async with serve({"/": home, "/index.php?route=search": submitted, "/results": searching("words")}) as site:
        found = await haul(source := opened(site.url()), "kettle")
    assert found.titles == KETTLES
    assert source.learned() == {}


@pytest.mark.parametrize(
    "form",
    [
        '<form method="post" action="/newsletter"><input name="q"><button>Find out more</button></form>',
        '<form method="post" action="/go"><input name="text"><button>Send</button></form>',
        '<form method="post" action="/ask">Cannot find it? <input name="item"><button>Tell us</button></form>',
        '<form method="post" action="/go"><input name="keyword"><button>Notify me</button></form>',
        '<form method="post" action="/cart/add"><input name="search"></form>',
        '<form method="post" action="/orders/search"><input name="search"></form>',
        '<form method="post" action="/search/save"><input name="q"></form>',
        '<form method="post"><input name="search"><input type="password" name="p"></form>',
        '<form method="post"><input name="search"><textarea name="note"></textarea></form>',
        '<form method="post"><input name="search"><button>Buy</button><button>Remove</button></form>',
    ],
)
async def test_no_other_form_is_submitted(form):
    async with serve({"/": home_page(body=form)}) as site:
        await haul(opened(site.url()), "kettle")
    assert {seen.method for seen in site.requests} == {"GET"}


@pytest.mark.parametrize(
    ("sign", "path", "name"),
    [
        ('<script src="catalog/view/javascript/common.js"></script>', "/index.php", "search"),
        ('<a href="/index.php?main_page=login">Log in</a>', "/index.php", "keyword"),
        ("<script>var prestashop = {};</script>", "/index.php", "s"),
        ('<img src="https://cdn11.bigcommerce.com/s-1/logo.png">', "/search.php", "search_query"),
        ('<link rel="stylesheet" href="/wp-content/themes/a/style.css">', "/?s=kettle", "s"),
        ('<div class="header-search"><input name="keywords"></div>', "/search", "keywords"),
        ('<button class="SearchButton"></button>', "/search", "q"),
        ('<a href="/en/suche?text=sale&amp;page=2">Sale</a>', "/en/suche", "text"),
    ],
)
async def test_a_site_that_states_no_form_is_searched_at_its_usual_address(sign, path, name):
    async with serve({"/": home_page(body=sign), path: searching(name)}) as site:
        assert (await haul(opened(site.url()), "kettle")).titles == KETTLES
    assert len(site.paths) == 3


async def test_a_blog_in_a_folder_is_searched_there():
    async with serve({"/blog/?s=kettle": searching("s")}) as site:
        site.routes["/blog/"] = home_page(f'<link rel="https://api.w.org/" href="{site.url("/blog/wp-json/")}">')
        assert (await haul(opened(site.url("/blog/"), role="reviews"), "kettle")).titles == KETTLES


async def test_a_blogs_one_result_is_not_lost_beside_its_latest_posts():
    latest = "".join(f'<li><h3><a href="/week-{n}">Notes from the garden, week {n}</a></h3></li>' for n in range(5))
    found = '<li><div><h2><a href="/autumn">Our favourites</a></h2><p>We tested five kettles.</p></div></li>'
    page = f"<main><h1>Search results for kettle</h1><ul>{found}</ul><h2>More posts</h2><ul>{latest}</ul></main>"
    async with serve({"/": home_page('<link href="/wp-content/a.css">'), "/?s=kettle": page}) as site:
        [lead] = (await haul(opened(site.url(), role="reviews"), "kettle")).leads
    assert (lead.url, lead.snippet) == (site.url("/autumn"), "We tested five kettles.")


async def test_no_address_is_guessed_where_the_search_is_forbidden():
    home = home_page('<link href="/wp-content/a.css">', FORM)
    async with serve({"/robots.txt": "User-agent: *\nDisallow: /find", "/": home} | SITEMAP) as site:
        assert (await haul(opened(site.url()), "kettle")).titles == ["steel kettle"]
    assert site.paths == ["/robots.txt", "/", "/sitemap.xml"]


@pytest.mark.parametrize("answer", [results_page(BESTSELLERS), home_page(body=FORM), redirect("/")])
async def test_a_search_that_ignores_the_words_gives_way_to_the_next_route(answer):
    async with serve({"/": home_page(body=FORM), "/find": answer} | SITEMAP) as site:
        assert (await haul(opened(site.url()), "kettle")).titles == ["steel kettle"]


async def test_a_list_that_ignores_the_words_is_the_last_resort():
    async with serve({"/": home_page(body=FORM), "/find": results_page(KETTLES)}) as site:
        assert (await haul(opened(site.url()), "water boiler")).titles == KETTLES
    assert "/sitemap.xml" in site.paths


async def test_an_error_for_nonsense_does_not_close_a_search():
    search = answering(lambda asked: results_page(KETTLES) if asked["q"] == "water boiler" else reply("Sorry", 404))
    async with serve({"/": home_page(body=FORM), "/find": search}) as site:
        assert (await haul(opened(site.url()), "water boiler")).titles == KETTLES


async def test_a_front_pages_products_do_not_pass_for_results():
    async with serve({"*": results_page(KETTLES) + FORM} | SITEMAP) as site:
        assert (await haul(opened(site.url()), "kettle")).titles == ["steel kettle"]


async def test_a_search_by_meaning_counts_once_nonsense_finds_something_else():
    search = answering(lambda asked: results_page(KETTLES if asked["q"] == "water boiler" else BESTSELLERS))
    async with serve({"/": home_page(body=FORM), "/find": search}) as site:
        assert (await haul(opened(site.url()), "water boiler")).titles == KETTLES


async def test_a_remembered_search_that_needs_the_home_pages_cookie_gets_it():
    async def search(request):
        return await (searching("q") if request.cookies else reply("No session", 400))(request)

    async with serve({"/": reply(home_page(body=FORM), headers={"Set-Cookie": "session=7"}), "/find": search}) as site:
        first, second = opened(site.url()), opened(site.url())
        await haul(first, "kettle")
        second.remember(first.learned())
        assert (await haul(second, "kettle")).titles == KETTLES
