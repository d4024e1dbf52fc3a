"""The actions that are under way: starts each, and hands on its outcome."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from big.agent.execution.actions import GONE, Action, Outcome
from big.agent.execution.exchange_rates import refresh_rates
from big.agent.execution.performer import Performer
from big.agent.execution.run import Run
from big.agent.execution.source_states import SourceState, origin_of
from big.agent.execution.worker import is_virtual
from big.model.events import Finished, Requested, Started
from big.model.exchange import FailureKind


@dataclass(frozen=True, slots=True)
class Job:
    action: Action
    started: Started
    task: asyncio.Task[Outcome]


class Jobs:
    def __init__(self, run: Run) -> None:
        self._run, context = run, run.context
        self.running: dict[asyncio.Task[Outcome], Job] = {}
        self.done: deque[Job] = deque()
        self.set_aside: list[Outcome] = []  # Those that are not for the blackboard.
        self.stirred = asyncio.Event()  # Something has happened that the executor should look at.
        self.has_new_source = False  # One has become ready to search since the last plan.
        self.performer = Performer(
            run.query, context.fetcher, context.ledger, context.readers, lambda: run.reasoning.knowledge.judging,
            on_page=context.on_page, on_ready=self._note_ready,
        )  # fmt: skip

    def start(self, action: Action, started: Started) -> Job:
        self._run.log.emit(started)
        self._run.note_started(action)
        on_attempt = partial(self._note_attempt, action, started)
        if action.kind == "rates" and action.request:
            task = asyncio.create_task(refresh_rates(action.request, self._run.context.fetcher, on_attempt))
        else:
            source_state = self._run.source_states[action.source]
            source_state.is_contacted = True
            source_state.is_searched |= action.kind not in ("discover", "judge", "consult", "rephrase", "ask model")
            task = asyncio.create_task(self.performer.perform(action, source_state, on_attempt))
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
        self,
        action: Action,
        started: Started,
        url: str,
        outcome: int | FailureKind,
        seconds: float,
        fee: Decimal,
    ) -> None:
        if action.kind not in ("rates", "ask model", "rephrase", "consult"):
            source_state = self._run.source_states[action.source]
            source_state.requests += 1
            source_state.cost += fee
            is_fine = isinstance(outcome, int) and (outcome < 400 or (outcome < 429 and url.endswith("/robots.txt")))
            source_state.failed_requests += not (is_fine or action.is_head_start)
        if not url.endswith("/robots.txt") and (outcome == 200 or not action.is_head_start):
            record, is_served = self._run.hosts[origin_of(url)], isinstance(outcome, int) and outcome < 500
            record.success.add(is_served)
            if is_served or outcome == "timeout":
                record.latency.add(seconds)
        keep = action.keep if action.kind != "read" else None
        event = Requested(
            method=started.method, url=url, outcome=str(outcome), seconds=round(seconds, 4), fee=fee, keep=keep
        )
        self._run.log.emit(event)

    def absorb(self, job: Job) -> None:
        del self.running[job.task]
        if job.action.kind == "rates" or not self._run.has_reasoning:  # There is nothing to draw from it.
            self.set_aside.append(outcome := job.task.result())
            self._run.log.emit(
                Finished(method=job.started.method, trouble=outcome.failure.detail if outcome.failure else None)
            )
            return
        action, outcome, source_state = job.action, job.task.result(), self._run.source_states[job.action.source]
        trouble = outcome.failure.detail if outcome.failure else outcome.findings and outcome.findings.trouble
        if trouble and not (self._ran_out_of_time(outcome, source_state) or self._is_stale_link(action, outcome)):
            # The status is stored, and a detail may quote an address that may not be.
            status = outcome.failure.unquoted if outcome.failure and action.keep is not None else trouble
            if action.request and action.kind == "read" and not source_state.owns(action.request.url):
                source_state.closed_sites[origin_of(action.request.url)] = status
            else:
                source_state.troubles[status] += 1
        source_state.answered |= bool(outcome.status or outcome.findings)
        if outcome.notice:
            self._run.notices[outcome.notice] = None
        if outcome.status and not outcome.failure and action.kind not in ("reread", "ask model"):
            page = action.request.url if action.request and outcome.page else source_state.spec.url
            self._run.documents[source_state.site_of(page)[1]] += 1
        keep = action.keep if trouble else None
        self._run.log.emit(Finished(method=job.started.method, trouble=trouble or None, keep=keep))
        self._run.reasoning.assessor.finished(action, outcome)
        began = time.thread_time()
        self._run.reasoning.knowledge.take_in(action, outcome, self._run.now())
        if outcome.findings and outcome.status:
            thinking = 0.0 if is_virtual() else time.thread_time() - began
            self._run.hosts[source_state.host].cpu_seconds.add(outcome.cpu_seconds + thinking)

    def _is_stale_link(self, action: Action, outcome: Outcome) -> bool:
        """A related product that has gone says nothing against the source's search."""
        description = self._run.reasoning.board.description_at(action.request.url) if action.request else None
        return outcome.status in GONE and description is not None and not description.results

    def _ran_out_of_time(self, outcome: Outcome, source_state: SourceState) -> bool:
        """The deadline, or a source's ordinary pace just before it, is no fault of the source."""
        if outcome.failure is None:
            return False
        pace = self._run.context.fetcher.pace(source_state.host)
        is_unsent = outcome.failure.kind == "throttled" and not outcome.failure.detail.startswith("HTTP")
        is_paced = is_unsent and source_state.answered and 0 < pace.wait <= pace.interval
        return is_paced or asyncio.get_running_loop().time() >= self._run.context.fetcher.deadline

    async def abandon(self) -> None:
        """Cancel what is still running, and let each request settle its account."""
        for task in self.running:
            task.cancel()
        await asyncio.gather(*self.running, return_exceptions=True)
