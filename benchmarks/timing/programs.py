"""Starts BIG through each interface, and measures it."""

import asyncio
import json
import os
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp
from yarl import URL

from benchmarks.market.loopback import BIG

METER = Path(__file__).with_name("meter.py")
POLL_SECONDS = 0.05


class Failed(Exception):
    """The time of work that was not done is no figure."""


@dataclass
class Used:
    status: int = 0
    began: float = 0.0  # By `time.monotonic`.
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    megabytes: float = 0.0
    output: str = ""
    remark: str = ""


@dataclass
class Page:
    """Makes the requests that the web page makes."""

    session: aiohttp.ClientSession

    async def call(self, path: str, body: object = None) -> Any:
        async with self.session.request("GET" if body is None else "POST", path, json=body) as response:
            if not response.ok:
                raise Failed(f"{path}: {await response.text()}")
            return await response.json()

    async def wait(self, path: str, is_done: Callable[[Any], object]) -> None:
        async with asyncio.timeout(120):
            while not is_done(await self.call(path)):
                await asyncio.sleep(POLL_SECONDS)


@dataclass
class User:
    """Each has a BIG_HOME of its own, so that one measurement's memory does not help another."""

    home: Path
    variables: dict[str, str] = field(default_factory=dict)

    async def command(self, *arguments: object, statuses: tuple[int, ...] = (0,)) -> Used:
        return await _finished(await self._start(BIG, *arguments), statuses)

    async def python(self, call: str, *arguments: object) -> Used:
        """`call` names a function of `timing_calls`."""
        return await _finished(await self._start(sys.executable, "-m", "benchmarks.timing.calls", call, *arguments))

    async def web(self, work: Callable[[Page], Awaitable[object]]) -> Used:
        """The seconds are those of the requests. Memory and CPU time are the server's, with its start."""
        async with (
            self.listening("serve") as (address, used),
            aiohttp.ClientSession(
                URL(address).origin(), headers={"X-Big": "1", "Authorization": f"Bearer {URL(address).query['token']}"}
            ) as session,
        ):
            began = time.monotonic()
            await work(Page(session))
            seconds = time.monotonic() - began
        used.seconds = seconds
        return used

    async def assistant(self, tool: str, sources: Path, **arguments: object) -> Used:
        """One call to `big mcp`. The seconds are the call's; memory and CPU time are the server's, with its start."""
        process = await self._start(BIG, "mcp", "--sources", sources)
        greeting = {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "timer", "version": "1"},
        }
        await _exchange(process, method="initialize", params=greeting, id=1)
        await _exchange(process, method="notifications/initialized")
        began = time.monotonic()
        result = await _exchange(process, method="tools/call", params={"name": tool, "arguments": arguments}, id=2)
        seconds = time.monotonic() - began
        process.stdin.close()
        used = await _finished(process)
        if not result or result.get("isError"):
            raise Failed(f"{tool}: {result}")
        used.seconds = seconds
        return used

    @asynccontextmanager
    async def listening(self, command: str) -> AsyncIterator[tuple[str, Used]]:
        """The server's address, and a record that is filled in once it has stopped."""
        process, used = await self._start(BIG, command, "--port", 0), Used()
        try:
            yield (await process.stdout.readline()).decode().strip(), used
        finally:
            process.terminate()
            vars(used).update(vars(await _finished(process, statuses=None)))

    async def _start(self, *command: object) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", "-S", METER, *map(str, command)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env=os.environ | {"BIG_HOME": str(self.home)} | self.variables,
        )


async def _exchange(process: asyncio.subprocess.Process, **message: object) -> Any:
    """The result of a JSON-RPC request. A message without an id has none."""
    process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    return json.loads(await process.stdout.readline()).get("result") if "id" in message else None


async def _finished(process: asyncio.subprocess.Process, statuses: tuple[int, ...] | None = (0,)) -> Used:
    printed, complaints = await process.communicate()
    output, _, report = printed.decode().rstrip().rpartition("\n")
    used = Used(**json.loads(report), output=output.strip())
    if statuses and used.status not in statuses:
        raise Failed(f"exit status {used.status}: {complaints.decode()[-500:] or used.output[-500:]}")
    return used
