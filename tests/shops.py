"""Small shops and review sites, as routes for `tests.servers`."""

import asyncio
from dataclasses import dataclass
from html import escape

from aiohttp import web

HOME = '<title>Home</title><form action="/search"><input type="search" name="q"></form><h1>Welcome</h1>'


@dataclass
class Item:
    name: str
    price: str = ""  # As the page writes it.
    extra: str = "<p>In stock</p>"
    row_price: str | None = None  # Where the results show another.


def site(rows, pages, per_page=20, delay=0.0):
    """`rows` are (text, html). The search finds those with any of the words, most words first."""

    async def search(request):
        await asyncio.sleep(delay)
        words, number = set(request.query["q"].lower().split()), int(request.query.get("page", 1))
        hits = {
            html: len(words & set(text.lower().replace("-", " ").split() + text.lower().split()))
            for text, html in rows()
        }
        found = sorted((html for html in hits if hits[html]), key=lambda html: -hits[html])
        onward = escape(str(request.rel_url.update_query(page=number + 1)))
        pager = f'<a rel="next" href="{onward}">Next</a>' if number * per_page < len(found) else ""
        shown = "".join(found[(number - 1) * per_page : number * per_page])
        body = f"<main><h1>Search</h1><p>{len(found)} results</p><ul>{shown}</ul>{pager}</main>"
        return web.Response(text=body, content_type="text/html")

    async def page(request):
        await asyncio.sleep(delay)
        html = pages().get(request.path)
        return web.Response(text=html or "Not found", status=200 if html else 404, content_type="text/html")

    return {"/": HOME, "/search": search, "*": page}


def shop(items, **options):
    def rows():
        return [
            (
                item.name,
                f'<li><a href="/item/{number}">{escape(item.name)}</a> '
                f'<span class="price">{item.price if item.row_price is None else item.row_price}</span></li>',
            )
            for number, item in enumerate(items)
        ]

    def pages():
        return {
            f"/item/{number}": f"<title>{escape(item.name)}</title><main><h1>{escape(item.name)}</h1>"
            f'<p class="price">{item.price}</p>{item.extra}<button>Add to cart</button></main>'
            for number, item in enumerate(items)
        }

    return site(rows, pages, **options)


def magazine(verdicts, **options):
    """`verdicts` maps a product's name to its score out of ten, or to the HTML of its reviews."""

    def body(verdict):
        return verdict if isinstance(verdict, str) else f"<h2>Verdict</h2><p>Score: {verdict}/10</p>"

    rows = [(name, f'<li><a href="/review/{number}">{name} review</a></li>') for number, name in enumerate(verdicts)]
    pages = {
        f"/review/{number}": f"<title>{name} review</title><article><h1>{name} review</h1>{body(verdict)}</article>"
        for number, (name, verdict) in enumerate(verdicts.items())
    }
    return site(lambda: rows, lambda: pages, **options)


KETTLES = [
    Item("Acme K-100 Electric Kettle", "$20.00"),
    Item("Borel K-200 Electric Kettle", "$35.00"),
    Item("Corvo K-300 Electric Kettle", "$50.00"),
    Item("Dunmore K-400 Electric Kettle", "$140.00"),
    Item("Limescale Filter for Acme K-100 Electric Kettle", "$4.00"),
    Item("Corvo K-300 Electric Kettle (Refurbished)", "$15.00"),
]
VERDICTS = {
    "Acme K-100 electric kettle": 3.5,
    "Borel K-200 electric kettle": 6.5,
    "Corvo K-300 electric kettle": 9.5,
    "Dunmore K-400 electric kettle": 9.0,
}
