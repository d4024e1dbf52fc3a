"""What each method of a planned schedule waits for when durations differ from the plan."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np

from big.taems.accumulation import Result
from big.taems.distributions import TOLERANCE, mean
from big.taems.graph import Graph
from big.taems.model import SEQUENCES
from big.taems.scenarios import Column
from big.taems.schedule import Element


class Waits:
    """A method waits for those that were planned to finish before it starts and that it has to do with.

    They are its predecessor on a lane or in a resource, either end of its effects, and earlier steps of a sequence.
    """

    def __init__(self, graph: Graph, elements: Sequence[Element], lanes: int | None) -> None:
        self.graph = graph
        self.planned = {graph.number[element.method]: element for element in elements}
        self.position = {method: index for index, method in enumerate(self.planned)}
        # For each method: (the nodes waited for, the index of the effect whose delay is added or None).
        self._nodes: dict[int, list[tuple[int, int | None]]] = {method: [] for method in self.planned}
        self._scheduled_below: dict[int, list[int]] = {}
        # For each node: how many of its methods are over by the plan, and when the last of those really ended.
        self._over: dict[int, tuple[int, Column]] = {}
        if lanes is not None and lanes < len(elements):
            self._share(lanes, dict.fromkeys(self.planned, 1.0))
        self._follow_resources()
        self._follow_effects()
        self._follow_tasks()

    def of(self, method: int, results: Mapping[int, Result]) -> Iterator[tuple[Column, int | None]]:
        """Finishes to wait for, each with the effect whose delay comes on top. Ask in the schedule's order."""
        start = self.planned[method].start + TOLERANCE
        for node, effect in self._nodes[method]:
            methods = self.scheduled_below(node)
            count, finish = self._over.get(node, (0, np.zeros(1)))
            while count < len(methods) and methods[count] in results and self.planned[methods[count]].finish <= start:
                count, finish = count + 1, np.maximum(finish, results[methods[count]].finish)
            self._over[node] = count, finish
            if count:
                yield finish, effect if self._waits_for_delay(effect, methods[0], start) else None

    def _waits_for_delay(self, index: int | None, source: int, planned_start: float) -> bool:
        if index is None:
            return False
        effect = self.graph.structure.effects[index]
        return effect.kind == "enables" or self.planned[source].finish + mean(effect.delay) <= planned_start

    def scheduled_below(self, node: int) -> list[int]:
        """In the order in which they are planned to finish."""
        if node not in self._scheduled_below:
            methods = [each for each in self.graph.methods_below(node) if each in self.planned]
            methods.sort(key=lambda each: (self.planned[each].finish, self.position[each]))
            self._scheduled_below[node] = methods
        return self._scheduled_below[node]

    def _add(self, before: int, after: int, effect: int | None = None) -> None:
        for method in self.scheduled_below(after):
            self._nodes[method].append((before, effect))

    def _share(self, capacity: float, amounts: dict[int, float]) -> None:
        """Hands the capacity from method to method, always from those that are planned to free it first."""
        holders = [(-1.0, -1, capacity)]
        for method in sorted(amounts, key=self.position.__getitem__):
            wanted = amounts[method]
            while holders and wanted > TOLERANCE:
                finish, holder, amount = heappop(holders)
                if holder >= 0:
                    self._add(holder, method)
                if amount > wanted + TOLERANCE:
                    heappush(holders, (finish, holder, amount - wanted))
                wanted -= amount
            heappush(holders, (self.planned[method].finish, method, amounts[method] - max(wanted, 0.0)))

    def _follow_resources(self) -> None:
        graph = self.graph
        taken: list[dict[int, float]] = [{} for _ in graph.structure.resources]
        given: list[dict[int, float]] = [{} for _ in graph.structure.resources]
        for use in graph.structure.uses:
            if (method := graph.number[use.method]) in self.planned:
                amounts = (given if use.produces else taken)[graph.resource_number[use.resource]]
                amounts[method] = amounts.get(method, 0.0) + mean(use.amount)
        for resource, takers, givers in zip(graph.structure.resources, taken, given, strict=True):
            if resource.consumable:
                for giver in givers:
                    for taker in takers:
                        self._add(giver, taker)
            else:
                self._share(resource.state - resource.depleted_at, takers)
                self._share(resource.overloaded_at - resource.state, givers)

    def _follow_effects(self) -> None:
        for index, effect in enumerate(self.graph.structure.effects):
            if effect.kind != "limits":
                source, target = self.graph.number[effect.source], self.graph.number[effect.target]
                if effect.kind in ("enables", "facilitates"):
                    self._add(source, target, index)
                else:
                    self._add(target, source)

    def _follow_tasks(self) -> None:
        for task in self.graph.tasks:
            children = self.graph.children[task]
            if self.graph.qaf[task] in SEQUENCES:
                for earlier, later in pairwise(children):
                    self._add(earlier, later)
            elif self.graph.qaf[task] == "q_last":
                self._add(task, task)
