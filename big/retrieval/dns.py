"""Name look-ups that obey the address rule and cannot hold up the exit."""

import asyncio
import socket
import threading
from concurrent.futures import Future

from aiohttp.abc import AbstractResolver, ResolveResult

from big.retrieval.addresses import is_private


class PrivateAddress(Exception):
    """A name resolved to an address that is not public."""


class Resolver(AbstractResolver):
    """The connection uses the very addresses that were checked, so a second DNS answer cannot differ."""

    def __init__(self, *, public_only: bool) -> None:
        self._public_only = public_only

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list[ResolveResult]:
        answer: Future[list[ResolveResult]] = Future()
        answer.set_running_or_notify_cancel()
        # Python waits at exit for the loop's own executor, but not for a daemon thread.
        threading.Thread(target=_look_up, args=(host, port, family, answer), daemon=True).start()
        results = await asyncio.wrap_future(answer)
        if self._public_only and any(is_private(result["host"]) for result in results):
            raise PrivateAddress(host)
        return results

    async def close(self) -> None:
        pass


def _look_up(host: str, port: int, family: socket.AddressFamily, answer: Future[list[ResolveResult]]) -> None:
    try:
        found = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)
    except (OSError, ValueError) as error:
        answer.set_exception(socket.gaierror(socket.EAI_NONAME, str(error)))
        return
    numeric = socket.AI_NUMERICHOST | socket.AI_NUMERICSERV
    answer.set_result(
        [
            ResolveResult(hostname=host, host=str(address[0]), port=port, family=kind, proto=protocol, flags=numeric)
            for kind, _, protocol, _, address in found
        ]
    )
