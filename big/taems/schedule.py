"""Schedules as plain data: in expected values, and with whole distributions."""

from big.taems.distributions import Distribution
from big.taems.model import Record


class Limits(Record, frozen=True):
    """Hard budgets. None is no limit. `lanes` is how many methods may run at once.

    They bind expected values, or with `worst_case` the longest durations and highest costs.
    """

    duration: float | None = None
    cost: float | None = None
    lanes: int | None = 1
    worst_case: bool = False


ONE_LANE = Limits()


class Element(Record, frozen=True):
    method: str
    start: float
    finish: float
    quality: float = 0.0


class Schedule(Record, frozen=True):
    """Elements in start order, in expected values.

    `score` is the quality less the worth of the cost and the time, by the goodness sliders. `bound`, where the
    solver proved one, is a score that no choice of methods exceeds in its model.
    """

    elements: tuple[Element, ...]
    quality: float
    cost: float
    duration: float
    score: float
    solver: str
    bound: float | None = None


class EvaluatedElement(Record, frozen=True):
    method: str
    start: Distribution
    finish: Distribution
    quality: Distribution
    cost: Distribution
    duration: Distribution


class Evaluation(Record, frozen=True):
    """A schedule with its distributions. `samples` is 0 if they are exact, else the runs that they come from."""

    elements: tuple[EvaluatedElement, ...]
    quality: Distribution
    cost: Distribution
    duration: Distribution
    rating: float | None = None
    samples: int = 0
