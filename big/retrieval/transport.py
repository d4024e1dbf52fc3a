"""The one seam between BIG and the network."""

from typing import Protocol

from big import __version__
from big.model.exchange import Failure, Reply, Request
from big.model.source import Terms

PRODUCT_TOKEN = "BIG"
USER_AGENT = f"{PRODUCT_TOKEN}/{__version__} (purchase research agent)"

MAX_BODY_BYTES = 10 * 2**20  # After decoding.
TOO_LARGE = Failure("too large", f"a reply of more than {MAX_BODY_BYTES // 2**20} MB")

# Cookies stay in the transport, and the others describe bytes that a Reply no longer has.
DROPPED_HEADERS = {"set-cookie", "set-cookie2", "content-encoding", "content-length", "transfer-encoding"}
SAVED_PAGE = "x-big-saved-page"  # The header of a reply from a folder, where one saved search answers any words.
SETS_COOKIE = "x-big-sets-cookie"  # Stands for the cookie, which is never kept.


class Transport(Protocol):
    async def send(self, request: Request, terms: Terms) -> Reply | Failure:
        """One hop: no retry and no redirect. Any status is a Reply. The fetcher times it, and cancels it when late."""

    async def close(self) -> None: ...
