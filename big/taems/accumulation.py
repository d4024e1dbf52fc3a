"""The quality accumulation functions, over columns of scenarios."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from big.taems.distributions import TOLERANCE
from big.taems.model import ADDS, NEEDS_ALL, SEQUENCES, TAKES_LEAST, Qaf
from big.taems.scenarios import Column


@dataclass(frozen=True, slots=True)
class Result:
    """What a node has achieved. Where it has not `finished`, quality is 0, start is inf and finish is -inf."""

    quality: Column
    start: Column
    finish: Column
    finished: NDArray[np.bool_]

    def by(self, moment: Column) -> "Result":
        """A method's result as it stands at that moment."""
        done = self.finish <= moment + TOLERANCE
        return Result(
            self.quality * done, np.where(done, self.start, np.inf), np.where(done, self.finish, -np.inf), done
        )


def accumulate(qaf: Qaf | None, subtasks: Sequence[tuple[Result, float]], all_ran: bool) -> Result:
    """`subtasks` are those with a method in the schedule, in the task's order, each with its weighting factor."""
    results = [result for result, _ in subtasks]
    start = reduce(np.minimum, [each.start for each in results])
    finish = reduce(np.maximum, [each.finish for each in results])
    if qaf is None or (qaf in NEEDS_ALL and not all_ran):
        quality = np.zeros_like(start)
    else:
        quality = _combine(qaf, [result.quality * weight for result, weight in subtasks], results)
    if qaf in NEEDS_ALL:
        for each in results:
            quality = quality * each.finished
    if qaf in SEQUENCES:
        for earlier, later in pairwise(results):
            quality = quality * (earlier.finish <= later.start + TOLERANCE)
    return Result(quality, start, finish, finish > -np.inf)


def _combine(qaf: Qaf, qualities: list[Column], results: list[Result]) -> Column:
    if qaf in ADDS:
        return reduce(np.add, qualities)
    if qaf in TAKES_LEAST:
        return reduce(np.minimum, qualities)
    if qaf == "q_seq_last":
        return qualities[-1]
    if qaf == "q_exactly_one":
        return np.where(np.count_nonzero(qualities, axis=0) == 1, reduce(np.add, qualities), 0.0)
    if qaf == "q_last":
        # Of subtasks that finish together, the best counts.
        finish = reduce(np.maximum, [each.finish for each in results])
        qualities = [
            value * (each.finish >= finish - TOLERANCE) for value, each in zip(qualities, results, strict=True)
        ]
    return reduce(np.maximum, qualities)
