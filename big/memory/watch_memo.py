"""What a watch remembers from one check to the next: the last good values, and what it has seen already."""

import hashlib
from decimal import Decimal

from msgspec import Struct

MAX_OFFERS = 2000
MAX_MARKS = 20_000


class Quote(Struct, frozen=True):
    """A seller's terms as it states them, and what they come to in the currency of the comparison."""

    price: Decimal
    currency: str | None
    delivery: Decimal | None
    total: Decimal


class Track(Struct, kw_only=True, omit_defaults=True):
    """One offer."""

    name: str
    source: str
    seen: float
    expires: float | None = None
    readable: bool = True
    quote: Quote | None = None  # The last good one.
    in_stock: bool | None = None
    suspect: Decimal | None = None  # A total so far from the last that it waits for a second reading.
    told: Decimal | None = None  # The lowest total that was reported since it went under the threshold.
    then: Decimal | None = None  # Its total when the best product was last seen to lead.
    was_out: bool = False  # It did not qualify then.


class Memo(Struct, kw_only=True, omit_defaults=True):
    began: float | None = None  # The first check that read anything.
    offers: dict[str, Track] = {}  # By address.
    best: str | None = None  # The address of the best product's offer.
    healthy: list[str] | None = None  # The sources that answered as they should when it was last seen to lead.
    doubted: float | None = None  # Since when a source or a page that would tell has been failing.
    challenger: str | None = None  # It leads for no known cause, and has done so in `streak` checks in a row.
    streak: int = 0
    marks: dict[bytes, float] = {}  # When each search, address and review was last met.
    arrivals: dict[bytes, float] = {}  # Addresses that have turned up in a search that did not list them before.

    @property
    def expires(self) -> float | None:
        return min((track.expires for track in self.offers.values() if track.expires), default=None)

    def tidy(self, now: float) -> None:
        """Drops what may no longer be stored, and the oldest of what is over the bounds."""
        newest = sorted(self.offers.items(), key=lambda entry: (entry[0] != self.best, -entry[1].seen))
        self.offers = {url: track for url, track in newest[:MAX_OFFERS] if not track.expires or track.expires > now}
        self.best = self.best if self.best in self.offers else None
        self.marks, self.arrivals = _newest(self.marks), _newest(self.arrivals)


def mark(*parts: object) -> bytes:
    """Tells whether something was met before, without holding anything that its source said."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()


def _newest(times: dict[bytes, float]) -> dict[bytes, float]:
    return dict(sorted(times.items(), key=lambda entry: -entry[1])[:MAX_MARKS])
