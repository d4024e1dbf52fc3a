"""Whether a reply may be stored, and how long it stays fresh: RFC 9111 for a private cache. No I/O."""

from big.model.exchange import Reply
from big.retrieval.headers import delta_seconds, http_date

_HEURISTIC_STATUSES = (200, 203, 204, 301, 308, 404, 410)
_STORABLE_STATUSES = (*_HEURISTIC_STATUSES, 302, 307)

# Where the server states no lifetime. Prices move, so both are short.
UNSTATED_SECONDS = 300.0
LONGEST_GUESS_SECONDS = 3600.0
_SHARE_OF_UNCHANGED_TIME = 0.1


def is_storable(reply: Reply) -> bool:
    varies_freely = "*" in reply.headers.get("vary", "")
    return reply.status in _STORABLE_STATUSES and "no-store" not in _directives(reply) and not varies_freely


def lifetime(reply: Reply, received: float) -> float:
    directives = _directives(reply)
    if "no-cache" in directives:
        return 0.0
    if "max-age" in directives:
        return delta_seconds(directives["max-age"]) or 0.0
    sent = http_date(reply.headers.get("date")) or received
    if "expires" in reply.headers:
        return max(0.0, (http_date(reply.headers["expires"]) or 0.0) - sent)
    if reply.status not in _HEURISTIC_STATUSES:
        return 0.0
    if modified := http_date(reply.headers.get("last-modified")):
        return min(max(0.0, sent - modified) * _SHARE_OF_UNCHANGED_TIME, LONGEST_GUESS_SECONDS)
    return UNSTATED_SECONDS


def age_on_arrival(reply: Reply, received: float) -> float:
    apparent = received - (http_date(reply.headers.get("date")) or received)
    return max(apparent, (delta_seconds(reply.headers.get("age")) or 0.0) + reply.seconds)


def validators(reply: Reply) -> tuple[tuple[str, str], ...]:
    """The request headers that ask whether this reply still holds."""
    conditions = {"If-None-Match": "etag", "If-Modified-Since": "last-modified"}
    return tuple((condition, reply.headers[name]) for condition, name in conditions.items() if name in reply.headers)


def _directives(reply: Reply) -> dict[str, str]:
    stated = reply.headers.get("cache-control") or reply.headers.get("pragma", "")
    parts = (part.partition("=") for part in reversed(stated.lower().split(",")))  # The first of a name counts.
    return {name.strip(): value.strip(' "') for name, _, value in parts}
