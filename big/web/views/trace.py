"""What a run did, and what it planned."""

from big.agent.tracing import Step, plans, timeline
from big.memory.runs import load_plan
from big.model.errors import BadInput
from big.taems.drawing import draw_structure


def bar_of(step: Step) -> dict[str, object]:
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


def timeline_view(run: str) -> list[dict[str, object]]:
    return [bar_of(step) for step in timeline(run)]


def plans_view(run: str) -> list[dict[str, object]]:
    return [
        {"number": plan.number, "time": plan.time, "solver": plan.solver, "methods": len(plan.schedule["elements"])}
        for plan in plans(run)
    ]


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
