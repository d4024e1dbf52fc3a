"""Finds the first thing that is wrong with a structure."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import nan
from typing import NoReturn

from big.model.errors import BadInput
from big.taems.distributions import Distribution
from big.taems.graph import Graph, parents_first
from big.taems.model import Effect, Method, Resource, Structure, Task, Use, weighting_factor

MAX_NODES = 50_000
MAX_DEPTH = 50
# Pairs of a method and a task above it, and of a method and an effect that it gives or gets. Time grows with these.
MAX_RELATIONS = 2_000_000
MAX_NUMBER = 1e12
MAX_WEIGHT = 1e4
# Files hold rounded probabilities, such as three times 0.33.
PROBABILITY_SLACK = 0.011

Part = Method | Task | Effect | Resource | Use


class InvalidStructure(BadInput):
    """`part` is the object at fault, and `field` its field in the .ttaems format."""

    def __init__(self, message: str, part: Part, field: str) -> None:
        super().__init__(message)
        self.part = part
        self.field = field


def validate(structure: Structure) -> None:
    """Raises InvalidStructure. The schedulers and the evaluation take a structure that has passed."""
    nodes: list[Method | Task] = [*structure.methods, *structure.tasks]
    if len(nodes) > MAX_NODES:
        _fail(nodes[MAX_NODES], "label", f"is past the limit of {MAX_NODES:,} tasks and methods. Split the structure")
    by_label = _by_label(nodes)
    resources = _by_label(structure.resources)
    for node in nodes:
        _check_node(node)
    for method in structure.methods:
        _check_method(method)
    for task in structure.tasks:
        for label, count in Counter(task.subtasks).items():
            _check_label(task, "subtasks", label, by_label, "task or method")
            if count > 1:
                _fail(task, "subtasks", f"lists {label} twice. Remove one")
    _check_hierarchy(structure.tasks)
    for effect in structure.effects:
        _check_effect(effect, by_label, resources)
    methods = {method.label: method for method in structure.methods}
    for use in structure.uses:
        _check_label(use, "from", use.method, methods, "method")
        _check_label(use, "to", use.resource, resources, "resource")
        _check_distribution(use, "produces" if use.produces else "consumes", use.amount)
    for resource in structure.resources:
        for field in ("state", "depleted_at", "overloaded_at"):
            _check_number(resource, field, abs(getattr(resource, field)))
    _check_relations(structure)


def distribution_fault(distribution: Distribution) -> str | None:
    for value, probability in distribution:
        if not 0 <= value <= MAX_NUMBER:
            return f"has the value {value:g}. Give values from 0 to {MAX_NUMBER:g}"
        if not 0 <= probability <= 1 + PROBABILITY_SLACK:
            return f"has the probability {probability:g}. Write each value, then its probability from 0 to 1"
    total = sum(probability for _, probability in distribution)
    if abs(total - 1) > PROBABILITY_SLACK:
        return f"has probabilities that add up to {total:g}. Make them add up to 1"
    return None


def _fail(part: Part, field: str, fault: str) -> NoReturn:
    name = part.label
    if isinstance(part, Effect):
        name = name or f"{part.source} {part.kind} {part.target}"
    elif isinstance(part, Use):
        name = name or f"the use of {part.resource} by {part.method}"
    raise InvalidStructure(f"{name} {fault}.", part, field)


def _by_label(parts: Iterable[Method | Task | Resource]) -> dict[str, Method | Task | Resource]:
    found: dict[str, Method | Task | Resource] = {}
    for part in parts:
        if part.label in found:
            _fail(part, "label", "is defined twice. Give each its own label")
        found[part.label] = part
    return found


def _check_label(part: Part, field: str, label: str, known: Mapping[str, object], kind: str) -> None:
    if label not in known:
        _fail(part, field, f"names {label}, and no {kind} has that label. Define it or correct the name")


def _check_number(part: Part, field: str, number: float) -> None:
    if not 0 <= number <= MAX_NUMBER:
        _fail(part, field, f"has {field} {number:g}. Give a number from 0 to {MAX_NUMBER:g}")


def _check_distribution(part: Part, field: str, distribution: Distribution) -> None:
    if fault := distribution_fault(distribution):
        _fail(part, field, f"has a {field} that {fault}")


def _check_node(node: Method | Task) -> None:
    for field in ("arrival_time", "earliest_start_time", "deadline"):
        _check_number(node, field, getattr(node, field) or 0.0)
    try:
        weight = weighting_factor(node)
    except ValueError:
        weight = nan
    if not 0 < weight <= MAX_WEIGHT:
        _fail(node, "spec_attributes", f"needs a number above 0 and up to {MAX_WEIGHT:g} as its weighting_factor")


def _check_method(method: Method) -> None:
    for outcome in method.outcomes:
        _check_number(method, "density", outcome.density)
        for aspect in ("quality", "duration", "cost"):
            _check_distribution(method, f"{aspect}_distribution", getattr(outcome, aspect))
    total = sum(outcome.density for outcome in method.outcomes)
    if abs(total - 1) > PROBABILITY_SLACK:
        _fail(method, "outcomes", f"has outcomes whose densities add up to {total:g}. Make them add up to 1")
    if len({outcome.name for outcome in method.outcomes}) < len(method.outcomes):
        _fail(method, "outcomes", "has two outcomes of one name. Rename one")


def _check_hierarchy(tasks: tuple[Task, ...]) -> None:
    ordered = parents_first(tasks)
    if len(ordered) < len(tasks):
        placed = {task.label for task in ordered}
        cycle = _cycle([task for task in tasks if task.label not in placed])
        path = " > ".join([task.label for task in cycle[:8]] + ["..."] * (len(cycle) > 8) + [cycle[0].label])
        _fail(cycle[0], "subtasks", f"is its own subtask, in the cycle {path}. Remove one of these links")
    depth: dict[str, int] = {}
    for task in ordered:
        level = depth.get(task.label, 1)
        if level > MAX_DEPTH:
            _fail(task, "label", f"is past the limit of {MAX_DEPTH} levels of tasks. Flatten the structure")
        for label in task.subtasks:
            depth[label] = max(depth.get(label, 0), level + 1)


def _cycle(tasks: list[Task]) -> list[Task]:
    """Each of these tasks has a parent among them, so the way up must come round."""
    parent = {label: task for task in tasks for label in task.subtasks}
    path: dict[str, Task] = {}
    task = tasks[0]
    while task.label not in path:
        path[task.label] = task
        task = parent[task.label]
    return list(path.values())[list(path).index(task.label) :][::-1]


def _check_effect(effect: Effect, nodes: Mapping[str, Part], resources: Mapping[str, Part]) -> None:
    if effect.kind == "limits":
        _check_label(effect, "from", effect.source, resources, "resource")
    else:
        _check_label(effect, "from", effect.source, nodes, "task or method")
        if effect.source == effect.target:
            _fail(effect, "to", f"runs from {effect.source} to itself, which is a cycle. Change one end")
    _check_label(effect, "to", effect.target, nodes, "task or method")
    for field in ("quality_power", "duration_power", "cost_power", "delay"):
        _check_distribution(effect, field, getattr(effect, field))
    if effect.from_outcome:
        source = None if effect.kind == "limits" else nodes[effect.source]
        outcomes = {outcome.name: outcome for outcome in source.outcomes} if isinstance(source, Method) else {}
        _check_label(effect, "from_outcome", effect.from_outcome, outcomes, f"outcome of {effect.source}")


def _check_relations(structure: Structure) -> None:
    graph = Graph(structure)
    too_many = f"takes the structure past the limit of {MAX_RELATIONS:,} relations between nodes. Split the structure"
    count = 0
    size = dict.fromkeys((method.label for method in structure.methods), 1)
    for task in graph.tasks:
        size[graph.nodes[task].label] = len(graph.below(task))
        count += size[graph.nodes[task].label]
        if count > MAX_RELATIONS:
            _fail(graph.nodes[task], "subtasks", too_many)
    for effect in structure.effects:
        count += size.get(effect.source, 1) + size[effect.target]
        if count > MAX_RELATIONS:
            _fail(effect, "to", too_many)
    _check_enabling_cycles(graph)


def _check_enabling_cycles(graph: Graph) -> None:
    """Methods that can only be enabled by each other. A way in from outside, as through an alternative, is no cycle."""
    enables = [effect for effect in graph.structure.effects if effect.kind == "enables"]
    outgoing: dict[int, list[Effect]] = {}
    blockers = [0] * graph.size
    for effect in enables:
        if graph.methods_below(graph.number[effect.source]):
            outgoing.setdefault(graph.number[effect.source], []).append(effect)
            for target in graph.targets(effect):
                blockers[target] += 1
    reached = [method for method in graph.methods if not blockers[method]]
    seen = set(reached)
    for node in reached:
        found = list(graph.parents[node])
        for effect in outgoing.pop(node, ()):
            for target in graph.targets(effect):
                blockers[target] -= 1
                if not blockers[target]:
                    found.append(target)
        reached += [each for each in found if each not in seen]
        seen.update(found)
    blocker = {target: effect for each in outgoing.values() for effect in each for target in graph.targets(effect)}
    if blocker:
        # Every method below a blocking source is blocked too, so the way back must come round.
        effect, passed = next(iter(blocker.values())), set()
        while effect not in passed:
            passed.add(effect)
            effect = blocker[graph.methods_below(graph.number[effect.source])[0]]
        _fail(effect, "from", f"is on a cycle: {effect.source} is enabled only by way of itself. Remove one link")
