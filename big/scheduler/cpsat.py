"""Runs CP-SAT on the choice of methods. This is the module whose import is slow."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from ortools.sat.python import cp_model

from big.scheduler.allowance import Allowance
from big.scheduler.choice_model import ChoiceModel
from big.taems.model import Record

POLL_SECONDS = 0.005
CLOSE_ENOUGH = 1e-4
# CP-SAT's deterministic units in a second on the clock, roughly, for models of this kind.
DETERMINISTIC_RATE = 0.3


class Choice(Record, frozen=True):
    """`methods` is empty if the time ended before any was found."""

    methods: list[int]
    bound: float | None


class _LatestChoice(cp_model.CpSolverSolutionCallback):
    def __init__(self, model: ChoiceModel) -> None:
        super().__init__()
        self.model = model
        self.choice = Choice([], None)

    def on_solution_callback(self) -> None:
        methods = [method for method, runs in self.model.runs.items() if self.boolean_value(runs)]
        self.choice = Choice(methods, self.model.score(self.best_objective_bound, methods))


def choose(choice: ChoiceModel, allowance: Allowance, share: float) -> Choice:
    """Uses at most that share of what is left of the allowance."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.catch_sigint_signal = False
    parameters.relative_gap_limit = CLOSE_ENOUGH
    # The whole linear relaxation at once, with little presolve: its optimum is within a few percent of a solution.
    parameters.linearization_level = 2
    parameters.add_lp_constraints_lazily = False
    parameters.max_presolve_iterations = 1
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    if allowance.deterministic:
        parameters.max_deterministic_time = allowance.left() * share * DETERMINISTIC_RATE
    else:
        parameters.max_time_in_seconds = allowance.left() * share
    latest = _LatestChoice(choice)
    pool = ThreadPoolExecutor(2, "cp-sat")
    search = pool.submit(solver.solve, choice.model, latest)
    try:
        while not search.done() and not allowance.expired():
            wait([search], POLL_SECONDS)
    finally:
        # Some of the solver's steps do not look at the clock for most of a second, so it is left to end by itself.
        pool.submit(_stop, solver, search)
        pool.shutdown(wait=False)
    if not search.done():
        return latest.choice
    allowance.count(solver.response_proto.deterministic_time / DETERMINISTIC_RATE)
    if search.result() not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return latest.choice
    return Choice(latest.choice.methods, choice.score(solver.best_objective_bound, latest.choice.methods))


def _stop(solver: cp_model.CpSolver, search: Future[Any]) -> None:
    """A request to stop is lost if it comes before the search has begun, so it is repeated."""
    while not search.done():
        solver.stop_search()
        wait([search], POLL_SECONDS)
