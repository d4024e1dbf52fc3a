"""Grows a selection by the step that adds most profit for its effort, until none is left that fits."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf

from big.scheduler.completion import Completion
from big.scheduler.selection import Mark, Selection
from big.scheduler.tally import CERTAIN
from big.taems.distributions import TOLERANCE
from big.taems.model import NEEDS_ALL, TAKES_LEAST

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
        self.problem = problem = selection.problem
        self.completion = Completion(selection, frugal)
        self.steps: list[Mark] = [selection.mark()]
        self._best_profit = [
            quality * reach - charge
            for quality, reach, charge in zip(problem.quality, problem.reach, selection.charges, strict=False)
        ]
        # Profit for effort, at best.
        gains = self._best_profit[:]
        for link in problem.links:
            if link.kind == "facilitates" and link.source < problem.graph.method_count:
                gains[link.source] += link.quality * sum(
                    problem.quality[each] * problem.reach[each] for each in link.targets
                )
        self._promise = [gain / effort for gain, effort in zip(gains, selection.budgets.effort, strict=True)]
        self._queue: list[tuple[float, int]] = []
        self._queued: set[int] = set()
        self._opened: set[int] = set()
        # Of the methods that need one enabler, the first speaks for all: their steps would be nearly the same.
        self._speaker: dict[int, int] = {}
        # Under a minimum only the weakest subtask can gain. Steps in the others wait here, by subtask.
        self._has_minima = not TAKES_LEAST.isdisjoint(problem.graph.qaf)
        self._parked: dict[int, deque[int]] = {}

    def run(self, expired: Callable[[], bool]) -> list[Mark]:
        """Gives the selection's mark at the start and after each step."""
        for _ in range(MAX_ROUNDS if self.problem.order_matters else 1):
            taken = len(self.steps)
            self._opened.clear()
            self._parked.clear()
            self._offer([*self.problem.graph.roots, *self._facilitators()])
            # One step is taken however late it is, so that there is an answer.
            while self._queue and not (expired() and len(self.steps) > 1):
                node = heappop(self._queue)[1]
                self._queued.discard(node)
                if not (self._has_minima and self._park(node)):
                    self._try(node)
                if self._has_minima:
                    self._wake_weakest(node)
            if len(self.steps) == taken:
                break
        return self.steps

    def _facilitators(self) -> list[int]:
        """Those that are worth nothing in themselves, and so are not found from a root."""
        reach = self.problem.reach
        return [link.source for link in self.problem.links if link.kind == "facilitates" and not reach[link.source]]

    def _offer(self, nodes: Iterable[int]) -> None:
        graph, tally = self.problem.graph, self.selection.tally
        unvisited = list(nodes)
        for node in unvisited:
            if node < graph.method_count:
                may_pay = self._promise[node] > 0 or self.problem.order_matters
                if may_pay and not tally.turn[node] and self.problem.quality[node]:
                    self._enqueue(node, self._promise[node])
            elif graph.qaf[node] in NEEDS_ALL and not tally.chance[node]:
                self._enqueue(node, self.completion.promise(node))
            elif graph.qaf[node] and node not in self._opened:
                self._opened.add(node)
                unvisited += graph.children[node]

    def _enqueue(self, node: int, promise: float) -> None:
        if node not in self._queued:
            self._queued.add(node)
            heappush(self._queue, (-promise, node))

    def _minima_above(self, node: int) -> Iterator[tuple[Sequence[int], int]]:
        """The subtasks of each minimum that has quality, with the weakest of them."""
        graph, tally = self.problem.graph, self.selection.tally
        for task in self.problem.above[node]:
            if graph.qaf[task] in TAKES_LEAST and tally.chance[task]:
                yield graph.children[task], min(graph.children[task], key=self._strength)

    def _strength(self, node: int) -> float:
        return self.selection.tally.worth(node) / self.selection.tally.chance[node]

    def _park(self, node: int) -> bool:
        tally, lineage = self.selection.tally, (node, *self.problem.above[node])
        if not self.problem.sources.isdisjoint(lineage):
            return False
        for subtasks, weakest in self._minima_above(node):
            own = min((each for each in subtasks if each in lineage), key=self._strength)
            if tally.chance[own] >= CERTAIN and self._strength(own) > self._strength(weakest) + TOLERANCE:
                self._parked.setdefault(own, deque()).append(node)
                return True
        return False

    def _wake_weakest(self, node: int) -> None:
        for _, weakest in self._minima_above(node):
            if self._parked.get(weakest):
                self._offer([self._parked[weakest].popleft()])

    def _try(self, node: int) -> None:
        problem = self.problem
        if self.selection.tally.chance[node]:
            self._offer(problem.graph.children[node])
            return
        if node < problem.graph.method_count and self._spoken_for(node):
            return
        rivals = self.completion.rivals(node)
        if rivals and self._may_beat(node, rivals) and self._step(node, rivals):
            return
        # Beside its rivals a node can still be a fallback for their failure, or a help to others.
        if not rivals or node in problem.helps or problem.graph.qaf[problem.above[node][0]] == "q_max":
            self._step(node, [])

    def _spoken_for(self, method: int) -> bool:
        """Such a method is offered again when its enabler is chosen."""
        for link in self.problem.incoming[method]:
            if self._speaker.get(link.source) in self._queued and not self.selection.tally.turn[link.source]:
                return link.kind == "enables"
        return False

    def _may_beat(self, node: int, rivals: list[int]) -> bool:
        if self.problem.order_matters or node >= self.problem.graph.method_count or len(rivals) > 1:
            return True
        alike = self.problem.incoming[node] == self.problem.incoming[rivals[0]] and node not in self.problem.helps
        return not alike or self._best_profit[node] > self._best_profit[rivals[0]]

    def _step(self, node: int, rivals: list[int]) -> bool:
        """Takes the step or puts it off. False if it does not fit or does not pay."""
        selection = self.selection
        added = self.completion.missing(node)
        if not selection.has_room(added, rivals):
            return False
        mark, profit, effort = selection.mark(), selection.profit, selection.effort
        selection.change(added, rivals)
        if len(added) > 1:
            added += self._share_enablers(node, added, profit, effort)
        if selection.profit - profit <= LEAST_GAIN * abs(profit):
            selection.undo(mark)
            return False
        ratio = self._ratio(profit, effort)
        if self._queue and selection.room and ratio < -CLOSE_ENOUGH * self._queue[0][0]:
            selection.undo(mark)
            self._enqueue(node, ratio)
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
        enablers = [each for each in added if each != node and self._speaker.setdefault(each, node) == node]
        followers = []
        for method in sorted(self._enabled_by(enablers), key=self._promise.__getitem__, reverse=True):
            ratio = self._ratio(profit, effort)
            if self._promise[method] <= max(ratio, 0.0):
                break
            if selection.tally.turn[method] or not self.problem.quality[method] or self.completion.rivals(method):
                continue
            if not selection.has_room([method]):
                continue
            mark, before = selection.mark(), selection.profit
            selection.change([method])
            if selection.profit > before and self._ratio(profit, effort) > ratio:
                followers.append(method)
            else:
                selection.undo(mark)
        return followers
