"""The one seam between BIG and the network."""

from typing import Protocol

from big.model.exchange import Failure, Reply, Request
from big.model.source import Terms


class Transport(Protocol):
    async def send(self, request: Request, terms: Terms) -> Reply | Failure:
        """One hop: no retry and no redirect. Any status is a Reply. The fetcher times it, and cancels it when late."""

    async def close(self) -> None: ...
