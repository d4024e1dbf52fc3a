"""Mends and improves a choice of methods by trying it in time, where every effect and resource counts."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from math import inf

from big.scheduler.allowance import PLACEMENTS_PER_SECOND, Allowance
from big.scheduler.completion import Completion
from big.scheduler.planner import Planner
from big.scheduler.selection import Selection
from big.scheduler.timeline import Timeline
from big.taems.distributions import TOLERANCE

SMALL = 40

Move = tuple[list[int], list[int]]


class Improvement:
    def __init__(self, planner: Planner, allowance: Allowance) -> None:
        self.planner = planner
        self.problem = planner.problem
        self.allowance = allowance
        self._tried: set[int] = set()

    def _lay_out(self, selection: Selection) -> Timeline:
        timeline = self.planner.lay_out(selection)
        self.allowance.count((len(timeline.runs) + 10) / PLACEMENTS_PER_SECOND)
        return timeline

    def fit(self, methods: list[int]) -> bool:
        """Sheds the methods that earn least for their time until the rest fit. True if they all did."""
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

    def climb(self, ceiling: float = inf) -> None:
        """Tries small changes to the best schedule until none helps, or the score reaches the ceiling."""
        planner = self.planner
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
        # A small structure is worth trying even where the timeless estimate sees no gain.
        promising = selection.has_room([]) and selection.profit > self.planner.best_score
        if promising or self.problem.graph.method_count <= SMALL:
            key = hash(tuple(selection.values()))
            if key not in self._tried:
                self._tried.add(key)
                self._lay_out(selection)
        selection.undo(mark)

    def _moves(self, selection: Selection) -> Iterator[Move]:
        """Methods to add and to remove: first single changes, then exchanges."""
        graph, completion = self.problem.graph, Completion(selection, frugal=False)
        chosen = list(selection.values())
        additions = []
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
