"""The other direction: BIG's own servers take a port here."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from yarl import URL

from big.model.errors import BadInput


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int, **options: Any) -> AsyncIterator[URL]:
    """Gives the address at which the application answers. `options` are those of aiohttp's runner."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1, **options)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise BadInput(f"cannot listen on {host}, port {port}: {error}. Give another --port or --host.") from None
        yield URL.build(scheme="http", host=host or "0.0.0.0", port=runner.addresses[0][1], path="/")
    finally:
        await runner.cleanup()
