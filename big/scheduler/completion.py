"""Finds the methods that must be added to give a node quality: its enablers, and every subtask where all are needed."""

from functools import cached_property
from math import inf

from big.scheduler.selection import Selection
from big.taems.model import ADDS, NEEDS_ALL, TAKES_LEAST

# The scheduler gives these one subtask at a time.
ALTERNATIVES = frozenset({"q_exactly_one", "q_max", "q_last"})


class Completion:
    """Where there is a choice it takes the best value for the effort, or if `frugal` the least effort."""

    def __init__(self, selection: Selection, frugal: bool) -> None:
        self.problem = selection.problem
        self.graph = self.problem.graph
        self.tally = selection.tally
        self.budgets = selection.budgets
        self.frugal = frugal

    def missing(self, node: int) -> list[int]:
        """Enablers come before what they enable."""
        graph, tally = self.graph, self.tally
        found, seen, wanted = [], set(), [node]
        while wanted:
            node = wanted.pop()
            if node in seen or tally.chance[node]:
                continue
            seen.add(node)
            if node < graph.method_count:
                if self.problem.runnable[node] and not tally.turn[node]:
                    found.append(node)
                if self.problem.quality[node]:
                    wanted += self._enablers(node)
            elif graph.qaf[node] in NEEDS_ALL:
                wanted += graph.children[node]
            elif options := [child for child in graph.children[node] if child not in seen]:
                wanted.append(max(options, key=self._appeal))
        return found[::-1]

    def _enablers(self, method: int) -> list[int]:
        """A task that enables one of its own methods must get its quality from another subtask first."""
        above, enablers = self.problem.above[method], []
        for link in self.problem.incoming[method]:
            if link.kind == "enables" and link.source not in above:
                enablers.append(link.source)
            elif link.kind == "enables" and not self.tally.chance[link.source]:
                others = [each for each in self.graph.children[link.source] if each != method and each not in above]
                enablers += sorted(others, key=self._appeal)[-1:]
        return enablers

    def rivals(self, node: int) -> list[int]:
        """The chosen methods of the alternatives to this node, or to a task above it."""
        graph, turn, above = self.graph, self.tally.turn, self.problem.above[node]
        rivals: dict[int, None] = {}
        for task in above:
            if turn[task] and graph.qaf[task] in ALTERNATIVES:
                for child in graph.children[task]:
                    if turn[child] and child != node and child not in above:
                        rivals.update({method: None for method in graph.methods_below(child) if turn[method]})
        return list(rivals)

    def promise(self, task: int) -> float:
        """Roughly the quality, for each unit of effort, that completing the task adds."""
        value, effort = self._estimates
        return value[task] * self.problem.reach[task] / effort[task]

    def _appeal(self, node: int) -> tuple[bool, float]:
        return self._rank(node, *self._estimates)

    def _rank(self, node: int, value: list[float], effort: list[float]) -> tuple[bool, float]:
        worth = value[node] * self.graph.weight[node]
        return worth > 0, worth / effort[node] if worth and not self.frugal else -effort[node]

    @cached_property
    def _estimates(self) -> tuple[list[float], list[float]]:
        """Each node's value and effort, when it is completed from nothing."""
        graph, problem = self.graph, self.problem
        value = problem.quality + [0.0] * len(graph.tasks)
        effort = [self.budgets.effort[each] if problem.runnable[each] else inf for each in graph.methods]
        effort += [inf] * len(graph.tasks)
        self._estimate_tasks(value, effort)
        # A second pass, in which methods pay for their enablers.
        alone_value, alone_effort = value[:], effort[:]
        for link in problem.links:
            if link.kind == "enables":
                for target in link.targets:
                    if alone_value[link.source]:
                        effort[target] += alone_effort[link.source]
                    else:
                        value[target] = 0.0
        self._estimate_tasks(value, effort)
        return value, effort

    def _estimate_tasks(self, value: list[float], effort: list[float]) -> None:
        graph = self.graph
        for task in graph.tasks:
            qaf, taken = graph.qaf[task], graph.children[task]
            if not taken:
                continue
            if qaf not in NEEDS_ALL:
                taken = [max(taken, key=lambda child: self._rank(child, value, effort))]
            values = [value[child] * graph.weight[child] for child in taken]
            effort[task] = sum([effort[child] for child in taken])
            if qaf is None or effort[task] == inf:
                value[task] = 0.0
            elif qaf == "q_seq_last":
                value[task] = values[-1]
            else:
                value[task] = sum(values) if qaf in ADDS else min(values) if qaf in TAKES_LEAST else max(values)
