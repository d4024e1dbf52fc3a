"""One run's moving parts: starts actions, takes in their outcomes, and gives the answer so far."""

import asyncio
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from big.agent.actions import GONE, Action, Outcome
from big.agent.outlets import HostRecord, Outlet, origin_of
from big.agent.performer import PageListener, Performer
from big.agent.readers import PageReaders
from big.agent.worker import Worker, is_virtual
from big.blackboard.log import EventLog, Listener
from big.model.events import Finished, Requested, Started
from big.model.exchange import FailureKind
from big.model.page import Page
from big.model.query import Query
from big.model.recall import Recall, SourceHistory
from big.retrieval.fetcher import Fetcher
from big.retrieval.ledger import Ledger
from big.sources.protocol import Source

if TYPE_CHECKING:
    from big.agent.mind import Mind


@dataclass(frozen=True, slots=True)
class Job:
    action: Action
    started: Started
    task: asyncio.Task[Outcome]


@dataclass(frozen=True, kw_only=True)
class Means:
    """What a run works with, beside its query."""

    sources: list[Source]
    fetcher: Fetcher
    ledger: Ledger
    readers: PageReaders
    recall: Recall
    began: float  # In loop time.
    epoch: float  # The same moment by the calendar.
    listeners: list[Listener]
    on_page: PageListener | None = None


class Research:
    def __init__(self, query: Query, means: Means) -> None:
        self.query, self.means = query, means
        self.log = EventLog(self.elapsed, means.listeners)
        self.hosts: dict[str, HostRecord] = defaultdict(HostRecord)
        self.outlets: dict[str, Outlet] = {}
        for source in means.sources:
            self._enlist(source)
        self.notices: dict[str, None] = {}
        self.documents: Counter[str] = Counter()  # By the trust of their source.
        self.running: dict[asyncio.Task[Outcome], Job] = {}
        self.done: deque[Job] = deque()
        self.stirred = asyncio.Event()  # Something has happened that the executor should look at.
        self.has_new_source = False  # One has become ready to search since the last plan.
        self.mind: Mind | None = None
        self._unheard: list[Action] = []  # Started before there was a mind to tell.
        self.performer = Performer(
            query, means.fetcher, means.ledger, means.readers, on_page=means.on_page, on_ready=self._note_ready
        )

    def _enlist(self, source: Source) -> None:
        history = self.means.recall.sources.get(source.spec.url, SourceHistory())
        source.remember(history.discovery)
        source.improve = self._taught_rows
        self.means.fetcher.bill(source.spec.url, source.spec.cost.amount)
        if promise := source.suits(self.query):
            outlet = Outlet(len(self.outlets) + 1, source, min(1.0, promise * history.promise), history)
            self.outlets[source.spec.url] = outlet
            if history.latency:
                self.hosts[outlet.host].latency.add(history.latency)

    def _taught_rows(self, html: str, page: Page) -> Page:
        outcome = self.means.readers.taught.improve(html, page)
        if outcome.notice:
            self.notices[outcome.notice] = None
        return outcome.page or page

    def elapsed(self) -> float:
        return asyncio.get_running_loop().time() - self.means.began

    async def wake_mind(self) -> "Mind":
        """Its imports take longer than a request does, so they run beside the first ones."""
        await Worker().run(_import_the_rest, 0.0 if is_virtual() else 1.0)
        return self.make_mind()

    def make_mind(self) -> "Mind":
        from big.agent.mind import Mind

        if self.mind is None:
            means = self.means
            self.mind = Mind(self.query, self.outlets, means.readers, means.recall, self.log)
            for action in self._unheard:
                self.mind.started(action)
        return self.mind

    def start(self, action: Action, started: Started) -> Job:
        outlet = self.outlets[action.source]
        outlet.is_contacted = True
        outlet.is_searched |= action.kind != "discover"
        self.log.emit(started)
        if self.mind:
            self.mind.started(action)
        else:
            self._unheard.append(action)
        on_attempt = partial(self._note_attempt, action, started, outlet)
        task = asyncio.create_task(self.performer.perform(action, outlet, on_attempt))
        job = self.running[task] = Job(action, started, task)
        task.add_done_callback(self._note_done)
        return job

    def _note_ready(self) -> None:
        self.has_new_source = True
        self.stirred.set()

    def _note_done(self, task: asyncio.Task[Outcome]) -> None:
        if not task.cancelled():
            self.done.append(self.running[task])
            self.stirred.set()

    def _note_attempt(
        self, action: Action, started: Started, outlet: Outlet, url: str, outcome: int | FailureKind, seconds: float,
        fee: Decimal,
    ) -> None:  # fmt: skip
        if action.kind not in ("ask model", "rephrase"):
            outlet.requests += 1
            outlet.cost += fee
        if not url.endswith("/robots.txt"):
            record, is_served = self.hosts[origin_of(url)], isinstance(outcome, int) and outcome < 500
            record.success.add(is_served)
            if is_served or outcome == "timeout":
                record.latency.add(seconds)
        keep = action.keep if action.kind != "read" else None
        event = Requested(
            method=started.method, url=url, outcome=str(outcome), seconds=round(seconds, 4), fee=fee, keep=keep
        )
        self.log.emit(event)

    def absorb(self, job: Job) -> None:
        del self.running[job.task]
        action, outcome, outlet = job.action, job.task.result(), self.outlets[job.action.source]
        trouble = outcome.failure.detail if outcome.failure else outcome.findings and outcome.findings.trouble
        if trouble and not (self._ran_out_of_time(outcome, outlet) or self._is_stale_link(action, outcome)):
            is_foreign = action.request and action.kind == "read" and not outlet.owns(action.request.url)
            outlet.troubles[f"a linked page: {trouble}" if is_foreign else trouble] += 1
        outlet.answered |= bool(outcome.status or outcome.findings)
        if outcome.notice:
            self.notices[outcome.notice] = None
        if outcome.status and not outcome.failure and action.kind not in ("reread", "ask model"):
            page = action.request.url if action.request and outcome.page else outlet.spec.url
            self.documents[outlet.site_of(page)[1]] += 1
        keep = action.keep if trouble else None
        self.log.emit(Finished(method=job.started.method, trouble=trouble or None, keep=keep))
        self.make_mind().finished(action, outcome, self.means.epoch + self.elapsed())

    def _is_stale_link(self, action: Action, outcome: Outcome) -> bool:
        """A related product that has gone says nothing against the source's search."""
        description = self.make_mind().intake.descriptions.get(action.request.url) if action.request else None
        return outcome.status in GONE and description is not None and not description.results

    def _ran_out_of_time(self, outcome: Outcome, outlet: Outlet) -> bool:
        """The deadline, or a source's ordinary pace just before it, is no fault of the source."""
        if outcome.failure is None:
            return False
        pace = self.means.fetcher.pace(outlet.host)
        is_paced = outcome.failure.kind == "throttled" and outlet.answered and 0 < pace.wait <= pace.interval
        return is_paced or asyncio.get_running_loop().time() >= self.means.fetcher.deadline

    async def abandon(self) -> None:
        """Cancel what is still running, and let each request settle its account."""
        for task in self.running:
            task.cancel()
        await asyncio.gather(*self.running, return_exceptions=True)

    def histories(self) -> dict[str, SourceHistory]:
        """What this run has learned of each source, for the next."""
        mind, histories = self.make_mind(), {}
        standing = mind.final_standing()
        for url, outlet in self.outlets.items():
            searches, site = mind.searches.by_source[url].values(), mind.dossiers.sites[url]
            rows = sum(search.rows for search in searches)
            histories[url] = SourceHistory(
                discovery=outlet.source.learned(),
                latency=self.hosts[outlet.host].latency.value if outlet.answered else None,
                bias=float(standing.model.bias[site]) if (standing.ratings.site == site).any() else None,
                useful=sum(search.relevant for search in searches) / max(1, rows) if outlet.answered else None,
                batches=mind.lookups.desks[url].batches,
            )
        return histories


def _import_the_rest() -> None:
    for module in ("big.extractors.reader", "big.agent.mind", "big.agent.conclusion"):
        import_module(module)
