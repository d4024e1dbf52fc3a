"""A schedule's distributions, from playing it out in every scenario at once."""

from collections import ChainMap
from collections.abc import Hashable, Iterable, MutableMapping, Sequence
from functools import reduce
from itertools import product

import numpy as np

from big.taems.accumulation import Result, accumulate
from big.taems.distributions import TOLERANCE, Distribution
from big.taems.graph import Graph
from big.taems.model import Effect, Structure
from big.taems.scenarios import Column, Scenarios
from big.taems.schedule import Element, EvaluatedElement, Evaluation
from big.taems.stock import Booking, Stock
from big.taems.waits import Waits

# Scenarios times methods: this bounds the time and memory of an evaluation.
MAX_CELLS = 200_000
MAX_EXACT = 20_000
MAX_SAMPLES = 4_000
MIN_SAMPLES = 100
ELEMENT_POINTS = 20

_ASPECTS = ("quality", "duration", "cost")
_GROWING = (None, "q_min", "q_max", "q_sum", "q_sum_all")
_EFFECT_FIELDS = ("quality_power", "duration_power", "cost_power", "delay")


def evaluate(structure: Structure, elements: Sequence[Element], lanes: int | None = 1) -> Evaluation:
    """The elements are in start order. Their times say only who was planned to follow whom: see `Waits`."""
    return Playout(Graph(structure), elements, lanes).evaluation()


def in_sequence(labels: Iterable[str]) -> list[Element]:
    """Elements for methods that run one after another, with no pause planned."""
    return [Element(label, 0.0, 0.0) for label in labels]


class Playout:
    def __init__(self, graph: Graph, elements: Sequence[Element], lanes: int | None) -> None:
        self.graph = graph
        self.structure = graph.structure
        self.waits = Waits(graph, elements, lanes)
        self.order = list(self.waits.planned)
        self._effects: dict[int, list[int]] = {method: [] for method in self.order}
        for index, effect in enumerate(self.structure.effects):
            if effect.kind in ("enables", "limits") or self.waits.scheduled_below(graph.number[effect.source]):
                for method in self.waits.scheduled_below(graph.number[effect.target]):
                    self._effects[method].append(index)
        self._track_limiting_resources()
        affordable = MAX_CELLS // max(1, len(self.order))
        samples = max(MIN_SAMPLES, min(MAX_SAMPLES, affordable))
        self.scenarios = Scenarios(self._chances(), max(min(affordable, MAX_EXACT), samples), samples)
        self._zero = np.zeros(self.scenarios.count)
        self._results: dict[int, Result] = {}
        # Results of sources that stay active, or inactive, from their finish on.
        self._lasting: dict[int, Result] = {}
        self._costs: dict[int, Column] = {}
        for method in self.order:
            self._run(method)

    def _track_limiting_resources(self) -> None:
        """The state of a resource changes an outcome only through a `limits` effect."""
        effects = [self.structure.effects[index] for indexes in self._effects.values() for index in indexes]
        limiting = {effect.source for effect in effects if effect.kind == "limits"}
        self._stocks = {each.label: Stock(each) for each in self.structure.resources if each.label in limiting}
        self._uses: dict[int, list[int]] = {method: [] for method in self.order}
        for index, use in enumerate(self.structure.uses):
            if use.resource in limiting and (method := self.graph.number[use.method]) in self._uses:
                self._uses[method].append(index)

    def _chances(self) -> dict[Hashable, list[float]]:
        chances: dict[Hashable, list[float]] = {}
        for method in self.order:
            outcomes = [each for each in self.structure.methods[method].outcomes if each.density]
            chances[method] = [outcome.density for outcome in outcomes]
            for outcome, aspect in product(outcomes, _ASPECTS):
                distribution = getattr(outcome, aspect)
                chances[method, aspect, distribution] = _shares(distribution)
            for index, field in product(self._effects[method], _EFFECT_FIELDS):
                chances[index, field] = _shares(getattr(self.structure.effects[index], field))
        for indexes in self._uses.values():
            chances.update({(index, "amount"): _shares(self.structure.uses[index].amount) for index in indexes})
        return chances

    def _draw(self, event: Hashable, distribution: Distribution) -> Column:
        return self.scenarios.values(event, [value for value, share in distribution if share])

    def _outcome_is(self, method: int, name: str) -> Column:
        outcomes = self.structure.methods[method].outcomes
        return self.scenarios.values(method, [each.name == name for each in outcomes if each.density])

    def _aspect(self, method: int, aspect: str) -> Column:
        outcomes = [each for each in self.structure.methods[method].outcomes if each.density]
        column = self._zero
        for outcome in outcomes:
            distribution = getattr(outcome, aspect)
            draw = self._draw((method, aspect, distribution), distribution)
            if all(getattr(other, aspect) == distribution for other in outcomes):
                return draw
            column = column + draw * self._outcome_is(method, outcome.name)
        return column

    def _power(self, index: int, field: str) -> Column:
        return self._draw((index, field), getattr(self.structure.effects[index], field))

    def _start(self, method: int) -> Column:
        start = self._zero + self.graph.release[method]
        for finish, effect in self.waits.of(method, self._results):
            start = np.maximum(start, finish if effect is None else finish + self._power(effect, "delay"))
        return start

    def _bookings(self, method: int, start: Column, finish: Column) -> list[Booking]:
        uses = {index: self.structure.uses[index] for index in self._uses[method]}
        return [Booking(use, self._draw((index, "amount"), use.amount), start, finish) for index, use in uses.items()]

    def _run(self, method: int) -> None:
        start = self._start(method)
        quality, duration, cost = (self._aspect(method, aspect) for aspect in _ASPECTS)
        bookings = self._bookings(method, start, start + duration)
        for index in self._effects[method]:
            effect = self.structure.effects[index]
            if effect.kind == "limits":
                own = [booking for booking in bookings if booking.use.resource == effect.source]
                active = self._stocks[effect.source].out_of_bounds(start, own)
            else:
                active = self._active(effect, start - self._power(index, "delay"))
            if effect.kind in ("enables", "disables"):
                quality = quality * (active if effect.kind == "enables" else 1 - active)
            else:
                gain = active if effect.kind == "facilitates" else -active
                quality = quality * np.maximum(0, 1 + gain * self._power(index, "quality_power"))
                duration = duration * np.maximum(0, 1 - gain * self._power(index, "duration_power"))
                cost = cost * np.maximum(0, 1 - gain * self._power(index, "cost_power"))
        finish = start + duration
        quality = quality * (finish <= self.graph.deadline[method] + TOLERANCE)
        self._results[method] = Result(quality, start, finish, finish >= 0)
        self._costs[method] = cost
        for booking in self._bookings(method, start, finish):
            self._stocks[booking.use.resource].bookings.append(booking)

    def _active(self, effect: Effect, moment: Column) -> Column:
        source = self.graph.number[effect.source]
        result = self._lasting.get(source)
        if result is None or (result.finish > moment + TOLERANCE).any():
            methods = self.waits.scheduled_below(source)
            played = {each: self._results[each].by(moment) for each in methods if each in self._results}
            if not played:
                return self._zero
            complete = len(played) == len(methods) and all(each.finished.all() for each in played.values())
            result = self._climb(source, played)
            if complete or (result.quality.all() and self._only_grows(source)):
                self._lasting[source] = result
        active = (result.quality > 0).astype(float)
        return active * self._outcome_is(source, effect.from_outcome) if effect.from_outcome else active

    def _only_grows(self, node: int) -> bool:
        return all(self.graph.qaf[each] in _GROWING for each in self.graph.below(node))

    def _climb(self, node: int, results: MutableMapping[int, Result]) -> Result:
        """The node's result, from those of the methods below it."""
        graph = self.graph
        for task in graph.below(node):
            children = graph.children[task]
            if ran := [(results[child], graph.weight[child]) for child in children if child in results]:
                results[task] = accumulate(graph.qaf[task], ran, len(ran) == len(children))
        return results[node]

    def evaluation(self) -> Evaluation:
        results, spread = self._results, self.scenarios.distribution
        elements = []
        for method, result in results.items():
            columns = (result.start, result.finish, result.quality, self._costs[method], result.finish - result.start)
            spreads = [spread(column, ELEMENT_POINTS) for column in columns]
            elements.append(EvaluatedElement(self.graph.nodes[method].label, *spreads))
        roots = [root for root in self.graph.roots if self.waits.scheduled_below(root)]
        quality = sum((self._climb(root, ChainMap({}, results)).quality for root in roots), self._zero)
        finish = reduce(np.maximum, [each.finish for each in results.values()], self._zero)
        start = reduce(np.minimum, [each.start for each in results.values()], finish)
        cost = sum(self._costs.values(), self._zero)
        samples = 0 if self.scenarios.exact else self.scenarios.count
        return Evaluation(tuple(elements), spread(quality), spread(cost), spread(finish - start), samples=samples)


def _shares(distribution: Distribution) -> list[float]:
    return [share for _, share in distribution if share]
