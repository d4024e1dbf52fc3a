import asyncio
import time

import pytest

from big.retrieval.virtual import run_virtually
from tests.retrieval.helpers import now


def test_the_clock_starts_at_zero_and_jumps_from_timer_to_timer():
    async def wake_after(seconds):
        await asyncio.sleep(seconds)
        return now()

    async def run():
        return now(), await asyncio.gather(wake_after(10**6), wake_after(0.25))

    assert run_virtually(run()) == (0, [10**6, 0.25])


def test_work_sent_to_a_thread_takes_no_time():
    async def run():
        async with asyncio.timeout(0.001):
            await asyncio.to_thread(time.sleep, 0.01)
            with pytest.raises(ValueError, match="invalid literal"):
                await asyncio.to_thread(int, "x")
        return now()

    assert run_virtually(run()) == 0
