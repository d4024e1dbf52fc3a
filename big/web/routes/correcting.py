"""Takes the user's corrections of a run, and takes them back."""

import asyncio
from collections.abc import Callable
from functools import partial

from aiohttp import web

from big.agent import correcting
from big.memory.corrections import list_corrections
from big.web.live import LIVE_RUNS
from big.web.messages import Form, read, reply, reply_from

routes = web.RouteTableDef()


class WrongPrice(Form, kw_only=True, tag="price"):
    offer: str
    price: str


class Unwanted(Form, kw_only=True, tag="unwanted"):
    product: str


class Match(Form, kw_only=True, tag="match"):
    one: str
    other: str
    same: bool


class Ruling(Form, kw_only=True, tag="review"):
    url: str
    quote: str
    kept: bool


class Correction(Form, kw_only=True):
    run: str
    correction: WrongPrice | Unwanted | Match | Ruling

    def make(self) -> correcting.Corrected:
        match self.correction:
            case WrongPrice(offer=offer, price=price):
                return correcting.wrong_price(self.run, offer, price)
            case Unwanted(product=product):
                return correcting.unwanted(self.run, product)
            case Match(one=one, other=other, same=same):
                return correcting.match(self.run, one, other, same=same)
            case Ruling(url=url, quote=quote, kept=kept):
                return correcting.rule_on_review(self.run, url, quote, kept=kept)


@routes.get("/api/corrections")
async def corrections(_request: web.Request) -> web.Response:
    return await reply_from(list_corrections)


@routes.post("/api/corrections")
async def correct(request: web.Request) -> web.Response:
    return await _applied(request, (await read(request, Correction)).make)


@routes.delete("/api/corrections/{number:[0-9]{1,9}}")
async def undo(request: web.Request) -> web.Response:
    return await _applied(request, partial(correcting.undo, int(request.match_info["number"])))


async def _applied(request: web.Request, change: Callable[[], correcting.Corrected]) -> web.Response:
    entry = (await asyncio.to_thread(change)).entry
    request.app[LIVE_RUNS].release(entry.run)
    return reply(entry)
