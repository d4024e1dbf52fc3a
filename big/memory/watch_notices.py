"""What watches have to tell: their notices, how far each target has got with them, and the price history."""

import sqlite3
import time
from decimal import Decimal
from typing import Literal, NamedTuple

from msgspec import Struct

from big.memory.store import opened
from big.memory.watch_memo import Track
from big.memory.watches import expire, load_memo, load_watch

NoticeKind = Literal["best", "price", "stock", "review"]
MAX_SERIES = 8
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 60, 3600


class Notice(Struct):
    number: int
    watch: int
    time: float
    kind: NoticeKind
    title: str
    text: str
    url: str


class Point(Struct):
    time: float
    price: Decimal  # With delivery. It holds until the next point.
    in_stock: bool


class Series(Struct):
    name: str
    url: str
    currency: str
    points: list[Point]


class Target(NamedTuple):
    number: int
    watch: int
    url: str
    delivered: int


_NOTICES = "SELECT number, watch, time, kind, title, text, url FROM watch_notices"


def add_notice(db: sqlite3.Connection, notice: Notice, expires: float | None) -> None:
    """The store gives it its number."""
    row = (notice.watch, notice.time, notice.kind, notice.title, notice.text, notice.url, expires)
    db.execute("INSERT INTO watch_notices VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)


def list_notices(watch: int | None = None, after: int = 0, limit: int = 200) -> list[Notice]:
    """The newest `limit` of those whose number is above `after`, the oldest first. A limit of 0 is none."""
    with opened() as db:
        expire(db)
        select = f"{_NOTICES} WHERE (?1 IS NULL OR watch = ?1) AND number > ?2 ORDER BY number DESC LIMIT ?3"
        return [Notice(*row) for row in db.execute(select, (watch, after, limit or -1))][::-1]


def due_targets() -> list[Target]:
    """Those with a notice waiting, unless they failed a short while ago."""
    with opened() as db:
        rows = db.execute(
            """SELECT number, watch, url, delivered FROM watch_targets AS target WHERE due NOT BETWEEN ?1 AND ?1 + ?2
            AND EXISTS (SELECT 1 FROM watch_notices WHERE watch = target.watch AND number > delivered)""",
            (time.time(), LAST_RETRY_SECONDS),
        )
        return [Target(*row) for row in rows]


def note_delivery(target: Target, notice: Notice) -> None:
    with opened() as db:
        update = "UPDATE watch_targets SET delivered = ?, failures = 0 WHERE number = ?"
        db.execute(update, (notice.number, target.number))


def note_failure(target: Target) -> None:
    with opened() as db:
        db.execute(
            """UPDATE watch_targets SET due = ? + min(?, ? << min(failures, 10)), failures = failures + 1
            WHERE number = ?""",
            (time.time(), LAST_RETRY_SECONDS, FIRST_RETRY_SECONDS, target.number),
        )


def add_price(db: sqlite3.Connection, watch: int, url: str, track: Track) -> None:
    """A price that stands still has two points: its first reading and its last."""
    assert track.quote
    terms = (str(track.quote.total), track.in_stock is not False)
    select = "SELECT rowid, price, in_stock FROM watch_prices WHERE watch = ? AND url = ? ORDER BY time DESC LIMIT 2"
    latest = db.execute(select, (watch, url)).fetchall()
    if [row[1:] for row in latest] == [terms, terms]:
        db.execute("DELETE FROM watch_prices WHERE rowid = ?", (latest[0][0],))
    db.execute("INSERT INTO watch_prices VALUES (?, ?, ?, ?, ?, ?)", (watch, url, track.seen, *terms, track.expires))


def price_history(watch: int) -> list[Series]:
    """The best product's offer first, then those that were read most often."""
    currency = load_watch(watch).query.currency
    with opened() as db:
        expire(db)
        memo = load_memo(db, watch)
        select = "SELECT url FROM watch_prices WHERE watch = ? GROUP BY url ORDER BY url IS ? DESC, count(*) DESC, url"
        urls = [url for (url,) in db.execute(select, (watch, memo.best)) if url in memo.offers]
        return [Series(memo.offers[url].name, url, currency, _points(db, watch, url)) for url in urls[:MAX_SERIES]]


def _points(db: sqlite3.Connection, watch: int, url: str) -> list[Point]:
    select = "SELECT time, price, in_stock FROM watch_prices WHERE watch = ? AND url = ? ORDER BY time"
    return [Point(when, Decimal(price), bool(in_stock)) for when, price, in_stock in db.execute(select, (watch, url))]
