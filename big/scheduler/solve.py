"""The scheduler that uses CP-SAT."""

from threading import Event

from big.scheduler.greedy import greedy
from big.taems.criteria import BEST_QUALITY, Criteria
from big.taems.model import Structure
from big.taems.schedule import ONE_LANE, Limits, Schedule


def solve(
    structure: Structure,
    limits: Limits = ONE_LANE,
    criteria: Criteria = BEST_QUALITY,
    *,
    seconds: float = 1.0,
    deterministic: bool = False,
    stop: Event | None = None,
) -> Schedule:
    return greedy(structure, limits, criteria)
