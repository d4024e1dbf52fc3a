"""Checks the watches that are due and delivers their notices, once or for ever."""

import asyncio
from collections.abc import Callable
from importlib import import_module

from big.agent.watching.delivery import deliver
from big.memory.store import store_path
from big.memory.watch_notices import due_targets
from big.memory.watch_turn import turn
from big.memory.watches import Watch, due_watches, list_watches
from big.model.errors import BadInput

POLL_SECONDS = 2.0
TROUBLE_SECONDS = 60.0

OnCheck = Callable[[Watch], None]


async def run_due(on_check: OnCheck | None = None, *, slack: float = 0.0) -> bool:
    """False where another runner is at work, and will see to it. `slack` is as for `due_watches`."""
    if not store_path().is_file() or not await asyncio.to_thread(lambda: due_watches(slack) or due_targets()):
        return True
    await asyncio.to_thread(import_module, "big.agent.watching.check")  # Slow, and the loop may be serving pages.
    from big.agent.watching.check import check

    with turn() as is_mine:
        if not is_mine:
            return False
        await deliver()
        for number in due_watches(slack):  # Asked again: another runner may have just finished.
            if watch := _find(number):
                await check(watch)
                await deliver()
            if on_check and (watch := _find(number)):
                on_check(watch)
    return True


def _find(number: int) -> Watch | None:
    """A watch may be removed at any moment."""
    return next((watch for watch in list_watches() if watch.number == number), None)


async def keep_watch(on_check: OnCheck | None = None, on_trouble: Callable[[str], None] | None = None) -> None:
    """Until it is cancelled. A failed check is noted on its watch; trouble with the store is waited out."""
    while True:
        try:
            await run_due(on_check)
        except BadInput as error:
            if on_trouble:
                on_trouble(str(error))
            await asyncio.sleep(TROUBLE_SECONDS)
        await asyncio.sleep(POLL_SECONDS)
