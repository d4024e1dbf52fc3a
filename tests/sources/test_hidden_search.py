"""Shops whose search, or whose results, are not where most shops keep them."""

import pytest

from benchmarks.network.faults import reply
from tests.servers import serve
from tests.sources.helpers import answering, haul, home_page, opened, results_page

KETTLES = [f"Norvik K{number} kettle" for number in (100, 101, 102)]
TOASTERS = [f"Brenn T{number} toaster" for number in (20, 21, 22)]
FORM = '<form action="/find"><input name="q"></form>'
BOX = '<input type="search" id="box">'
SCRIPT = "box.onchange = () => location.assign('/find?w=' + encodeURIComponent(box.value));"
FINDS = answering(lambda asked: results_page(KETTLES if "kettle" in asked.get("w", "") else []))


async def titles(pages, words="kettle"):
    async with serve(pages) as site:
        return (await haul(opened(site.url()), words)).titles


@pytest.mark.parametrize(
    ("body", "pages"),
    [
        ('<form action="/find"><input name="w"><button>Go</button></form>', {}),
        (
            FORM.replace("find", "blog/search") + '<form action="/find">Products <input type="search" name="w"></form>',
            {},
        ),
        ('<input name="w" form="f"><form id="f" action="/find"></form>', {}),
        ('<a href="/ask">Search the range</a>', {"/ask": '<form action="/find"><input name="w"></form>'}),
        (f"{BOX}<script>{SCRIPT}</script>", {}),
        (f'{BOX}<button onclick="{SCRIPT.partition("> ")[2]}">Go</button>', {}),
        (f'{BOX}<script src="/shop.js"></script>', {"/shop.js": SCRIPT}),
        ('<input id="box" placeholder="Search"><script src="/shop.js"></script>', {"/shop.js": SCRIPT}),
    ],
)
async def test_the_search_is_found(body, pages):
    assert await titles({"/": home_page(body=body), "/find": FINDS} | pages) == KETTLES


async def test_a_script_may_put_the_words_in_the_path():
    body = BOX + "<script>box.onchange = () => { location.href = `/k/${encodeURIComponent(box.value)}` }</script>"
    assert await titles({"/": home_page(body=body), "/k/kettle": results_page(KETTLES)}) == KETTLES


async def test_a_posted_form_is_known_by_its_caption():
    forms = """<form method="post" action="/a">Join our list <input name="x"></form>
        <form method="post" action="/b">Find a product <input name="x"></form>"""
    async with serve({"/": home_page(body=forms), "/b": reply(results_page(KETTLES))}) as site:
        found = await haul(opened(site.url()), "kettle")
    assert found.titles == KETTLES
    assert {seen.path for seen in site.requests if seen.method == "POST"} == {"/b"}


@pytest.mark.parametrize(
    "form", ["<button>Track</button>", "<button>Buy now</button>", "Promo code", '<input type="email">']
)
async def test_an_unnamed_form_for_something_else_is_left_alone(form):
    async with serve({"/": home_page(body=f'<form action="/go"><input name="x">{form}</form>')}) as site:
        await haul(opened(site.url()), "kettle")
    assert not any(seen.path.startswith("/go") for seen in site.requests)


async def test_results_that_only_name_a_category_lead_to_it():
    results = results_page(TOASTERS).replace("<ul>", '<a href="/c/7">Kettles (3)</a><ul>')
    assert await titles({"/": home_page(body=FORM), "/find": results, "/c/7": results_page(KETTLES)}) == KETTLES


async def test_a_shop_without_a_search_is_read_by_its_category():
    home = results_page(TOASTERS).replace("<ul>", '<nav><a href="/c/7">Kettles</a></nav><ul>')
    assert await titles({"/": home, "/c/7": results_page(KETTLES)}, "steel kettle") == KETTLES


def cells(texts):
    return "<tr>" + "".join(f"<td>{text}</td>" for text in texts) + "</tr>"


@pytest.mark.parametrize(
    "rows",
    [
        "".join(cells([f'<a href="/p/{at}">{at}001</a>', name]) for at, name in enumerate(KETTLES)),
        cells(KETTLES) + cells(f'<a href="/p/{at}">More</a>' for at in range(3)),
    ],
)
async def test_names_that_are_not_links_take_the_link_of_their_row_or_column(rows):
    async with serve({"/": home_page(body=FORM), "/find": f"<h1>Search</h1><table>{rows}</table>"}) as site:
        found = await haul(opened(site.url()), "kettle")
    assert [(lead.title, lead.url[-4:]) for lead in found.leads] == [(n, f"/p/{at}") for at, n in enumerate(KETTLES)]


@pytest.mark.parametrize(
    "onward",
    [
        '<a href="/rest?cursor=Zm9v">Carry on</a>',
        '<a href="/rest">Show 12 more</a>',
        '<button data-url="/rest?page=2">Load more</button>',
    ],
)
async def test_more_results_behind_a_button_are_read(onward):
    first = results_page(KETTLES[:2]).replace("</ul>", f"</ul>{onward}")
    found = await titles({"/": home_page(body=FORM), "/find": first, "/rest": results_page(KETTLES[2:])})
    assert sorted(set(found)) == KETTLES
