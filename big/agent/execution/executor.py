"""Follows the schedule, and asks for a new one as facts arrive, until the deadline or until no work is worth doing."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from functools import cache
from typing import NamedTuple

from big.agent.assessor.opening import opening_options
from big.agent.execution.actions import Option, Outcome
from big.agent.execution.connections import Connections
from big.agent.execution.jobs import Jobs
from big.agent.execution.journal import Journal
from big.agent.execution.run import Run
from big.agent.execution.worker import is_virtual
from big.agent.planning.planner import PLAN_GAP, Plan, Planner
from big.agent.planning.solver import Solver
from big.agent.planning.structure import Step
from big.model.answer import Ending
from big.model.events import Event, Planned, Progress, Started
from big.model.facts import stricter
from big.taems.schedule import Schedule

PLANNING_SHARE = 0.12  # Of the time.
MODELLED_PLAN_SECONDS = 0.01
PLANS_A_REQUEST = 2  # A host that takes longer than so many plans do is slow.
PROGRESS_GAP = 0.25
# Kept back from the deadline for the answer, its storing and the exit.
RESERVE_SECONDS, RESERVE_PER_EVENT, RESERVE_SHARE = 0.22, 1.2e-5, 0.4
BROWSER_RESERVE_SECONDS = 0.7
PARSER_RESERVE_SECONDS = 0.25  # An abandoned parser goes on sharing the processor.


class FollowUp(NamedTuple):
    """Work for after the research. `errands` is asked again, with how the research ended, until it gives none."""

    seconds: float
    errands: Callable[[Ending], list[Option]]


class Executor:
    def __init__(self, run: Run, connections: Connections, journal: Journal | None = None) -> None:
        self._run, self._connections, self._journal = run, connections, journal
        self.jobs, context = Jobs(run), run.context
        self.planner = Planner(run.query, context.fetcher, context.ledger, run.hosts, run.source_states)
        self.planner.bar = context.recall.bar
        self.seconds = run.query.seconds
        self.solver: Solver | None = Solver()
        self.errands: list[Option] = []  # What the caller needs done. They are scheduled with the assessor's options.
        self.only_errands = False
        self.follow_up: FollowUp | None = None
        self._plans = 0
        self._plan: Plan | None = None
        self._queue: list[str] = []  # The schedule's methods that have not been started, in order.
        self._begun: set[str] = set()
        self._busy: dict[asyncio.Task[Outcome], Step] = {}
        self._is_stale = True
        self._plan_seconds = MODELLED_PLAN_SECONDS
        self._solving: asyncio.Task[None] | None = None
        self._next_progress = 0.0
        self._is_interrupted = False

    def stop(self) -> None:
        self._is_interrupted = True
        self.jobs.stirred.set()

    def extend(self, seconds: float) -> None:
        self.seconds += seconds
        self._is_stale = True
        self.jobs.stirred.set()

    def preface(self, events: Iterable[Event]) -> None:
        """Begin the trace with work that was scheduled for this run before it began."""
        for event in events:
            self._run.log.emit(copy(event))
            self._plans = max(self._plans, event.number if isinstance(event, Planned) else 0)

    @property
    def _left(self) -> float:
        run = self._run
        reserve = RESERVE_SECONDS + BROWSER_RESERVE_SECONDS * run.context.readers.has_browser
        reserve += PARSER_RESERVE_SECONDS * bool(self.jobs.performer.worker.threads)
        reserve = min(reserve, RESERVE_SHARE * self.seconds) + RESERVE_PER_EVENT * run.log.count
        return self.seconds - reserve - run.elapsed()

    async def run(self) -> Ending:
        run = self._run
        self._connections.runs[self] = self._wake
        try:
            self._adopt(self.planner.plan(self._openings(), max(self._left, 1.0), [], has_leader=False))
            self._dispatch()
            try:
                if not self.only_errands:
                    await asyncio.wait_for(run.load_reasoning(), self._left)
            except TimeoutError:
                return "deadline"
            ending = await self._work()
            if self.follow_up:
                await self._carry_out(self.follow_up, ending)
            return ending
        finally:
            if self.solver:
                self.solver.close()
            if self._solving:
                self._solving.cancel()
            await self._abandon()
            self._leave()

    async def _work(self) -> Ending:
        while not (ending := self._turn()):
            self.jobs.stirred.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._pause()):
                    await self.jobs.stirred.wait()
        return ending

    async def _carry_out(self, follow_up: FollowUp, ending: Ending) -> None:
        await self._abandon()
        self.seconds += follow_up.seconds
        self.only_errands = True
        while self._left > 0 and not self._is_interrupted and (errands := follow_up.errands(ending)):
            self.errands, self._queue, self._is_stale = errands, [], True
            await self._work()

    async def _abandon(self) -> None:
        await self.jobs.abandon()
        self.jobs.running.clear()
        self.jobs.done.clear()
        while self._busy:
            self._connections.release(self, self._busy.popitem()[1])

    def _openings(self) -> list[Option]:
        """The options that need no evidence."""
        if self.only_errands:
            return [*self.errands]
        run = self._run
        waiting = [source_state for source_state in run.source_states.values() if not source_state.is_contacted]
        return [*self.errands, *(opening_options(waiting, run.query, run.context.recall) if waiting else ())]

    def _wake(self) -> None:
        self.jobs.stirred.set()

    def _leave(self) -> None:
        self._connections.withdraw(self)
        del self._connections.runs[self]
        self._connections.wake_next(self._lanes)

    def _lanes(self, host: str) -> int:
        return self.planner.pace(host).lanes

    def _turn(self) -> Ending | None:
        run = self._run
        # The answer's reserve is spent on what has already arrived only while there is nothing else to show.
        while self.jobs.done and (self._left > 0 or not run.documents):
            job = self.jobs.done.popleft()
            self._connections.release(self, step := self._busy.pop(job.task))
            self._make_way(step)
            if self._journal:
                self._journal.finished(job, run.elapsed())
            self.jobs.absorb(job)
            self._is_stale = True
        self._is_stale |= self.jobs.has_new_source
        self.jobs.has_new_source = False
        if self._is_interrupted:
            return "interrupted"
        if self._left <= 0:
            return "deadline"
        # Money that is held back is released by a new plan, once no run has free work left.
        self._is_stale |= self.planner.has_free_work and not (self._busy or self._connections.has_free_work())
        if self._is_stale and self._until_plan() <= 0:
            self._replan()
        self._dispatch()
        assert self._plan
        # Older rates will do, and a head start is awaited by the search that needs it.
        is_waiting = any(not (step.action.kind == "rates" or step.action.is_head_start) for step in self._busy.values())
        if not (is_waiting or self._queue or self._is_stale):
            return self._plan.left_out
        return None

    def _make_way(self, done: Step) -> None:
        """Results bring better work than their host has queued. At a slow host, that is worth waiting a plan for."""
        assert self._plan
        if done.action.kind in ("search", "look up") and done.seconds > PLANS_A_REQUEST * self.planner.gap:
            steps = self._plan.steps
            self._queue = [label for label in self._queue if steps[label].option.host != done.option.host]

    def _until_plan(self) -> float:
        """A connection with nothing to do brings the next plan forward."""
        assert self._plan
        if not (self._busy or self._queue):
            return 0.0
        supplied = {self._plan.steps[label].option.host for label in self._queue}
        starved = any(self._connections.in_use[host] < self._lanes(host) for host in self._hosts_in_plan() - supplied)
        gap = self._plan_seconds / PLANNING_SHARE if starved or not self._queue else self.planner.gap
        return self._plan.made + gap - asyncio.get_running_loop().time() - 1e-6

    def _hosts_in_plan(self) -> set[str]:
        assert self._plan
        return {step.option.host for step in self._plan.steps.values()}

    def _pause(self) -> float:
        until = self._until_plan() if self._is_stale else PROGRESS_GAP
        return max(0.002, min(until, PROGRESS_GAP, self._left))

    def _replan(self) -> None:
        began, busy = time.thread_time(), list(self._busy.values())
        self.planner.company = len(self._connections.runs)
        self.planner.has_free_work = self._connections.has_free_work()
        options, has_leader = ([], False) if self.only_errands else self._assess(busy)
        self._adopt(plan := self.planner.plan([*self._openings(), *options], self._left, busy, has_leader=has_leader))
        self._is_stale = False
        if not is_virtual():
            self._plan_seconds += (time.thread_time() - began - self._plan_seconds) / 3
        self.planner.gap = max(PLAN_GAP, self._plan_seconds / PLANNING_SHARE * self.planner.company**0.5)
        is_solving = self._solving and not self._solving.done()
        if self.solver and not is_solving and self.solver.can_help(plan, self._left):
            self._solving = asyncio.create_task(self._solve(self.solver, plan))

    def _assess(self, busy: list[Step]) -> tuple[list[Option], bool]:
        """The assessor's options, and whether there is a leader."""
        from big.agent.answer.conclusion import progress

        run, scoreboard = self._run, self._run.reasoning.scoreboard()
        if run.elapsed() >= self._next_progress:
            self._next_progress = run.elapsed() + PROGRESS_GAP
            self._log(progress(run, scoreboard, self.seconds))
        wanted, rounds = cache(self.planner.wanted), self.planner.rounds(self._left)
        options = run.reasoning.assessor.options(scoreboard, (step.option for step in busy), wanted, rounds)
        return list(options), bool(len(scoreboard.leaders))

    async def _solve(self, solver: Solver, plan: Plan) -> None:
        """The greedy schedule serves until this one arrives. One that has been overtaken by a new plan is dropped."""
        schedule = await solver.improve(plan, self.planner.company)
        if plan is self._plan and schedule.score > plan.schedule.score:
            self._follow(schedule, is_new=False)
            self._dispatch()

    def _adopt(self, plan: Plan) -> None:
        self._plan = plan
        self._begun.clear()
        self._follow(plan.schedule, is_new=True)

    def _follow(self, schedule: Schedule, *, is_new: bool) -> None:
        assert self._plan
        steps = self._plan.steps
        labels = [element.method for element in schedule.elements if element.method in steps]
        self._queue = [label for label in labels if steps[label].option.label not in self._begun]
        if steps:
            self._plans += 1
            structure = self._plan.structure if is_new else None
            self._log(Planned(number=self._plans, solver=schedule.solver, structure=structure, schedule=schedule))

    def _log(self, event: Planned | Progress) -> None:
        self._run.log.emit(event)
        if self._journal:
            self._journal.logged(event)

    def _dispatch(self) -> None:
        assert self._plan
        run, steps, now = self._run, self._plan.steps, asyncio.get_running_loop().time()
        run.context.fetcher.deadline = max(now + self._left, run.context.fetcher.deadline)
        connections, waiting, lanes_of = self._connections, [], cache(self._lanes)
        cpu = sum(step.cpu_seconds for step in self._busy.values())
        connections.withdraw(self)
        for label in self._queue:
            step = steps[label]
            is_due = self._plan.made + step.not_before <= now + 1e-6
            if is_due and cpu < self._plan.cpu_at_once and connections.claim(self, step, lanes_of(step.option.host)):
                cpu += step.cpu_seconds
                self._start(label, step)
            else:
                waiting.append(label)
        self._queue = waiting
        connections.wake_next(lanes_of)

    def _start(self, label: str, step: Step) -> None:
        option, action = step.option, step.action
        started = Started(
            method=label,
            plan=self._plans,
            kind=action.kind,
            source=action.source,
            url=action.request.url if action.request else option.host,
            uncertainty=option.uncertainty.value,
            why=option.why,
            value=round(option.worth, 6),
            expected_seconds=round(step.seconds, 3),
            products=list(option.products),
            keep=stricter(action.keep, option.keep),
        )
        job = self.jobs.start(action, started)
        self._busy[job.task] = step
        self._begun.add(option.label)
        self.errands = [errand for errand in self.errands if errand is not option]
        if self._journal and action.kind != "rates":  # A replay must not change the stored rates.
            self._journal.started(job, self._run.source_states[action.source].source.terms.keep_seconds)
