"""Times each feature through each interface, on a usual input and on one ten times its size. Needs a POSIX system.

python -m benchmarks.timing.features [--seed N] [--only GROUP ...]
"""

import argparse
import asyncio
import json
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.market.loopback import Served, served
from benchmarks.network.faults import reply, serving
from benchmarks.timing import inputs as usual
from benchmarks.timing.inputs import Inputs
from benchmarks.timing.programs import Failed, Page, Used, User

SCALES = (1, 10)
DEADLINE, LONG_DEADLINE = "5s", "15s"
Measurements = AsyncIterator[tuple[str, str, Used]]  # The feature, the interface, and what it used.
Table = dict[tuple[str, str], dict[int, Used]]  # By feature and interface, and then by scale.


@dataclass
class Bench:
    """Each public coroutine is a group of measurements."""

    inputs: Inputs
    market: Served

    def __post_init__(self) -> None:
        self.sources = self.market.write_sources(self.inputs.folder / "sources.toml")
        self.options = {"sources": str(self.sources), "time": DEADLINE}
        self.asking = (self.inputs.words, "--sources", self.sources, "--time", DEADLINE)
        self.shop = next(iter(self.market.sites))

    def _newcomer(self, **variables: str) -> User:
        return User(Path(tempfile.mkdtemp(dir=self.inputs.folder)), variables)

    def _web_question(self, user: User) -> dict[str, object]:
        """The page takes no sources file, so the sites are added with their roles, and then named."""
        (user.home / "sources.toml").write_bytes(self.sources.read_bytes())
        return {"words": self.inputs.words, "source": [f"{site}/" for site in self.market.sites], "time": DEADLINE}

    async def start(self) -> Measurements:
        if self.inputs.scale == 1:
            yield "`big --help`", "command", await self._newcomer().command("--help")
            tab = self._newcomer(_BIG_COMPLETE="bash_complete", COMP_WORDS="big ask --m", COMP_CWORD="2")
            yield "Shell completion", "command", await tab.command()
            yield "`big demo`", "command", await self._newcomer().command("demo")
            check = ("sources", "check", self.shop, "--words", self.inputs.words)
            yield "Check a source", "command", await self._newcomer().command(*check)

    async def ask(self) -> Measurements:
        feature, user = f"Ask, {usual.PRODUCTS} products", self._newcomer()
        self.market.first_request = None
        used = await user.command("ask", *self.asking)
        used.remark = f"first request after {self.market.first_request - used.began:.2f} s"
        yield feature, "command", used

        used = await self._newcomer().python("ask", json.dumps({"words": self.inputs.words} | self.options))
        used.remark = f"planning takes {float(used.output):.0%} of a core"
        yield feature, "Python", used

        async def ask_in_page(page: Page) -> None:
            run = (await page.call("/api/runs", question))["run"]
            await page.wait(f"/api/runs/{run}/live", lambda state: state["over"])
            if not (await page.call(f"/api/runs/{run}/answer"))["products"]:
                raise Failed("the page's run found nothing")

        question = self._web_question(visitor := self._newcomer())
        yield feature, "web", await visitor.web(ask_in_page)
        yield (
            feature,
            "MCP",
            await self._newcomer().assistant("ask", self.sources, words=self.inputs.words, time=DEADLINE),
        )
        yield "Ask again, from memory", "command", await user.command("ask", *self.asking)

    async def follow_up(self) -> Measurements:
        user = self._newcomer()
        answer = json.loads((await user.command("ask", *self.asking, "--json")).output)
        yield "Refine", "command", await user.command("refine", "cheapest")
        yield "Refine", "Python", await user.python("refine", "top rated")
        names = [product["name"] for product in answer["products"][:2]]
        yield "Compare two products", "command", await self._newcomer().command("compare", *names, *self.asking[1:])

    async def replay(self) -> Measurements:
        user, warc = self._newcomer(), self.inputs.folder / "run.warc.gz"
        yield "Ask and record", "command", await user.command("ask", *self.asking, "--record", warc)
        yield "Replay", "command", await user.command("ask", self.inputs.words, "--replay", warc)

    async def inspect(self) -> Measurements:
        user = self._newcomer()
        used = await user.command("ask", *self.asking, "--all", "--time", LONG_DEADLINE, "--json")
        answer = json.loads(used.output)
        run, used.remark = answer["run"], f"{answer['decision_quality']['coverage']:,} documents"
        yield "Ask for every offer", "command", used
        yield "Show that run", "command", await user.command("runs", "show")
        yield "Show that run", "web", await user.web(lambda page: page.call(f"/api/runs/{run}/answer"))
        yield "Its timeline", "command", await user.command("trace")
        yield "Its timeline", "Python", await user.python("trace")
        yield "Its timeline", "web", await user.web(lambda page: page.call(f"/api/runs/{run}/timeline"))
        yield "Its blackboard", "command", await user.command("trace", "--board")
        yield "Its blackboard", "web", await user.web(lambda page: page.call(f"/api/runs/{run}/board"))
        yield "Its report", "command", await user.command("trace", "--html", self.inputs.folder / "report.html")
        yield "Share it", "command", await self._sync(user)
        yield "Correct it", "command", await user.command("correct", "unwanted", 1)
        yield "Correct it", "Python", await user.python("correct")
        correction = {"run": run, "correction": {"type": "unwanted", "offers": ["1"]}}
        yield "Correct it", "web", await user.web(lambda page: page.call("/api/corrections", correction))

    async def _sync(self, giver: User) -> Used:
        taker = self._newcomer(BIG_SYNC_TOKEN=(await giver.command("share", "invite", "taker")).output)
        for user in (giver, taker):
            await user.command("share", "add", self.inputs.words)
        async with giver.listening("share") as (address, _):
            return await taker.command("sync", address)

    async def like(self) -> Measurements:
        url = self.shop + self.inputs.offer_path
        # It may rightly find nothing better.
        yield "Like a page", "command", await self._newcomer().command("like", url, *self.asking[1:], statuses=(0, 1))
        yield "Like a page", "Python", await self._newcomer().python("like", url, json.dumps(self.options))

    async def watch(self) -> Measurements:
        await (user := self._newcomer()).command("watch", "add", *self.asking)
        yield "Check a watch", "command", await user.command("watch", "run", "--once")

        async def watch_in_page(page: Page) -> None:
            await page.call("/api/watches", question)
            await page.wait("/api/watches", lambda watches: watches[0]["run"])

        question = self._web_question(visitor := self._newcomer())
        yield "Check a watch", "web", await visitor.web(watch_in_page)

    async def batch(self) -> Measurements:
        arguments = ("batch", self.inputs.shopping_list, "--sources", self.sources, "--time", LONG_DEADLINE)
        yield f"A list of {usual.LIST_ROWS} rows", "command", await self._newcomer().command(*arguments)

    async def extract(self) -> Measurements:
        user, inputs, size = self._newcomer(), self.inputs, f"{usual.PAGE_BYTES // 1000} kB"
        for feature, path in (f"Extract a page of {size}", inputs.page), (f"Extract {usual.PAGES} such", inputs.pages):
            yield feature, "command", await user.command("extract", path)
            yield feature, "Python", await user.python("extract", path)
            yield feature, "Python, markup only", await user.python("extract_markup", path)
            yield feature, "extruct, markup only", await user.python("extruct", path)
        yield f"Read all of a page of {size}", "Python", await user.python("read_page", inputs.page)
        yield f"A listing of {usual.ROWS} rows", "command", await user.command("extract", inputs.listing)
        yield f"A listing of {usual.ROWS} rows", "Python", await user.python("extract_listing", inputs.listing)

    async def teach(self) -> Measurements:
        feature, path, price = f"Teach on {usual.PAGE_BYTES // 1000} kB", self.inputs.page, self.inputs.price
        yield feature, "command", await self._newcomer().command("teach", path, "--url", self.shop, f"price={price}")
        yield feature, "Python", await self._newcomer().python("teach", path, price)

        async def teach_in_page(page: Page) -> None:
            lesson = f"/api/lessons/{(await page.call('/api/lessons', {'url': f'{origin}/item'}))['lesson']}"
            await page.call(f"{lesson}/select", {"field": "price", "path": "span.price"})
            await page.call(f"{lesson}/take", {"action": "leave"})
            await page.call(f"{lesson}/save", {})

        async with serving(reply(path.read_text(encoding="utf-8"))) as origin:
            yield feature, "web", await self._newcomer().web(teach_in_page)

    async def schedule(self) -> Measurements:
        feature, user = f"Schedule {usual.METHODS} methods", self._newcomer()
        path, deadline, cost = self.inputs.ttaems, self.inputs.limits.duration, self.inputs.limits.cost
        yield feature, "command", await user.command("schedule", path, "--deadline", deadline, "--cost", cost)
        yield feature, "Python", await user.python("schedule", path, deadline, cost)

    async def text(self) -> Measurements:
        user, inputs, count = self._newcomer(), self.inputs, f"{usual.TEXTS:,}"
        yield f"Match {count} pairs", "Python", await user.python("same_product", inputs.titles)
        yield f"Judge {count} titles", "Python", await user.python("relevance", inputs.titles, inputs.words)
        yield f"Read {count} reviews", "Python", await user.python("read_reviews", inputs.reviews)


GROUPS = [name for name in vars(Bench) if not name.startswith("_")]


async def measure(seed: int, groups: list[str]) -> tuple[Table, list[str]]:
    """The figures, and what failed. A failure costs only the rest of its group."""
    table: Table = defaultdict(dict)
    failures = []
    for scale in SCALES:
        with tempfile.TemporaryDirectory() as folder:
            inputs = Inputs(seed, scale, Path(folder))
            async with served(inputs.world) as market:
                for group in groups:
                    try:
                        async for feature, interface, used in getattr(Bench(inputs, market), group)():
                            print(f"× {scale}: {feature}, {interface}: {used.seconds:.2f} s", file=sys.stderr)
                            table[feature, interface][scale] = used
                    except (Failed, TimeoutError) as error:
                        failures.append(f"{group} failed at × {scale}: {error!r}")
    return table, failures


def print_table(table: Table) -> None:
    print("| Feature | Interface | Seconds | CPU | MB | × 10: seconds | CPU | MB | Remarks |")
    print("|---|---|--:|--:|--:|--:|--:|--:|---|")
    for names, runs in table.items():
        figures = {scale: f"{u.seconds:.2f} | {u.cpu_seconds:.2f} | {u.megabytes:.0f}" for scale, u in runs.items()}
        cells = [figures.get(scale, " |  | ") for scale in SCALES]
        remarks = "; × 10: ".join(used.remark for used in runs.values() if used.remark)
        print(f"| {' | '.join([*names, *cells, remarks])} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="by default a fresh one")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    options = parser.parse_args()
    print(f"Seed {options.seed}.\n", flush=True)
    table, failures = asyncio.run(measure(options.seed, options.only))
    print_table(table)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
