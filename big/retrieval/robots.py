"""What a site's robots.txt allows, as RFC 9309 reads it. No I/O."""

from yarl import URL

from big.model.exchange import Failure, Reply
from big.retrieval.transport import PRODUCT_TOKEN

ROBOTS_PATH = "/robots.txt"
ROBOTS_PURPOSE = "robots.txt"  # Marks its request through redirects: a huge file is cut short, not dropped.
ROBOTS_BYTES = 512 * 1024
KEEP_SECONDS = 24 * 3600.0
KEEP_FAILURE_SECONDS = 60.0


class Robots:
    """The outcome of one download of robots.txt."""

    def __init__(self, outcome: Reply | Failure, now: float) -> None:
        if isinstance(outcome, Reply) and outcome.status >= 500:
            outcome = Failure("server error", f"HTTP {outcome.status}")
        self.outcome = outcome
        self.expires = now + (KEEP_SECONDS - outcome.age if isinstance(outcome, Reply) else KEEP_FAILURE_SECONDS)
        self._rules = None
        if isinstance(outcome, Reply) and outcome.status < 300:
            from protego import Protego  # Late: the first request must not wait for it.

            self._rules = Protego.parse(_whole_lines(outcome.body).decode("utf-8-sig", errors="replace"))

    @property
    def crawl_delay(self) -> float:
        return (self._rules.crawl_delay(PRODUCT_TOKEN) if self._rules else None) or 0.0

    def refusal(self, address: URL) -> Failure | None:
        if isinstance(self.outcome, Failure):
            if self.outcome.kind == "redirects":  # The standard counts such a file as missing.
                return None
            if self.outcome.kind in ("server error", "too large"):
                detail = f"robots.txt cannot be read ({self.outcome.detail}), so nothing may be fetched"
                return Failure("server error", detail)
            return self.outcome
        if self._rules and not self._rules.can_fetch(str(address), PRODUCT_TOKEN):
            return Failure("robots", f"robots.txt of {address.host} disallows {address.path[:200]}")
        return None


def _whole_lines(body: bytes) -> bytes:
    """Half a rule would be another rule."""
    return body if len(body) < ROBOTS_BYTES else b"".join(body[:ROBOTS_BYTES].splitlines(keepends=True)[:-1])
