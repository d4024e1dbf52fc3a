"""How long a search may go on."""

from threading import Event
from time import monotonic

# About what the list scheduler manages in a second. It stands in for the clock where results must repeat.
PLACEMENTS_PER_SECOND = 20_000


class Allowance:
    """Seconds on the clock, or if `deterministic` a fixed amount of work that takes about as long."""

    def __init__(self, seconds: float, deterministic: bool = False, stop: Event | None = None) -> None:
        self.deterministic = deterministic
        self.stop = stop or Event()
        self._worked = 0.0
        self._end = self._now() + seconds

    def _now(self) -> float:
        return self._worked if self.deterministic else monotonic()

    def left(self) -> float:
        return 0.0 if self.stop.is_set() else max(0.0, self._end - self._now())

    def expired(self) -> bool:
        return self._now() >= self._end or self.stop.is_set()

    def count(self, seconds: float) -> None:
        """Books work that was done."""
        self._worked += seconds

    def part(self, share: float) -> "Allowance":
        """That share of what is left. Without a clock, it is booked as spent at once."""
        seconds = self.left() * share
        self.count(seconds)
        return Allowance(seconds, self.deterministic, self.stop)

    def reserve(self, seconds: float) -> None:
        """Ends the search that much earlier."""
        self._end -= seconds
