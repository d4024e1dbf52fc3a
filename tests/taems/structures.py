"""Short ways to write structures, and small random ones that use the whole model."""

from random import Random
from typing import get_args

from big.model.errors import BadInput
from big.taems.distributions import ZERO, certain
from big.taems.model import Attribute, Effect, Method, Outcome, Qaf, Resource, Structure, Task, Use
from big.taems.validation import validate


def spread(value):
    return tuple(value.items()) if isinstance(value, dict) else certain(value)


def method(label, quality=1, duration=1, cost=0, success=1.0, **fields):
    outcomes = [Outcome("done", success, spread(quality), spread(duration), spread(cost))]
    if success < 1:
        outcomes.append(Outcome("failed", 1 - success, ZERO, spread(duration), spread(cost)))
    return Method(label, tuple(outcomes), **fields)


def task(label, qaf, subtasks, **fields):
    return Task(label, qaf, tuple(subtasks.split()), **fields)


def build(*parts, qaf="q_sum"):
    """Nodes that no task lists go under a root with that QAF."""
    tasks, methods, effects, resources, uses = (
        tuple(part for part in parts if isinstance(part, kind)) for kind in (Task, Method, Effect, Resource, Use)
    )
    listed = {label for each in tasks for label in each.subtasks}
    tops = tuple(part.label for part in parts if isinstance(part, Task | Method) and part.label not in listed)
    return Structure((Task("root", qaf, tops), *tasks), methods, effects, resources, uses)


def random_structure(seed, size=5, uncertain=False, everything=True):
    """Every QAF, enables and facilitates; with `everything`, also the other effects, times, sharing and resources."""
    random = Random(seed)
    while True:
        structure = _attempt(random, size, uncertain, everything)
        try:
            validate(structure)
        except BadInput:
            continue
        return structure


def _attempt(random, size, uncertain, everything):
    def sometimes(chance=0.15):
        return everything and random.random() < chance

    def amount(low, high):
        value = random.randint(low, high)
        return {value: 0.5, value + 2: 0.5} if uncertain and random.random() < 0.25 else value

    def fields():
        return {
            "deadline": random.randint(3, 14) if sometimes() else None,
            "earliest_start_time": random.randint(1, 6) if sometimes() else None,
            "attributes": (Attribute("weighting_factor", "2", "Float"),) if sometimes(0.1) else (),
        }

    methods = [
        method(
            f"m{index}",
            amount(1, 9),
            amount(1, 5),
            amount(0, 4),
            0.75 if uncertain and random.random() < 0.3 else 1.0,
            local=not sometimes(0.04),
            **fields(),
        )
        for index in range(size)
    ]
    tops, tasks = [each.label for each in methods], []
    while len(tops) > 3:
        random.shuffle(tops)
        subtasks = [tops.pop() for _ in range(random.randint(2, 3))]
        subtasks += [random.choice(methods).label] * sometimes()
        tasks.append(Task(f"t{len(tasks)}", random.choice(get_args(Qaf)), tuple(subtasks), **fields()))
        tops.append(tasks[-1].label)
    labels = [each.label for each in (methods + tasks if everything else methods)]
    parts = []
    for _ in range(random.randint(0, 1 + size // 2)):
        kind = random.choice(["enables", "facilitates", *(["disables", "hinders"] if everything else [])])
        source, target = random.sample(labels, 2)
        powers = (
            [spread(random.choice([0, 0.5])) for _ in range(3)] if kind in ("facilitates", "hinders") else [ZERO] * 3
        )
        outcome = "done" if source[0] == "m" and sometimes() else ""
        parts.append(Effect(kind, source, target, *powers, spread(amount(1, 2)) if sometimes() else ZERO, outcome))
    if sometimes(0.4):
        parts.append(Resource("stock", random.randint(1, 5), consumable=random.random() < 0.5))
        for user in random.sample(methods, 3):
            parts.append(Use(user.label, "stock", certain(random.randint(1, 3)), sometimes(), produces=sometimes(0.2)))
        if sometimes(0.5):
            parts.append(Effect("limits", "stock", random.choice(labels), certain(0.5), certain(1)))
    return build(*methods, *tasks, *parts, qaf="q_sum" if random.random() < 0.6 else random.choice(get_args(Qaf)))
