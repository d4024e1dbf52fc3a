"""A set of chosen methods, not yet in time, with its worth and its use of the budgets. Changes can be undone."""

from collections.abc import Iterable

from big.scheduler.budgets import Budgets
from big.scheduler.tally import Tally
from big.taems.distributions import TOLERANCE

# Effects that form a loop would otherwise chase each other for ever.
MAX_REVISIONS = 4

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
        self._changes: list[tuple[int, int]] = []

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
        return len(self._changes), len(self.tally.history)

    def undo(self, mark: Mark) -> None:
        while len(self._changes) > mark[0]:
            method, sign = self._changes.pop()
            self._book(method, -sign)
        self.tally.undo(mark[1])

    def since(self, mark: Mark) -> list[tuple[int, int]]:
        """Each method added (1) or removed (-1) after the mark."""
        return self._changes[mark[0] :]

    def replay(self, changes: Iterable[tuple[int, int]]) -> None:
        for method, sign in changes:
            if sign > 0:
                self.change(add=[method])
            else:
                self.change(remove=[method])

    def change(self, add: Iterable[int] = (), remove: Iterable[int] = ()) -> None:
        tally = self.tally
        touched = []
        self._turns += 1
        # A replacement keeps the turn of what it replaces, so that later choices do not count as hindering it.
        turn = self._turns
        for method in remove:
            turn = min(turn, tally.turn[method])
            self._changes.append((method, -1))
            self._book(method, -1)
            tally.set(method, 0.0, 0.0, 0)
            touched.append(method)
        for method in add:
            self._changes.append((method, 1))
            self._book(method, 1)
            tally.set(method, *self._expected(method, turn), turn)
            touched.append(method)
        self._revise_helped(touched)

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

    def _revise_helped(self, touched: list[int]) -> None:
        tally, helps = self.tally, self.problem.helps
        revisions: dict[int, int] = {}
        for method in touched:
            for source in (method, *self.problem.above[method]):
                for link in helps.get(source, ()):
                    for target in link.targets:
                        turn = tally.turn[target]
                        if not turn or target == method or revisions.get(target, 0) == MAX_REVISIONS:
                            continue
                        quality, chance = self._expected(target, turn)
                        if abs(quality - tally.quality[target]) > TOLERANCE * quality:
                            tally.set(target, quality, chance, turn)
                            revisions[target] = revisions.get(target, 0) + 1
                            touched.append(target)
