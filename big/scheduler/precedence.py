"""Which of the chosen methods wait for which, and who goes first among those that are free to start."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from random import Random

from big.scheduler.problem import HELPFUL, Link
from big.scheduler.selection import Selection
from big.scheduler.tally import Tally
from big.taems.distributions import TOLERANCE
from big.taems.model import SEQUENCES, Record


@dataclass(slots=True, eq=False)
class Gate:
    """Holds back the methods `after` until those `before` are over.

    It stands for an effect (`link`), a step of a sequence task (`sequence`), or else a mere preference.
    """

    before: list[int]
    after: list[int]
    link: Link | None = None
    sequence: int | None = None

    def importance(self) -> int:
        """0 if the methods can earn quality without it."""
        return 2 if self.sequence is not None else int(self.link is not None and self.link.kind == "enables")


class Order(Record, frozen=True):
    """A way to order methods: by value per second, or if `urgent` by their deadlines, or by `chance`.

    Unless it is `patient`, nothing waits merely to be facilitated or to avoid a harmful effect.
    """

    urgent: bool = False
    patient: bool = True
    chance: Random | None = None

    def waits(self) -> bool:
        return self.chance.random() < 0.5 if self.chance else self.patient


class Precedence:
    def __init__(self, selection: Selection, order: Order) -> None:
        self.problem = problem = selection.problem
        self.values = selection.values()
        self.gates: list[Gate] = []
        self.leads_to: dict[int, list[Gate]] = {}
        self.waits_at: dict[int, list[Gate]] = {}
        for link in problem.links:
            if not selection.tally.turn[link.source]:
                continue
            if link.kind == "enables" or (link.kind == "facilitates" and order.waits()):
                self._add(problem.graph.methods_below(link.source), link.targets, link=link)
            elif (link.kind == "disables" or (link.kind == "hinders" and order.urgent)) and order.waits():
                self._add(link.targets, problem.graph.methods_below(link.source))
        self._add_task_orders(selection.tally)
        if order.urgent and order.waits():
            self._add_producers()
        self._untangle()
        if order.chance:
            self.rank = {method: order.chance.random() for method in self.values}
        else:
            self.rank = self._by_urgency() if order.urgent else self._by_value_per_second()

    def _add(
        self, before: Iterable[int], after: Iterable[int], link: Link | None = None, sequence: int | None = None
    ) -> None:
        waiting = [method for method in after if method in self.values]
        if not waiting:
            return
        # A task may enable one of its own methods, which then waits for the others.
        own = set(waiting) if sequence is None else ()
        gate = Gate([each for each in before if each in self.values and each not in own], waiting, link, sequence)
        if gate.before:
            self.gates.append(gate)
            for method in gate.before:
                self.leads_to.setdefault(method, []).append(gate)
            for method in gate.after:
                self.waits_at.setdefault(method, []).append(gate)

    def _add_task_orders(self, tally: Tally) -> None:
        graph = self.problem.graph
        for task in graph.tasks:
            if graph.qaf[task] in SEQUENCES:
                for earlier, later in pairwise(graph.children[task]):
                    self._add(graph.methods_below(earlier), graph.methods_below(later), sequence=task)
            elif graph.qaf[task] == "q_last" and graph.children[task]:
                best = max(graph.children[task], key=tally.worth)
                self._add(graph.methods_below(task), graph.methods_below(best))

    def _add_producers(self) -> None:
        """A method that a depleted resource would limit waits for those that fill it."""
        problem = self.problem
        producers: dict[int, list[int]] = {}
        limited: dict[int, list[int]] = {}
        for method in self.values:
            for draw in problem.draws[method]:
                if draw.amount < 0 and problem.resources[draw.resource].consumable:
                    producers.setdefault(draw.resource, []).append(method)
            for resource in {link.source for link in problem.limited_by.get(method, ())}:
                limited.setdefault(resource, []).append(method)
        for resource, methods in producers.items():
            self._add(methods, limited.get(resource, ()))

    def _untangle(self) -> None:
        """Orders the gates from last to first. A loop loses its least important gate, unless all of them are needed."""
        later_gates = {method: len(gates) for method, gates in self.leads_to.items()}
        open_ends = {gate: sum([method in later_gates for method in gate.after]) for gate in self.gates}
        free = [gate for gate, count in open_ends.items() if not count]
        self.gates = []
        while open_ends:
            gate = free.pop() if free else min(self._loop(open_ends), key=Gate.importance)
            if open_ends.pop(gate) and not gate.importance():
                self._remove(gate)
            else:
                self.gates.append(gate)
            for method in gate.before:
                later_gates[method] -= 1
                if not later_gates[method]:
                    for earlier in self.waits_at.get(method, ()):
                        if earlier in open_ends:
                            open_ends[earlier] -= 1
                            if not open_ends[earlier]:
                                free.append(earlier)

    def _loop(self, tangled: dict[Gate, int]) -> list[Gate]:
        """Each tangled gate leads to another, so the way forward must come round."""
        path: dict[Gate, int] = {}
        gate = next(reversed(tangled))
        while gate not in path:
            path[gate] = len(path)
            gate = next(later for each in gate.after for later in self.leads_to.get(each, ()) if later in tangled)
        return list(path)[path[gate] :]

    def _remove(self, gate: Gate) -> None:
        for method in gate.before:
            self.leads_to[method].remove(gate)
        for method in gate.after:
            self.waits_at[method].remove(gate)

    def _by_value_per_second(self) -> dict[int, float]:
        """A method inherits the value of those that it helps."""
        values = dict(self.values)
        for gate in self.gates:
            if gate.sequence is not None or (gate.link and gate.link.kind in HELPFUL):
                inherited = sum([values[method] for method in gate.after]) / len(gate.before)
                for method in gate.before:
                    values[method] += inherited
        duration = self.problem.duration
        return {method: -value / (duration[method] + TOLERANCE) for method, value in values.items()}

    def _by_urgency(self) -> dict[int, float]:
        """The earliest due first on one lane; on several, the one that can least afford to start late."""
        problem = self.problem
        duration, deadline = problem.duration, problem.graph.deadline
        end = problem.horizon
        if end == inf:
            end = sum(duration[method] for method in self.values) + max(filter(inf.__gt__, deadline), default=0.0)
        due = {method: min(deadline[method], end) if problem.quality[method] else end for method in self.values}
        for gate in self.gates:
            opens = min(due[method] - duration[method] for method in gate.after)
            # The methods behind a gate share the lanes, so many short ones need as early a start as one long one.
            work = sum(duration[method] for method in gate.after) / problem.lanes
            opens = min(opens, max(due[method] for method in gate.after) - work) - (gate.link.delay if gate.link else 0)
            for method in gate.before:
                due[method] = min(due[method], opens)
        return due if problem.lanes == 1 else {method: moment - duration[method] for method, moment in due.items()}
