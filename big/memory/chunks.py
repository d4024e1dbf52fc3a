"""A run's log and answer as rows. All of both passes through here, and is redacted, on its way to disk."""

import sqlite3
import time
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from big.memory.redaction import redacted, redacted_answer, shortest_keep
from big.model.answer import Answer, Ending
from big.model.events import Event, Planned, Posted
from big.model.money import Money

_FAST = 1  # zlib's level.


class Chunk(NamedTuple):
    kind: str
    place: int  # Of its first event in the log; for a structure, the number of its plan.
    expires: float | None
    gaps: bytes | None
    body: bytes


class Summary(Struct, kw_only=True):
    """What a list of runs shows of an answer."""

    pick: str | None
    price: Money | None
    confidence: float
    products: int
    seconds: float
    requests: int
    ending: Ending


def packed(value: object) -> bytes:
    return zlib.compress(msgpack.encode(value), _FAST)


def kind_of(event: Event) -> str:
    return event.fact.kind if isinstance(event, Posted) else str(event.__struct_config__.tag)


def event_chunks(events: Iterable[tuple[int, Event]], started: float) -> Iterator[Chunk]:
    """Each event comes with its place in the log. Structures, which are large and seldom read, go apart."""
    batches: dict[tuple[str, float | None], list[tuple[int, Event]]] = defaultdict(list)
    for place, event in events:
        if isinstance(event, Planned) and event.structure is not None:
            yield Chunk("structure", event.number, None, None, packed(event.structure))
            event = replace(event, structure=None)
        batches[kind_of(event), event.keep].append((place, event))
    for (kind, keep), batch in batches.items():
        first = batch[0][0]
        if keep is None:
            yield Chunk(kind, first, None, None, packed(batch))
            continue
        gaps = packed([(place, redacted(event)) for place, event in batch])
        read = min(event.fact.seen if isinstance(event, Posted) else started for _, event in batch)
        yield Chunk(kind, first, read + keep, gaps, packed(batch)) if keep else Chunk(kind, first, None, None, gaps)


def answer_chunks(answer: Answer, started: float) -> list[Chunk]:
    now, keep = redacted_answer(answer, expired=False), shortest_keep(answer)
    if keep is None:
        return [Chunk("answer", 0, None, None, packed(now)), Chunk("summary", 0, None, None, packed(_summary(now)))]
    later = redacted_answer(answer, expired=True)
    ages = [offer.age_seconds for product in answer.products for offer in product.offers if offer.keep]
    expires = started - max(ages, default=0) + keep
    return [
        Chunk("answer", 0, expires, packed(later), packed(now)),
        Chunk("summary", 0, expires, packed(_summary(later)), packed(_summary(now))),
    ]


def _summary(answer: Answer) -> Summary:
    offer = answer.products[0].offers[0] if answer.products else None
    return Summary(
        pick=answer.products[0].name if offer else None,
        price=Money(offer.price, offer.currency) if offer and offer.keep != 0 else None,
        confidence=answer.decision_confidence.confidence,
        products=len(answer.products),
        seconds=answer.spent.seconds,
        requests=answer.spent.requests,
        ending=answer.ending,
    )


def save_chunks(db: sqlite3.Connection, run: int, chunks: Iterable[Chunk]) -> None:
    db.executemany("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?, ?, ?)", ((run, *chunk) for chunk in chunks))


def unpacked(db: sqlite3.Connection, run: int, kind: str, place: int | None = None) -> Iterator[bytes]:
    """One kind's chunks in order or, given a `place`, the last one up to it. What has expired comes as its gaps."""
    select = "SELECT iif(expires <= ?, gaps, body) FROM chunks WHERE run = ? AND kind = ?"
    if place is None:
        rows = db.execute(f"{select} ORDER BY place", (time.time(), run, kind))
    else:
        rows = db.execute(f"{select} AND place <= ? ORDER BY place DESC LIMIT 1", (time.time(), run, kind, place))
    return (zlib.decompress(body) for (body,) in rows)
