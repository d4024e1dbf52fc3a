"""Grows a selection by the step that adds most profit for its effort, until none is left that fits."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from math import inf

from big.scheduler.completion import Completion
from big.scheduler.selection import Mark, Selection
from big.taems.model import NEEDS_ALL

# A step this close to the next one's promise is taken, which saves trying both again.
CLOSE_ENOUGH = 0.9
# Under a minimum, a step that was worthless can gain worth from later ones.
MAX_ROUNDS = 3
# Gains below this share of the profit are rounding errors.
LEAST_GAIN = 1e-12


class Growth:
    """A step gives quality to one node: a method, or a task that needs all its subtasks."""

    def __init__(self, selection: Selection, *, frugal: bool = False) -> None:
        self.selection = selection
        self.problem = selection.problem
        self.completion = Completion(selection, frugal)
        self.steps: list[Mark] = [selection.mark()]
        # Best promise first. A promise is an upper estimate until the step has been tried.
        self._queue: list[tuple[float, int]] = []
        self._first_to_need: dict[int, int] = {}
        self._opened: set[int] = set()

    def run(self, expired: Callable[[], bool]) -> list[Mark]:
        """Gives the selection's mark at the start and after each step."""
        graph = self.problem.graph
        for _ in range(MAX_ROUNDS if self.problem.order_matters else 1):
            taken = len(self.steps)
            self._opened.clear()
            self._offer([*graph.roots, *self._facilitators()])
            while self._queue and not expired():
                self._try(heappop(self._queue)[1])
            if len(self.steps) == taken:
                break
        return self.steps

    def _facilitators(self) -> list[int]:
        """Those that are worth nothing in themselves, and so are not found from a root."""
        reach = self.problem.reach
        return [link.source for link in self.problem.links if link.kind == "facilitates" and not reach[link.source]]

    def _offer(self, nodes: Iterable[int]) -> None:
        graph, turn = self.problem.graph, self.selection.tally.turn
        unvisited = list(nodes)
        for node in unvisited:
            if node < graph.method_count:
                if not turn[node] and self.problem.quality[node]:
                    heappush(self._queue, (-self._promise(node), node))
            elif graph.qaf[node] in NEEDS_ALL and not self.selection.tally.chance[node]:
                heappush(self._queue, (-inf, node))
            elif graph.qaf[node] and node not in self._opened:
                self._opened.add(node)
                unvisited += graph.children[node]

    def _promise(self, method: int) -> float:
        if any(link.kind == "facilitates" for link in self.problem.helps.get(method, ())):
            return inf
        return self._best_profit(method) / self.selection.budgets.effort[method]

    def _best_profit(self, method: int) -> float:
        return self.problem.quality[method] * self.problem.reach[method] - self.selection.charges[method]

    def _try(self, node: int) -> None:
        selection, problem = self.selection, self.problem
        if selection.tally.chance[node]:
            self._offer(problem.graph.children[node])
            return
        rivals = self.completion.rivals(node)
        if rivals and self._may_beat(node, rivals) and self._step(node, rivals):
            return
        # Beside its rivals a node can still be a fallback for their failure, or a help to others.
        if not rivals or node in problem.helps or problem.graph.qaf[problem.above[node][0]] == "q_max":
            self._step(node, [])

    def _may_beat(self, node: int, rivals: list[int]) -> bool:
        if self.problem.order_matters or node >= self.problem.graph.method_count or len(rivals) > 1:
            return True
        alike = self.problem.incoming[node] == self.problem.incoming[rivals[0]] and node not in self.problem.helps
        return not alike or self._best_profit(node) > self._best_profit(rivals[0])

    def _step(self, node: int, rivals: list[int]) -> bool:
        """Takes the step or puts it off. False if it does not fit or does not pay."""
        selection = self.selection
        mark, profit, effort = selection.mark(), selection.profit, selection.effort
        added = self.completion.missing(node)
        selection.change(added, rivals)
        if selection.fits() and len(added) > 1:
            added += self._share_enablers(node, added, profit, effort)
        if not selection.fits() or selection.profit - profit <= LEAST_GAIN * abs(profit):
            selection.undo(mark)
            return False
        ratio = self._ratio(profit, effort)
        if self._queue and selection.room and ratio < -CLOSE_ENOUGH * self._queue[0][0]:
            selection.undo(mark)
            heappush(self._queue, (-ratio, node))
            return True
        self.steps.append(selection.mark())
        self._offer(self.problem.graph.children[node])
        self._offer(self._enabled_by(added))
        return True

    def _ratio(self, profit: float, effort: float) -> float:
        extra = self.selection.effort - effort
        return (self.selection.profit - profit) / extra if extra > 0 else inf

    def _enabled_by(self, methods: list[int]) -> list[int]:
        helps = self.problem.helps
        return [each for method in methods for link in helps.get(method, ()) for each in link.targets]

    def _share_enablers(self, node: int, added: list[int], profit: float, effort: float) -> list[int]:
        """An enabler may pay only if it serves several methods: add those that make the step better."""
        selection = self.selection
        # Only one step tries this for each enabler, or the work would grow with the square of what it enables.
        enablers = [each for each in added if each != node and self._first_to_need.setdefault(each, node) == node]
        followers = []
        for method in sorted(self._enabled_by(enablers), key=self._promise, reverse=True):
            ratio = self._ratio(profit, effort)
            if self._promise(method) <= max(ratio, 0.0):
                break
            if selection.tally.turn[method] or not self.problem.quality[method] or self.completion.rivals(method):
                continue
            mark, before = selection.mark(), selection.profit
            selection.change([method])
            if selection.fits() and selection.profit > before and self._ratio(profit, effort) > ratio:
                followers.append(method)
            else:
                selection.undo(mark)
        return followers
