"""The choice of methods as a CP-SAT model. Order is left to list scheduling: interval models do not finish in time."""

from collections.abc import Callable, Sequence
from math import ceil, floor, prod

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from big.scheduler.budgets import Budget, Budgets
from big.scheduler.completion import ALTERNATIVES
from big.scheduler.problem import Link
from big.taems.distributions import TOLERANCE
from big.taems.model import NEEDS_ALL, TAKES_LEAST

# CP-SAT takes integers: the best method is worth this many units, and each budget holds this many.
QUALITY_UNITS = 100_000
BUDGET_UNITS = 1_000_000
# An integer variable counts in steps of this many units, so that a fraction of it survives rounding.
GRAIN = 100

# A sum of variables: each with its coefficient and its highest value.
Terms = list[tuple[IntVar, float, int]]


class OutOfTime(Exception):
    """The model could not be built in the time given."""


class ChoiceModel:
    """Quality is built from each root down. A node's terms are zero unless its `gate` holds; None always holds."""

    def __init__(self, budgets: Budgets, charges: Sequence[float], expired: Callable[[], bool]) -> None:
        self.problem = problem = budgets.problem
        self.graph = graph = problem.graph
        self.model = CpModel()
        self._expired = expired
        self.runs = {method: self._flag() for method in budgets.methods}
        self.sequence_gates: dict[int, list[IntVar]] = {}
        self._never = self._flag()
        self.model.add(self._never == 0)
        self._chance = self._best_chances()
        self._live: dict[int, IntVar] = {}
        self._shared: dict[int, Terms] = {}
        self._helped: dict[tuple[int, int], IntVar] = {}
        self.unit = max((problem.quality[each] * problem.reach[each] for each in self.runs), default=0) or 1.0
        self.unit /= QUALITY_UNITS
        self._require_enablers()
        quality = [term for root in graph.roots for term in self._quality(root, None)]
        for budget in budgets.binding:
            self._limit(budget)
        # No charge is zero, so that nothing runs without a reason.
        charged: Terms = [
            (flag, -min(max(1.0, charges[each] / self.unit), 1e12), 1) for each, flag in self.runs.items()
        ]
        self.model.maximize(_total(quality + charged))

    def score(self, objective: float, methods: Sequence[int]) -> float:
        """The objective as quality, without the token charge on each method."""
        return (objective + len(methods)) * self.unit

    def check_time(self) -> None:
        if self._expired():
            raise OutOfTime

    def _flag(self) -> IntVar:
        self.check_time()
        return self.model.new_bool_var("")

    def _all_of(self, *flags: IntVar | None) -> IntVar:
        """A flag that can hold only where all of these do."""
        flag = self._flag()
        self.model.add_bool_and([each for each in flags if each is not None]).only_enforce_if(flag)
        return flag

    def _needs_one(self, flag: IntVar, options: Sequence[IntVar]) -> None:
        self.model.add_bool_or([~flag, *options])

    def _running_below(self, node: int) -> list[IntVar]:
        return [self.runs[each] for each in self.graph.methods_below(node) if each in self.runs]

    def _best_chances(self) -> list[float]:
        """How likely each node is to have quality at best. Two sweeps follow most chains of enablers."""
        graph, problem = self.graph, self.problem
        chance = [1.0] * graph.size
        for node in [*range(graph.size)] * 2:
            below = [chance[child] for child in graph.children[node]]
            if node < graph.method_count:
                chance[node] = problem.chance[node] * self._enabled(node, chance)
            elif not below or graph.qaf[node] is None:
                chance[node] = 0.0
            elif graph.qaf[node] in TAKES_LEAST:
                chance[node] = prod(below)
            else:
                chance[node] = max(below) if graph.qaf[node] in ALTERNATIVES else 1 - prod(1 - each for each in below)
        return chance

    def _enabled(self, method: int, chance: Sequence[float]) -> float:
        return prod(
            chance[link.source] * link.share for link in self.problem.incoming[method] if link.kind == "enables"
        )

    def live(self, node: int) -> IntVar:
        """A flag that can hold only if the node has quality."""
        if node not in self._live:
            self._live[node] = self._new_live(node) if self._chance[node] else self._never
        return self._live[node]

    def _new_live(self, node: int) -> IntVar:
        qaf, children = self.graph.qaf[node], self.graph.children[node]
        if node < self.graph.method_count:
            # A blocked method can still be worth running, to complete a task that needs all its subtasks.
            blockable = any(link.kind == "enables" for link in self.problem.incoming[node])
            return self._all_of(self.runs[node]) if blockable and self.problem.completes(node) else self.runs[node]
        if qaf in TAKES_LEAST:
            return self._all_of(*map(self.live, children))
        flag = self._flag()
        self._needs_one(flag, [self.live(child) for child in (children[-1:] if qaf == "q_seq_last" else children)])
        if qaf in NEEDS_ALL:
            self._complete(node, flag)
        return flag

    def _complete(self, task: int, flag: IntVar) -> None:
        for child in self.graph.children[task]:
            self._needs_one(flag, self._running_below(child))
        self.sequence_gates.setdefault(task, []).append(flag)

    def _require_enablers(self) -> None:
        for link in self.problem.links:
            if link.kind == "enables":
                own = set(link.targets).intersection(self.graph.methods_below(link.source))
                for target in link.targets:
                    self.model.add_implication(self.live(target), self.live(link.source))
                    if target in own:
                        others = [each for each in self.graph.methods_below(link.source) if each not in own]
                        self._needs_one(self.live(target), [self.live(each) for each in others])

    def _quality(self, node: int, gate: IntVar | None) -> Terms:
        """In units of what it adds to the whole at most, which keeps the integers in range under any weights."""
        if not self._chance[node] or not self.problem.reach[node]:
            return []
        if len(self.graph.parents[node]) < 2:
            return self._own_quality(node, gate)
        if node not in self._shared:
            self._shared[node] = self._at_most([self._own_quality(node, None)])
        terms = self._shared[node]
        return terms if gate is None else self._at_most([terms, [(gate, _highest(terms), 1)]])

    def _subtask(self, task: int, child: int, gate: IntVar | None) -> Terms:
        terms = self._quality(child, gate)
        if not terms or len(self.graph.parents[child]) < 2:
            return terms
        return _scaled(terms, self.problem.reach[task] * self.graph.weight[child] / self.problem.reach[child])

    def _own_quality(self, node: int, gate: IntVar | None) -> Terms:
        qaf, children = self.graph.qaf[node], self.graph.children[node]
        if node < self.graph.method_count:
            return self._method_quality(node, self.live(node) if gate is None else self._all_of(self.live(node), gate))
        if qaf in NEEDS_ALL:
            gate = self._all_of(gate)
            self._complete(node, gate)
        if qaf in ALTERNATIVES or qaf == "q_seq_max":
            return self._one_alternative(node, gate)
        parts = [self._subtask(node, child, gate) for child in (children[-1:] if qaf == "q_seq_last" else children)]
        if qaf in TAKES_LEAST:
            return self._at_most(
                [
                    _scaled(part, self._chance[node] / self._chance[child])
                    for part, child in zip(parts, children, strict=True)
                ]
            )
        return [term for part in parts for term in part]

    def _one_alternative(self, task: int, gate: IntVar | None) -> Terms:
        graph = self.graph
        picks = {child: self._flag() for child in graph.children[task] if self._chance[child]}
        any_pick = self._all_of(gate)
        self.model.add_exactly_one([~any_pick, *picks.values()])
        terms = []
        for child, pick in picks.items():
            if child < graph.method_count and len(graph.parents[child]) == 1 and self.problem.reach[child]:
                self.model.add_implication(pick, self.live(child))
                terms += self._method_quality(child, pick)
            else:
                terms += self._subtask(task, child, pick)
            if graph.qaf[task] == "q_exactly_one":
                for method in self._spoilers(child):
                    self.model.add_bool_or([~self.runs[method], pick, ~any_pick])
        return terms

    def _spoilers(self, node: int) -> list[int]:
        """The methods that give the node quality just by running."""
        graph, above = self.graph, self.problem.above
        return [
            method
            for method in graph.methods_below(node)
            if self._chance[method] and not any(graph.qaf[task] in NEEDS_ALL for task in above[method] if task <= node)
        ]

    def _method_quality(self, method: int, counted: IntVar) -> Terms:
        problem = self.problem
        value = problem.quality[method] * problem.reach[method] * self._enabled(method, self._chance) / self.unit
        terms: Terms = [(counted, value, 1)]
        for link in problem.incoming[method]:
            change = link.quality * link.share * self._chance[link.source]
            if change > 0:
                terms.append((self._all_of(counted, self.live(link.source)), value * change, 1))
        for link in problem.incoming[method]:
            change = link.quality * link.share * self._chance[link.source]
            if change < 0 and self._goes_first(link, method):
                spared = self._flag()
                self.model.add_bool_and([~each for each in self._running_below(link.source)]).only_enforce_if(spared)
                terms = self._at_most([terms, [*_scaled(terms, 1 + change), (spared, -change * _highest(terms), 1)]])
        return terms

    def _goes_first(self, hinders: Link, target: int) -> bool:
        """Better methods run first, unless the order is free and can avoid the effect."""
        problem, sources = self.problem, self.graph.methods_below(hinders.source)

        def rank(method: int) -> tuple[float, int]:
            return problem.quality[method] * problem.reach[method] / (problem.duration[method] + TOLERANCE), -method

        lineage = (target, *problem.above[target])
        mutual = any(
            back.kind == "hinders" and back.source in lineage for each in sources for back in problem.incoming[each]
        )
        return (mutual or not problem.order_matters) and max(map(rank, sources)) > rank(target)

    def _at_most(self, parts: Sequence[Terms]) -> Terms:
        """The least of the parts. The objective pushes it up to that."""
        highest = ceil(min(map(_highest, parts)) / GRAIN)
        variable = self.model.new_int_var(0, highest, "")
        for part in parts:
            self.model.add(GRAIN * variable <= _total(part))
        return [(variable, GRAIN, highest)]

    def _limit(self, budget: Budget) -> None:
        scale = BUDGET_UNITS / max(budget.capacity, max(map(abs, budget.amounts.values())) / BUDGET_UNITS)
        flags, amounts = [], []
        for method, amount in budget.amounts.items():
            flags.append(self.runs[method])
            amounts.append(floor(amount * scale))
            for link in self.problem.incoming[method]:
                if link.kind == "facilitates" and budget.kind and (saving := self.saving(link, budget.kind)):
                    flags.append(self.helped(method, link))
                    amounts.append(floor(-saving * amount * scale))
        self.model.add(LinearExpr.weighted_sum(flags, amounts) <= ceil(budget.capacity * scale))

    def saving(self, facilitates: Link, aspect: str) -> float:
        """The share of its target's cost or duration that can be counted on being saved."""
        chance = self._chance[facilitates.source] * facilitates.share
        return -(floor(chance) if self.problem.limits.worst_case else chance) * float(getattr(facilitates, aspect))

    def helped(self, method: int, facilitates: Link) -> IntVar:
        """A method takes its saving from one facilitator at most, since two savings do not add up."""
        if (method, facilitates.source) not in self._helped:
            sources = {link.source for link in self.problem.incoming[method] if link.kind == "facilitates"}
            flags = {(method, source): self._all_of(self.runs[method], self.live(source)) for source in sorted(sources)}
            self.model.add_at_most_one(flags.values())
            self._helped.update(flags)
        return self._helped[method, facilitates.source]


def _total(terms: Terms) -> LinearExpr:
    return LinearExpr.weighted_sum([term[0] for term in terms], [round(term[1]) for term in terms])


def _highest(terms: Terms) -> float:
    return sum(round(coefficient) * highest for _, coefficient, highest in terms)


def _scaled(terms: Terms, factor: float) -> Terms:
    return [(variable, coefficient * factor, highest) for variable, coefficient, highest in terms]
