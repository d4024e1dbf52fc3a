"""Mends and improves a choice of methods by trying it in time, where every effect and resource counts."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from math import inf
from random import Random

from big.scheduler.allowance import PLACEMENTS_PER_SECOND, Allowance
from big.scheduler.completion import Completion
from big.scheduler.planner import Planner
from big.scheduler.precedence import Order
from big.scheduler.selection import Selection
from big.scheduler.timeline import Timeline
from big.taems.distributions import TOLERANCE

# Up to this many methods, every change is tried in time, and promising ones in random orders too.
SMALL = 40
SHUFFLES = 8
NOTICEABLE = 1e-5
# A score this close to the bound differs from it only by the model's rounding.
AT_BOUND = 1 - 1e-3

Move = tuple[list[int], list[int]]


class Improvement:
    def __init__(self, planner: Planner, allowance: Allowance) -> None:
        self.planner = planner
        self.problem = planner.problem
        self.allowance = allowance
        self.small = self.problem.order_matters and self.problem.graph.method_count <= SMALL
        self._tried: set[int] = set()
        self._shuffled = Order(urgent=True, chance=Random(0))

    def _lay_out(self, selection: Selection, *orders: Order) -> Timeline:
        timeline = self.planner.lay_out(selection, orders)
        self.allowance.count((len(timeline.runs) + 10) / PLACEMENTS_PER_SECOND)
        return timeline

    def fit(self, methods: list[int]) -> bool:
        """Sheds the methods that earn least for their time until the rest fit. True if they all did."""
        if not methods:
            return True
        selection = self.planner.select(methods)
        timeline = self._lay_out(selection)
        if not timeline.misses:
            return True
        if not self.problem.order_matters:
            self.planner.shed_idle_enablers(selection, timeline)
            return False
        for count, _ in enumerate(self._shed(selection), start=1):
            if self.allowance.expired() or selection.profit < self.planner.best_score:
                break
            if count.bit_count() <= 2 and not self._lay_out(selection).misses:
                break
        return False

    def _loss_per_second(self, selection: Selection, method: int) -> float:
        mark, profit = selection.mark(), selection.profit
        selection.change(remove=[method])
        loss = profit - selection.profit
        selection.undo(mark)
        return loss / (self.problem.duration[method] + TOLERANCE)

    def _shed(self, selection: Selection) -> Iterator[None]:
        queue = [(self._loss_per_second(selection, method), method) for method in selection.values()]
        heapify(queue)
        while queue:
            estimate, method = heappop(queue)
            if (loss := self._loss_per_second(selection, method)) > estimate + TOLERANCE:
                heappush(queue, (loss, method))
            else:
                selection.change(remove=[method])
                yield

    def climb(self, bound: float | None) -> None:
        """Tries small changes to the best schedule until none helps, or a large one is at the solver's bound."""
        planner = self.planner
        ceiling = inf if bound is None or self.small else AT_BOUND * bound
        improved = True
        while improved and planner.best_score < ceiling and not self.allowance.expired():
            best, improved = planner.best, False
            selection = planner.select([run.method for run in best.runs] if best else [])
            for add, remove in self._moves(selection):
                if self.allowance.expired():
                    return
                self._try(selection, add, remove)
                if planner.best is not best:
                    improved = True
                    break

    def _try(self, selection: Selection, add: list[int], remove: list[int]) -> None:
        mark = selection.mark()
        selection.change(add, remove)
        self.allowance.count(1 / PLACEMENTS_PER_SECOND)
        promising = selection.has_room([]) and selection.profit > self.planner.best_score * (1 + NOTICEABLE)
        if (promising or self.small) and (key := hash(tuple(selection.values()))) not in self._tried:
            self._tried.add(key)
            self._lay_out(selection)
            for _ in range(SHUFFLES if promising and self.small else 0):
                self._lay_out(selection, self._shuffled)
        selection.undo(mark)

    def _moves(self, selection: Selection) -> Iterator[Move]:
        """Methods to add and to remove: first single changes, then exchanges."""
        graph, completion = self.problem.graph, Completion(selection, frugal=False)
        chosen = list(selection.values())
        additions = []
        yield [], []
        for node in range(graph.size):
            if add := completion.missing(node):
                yield add, []
                if len(add) > 1 and node < graph.method_count and node in add:
                    yield [node], []
                if rivals := completion.rivals(node):
                    yield add, rivals
                additions.append((add, rivals))
        removals = [[method] for method in chosen]
        for task in graph.tasks:
            if len(below := [each for each in graph.methods_below(task) if selection.tally.turn[each]]) > 1:
                removals.append(below)
        for remove in removals:
            yield [], remove
        for add, rivals in additions:
            for remove in removals:
                yield add, sorted({*rivals, *remove})
