"""The expected quality of a structure, kept up to date as methods run.

A node is held as its expected quality and its chance of having any, and nodes are taken to be independent. That is
exact for sums, and far closer than a minimum or maximum of expected values where methods can fail.
"""

from collections.abc import Sequence

from big.scheduler.problem import Problem
from big.taems.distributions import TOLERANCE
from big.taems.model import ADDS, NEEDS_ALL, TAKES_LEAST

NOTHING = (0.0, 0.0)
CERTAIN = 1 - TOLERANCE
WIDE = 16
# Where subtasks tie for a minimum, raising one of them counts for this share, or no single step could gain.
TIE_BREAK = 1e-7


class Tally:
    """Unless it is `timed`, the best subtask of a `q_last` is taken to finish last, and ties are broken."""

    def __init__(self, problem: Problem, *, timed: bool) -> None:
        self.timed = timed
        self.problem = problem
        self.graph = problem.graph
        self.quality = [0.0] * self.graph.size
        self.chance = [0.0] * self.graph.size
        # Orders the nodes by when they finished. 0 is "has not run".
        self.turn = [0] * self.graph.size
        self.total = 0.0
        self.out_of_sequence: set[int] = set()
        self.history: list[tuple[int, float, float, int, float]] = []
        self._unsettled: set[int] = set()
        self._settled_at = 0

    def put(self, method: int, quality: float, chance: float, turn: int) -> None:
        """The tasks above the method are out of date until `settle`."""
        if self.problem.above[method]:
            if not self._unsettled:
                self._settled_at = len(self.history)
            self._unsettled.update(self.problem.above[method])
        self._write(method, quality, chance, turn)

    def settle(self) -> None:
        for task in sorted(self._unsettled):
            children = self.graph.children[task]
            if len(children) > WIDE and self._add_gains(task):
                continue
            ran = [child for child in children if self.turn[child]]
            if len(ran) == 1 and len(children) > 1 and self.graph.qaf[task] in NEEDS_ALL:
                self._write(task, 0.0, 0.0, self.turn[ran[0]])
            elif len(ran) == 1 and self.graph.qaf[task]:
                self._write(task, self.worth(ran[0]), self.chance[ran[0]], self.turn[ran[0]])
            else:
                self._write(task, *self._accumulate(task, ran), max([self.turn[child] for child in ran], default=0))
        self._unsettled.clear()

    def _add_gains(self, task: int) -> bool:
        """A sum that is sure to have quality need not be added up again, so long as its subtasks only gained."""
        if self.graph.qaf[task] not in ADDS or self.chance[task] < CERTAIN or task in self.out_of_sequence:
            return False
        changes = reversed(self.history[self._settled_at :])
        before = {node: (quality, chance) for node, quality, chance, *_ in changes if task in self.graph.parents[node]}
        if any(self.chance[node] < chance or not self.turn[node] for node, (_, chance) in before.items()):
            return False
        gain = sum(self.worth(node) - quality * self.graph.weight[node] for node, (quality, _) in before.items())
        self._write(
            task, self.quality[task] + gain, self.chance[task], max(self.turn[node] for node in (task, *before))
        )
        return True

    def worth(self, node: int) -> float:
        return self.quality[node] * self.graph.weight[node]

    def undo(self, length: int) -> None:
        """Go back to when the history had that length."""
        while len(self.history) > length:
            node, self.quality[node], self.chance[node], self.turn[node], self.total = self.history.pop()

    def _write(self, node: int, quality: float, chance: float, turn: int) -> None:
        before = self.quality[node]
        self.history.append((node, before, self.chance[node], self.turn[node], self.total))
        self.total += self.problem.direct_weight[node] * (quality - before)
        self.quality[node], self.chance[node], self.turn[node] = quality, chance, turn

    def _accumulate(self, task: int, ran: list[int]) -> tuple[float, float]:
        qaf = self.graph.qaf[task]
        if not ran or qaf is None or task in self.out_of_sequence:
            return NOTHING
        if qaf in NEEDS_ALL and len(ran) < len(self.graph.children[task]):
            return NOTHING
        if qaf == "q_last":
            ran = [max(ran, key=self.turn.__getitem__ if self.timed else self.worth)]
        elif qaf == "q_seq_last":
            ran = ran[-1:]
        parts = [(self.worth(child), self.chance[child]) for child in ran]
        if qaf in ADDS:
            return _sum(parts)
        if qaf in TAKES_LEAST:
            least, chance = _least(parts)
            return least if self.timed else least + TIE_BREAK * chance * _sum(parts)[0], chance
        return _only_one(parts) if qaf == "q_exactly_one" else _most(parts)


def _sum(parts: Sequence[tuple[float, float]]) -> tuple[float, float]:
    total, none = 0.0, 1.0
    for quality, chance in parts:
        total += quality
        none *= 1 - chance
    return total, 1 - none


def _least(parts: Sequence[tuple[float, float]]) -> tuple[float, float]:
    every = 1.0
    for _, chance in parts:
        every *= chance
    return (every * min([quality / chance for quality, chance in parts]), every) if every else NOTHING


def _most(parts: Sequence[tuple[float, float]]) -> tuple[float, float]:
    total, none = 0.0, 1.0
    for _, quality, chance in sorted([(-quality / chance, quality, chance) for quality, chance in parts if chance]):
        total += none * quality
        none *= 1 - chance
    return total, 1 - none


def _only_one(parts: Sequence[tuple[float, float]]) -> tuple[float, float]:
    total, one, none = 0.0, 0.0, 1.0
    for quality, chance in parts:
        total = total * (1 - chance) + none * quality
        one = one * (1 - chance) + none * chance
        none *= 1 - chance
    return total, one
