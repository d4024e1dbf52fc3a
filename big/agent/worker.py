"""Runs work that cannot be cancelled where it can be abandoned, so that it never holds up the deadline."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from big.retrieval.virtual import VirtualLoop

Result = TypeVar("Result")

# Shorter work costs less than the switch to a thread and back.
INLINE_SECONDS = 0.005


def is_virtual() -> bool:
    return isinstance(asyncio.get_running_loop(), VirtualLoop)


class Worker:
    """One job at a time: more threads would only share the interpreter."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[], Result], expected_seconds: float) -> Result:
        if expected_seconds < INLINE_SECONDS and not is_virtual():
            return work()
        async with self._turn:
            if is_virtual():
                await asyncio.sleep(expected_seconds)
                return work()
            result: Future[Result] = Future()
            result.set_running_or_notify_cancel()
            threading.Thread(target=_deliver, args=(work, result), daemon=True).start()
            return await asyncio.wrap_future(result)


def _deliver(work: Callable[[], Result], result: Future[Result]) -> None:
    try:
        result.set_result(work())
    except Exception as error:
        result.set_exception(error)
