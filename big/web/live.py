"""The runs that the page has started: each works in a thread of its own, and can be looked at meanwhile."""

import asyncio
import logging
import threading
import time
from collections import deque
from contextlib import suppress

import msgspec
from aiohttp import web

from big.agent.inquiry import Inquiry
from big.model.answer import Answer
from big.model.errors import BadInput
from big.model.events import Event, Finished, Planned, Progress, Started
from big.query.understood import understood
from big.web.views.trace import timeline_view

MAX_RUNS = 3
SHOWN_STEPS = 400
SHOWN_PLANNED = 12
# An answer is held this long, since the store may be unwritable or forbidden to keep parts of it.
HELD_SECONDS = 600


class LiveRun:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self.deadline = inquiry.query.seconds
        self.answer: Answer | None = None
        self.error: str | None = None
        self.is_over = False
        self._began = time.monotonic()
        self._work: deque[Event] = deque(maxlen=2 * SHOWN_STEPS)
        self._progress: Progress | None = None
        self._planned: Planned | None = None
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        inquiry.listeners.append(self._hear)

    def stop(self) -> None:
        self._stopped.set()
        self.inquiry.stop()

    def extend(self, seconds: float) -> None:
        self.deadline += seconds
        self.inquiry.extend(seconds)

    def work(self) -> None:
        try:
            self.answer = self.inquiry.answer()
        except BadInput as error:
            self.error = str(error)
        except Exception:
            logging.getLogger(__name__).exception("run %s failed", self.inquiry.run_id)
            self.error = "BIG met a fault of its own. The terminal that runs 'big serve' has the details."
        self.is_over = True

    def _hear(self, event: Event) -> None:
        if self.inquiry.replay:  # Virtual time would be over before anyone could watch.
            self._stopped.wait(event.time - self._elapsed())
        if isinstance(event, Progress):
            self._progress = event
        elif isinstance(event, Planned):
            self._planned = event
        elif isinstance(event, Started | Finished):
            with self._lock:
                self._work.append(event)

    def _elapsed(self) -> float:
        return time.monotonic() - self._began

    def snapshot(self) -> dict[str, object]:
        """Its size does not grow with the run."""
        with self._lock:
            work = list(self._work)
        query, progress, planned = self.inquiry.query, self._progress, self._planned
        bars = timeline_view(work)
        begun = {bar["label"] for bar in bars}
        waiting = [each for each in planned.schedule.elements if each.method not in begun] if planned else []
        # What is late is drawn from now on.
        shift = max(planned.time, self._elapsed() - waiting[0].start) if planned and waiting else 0.0
        ahead = [{"label": each.method, "start": shift + each.start, "end": shift + each.finish} for each in waiting]
        return {
            "words": query.words,
            "understood": understood(query),
            "over": self.is_over,
            "error": self.error,
            "elapsed": self._elapsed(),
            "deadline": self.deadline,
            "budget": str(query.cost),
            "progress": progress and _shown(progress),
            "bars": bars,
            "ahead": ahead[:SHOWN_PLANNED],
        }


def _shown(progress: Progress) -> dict[str, object]:
    return msgspec.structs.asdict(progress) | {"cost": str(progress.cost), "price": str(progress.price or "")}


class LiveRuns:
    def __init__(self) -> None:
        self.by_id: dict[str, LiveRun] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, inquiry: Inquiry) -> str:
        if len(self.going()) >= MAX_RUNS:
            raise web.HTTPTooManyRequests(text=f"{MAX_RUNS} runs are going already. Stop one, or wait for it.")
        run = self.by_id[inquiry.run_id] = LiveRun(inquiry)
        task = asyncio.create_task(self._see_through(run))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return inquiry.run_id

    async def _see_through(self, run: LiveRun) -> None:
        await asyncio.to_thread(run.work)
        asyncio.get_running_loop().call_later(HELD_SECONDS, self.release, run.inquiry.run_id)

    def going(self) -> list[str]:
        return [run_id for run_id, run in self.by_id.items() if not run.is_over]

    def held_answer(self, run_id: str) -> Answer | None:
        return self.by_id[run_id].answer if run_id in self.by_id else None

    def release(self, run_id: str) -> None:
        """From now on the store has the last word on this run, if it is over."""
        with suppress(KeyError):
            if self.by_id[run_id].is_over:
                del self.by_id[run_id]

    async def stop_all(self) -> None:
        for run in self.by_id.values():
            run.stop()
        await asyncio.gather(*self._tasks)


LIVE_RUNS = web.AppKey("live runs", LiveRuns)
