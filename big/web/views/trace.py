"""What a run did, and what it planned."""

from collections.abc import Iterable

from msgspec import Struct

from big.agent.tracing import Step, plans, steps
from big.memory.redaction import StoredEvent
from big.memory.runs import load_plan
from big.model.errors import BadInput
from big.taems.drawing import draw_structure

TIMELINE_KINDS = ("started", "finished")


def _bar(step: Step) -> dict[str, object]:
    started, finished = step.started, step.finished
    return {
        "label": started.method,
        "kind": started.kind,
        "source": started.source,
        "url": started.url,
        "why": started.why,
        "resolves": started.uncertainty,
        "start": started.time,
        "end": finished and finished.time,
        "trouble": finished and finished.trouble,
    }


def timeline_view(events: Iterable[StoredEvent]) -> list[dict[str, object]]:
    return [_bar(step) for step in steps(events)]


class PlanEntry(Struct):
    number: int
    time: float
    solver: str
    methods: int


def plans_view(run: str) -> list[PlanEntry]:
    return [PlanEntry(plan.number, plan.time, plan.solver, len(plan.schedule["elements"])) for plan in plans(run)]


def plan_view(run: str, number: int) -> dict[str, object]:
    """Its TÆMS tree as SVG, with the scheduled methods filled."""
    planned = next((plan for plan in plans(run) if plan.number == number), None)
    if planned is None:
        raise BadInput(f"that run has no plan {number}. Choose another.")
    structure, schedule = load_plan(run, planned)
    return {
        "tree": draw_structure(structure, [element.method for element in schedule.elements]),
        "scheduled": len(schedule.elements),
        "methods": len(structure.methods),
    }
