"""The stored mailbox of a watch's subscriptions to the blackboard."""

import sqlite3

from msgspec import msgpack

from big.memory.store import opened
from big.model.facts import AnyFact, Fact

_FACT = msgpack.Decoder(AnyFact)


def expiry(fact: Fact) -> float | None:
    return None if fact.keep is None else fact.seen + fact.keep


def watches_with_mail() -> list[int]:
    with opened() as db:
        return [number for (number,) in db.execute("SELECT DISTINCT watch FROM watch_mail")]


class StoredMailbox:
    """A fact is on disk when `put` returns, and stays there until the transaction that takes it is committed."""

    def __init__(self, db: sqlite3.Connection, watch: int) -> None:
        self._db, self._watch = db, watch

    def put(self, fact: AnyFact) -> None:
        if fact.keep != 0:
            insert = "INSERT INTO watch_mail SELECT NULL, number, ?, ? FROM watches WHERE number = ?"
            self._db.execute(insert, (expiry(fact), msgpack.encode(fact), self._watch))

    def take(self) -> list[AnyFact]:
        """In the order in which they were posted."""
        rows = self._db.execute("SELECT fact FROM watch_mail WHERE watch = ? ORDER BY number", (self._watch,))
        facts = [_FACT.decode(fact) for (fact,) in rows]
        self._db.execute("DELETE FROM watch_mail WHERE watch = ?", (self._watch,))
        return facts
