"""Carries out one action: its requests, and the reading of their replies. It changes nothing on the blackboard."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from big.agent.execution.actions import Action, Outcome
from big.agent.execution.head_start import HeadStart
from big.agent.execution.long_pages import LongPages, is_rest_of_a_page
from big.agent.execution.readers import Fetch, PageReaders, reading_seconds
from big.agent.execution.source_states import SourceState
from big.agent.execution.worker import Worker, is_virtual
from big.model.delivery import DELIVERY_PAGE
from big.model.errors import BadInput
from big.model.exchange import Failure, Reply, Request
from big.model.facts import stricter
from big.model.page import Level
from big.model.query import Query
from big.model.source import Findings, Terms
from big.retrieval.attempts import OnAttempt
from big.retrieval.fetcher import Fetcher
from big.retrieval.ledger import Ledger

if TYPE_CHECKING:
    from big.agent.knowledge.judging import Judging

# Pages are kept, up to this size in all, in case a deeper method has to read one again.
KEPT_BYTES = 40_000_000
MAX_ROUTES = 6
MAX_POINTERS = 4
MAX_RETRIES = 5  # Where a reply's body asks for one. The deadline ends them sooner.
# The heaviest shop pages have a third of this. A parser cannot be interrupted, and more would endanger the deadline.
MAX_TAGS = 100_000
BYTES_A_TAG = 60  # On an ordinary page. Time goes by tags more than by bytes.

PageListener = Callable[[str, Reply, float | None], None]  # The address as linked, the page, its storage limit.


@dataclass
class Performer:
    query: Query
    fetcher: Fetcher
    ledger: Ledger
    readers: PageReaders
    judging: Callable[[], "Judging"] | None = None  # It exists only once the first requests have left.
    worker: Worker = field(default_factory=Worker)
    judge_worker: Worker = field(default_factory=Worker)  # The network leaves the interpreter free for the other.
    on_page: PageListener | None = None
    on_ready: Callable[[], None] = lambda: None
    _kept: dict[str, Reply] = field(default_factory=dict)
    _kept_bytes: int = 0
    _long_pages: LongPages = field(default_factory=LongPages)

    def __post_init__(self) -> None:
        self._head_start = HeadStart(self.fetcher)

    async def perform(self, action: Action, source_state: SourceState, on_attempt: OnAttempt) -> Outcome:
        fetch = partial(self._fetch, on_attempt=on_attempt, ledger=self.ledger, revalidate=action.revalidate)
        if action.kind == "look up":  # Its address holds a name that another source may forbid storing.
            fetch = partial(fetch, keep=action.keep)
        try:
            if action.request and action.is_head_start:
                await self._head_start.send(action.request, action.words, source_state, fetch)
                return Outcome()
            if action.kind == "discover":
                await self._discover(source_state, fetch)
                return Outcome()
            if action.kind == "rephrase":
                return await self.readers.rephrase(self.query, fetch, self.ledger)
            if action.kind in ("judge", "consult"):
                return await self._judge(action, fetch)
            if action.request and action.kind in ("read", "reread", "ask model"):
                return await self._read(action, action.request, source_state, fetch)
            if action.request and is_rest_of_a_page(action.request):
                return Outcome(findings=self._long_pages.portion(action.request))
            outcome = await self._search(action, source_state, fetch)
            if outcome.findings:
                outcome.findings = self._long_pages.first_portion(outcome.findings, source_state.spec.url)
            return outcome
        except BadInput as error:
            return Outcome(failure=Failure("too large", str(error)))
        except Exception as error:  # One strange page, or another package's source, must not cost the whole answer.
            return Outcome(failure=Failure("server error", f"a reply could not be read: {error!r}"))

    async def _fetch(
        self, request: Request, terms: Terms, keep: float | None = None, **options: Any
    ) -> Reply | Failure:
        terms = replace(terms, keep_seconds=stricter(terms.keep_seconds, keep))
        outcome = await self.fetcher.fetch(request, terms, **options)
        if isinstance(outcome, Reply) and outcome.tags > MAX_TAGS and not _is_sitemap(outcome):
            return Failure("too large", f"a page has more than {MAX_TAGS:,} tags")
        return outcome

    async def _judge(self, action: Action, fetch: Fetch) -> Outcome:
        assert self.judging
        judge, offers = self.judging().judge, self.judging().shown(action.about)
        if action.kind == "consult":
            summaries = [offer.summary for offer in offers]
            return await self.readers.consult(self.query, summaries, partial(fetch, keep=action.keep), self.ledger)
        # Virtual time models one processor.
        worker = self.worker if is_virtual() else self.judge_worker
        await worker.run(partial(judge.study, offers), judge.seconds_for(offers))
        return Outcome()

    async def _discover(self, source_state: SourceState, fetch: Fetch) -> None:
        source = source_state.source
        async with source_state.discovering:
            while request := source.discovery():
                outcome = await fetch(request, source.terms_for(request))
                self._head_start.discovered(request, outcome)
                await self.worker.run(partial(source.discovered, request, outcome), _expected(outcome))
        if not source_state.is_discovered:
            source_state.is_discovered = True
            self.on_ready()

    async def _search(self, action: Action, source_state: SourceState, fetch: Fetch) -> Outcome:
        if action.request:
            return await self._ask(action.request, source_state, fetch)
        source, outcome = source_state.source, Outcome()
        for _ in range(MAX_ROUTES):
            await self._discover(source_state, fetch)
            if source.trouble:
                return Outcome(findings=Findings())
            request = source.search(action.words, self.query)
            if request is None:
                return Outcome(findings=Findings(leads=source.held(action.words, self.query)))
            source_state.sample = request
            self.fetcher.bill(request.url, source.spec.cost.amount)
            outcome = await self._first_page(request, source_state, fetch)
            if not (outcome.findings and outcome.findings.again):
                break
        return outcome

    async def _first_page(self, request: Request, source_state: SourceState, fetch: Fetch) -> Outcome:
        """Some replies only point onward, as an index of sitemaps does."""
        outcome = await self._ask(request, source_state, fetch)
        for _ in range(MAX_POINTERS):
            if not outcome.findings or outcome.findings.leads or not outcome.findings.further:
                break
            (onward, *later), is_cut = outcome.findings.further, outcome.findings.is_cut
            outcome = await self._ask(onward, source_state, fetch)
            if outcome.findings:
                outcome.findings.further += later
                outcome.findings.is_cut |= is_cut
        return outcome

    async def _ask(self, request: Request, source_state: SourceState, fetch: Fetch) -> Outcome:
        outcome = await self._ask_once(request, source_state, fetch)
        for _ in range(MAX_RETRIES):
            if not (outcome.findings and outcome.findings.retry):
                break
            outcome = await self._ask_once(request, source_state, fetch)
        return outcome

    async def _ask_once(self, request: Request, source_state: SourceState, fetch: Fetch) -> Outcome:
        source = source_state.source
        reply = await self._head_start.take(request) or await fetch(request, source.terms_for(request))
        if isinstance(reply, Failure):
            return Outcome(findings=Findings(again=True)) if source.failed(request, reply) else Outcome(failure=reply)
        findings, cpu = await self.worker.timed(partial(source.read, request, reply, self.query), _expected(reply))
        if findings.pause:
            self.fetcher.pause(request.url, findings.pause)
        return Outcome(findings=findings, status=reply.status, size=len(reply.body), age=reply.age, cpu_seconds=cpu)

    async def _read(self, action: Action, request: Request, source_state: SourceState, fetch: Fetch) -> Outcome:
        terms = page_terms(source_state, request.url)
        reply = self._kept.get(request.url) if action.kind != "read" else None
        if reply is None:
            fetched = await fetch(request, terms)
            if isinstance(fetched, Failure):
                return Outcome(failure=fetched)
            if fetched.status >= 400:
                return Outcome(failure=Failure("refused", f"a page answered {fetched.status}"), status=fetched.status)
            reply = fetched
            self._keep(request.url, reply)
            if self.on_page:
                self.on_page(request.url, reply, terms.keep_seconds)
        if action.kind == "ask model":
            outcome = await self.readers.ask_model(reply, fetch, self.ledger)
        else:
            reading = partial(
                self.readers.read, reply, action.level, is_about_delivery=request.purpose == DELIVERY_PAGE
            )
            outcome, cpu_seconds = await self.worker.timed(reading, _expected(reply, action.level))
            outcome.cpu_seconds = cpu_seconds
        outcome.reader = outcome.reader or ("rendered" if request.render else "")
        outcome.status, outcome.size, outcome.age = reply.status, len(reply.body), reply.age
        return outcome

    def _keep(self, url: str, reply: Reply) -> None:
        self._kept_bytes += len(reply.body) - (len(self._kept.pop(url).body) if url in self._kept else 0)
        self._kept[url] = reply
        while self._kept_bytes > KEPT_BYTES:
            self._kept_bytes -= len(self._kept.pop(next(iter(self._kept))).body)


def page_terms(source_state: SourceState, url: str) -> Terms:
    """A page that a catalogue points to is its seller's: the catalogue's key, privileges and limits stay behind."""
    terms = source_state.source.terms
    if not source_state.owns(url):
        return Terms()
    return Terms(named=terms.named, address_keys=terms.address_keys) if terms.api else terms


def _is_sitemap(reply: Reply) -> bool:
    """Its reader has limits of its own."""
    return b"<urlset" in reply.body[:2000]


def _expected(outcome: Reply | Failure, level: Level = "hqhd") -> float:
    if isinstance(outcome, Failure):
        return 0.0
    return reading_seconds(level, max(len(outcome.body), BYTES_A_TAG * outcome.tags))
