"""Writes one run to the store from a thread of its own, in batches, so that little is left at the deadline."""

import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable
from itertools import count

from msgspec import msgpack

from big.memory.chunks import Chunk, answer_chunks, event_chunks, packed, save_chunks
from big.memory.runs import Setting
from big.memory.store import opened, store_path, transaction
from big.memory.upkeep import expire, prune_once
from big.model.answer import Answer
from big.model.errors import BadInput
from big.model.events import Event
from big.model.exchange import Reply

THREAD_NAME = "big-memory"
BATCH_SECONDS = 0.3
BATCH_EVENTS = 1000
# Of one run's pages, before compression. Past this, they would cost the run its processor and its memory.
MAX_PAGE_BYTES = 100_000_000
BATCH_PAGE_BYTES = 1_000_000  # The answer may have to wait for one batch.

Lesson = Callable[[sqlite3.Connection, int], None]  # Writes more with the answer, given the run's number.


class RunWriter:
    """`add_event` and `add_page` only queue. `observe` is shown each event on the writer's thread."""

    def __init__(self, run: str, setting: Setting, max_bytes: float, observe: Callable[[Event], None]) -> None:
        self._run, self._setting, self._max_bytes, self._observe = run, setting, max_bytes, observe
        self._path = store_path()
        self._events: deque[Event] = deque()
        self._pages: deque[tuple[str, Reply, float | None]] = deque()
        self._places = count()
        self._page_bytes = 0
        self._conclusion: tuple[Answer, Lesson] | None = None
        self._ending, self._ended = threading.Event(), threading.Event()
        self._trouble: str | None = None
        self._has_answer = False
        threading.Thread(target=self._work, name=THREAD_NAME, daemon=True).start()

    def add_event(self, event: Event) -> None:
        if not self._trouble:
            self._events.append(event)

    def add_page(self, url: str, reply: Reply, keep: float | None) -> None:
        if keep != 0 and not self._trouble and self._page_bytes + len(reply.body) <= MAX_PAGE_BYTES:
            self._page_bytes += len(reply.body)
            self._pages.append((url, reply, keep))

    def finish(self, answer: Answer, lesson: Lesson, seconds: float) -> str | None:
        """Waits at most `seconds`. Gives the reason if the answer is not stored by then."""
        self._conclusion = answer, lesson
        self._ending.set()
        self._ended.wait(seconds)
        return None if self._has_answer else self._trouble or "the disk was too slow for the deadline."

    def abandon(self) -> None:
        self._ending.set()

    def _work(self) -> None:
        try:
            self._ending.wait(BATCH_SECONDS)  # The first requests need the processor more.
            with opened(self._path) as db:
                self._write(db)
                self._ended.set()  # Closing waits for the disk.
        except BadInput as error:
            self._trouble = str(error)
        except (ValueError, OverflowError) as error:
            self._trouble = f"it holds a value that cannot be written ({error})."
        finally:
            self._ended.set()

    def _write(self, db: sqlite3.Connection) -> None:
        row = (self._run, msgpack.encode(self._setting))
        number = db.execute("INSERT INTO runs VALUES (NULL, ?, ?)", row).lastrowid or 0
        expire(db)
        while not self._ending.is_set():
            self._write_events(db, number)
            self._write_pages(db, number)
            if not self._pages and not prune_once(db, self._max_bytes, number):
                self._ending.wait(BATCH_SECONDS)
        db.execute("PRAGMA wal_autocheckpoint = 0")
        self._write_events(db, number)
        if self._conclusion:
            answer, lesson = self._conclusion
            chunks = answer_chunks(answer, self._setting.started)
            with transaction(db):
                save_chunks(db, number, chunks)
                lesson(db, number)
            self._has_answer = True
        while self._pages:
            self._write_pages(db, number)
        while prune_once(db, self._max_bytes, number):
            pass

    def _write_events(self, db: sqlite3.Connection, number: int) -> None:
        chunks: list[Chunk] = []
        while self._events:
            events = [self._events.popleft() for _ in range(min(BATCH_EVENTS, len(self._events)))]
            for event in events:
                self._observe(event)
            chunks += event_chunks([(next(self._places), event) for event in events], self._setting.started)
        if chunks:
            with transaction(db):
                save_chunks(db, number, chunks)

    def _write_pages(self, db: sqlite3.Connection, number: int) -> None:
        rows, size = [], 0
        while self._pages and size < BATCH_PAGE_BYTES:
            url, reply, keep = self._pages.popleft()
            size += len(reply.body)
            headers = {"content-type": reply.headers.get("content-type", "text/html")}
            page = Reply(url=reply.url, status=reply.status, headers=headers, body=reply.body)
            rows.append((url, number, keep and time.time() - reply.age + keep, packed(page)))
        if rows:
            with transaction(db):
                db.executemany("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?)", rows)
