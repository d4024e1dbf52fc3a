"""Writes structures, criteria and schedules as .ttaems text."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from big.taems.criteria import Criteria
from big.taems.criteria_fields import CRITERIA_FIELDS
from big.taems.distributions import ZERO, Distribution
from big.taems.model import Effect, Method, Node, Outcome, Resource, Structure, Task, Use
from big.taems.schedule import EvaluatedElement, Evaluation

# The format has no quoting, so whatever would end a word or act on a terminal is percent-encoded.
_UNSAFE = r"[();\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|%(?=[0-9a-fA-F]{2})"
_UNSAFE_IN_WORD = re.compile(rf"{_UNSAFE}|\s")
_UNSAFE_IN_TEXT = re.compile(rf"{_UNSAFE}|[^\S ]|^ | \Z|(?<= ) ")
INDENT = "   "


def write(structure: Structure, criteria: Criteria | None = None, schedules: Iterable[Evaluation] = ()) -> str:
    supertasks: dict[str, list[str]] = {}
    for task in structure.tasks:
        for label in task.subtasks:
            supertasks.setdefault(label, []).append(task.label)
    agents = {method.label: method.agent for method in structure.methods}
    forms = [
        *(_form("spec_agent", _labels("label", agent)) for agent in structure.agents),
        *(_task(task, supertasks.get(task.label, [])) for task in structure.tasks),
        *(_method(method, supertasks.get(method.label, [])) for method in structure.methods),
        *map(_effect, structure.effects),
        *map(_resource, structure.resources),
        *map(_use, structure.uses),
        *([_criteria(criteria)] if criteria else []),
        *(_schedule(schedule, agents) for schedule in schedules),
    ]
    return "\n".join("\n".join(lines) + "\n" for lines in forms)


def _encoded(found: re.Match[str]) -> str:
    return quote(found[0], safe="")


def _word(text: str) -> str:
    return _UNSAFE_IN_WORD.sub(_encoded, text)


def _form(keyword: str, *fields: Iterable[str]) -> list[str]:
    return [f"({keyword}", *(INDENT + line for lines in fields for line in lines), ")"]


def _labels(keyword: str, *labels: str) -> list[str]:
    return [f"({keyword} {' '.join(map(_word, labels))})"] if any(labels) else []


def _number(keyword: str, number: float | None) -> list[str]:
    return [] if number is None else [f"({keyword} {float(number)})"]


def _distribution(keyword: str, distribution: Distribution) -> list[str]:
    return [f"({keyword} {' '.join(str(float(number)) for point in distribution for number in point)})"]


def _aspects(part: Outcome | EvaluatedElement | Evaluation) -> Iterator[str]:
    for aspect in ("quality", "duration", "cost"):
        yield from _distribution(f"{aspect}_distribution", getattr(part, aspect))


def _names(part: Task | Method | Effect | Resource | Use) -> Iterator[str]:
    yield from _labels("label", part.label)
    yield from _labels("agent", part.agent)
    if part.attributes:
        lines = [
            f"({_word(each.name)} {_word(each.type)} {_UNSAFE_IN_TEXT.sub(_encoded, each.text)})"
            for each in part.attributes
        ]
        yield from _form("spec_attributes", lines)


def _times(node: Node) -> Iterator[str]:
    for keyword in ("arrival_time", "earliest_start_time", "deadline"):
        yield from _number(keyword, getattr(node, keyword))


def _task(task: Task, supertasks: list[str]) -> list[str]:
    return _form(
        "spec_task" if supertasks else "spec_task_group",
        _names(task),
        _labels("supertasks", *supertasks),
        _labels("subtasks", *task.subtasks),
        _labels("qaf", task.qaf or ""),
        _times(task),
    )


def _method(method: Method, supertasks: list[str]) -> list[str]:
    outcomes = [_form(_word(each.name), _number("density", each.density), _aspects(each)) for each in method.outcomes]
    return _form(
        "spec_method",
        _names(method),
        [] if method.local else ["(nonlocal)"],
        _labels("supertasks", *supertasks),
        _times(method),
        _form("outcomes", *outcomes),
    )


def _effect(effect: Effect) -> list[str]:
    keywords = ("quality_power", "duration_power", "cost_power", "delay")
    return _form(
        f"spec_{effect.kind}",
        _names(effect),
        _labels("from", effect.source),
        _labels("from_outcome", effect.from_outcome),
        _labels("to", effect.target),
        *(_distribution(each, getattr(effect, each)) for each in keywords if getattr(effect, each) != ZERO),
    )


def _resource(resource: Resource) -> list[str]:
    return _form(
        "spec_consumable_resource" if resource.consumable else "spec_non_consumable_resource",
        _names(resource),
        *(_number(keyword, getattr(resource, keyword)) for keyword in ("state", "depleted_at", "overloaded_at")),
    )


def _use(use: Use) -> list[str]:
    verb = "produces" if use.produces else "consumes"
    return _form(
        f"spec_{verb}",
        _names(use),
        _labels("from", use.method),
        _labels("to", use.resource),
        _labels("model", "per_time_unit" if use.per_time_unit else "duration_independent"),
        _distribution(verb, use.amount),
    )


def _criteria(criteria: Criteria) -> list[str]:
    return _form(
        "spec_evaluation_criteria",
        _labels("label", criteria.label),
        *(
            _number(keyword, getattr(getattr(criteria, bank), name))
            for keyword, (bank, name) in CRITERIA_FIELDS.items()
        ),
    )


def _schedule(schedule: Evaluation, agents: dict[str, str]) -> list[str]:
    elements = [
        _form(
            # The last double underscore ends the method's label, so the agent's may hold none.
            f"{_word(each.method)}__{re.sub('^_|(?<=_)_', '%5F', _word(agents.get(each.method, '')))}",
            _distribution("start_time_distribution", each.start),
            _distribution("finish_time_distribution", each.finish),
            _aspects(each),
        )
        for each in schedule.elements
    ]
    return _form(
        "spec_schedule", _form("schedule_elements", *elements), _aspects(schedule), _number("rating", schedule.rating)
    )
