"""Turns selections into schedules: what the greedy and the CP-SAT schedulers share."""

from collections.abc import Callable, Iterable, Mapping

from big.scheduler.budgets import Budgets
from big.scheduler.growth import Growth
from big.scheduler.precedence import Precedence
from big.scheduler.problem import Problem
from big.scheduler.selection import Mark, Selection
from big.scheduler.timeline import Timeline
from big.taems.criteria import Aspects
from big.taems.schedule import Element, Schedule

# Halvings in the search for the longest run of steps that still fits in time.
MAX_RETREATS = 7


class Planner:
    """Keeps the best timeline that it has been shown."""

    def __init__(self, problem: Problem, goodness: Aspects, expired: Callable[[], bool] = lambda: False) -> None:
        self.problem = problem
        self.expired = expired
        self.budgets = Budgets(problem)
        self.prices = self.budgets.prices(goodness)
        self.charges = self.budgets.charges(self.prices)
        self.best: Timeline | None = None
        self.best_score = 0.0
        self.solver = "greedy"

    def select(self, methods: Iterable[int] = ()) -> Selection:
        selection = Selection(self.budgets, self.charges)
        for method in sorted(methods, key=lambda each: -self.problem.quality[each] / self.budgets.effort[each]):
            selection.change([method])
        return selection

    def grow(self, solver: str = "greedy") -> None:
        for frugal in (False, True) if self.problem.order_matters else (False,):
            if not (frugal and self.expired()):
                selection = self.select()
                self.fit(selection, Growth(selection, frugal=frugal).run(self.expired), solver)

    def fit(self, selection: Selection, steps: list[Mark], solver: str) -> None:
        """Budgets know nothing of order. If order spoils the selection, go back through its steps until it does not."""
        timeline = self.lay_out(selection.values(), solver)
        if not timeline.misses:
            return
        if not self.problem.order_matters:
            self._shed_idle_enablers(timeline, solver)
            return
        changes = selection.since(steps[0])
        fitting, failing = 0, len(steps) - 1
        for _ in range(MAX_RETREATS):
            if failing - fitting < 2 or (self.best and self.expired()):
                return
            middle = (fitting + failing) // 2 if self.best or not self.expired() else fitting + 1
            selection.undo(steps[0])
            selection.replay(changes[: steps[middle][0] - steps[0][0]])
            if self.lay_out(selection.values(), solver).misses:
                failing = middle
            else:
                fitting = middle

    def _shed_idle_enablers(self, timeline: Timeline, solver: str) -> None:
        """An enabler whose followers were all dropped may no longer be worth its price."""
        problem, values = self.problem, timeline.precedence.values
        ran = {run.method: values[run.method] for run in timeline.runs}
        kept = {
            method: value
            for method, value in ran.items()
            if value > self.charges[method]
            or any(each in ran for gate in timeline.precedence.leads_to.get(method, ()) for each in gate.after)
            or any(draw.amount < 0 for draw in problem.draws[method])
        }
        if len(kept) < len(ran):
            self.lay_out(kept, solver)

    def lay_out(self, values: Mapping[int, float], solver: str) -> Timeline:
        """The best of the orders that are worth a try."""
        orders = [(False, True)]
        if self.problem.order_matters:
            orders = [(True, True), (False, True), (True, False)]
        timelines = []
        for urgent, wait_for_help in orders:
            timelines.append(Timeline(Precedence(self.problem, values, urgent=urgent, wait_for_help=wait_for_help)))
            if not timelines[-1].misses or self.expired():
                break
        timeline = max(timelines, key=self.score)
        if self.score(timeline) > self.best_score:
            self.best, self.best_score, self.solver = timeline, self.score(timeline), solver
        return timeline

    def score(self, timeline: Timeline) -> float:
        return timeline.tally.total - sum([self.charges[run.method] for run in timeline.runs])

    def schedule(self, bound: float | None = None) -> Schedule:
        if self.best is None:
            return Schedule((), 0.0, 0.0, 0.0, 0.0, self.solver, bound)
        nodes, runs = self.problem.graph.nodes, self.best.runs
        return Schedule(
            tuple([Element(nodes[run.method].label, run.start, run.finish, run.quality) for run in runs]),
            self.best.tally.total,
            self.best.cost,
            max([run.finish for run in runs]) - runs[0].start,
            self.best_score,
            self.solver,
            bound,
        )
