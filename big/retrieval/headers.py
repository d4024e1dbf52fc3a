"""Times in HTTP headers."""

import time
from datetime import UTC
from email.utils import parsedate_to_datetime


def http_date(value: str | None) -> float | None:
    try:
        moment = parsedate_to_datetime(value or "")
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None


def delta_seconds(value: str | None) -> float | None:
    value = (value or "").strip()
    return float(value) if value.isascii() and value.replace(".", "", 1).isdigit() else None


def retry_after(headers: dict[str, str]) -> float | None:
    """Seconds to wait. A date is measured on the server's own clock, so neither skew nor a replay changes it."""
    value = headers.get("retry-after")
    if (seconds := delta_seconds(value)) is not None:
        return seconds
    if (until := http_date(value)) is None:
        return None
    return max(0.0, until - (http_date(headers.get("date")) or time.time()))
