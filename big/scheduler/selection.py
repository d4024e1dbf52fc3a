"""A set of chosen methods, not yet in time, with its worth and its use of the budgets. Changes can be undone."""

from collections.abc import Iterable

from big.scheduler.budgets import Budgets
from big.scheduler.tally import Tally
from big.taems.distributions import TOLERANCE

# Effects that form a loop would otherwise chase each other for ever.
MAX_REVISIONS = 8

Mark = tuple[int, int]


class Selection:
    def __init__(self, budgets: Budgets, charges: list[float]) -> None:
        self.problem = budgets.problem
        self.budgets = budgets
        self.charges = charges
        self.tally = Tally(self.problem, timed=False)
        self.room = [budget.capacity + TOLERANCE for budget in budgets.binding]
        self.effort = 0.0
        self._charged = 0.0
        self._turns = 0
        # Each method as it was added (1) or removed (-1).
        self.changes: list[tuple[int, int]] = []

    @property
    def profit(self) -> float:
        return self.tally.total - self._charged

    def has_room(self, add: Iterable[int], remove: Iterable[int] = ()) -> bool:
        room, needs = self.room[:], self.budgets.needs
        for method in add:
            for budget, amount in needs[method]:
                room[budget] -= amount
        for method in remove:
            for budget, amount in needs[method]:
                room[budget] += amount
        return not room or min(room) >= 0

    def values(self) -> dict[int, float]:
        """The chosen methods, each with the most that it adds to the quality."""
        tally, reach = self.tally, self.problem.reach
        return {each: tally.quality[each] * reach[each] for each in self.problem.graph.methods if tally.turn[each]}

    def mark(self) -> Mark:
        return len(self.changes), len(self.tally.history)

    def undo(self, mark: Mark) -> None:
        while len(self.changes) > mark[0]:
            method, sign = self.changes.pop()
            self._book(method, -sign)
        self.tally.undo(mark[1])

    def change(self, add: Iterable[int] = (), remove: Iterable[int] = ()) -> None:
        tally = self.tally
        since = len(tally.history)
        self._turns += 1
        # A replacement keeps the turn of what it replaces, so that later choices do not count as hindering it.
        turn = self._turns
        for method in remove:
            turn = min(turn, tally.turn[method])
            self.changes.append((method, -1))
            self._book(method, -1)
            tally.put(method, 0.0, 0.0, 0)
        for method in add:
            self.changes.append((method, 1))
            self._book(method, 1)
            tally.put(method, *self._expected(method, turn), turn)
        tally.settle()
        self._revise_helped(since)

    def _book(self, method: int, sign: int) -> None:
        self.effort += sign * self.budgets.effort[method]
        self._charged += sign * self.charges[method]
        for budget, amount in self.budgets.needs[method]:
            self.room[budget] -= sign * amount

    def _expected(self, method: int, turn: int) -> tuple[float, float]:
        """Assumes a kind order: helpers first, disablers afterwards, and otherwise the order of choice."""
        tally = self.tally
        quality, chance = self.problem.quality[method], self.problem.chance[method]
        for link in self.problem.incoming[method]:
            active = tally.chance[link.source] * link.share
            if link.kind == "enables":
                quality *= active
                chance *= active
            elif active and (link.kind == "facilitates" or (link.kind == "hinders" and tally.turn[link.source] < turn)):
                quality *= 1 + active * link.quality
        return quality, chance

    def _revise_helped(self, since: int) -> None:
        """Carries a change on to the chosen methods that it enables or facilitates, wave by wave."""
        tally, helps = self.tally, self.problem.helps
        revisions: dict[int, int] = {}
        while sources := {
            node for node, _, chance, *_ in tally.history[since:] if node in helps and chance != tally.chance[node]
        }:
            since = len(tally.history)
            for target in [each for source in sources for link in helps[source] for each in link.targets]:
                turn = tally.turn[target]
                if turn and revisions.get(target, 0) < MAX_REVISIONS:
                    quality, chance = self._expected(target, turn)
                    if abs(quality - tally.quality[target]) > TOLERANCE * quality:
                        tally.put(target, quality, chance, turn)
                        revisions[target] = revisions.get(target, 0) + 1
            tally.settle()
