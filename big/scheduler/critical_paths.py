"""Adds to a choice model what its budgets miss: that a chain of methods must fit between its start and its deadline."""

from itertools import pairwise
from math import ceil, floor, inf

from ortools.sat.python.cp_model import IntVar, LinearExpr

from big.scheduler.choice_model import ChoiceModel
from big.taems.model import SEQUENCES

TIME_UNITS = 100_000


def limit_critical_paths(choice: ChoiceModel) -> None:
    """Each node gets a start and an end. Lanes are left out, so methods overlap freely here."""
    choice.check_time()
    problem, graph, model = choice.problem, choice.graph, choice.model
    span = problem.horizon
    if span == inf:
        span = max(graph.release) + sum(problem.duration) + sum(link.delay for link in problem.links)
    scale = TIME_UNITS / (span or 1.0)
    start = [model.new_int_var(0, TIME_UNITS, "") for _ in graph.nodes]
    end = [model.new_int_var(0, TIME_UNITS, "") for _ in graph.nodes]

    def follow(later: int, earlier: int, condition: IntVar, delay: float = 0.0) -> None:
        model.add(start[later] >= end[earlier] + floor(min(delay, 2 * span) * scale)).only_enforce_if(condition)

    for method, runs in choice.runs.items():
        choice.check_time()
        duration = min(problem.duration[method] * scale, TIME_UNITS**2)
        length: LinearExpr = floor(duration) * runs
        for link in problem.incoming[method]:
            inside = link.source in problem.above[method]
            if link.kind == "enables" and not inside:
                follow(method, link.source, choice.live(method), link.delay)
            elif link.kind == "facilitates":
                length -= ceil(duration * choice.saving(link, "duration")) * choice.helped(method, link)
                if not inside:
                    follow(method, link.source, choice.helped(method, link), link.delay)
        model.add(end[method] >= start[method] + length)
        if graph.release[method]:
            model.add(start[method] >= floor(graph.release[method] * scale)).only_enforce_if(runs)
        if graph.deadline[method] < span:
            model.add(end[method] <= ceil(graph.deadline[method] * scale)).only_enforce_if(choice.live(method))
    for task in graph.tasks:
        choice.check_time()
        for child in graph.children[task]:
            conditions = [choice.runs[child]] if child in choice.runs else []
            model.add(start[task] <= start[child]).only_enforce_if(conditions)
            model.add(end[task] >= end[child]).only_enforce_if(conditions)
        if graph.qaf[task] in SEQUENCES:
            for gate in choice.sequence_gates.get(task, ()):
                for earlier, later in pairwise(graph.children[task]):
                    follow(later, earlier, gate)
