"""A slow, literal reading of TÆMS on one lane, which shares no code with the package. It is the tests' oracle."""

from collections import namedtuple
from itertools import permutations

Done = namedtuple("Done", "start finish quality outcome")
Played = namedtuple("Played", "quality cost finish within_resources")


class Simulator:
    def __init__(self, structure, random=None):
        self.structure = structure
        self.random = random
        self.nodes = {node.label: node for node in structure.tasks + structure.methods}
        self.lineage = {label: self._lineage(label) for label in self.nodes}

    def _lineage(self, label):
        return {label}.union(*(self._lineage(task.label) for task in self.structure.tasks if label in task.subtasks))

    def _pick(self, pairs):
        values, weights = zip(*pairs, strict=True)
        return values[0] if len(values) == 1 else self.random.choices(values, weights)[0]

    def result(self, label, done):
        """None if nothing below the node is done."""
        node = self.nodes[label]
        if not hasattr(node, "subtasks"):
            return done.get(label)
        results = [self.result(each, done) for each in node.subtasks]
        weights = [
            float({a.name: a.text for a in self.nodes[each].attributes}.get("weighting_factor", 1))
            for each in node.subtasks
        ]
        values = [each.quality * weight if each else 0 for each, weight in zip(results, weights, strict=True)]
        ran = [each for each in results if each]
        if not ran:
            return None
        finish = max(each.finish for each in ran)
        quality = {
            "min": min(values),
            "max": max(values),
            "sum": sum(values),
            "sum_all": sum(values) * all(results),
            "exactly_one": sum(values) * (sum(value > 0 for value in values) == 1),
            "last": max(value for value, each in zip(values, results, strict=True) if each and each.finish == finish),
        }[node.qaf.removeprefix("q_").removeprefix("seq_")]
        if node.qaf.startswith("q_seq"):
            in_order = all(results) and all(ran[i].finish <= ran[i + 1].start for i in range(len(ran) - 1))
            quality = in_order * (values[-1] if node.qaf == "q_seq_last" else quality)
        return Done(min(each.start for each in ran), finish, quality, None)

    def play(self, order):
        """Each method starts as soon as it may, after the delays of the helpful effects of earlier methods."""
        structure, done, now, spent, within = self.structure, {}, 0, 0, True
        stock = {resource.label: resource.state for resource in structure.resources}
        delays = [self._pick(effect.delay) for effect in structure.effects]
        for label in order:
            above = [self.nodes[each] for each in self.lineage[label]]
            effects = [
                pair for pair in zip(structure.effects, delays, strict=True) if pair[0].target in self.lineage[label]
            ]
            start = max(now, *(node.earliest_start_time or 0 for node in above))
            for effect, delay in effects:
                if effect.kind == "enables" and (source := self.result(effect.source, done)):
                    start = max(start, source.finish + delay)
            outcome = self._pick([(each, each.density) for each in self.nodes[label].outcomes])
            quality, duration, cost = (self._pick(each) for each in (outcome.quality, outcome.duration, outcome.cost))
            beyond = self._beyond_bounds(self._levels(stock, label, duration))
            for effect, delay in effects:
                if effect.kind == "limits":
                    active = effect.source in beyond
                else:
                    source = self.result(effect.source, {k: v for k, v in done.items() if v.finish + delay <= start})
                    active = bool(source and source.quality and effect.from_outcome in ("", source.outcome))
                if effect.kind == ("disables" if active else "enables"):
                    quality = 0
                elif active and effect.kind != "enables":
                    sign = 1 if effect.kind == "facilitates" else -1
                    quality *= max(0, 1 + sign * self._pick(effect.quality_power))
                    duration *= max(0, 1 - sign * self._pick(effect.duration_power))
                    cost *= max(0, 1 - sign * self._pick(effect.cost_power))
            levels = self._levels(stock, label, duration)
            soft = {effect.source for effect in structure.effects if effect.kind == "limits"}
            within &= self._beyond_bounds(levels) <= soft
            stock |= {each.label: levels[each.label] for each in structure.resources if each.consumable}
            now, spent = start + duration, spent + cost
            late = any(node.deadline is not None and now > node.deadline for node in above)
            done[label] = Done(start, now, 0 if late else quality, outcome.name)
        root = self.result("root", done)
        return Played(root.quality if root else 0, spent, now, within)

    def _levels(self, stock, label, duration):
        levels = dict(stock)
        consumable = {resource.label for resource in self.structure.resources if resource.consumable}
        for use in self.structure.uses:
            if use.method == label:
                amount = self._pick(use.amount) * (duration if use.per_time_unit and use.resource in consumable else 1)
                levels[use.resource] += amount if use.produces else -amount
        return levels

    def _beyond_bounds(self, levels):
        resources = self.structure.resources
        return {each.label for each in resources if not each.depleted_at <= levels[each.label] <= each.overloaded_at}

    def best_quality(self, limits):
        """Over every sequence of methods, for a structure with no uncertainty."""
        labels = [method.label for method in self.structure.methods if method.local]
        plays = (self.play(order) for size in range(len(labels) + 1) for order in permutations(labels, size))
        return max(
            each.quality
            for each in plays
            if each.within_resources and each.finish <= limits.duration and each.cost <= limits.cost
        )
