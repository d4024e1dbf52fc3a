"""Standing queries: a pattern over the graph, and the mailbox that gets its matches."""

import operator
from collections.abc import Callable, Iterable
from typing import Any, Literal, Protocol

from msgspec import Struct

from big.model.facts import AnyFact

_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
}


class Condition(Struct, frozen=True):
    field: str  # May be dotted: "offer.availability".
    relation: Literal["==", "!=", "<=", ">="]
    value: Any

    def holds(self, fact: AnyFact) -> bool:
        found = operator.attrgetter(self.field)(fact)
        if found is None and self.relation in ("<=", ">="):
            return False
        return _OPERATORS[self.relation](found, self.value)


class Pattern(Struct, frozen=True):
    """Facts of some kinds that meet every condition and, if asked, rest on a fact that matches another pattern."""

    kinds: tuple[str, ...]
    where: tuple[Condition, ...] = ()
    resting_on: "Pattern | None" = None

    def matches(self, fact: AnyFact, evidence_of: Callable[[str], Iterable[AnyFact]]) -> bool:
        if fact.kind not in self.kinds or (self.where and not all(each.holds(fact) for each in self.where)):
            return False
        below = self.resting_on
        return below is None or any(below.matches(support, evidence_of) for support in evidence_of(fact.id))


class Inbox(Protocol):
    def put(self, fact: AnyFact) -> None: ...


class Mailbox:
    """Buffers a subscriber's matches, in the order in which they were posted."""

    def __init__(self) -> None:
        self._waiting: list[AnyFact] = []

    def put(self, fact: AnyFact) -> None:
        self._waiting.append(fact)

    def take(self) -> list[Any]:
        taken, self._waiting = self._waiting, []
        return taken
