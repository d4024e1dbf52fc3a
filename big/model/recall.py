"""What a run may know before it starts, from earlier runs and from its user."""

from decimal import Decimal
from typing import Any

from msgspec import Struct, field

from big.model.facts import Reading
from big.model.page import Review


class SourceHistory(Struct, kw_only=True, omit_defaults=True):
    """What has been learned of one source."""

    discovery: dict[str, Any] = {}
    latency: float | None = None  # Seconds a request.
    bias: float | None = None  # How far its ratings lie above true quality.
    useful: float | None = None  # The share of its rows that were on topic.
    promise: float = 1.0  # Scales the chance that it carries this query's product.
    batches: bool | None = None  # Whether one search of several names finds each of them.


class Misreading(Struct, frozen=True):
    read: Decimal | None
    right: Decimal


class Corrections(Struct, kw_only=True, omit_defaults=True):
    prices: dict[str, Misreading] = {}  # By the offer's address.
    unwanted: list[str] = []  # Addresses of offers that are not what was asked for.
    same: list[tuple[str, str]] = []  # Names of one product.
    different: list[tuple[str, str]] = []
    reviews: dict[str, bool] = {}  # By `review_key`: kept or rejected.
    examples: list[tuple[str, str | None, bool]] = []  # For the personal filter: text, author, and whether kept.

    def price_of(self, url: str, read: Decimal | None) -> Decimal | None:
        """The user's price, for as long as the page reads as it did when they gave it."""
        misreading = self.prices.get(url)
        return misreading.right if misreading and misreading.read == read else None


class PeerVerdict(Struct, frozen=True):
    """A review that another agent says it has read."""

    peer: str
    seen: float
    review: Review


class Recall(Struct, kw_only=True, omit_defaults=True):
    readings: list[Reading] = []  # In the order in which they were read. A search that is here is not repeated.
    verdicts: list[PeerVerdict] = []
    sources: dict[str, SourceHistory] = {}
    corrections: Corrections = field(default_factory=Corrections)
    bar: float = 0.0  # The least value that makes a request worth sending, where a reused case sets one.
    notes: list[str] = []  # What was reused, for the answer.


def review_key(url: str, quote: str) -> str:
    return f"{url} {quote}"
