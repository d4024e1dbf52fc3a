"""Puts the server together, and listens."""

import os
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

from big.model.errors import BadInput
from big.retrieval.listening import listening
from big.web.assets import CONTENT_TYPES, assets
from big.web.guard import add_headers, guard, is_loopback
from big.web.live import LIVE_RUNS, LiveRuns
from big.web.messages import MAX_REQUEST_BYTES, explain_errors
from big.web.routes import asking, correcting, inspecting, teaching, watching

TOKEN_VARIABLE = "BIG_SERVE_TOKEN"
SHORTEST_TOKEN = 16
EVERY_ADDRESS = ("", "0.0.0.0", "::")


def token_for(host: str) -> str | None:
    """The user's own, or else a new one for any address but loopback."""
    if (token := os.environ.get(TOKEN_VARIABLE)) is None:
        return None if is_loopback(host) else secrets.token_urlsafe(24)
    if len(token) < SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
        raise BadInput(f"{TOKEN_VARIABLE} is too easy to guess. Give it {SHORTEST_TOKEN} or more ASCII characters.")
    return token


@asynccontextmanager
async def serving(host: str, port: int) -> AsyncIterator[URL]:
    """Gives the address to open. On the way out, runs that are still going are stopped and stored."""
    token = token_for(host)
    async with listening(_application(token), host, port) as bound:
        address = bound.with_host(socket.gethostname()) if host in EVERY_ADDRESS else bound
        yield address.with_query(token=token) if token else address


def _application(token: str | None) -> web.Application:
    app = web.Application(middlewares=[guard(token), explain_errors], client_max_size=MAX_REQUEST_BYTES)
    app[LIVE_RUNS], app[teaching.LESSONS] = LiveRuns(), {}
    app.on_response_prepare.append(add_headers)
    app.cleanup_ctx.append(watching.checking)
    app.on_cleanup.append(lambda app: app[LIVE_RUNS].stop_all())
    app.add_routes([web.get("/", _asset), web.get("/static/{name}", _asset)])
    for part in (asking, inspecting, correcting, teaching, watching):
        app.add_routes(part.routes)
    return app


async def _asset(request: web.Request) -> web.Response:
    name = request.match_info.get("name", "index.html")
    if name not in assets():
        raise web.HTTPNotFound
    return web.Response(text=assets()[name], content_type=CONTENT_TYPES[name.rpartition(".")[2]])
