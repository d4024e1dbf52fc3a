"""A structure and its limits as flat lists of expected values, which is what the schedulers work on."""

from collections.abc import Sequence
from math import inf

from big.taems.distributions import TOLERANCE, ZERO, Distribution, highest, mean, mixture
from big.taems.graph import Graph
from big.taems.model import NEEDS_ALL, Effect, Method, Record, Structure
from big.taems.schedule import Limits

HELPFUL = ("enables", "facilitates")


class Link(Record, frozen=True):
    """An effect between numbered nodes. At full strength it changes each aspect by that share of itself."""

    kind: str
    source: int
    targets: Sequence[int]
    quality: float
    duration: float
    cost: float
    delay: float
    # How likely the effect is, given that its source has quality: under 1 if it is tied to one outcome.
    share: float


class Draw(Record, frozen=True):
    """What a method takes from a resource; negative if it produces."""

    resource: int
    amount: float
    per_time_unit: bool

    def over(self, duration: float) -> float:
        return self.amount * duration if self.per_time_unit else self.amount


class Problem:
    def __init__(self, structure: Structure, limits: Limits, *, any_order: bool = False) -> None:
        self.graph = graph = Graph(structure)
        self.limits = limits
        self.horizon = inf if limits.duration is None else limits.duration
        self.money = inf if limits.cost is None else limits.cost
        self.lanes = inf if limits.lanes is None else limits.lanes
        self.resources = structure.resources
        self.worst_durations = limits.worst_case and limits.duration is not None
        self._read_methods(structure.methods)
        self._read_uses(structure)
        self._read_effects(structure.effects)
        self._find_runnable()
        self._split_tasks()
        # Without these, a method that does not fit takes only its own value with it, and any order is as good.
        self.order_matters = any_order or not NEEDS_ALL.isdisjoint(graph.qaf) or min(graph.deadline, default=inf) < inf

    def _read_methods(self, methods: Sequence[Method]) -> None:
        self.quality: list[float] = []
        self.chance: list[float] = []
        self.duration: list[float] = []
        self.cost: list[float] = []
        for method in methods:
            quality = chance = duration = cost = 0.0
            for outcome in method.outcomes:
                density = outcome.density
                for value, probability in outcome.quality:
                    if value:
                        quality += density * probability * value
                        chance += density * probability
                for value, probability in outcome.duration:
                    duration += density * probability * value
                for value, probability in outcome.cost:
                    cost += density * probability * value
            self.quality.append(quality)
            self.chance.append(chance)
            self.duration.append(duration)
            self.cost.append(cost)
        self.mean_duration, self.mean_cost = self.duration, self.cost
        if self.worst_durations:
            self.duration = [highest(self.durations(method)) for method in self.graph.methods]
        if self.limits.worst_case and self.limits.cost is not None:
            self.cost = [max(highest(each.cost) for each in method.outcomes if each.density) for method in methods]

    def durations(self, method: int) -> Distribution:
        return mixture((each.duration, each.density) for each in self.graph.structure.methods[method].outcomes)

    def completes(self, method: int) -> bool:
        """Whether the method is below a task that needs all its subtasks."""
        return any(self.graph.qaf[task] in NEEDS_ALL for task in self.above[method])

    def _read_uses(self, structure: Structure) -> None:
        number, resource_number = self.graph.number, self.graph.resource_number
        self.draws: list[tuple[Draw, ...]] = [()] * self.graph.method_count
        for use in structure.uses:
            resource, amount = resource_number[use.resource], mean(use.amount)
            timed = use.per_time_unit and self.resources[resource].consumable
            self.draws[number[use.method]] += (Draw(resource, -amount if use.produces else amount, timed),)

    def _read_effects(self, effects: Sequence[Effect]) -> None:
        graph = self.graph
        self.links: list[Link] = []
        self.incoming: list[list[Link]] = [[] for _ in graph.methods]
        self.helps: dict[int, list[Link]] = {}
        self.limited_by: dict[int, list[Link]] = {}
        # A resource's bounds are hard, unless a `limits` effect says what happens beyond them.
        self.soft = [False] * len(self.resources)
        for effect in effects:
            link = self._link(effect)
            if link.kind == "limits":
                self.soft[link.source] = True
                for target in link.targets:
                    self.limited_by.setdefault(target, []).append(link)
                continue
            self.links.append(link)
            if link.kind in HELPFUL:
                self.helps.setdefault(link.source, []).append(link)
            for target in link.targets:
                self.incoming[target].append(link)

    def _link(self, effect: Effect) -> Link:
        source = (self.graph.resource_number if effect.kind == "limits" else self.graph.number)[effect.source]
        gain = 1 if effect.kind == "facilitates" else -1
        return Link(
            effect.kind,
            source,
            self.graph.targets(effect),
            _change(effect.quality_power, gain, worst=False),
            _change(effect.duration_power, -gain, self.limits.worst_case),
            _change(effect.cost_power, -gain, self.limits.worst_case),
            _change(effect.delay, 1, self.worst_durations),
            self._outcome_share(source, effect.from_outcome) if effect.from_outcome else 1.0,
        )

    def _outcome_share(self, method: int, name: str) -> float:
        outcome = next(each for each in self.graph.structure.methods[method].outcomes if each.name == name)
        chance = outcome.density * sum(probability for value, probability in outcome.quality if value)
        return chance / self.chance[method] if chance else 0.0

    def _find_runnable(self) -> None:
        """Rule out what could never fit, and take the quality from what could never meet its deadline."""
        graph = self.graph
        self.runnable = [method.local for method in graph.structure.methods]
        for method in graph.methods:
            start, duration, cost = graph.release[method], self.duration[method], self.cost[method]
            for link in self.incoming[method]:
                if link.kind == "facilitates":
                    duration *= 1 + link.duration
                    cost *= 1 + link.cost
                elif link.kind == "enables" and link.source < graph.method_count and not self.incoming[link.source]:
                    start = max(start, graph.release[link.source] + self.duration[link.source] + link.delay)
            if graph.release[method] + duration > self.horizon + TOLERANCE or cost > self.money + TOLERANCE:
                self.runnable[method] = False
            if graph.deadline[method] < inf and self.duration[method]:
                duration *= self.durations(method)[0][0] / self.duration[method]
            if not self.runnable[method] or start + duration > min(graph.deadline[method], self.horizon) + TOLERANCE:
                self.quality[method] = self.chance[method] = 0.0

    def _split_tasks(self) -> None:
        """Plain sums from a root down need no bookkeeping: each node just below them counts with a fixed weight."""
        graph = self.graph
        self.direct_weight = [0.0] * graph.size
        # The most that a unit of the node's quality can add to the whole.
        self.reach = [0.0] * graph.size
        # The ancestors that are more than plain sums, each after its subtasks.
        self.above: list[tuple[int, ...]] = [()] * graph.size
        for root in graph.roots:
            self.direct_weight[root] = self.reach[root] = 1.0
        self.sources = {link.source for link in self.links}
        for task in reversed(graph.tasks):
            plain = graph.qaf[task] == "q_sum" and not self.above[task] and task not in self.sources
            line = () if plain else (task, *self.above[task])
            reach = self.reach[task] if graph.qaf[task] else 0.0
            for child in graph.children[task]:
                self.reach[child] += reach * graph.weight[child]
                if plain:
                    self.direct_weight[child] += self.direct_weight[task] * graph.weight[child]
                else:
                    self.above[child] = tuple(sorted({*self.above[child], *line})) if self.above[child] else line


def _change(power: Distribution, sign: int, worst: bool) -> float:
    if power is ZERO:
        return 0.0
    if worst:
        return max(max(-1.0, sign * value) for value, _ in power)
    change = 0.0
    for value, probability in power:
        change += probability * max(-1.0, sign * value)
    return change
