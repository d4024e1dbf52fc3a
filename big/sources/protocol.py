"""What every source provides, built in or from another package."""

from typing import Any, Protocol

from big.model.exchange import Failure, Reply, Request
from big.model.query import Query
from big.model.source import Findings, SourceSpec, Terms


class Source(Protocol):
    """One source during one run. It says what to ask and reads the replies; the agent sends the requests."""

    spec: SourceSpec
    terms: Terms
    trouble: str | None  # Why it cannot be searched, once discovery has given up.

    def suits(self, query: Query) -> float:
        """The probability that it carries this kind of product. At 0 it is not contacted."""

    def discovery(self) -> Request | None:
        """The next request needed before a search, or None when it is ready or has given up."""

    def discovered(self, request: Request, outcome: Reply | Failure) -> None: ...

    def search(self, words: str, query: Query) -> Request | None:
        """The first page of results, or None where these words can find nothing new."""

    def read(self, request: Request, reply: Reply, query: Query) -> Findings:
        """Read the reply to a search, to a further page, or to one of a lead's `details`."""

    def learned(self) -> dict[str, Any]:
        """What discovery found, as plain data."""

    def remember(self, learned: dict[str, Any]) -> None:
        """Start from an earlier run's discovery."""
