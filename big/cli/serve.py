"""`big serve`: BIG in a browser."""

import asyncio
import signal
import threading
import webbrowser
from contextlib import suppress

import click


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 takes any free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback needs a token.")
@click.option("--open", "opens", is_flag=True, help="Open the page in your browser.")
def command(port: int, host: str, opens: bool) -> None:
    """Use BIG in a browser, and check the watches, until Ctrl-C. Prints the address to open."""
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(host, port, opens))


async def _serve(host: str, port: int, opens: bool) -> None:
    from big.web.guard import is_loopback
    from big.web.server import serving

    async with serving(host, port) as address:
        click.echo(address)
        if not is_loopback(host):
            click.echo("Whoever has this address can use BIG as you, and it travels unencrypted.", err=True)
        click.echo("BIG is serving. Ctrl-C stops it.", err=True)
        if opens:  # A browser in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=(str(address),), daemon=True).start()
        await asyncio.Event().wait()
