"""The entries of a run's event log. The trace, the progress display and the web page are views of them."""

from decimal import Decimal
from typing import Any

from msgspec import Struct

from big.model.facts import AnyFact
from big.model.money import Money


class BaseEvent(Struct, kw_only=True, omit_defaults=True, tag_field="event", tag=str.lower):
    time: float = 0.0  # Seconds since the run began.
    keep: float | None = None  # For how many seconds its content may be stored. 0: never; None: no limit.


class Posted(BaseEvent, kw_only=True):
    """A fact was put on the blackboard, or replaced the one with its id."""

    fact: AnyFact
    evidence: list[str] = []  # The facts that it rests on.


class Planned(BaseEvent, kw_only=True):
    """A schedule was adopted. Neither it nor its structure holds anything that a source said."""

    number: int
    solver: str
    structure: Any = None  # A `big.taems` structure; None where it is that of the last plan.
    schedule: Any = None


class Started(BaseEvent, kw_only=True):
    method: str  # Its label in the plan.
    plan: int
    kind: str
    source: str
    url: str
    uncertainty: str  # The source of uncertainty that it is meant to resolve.
    why: str
    value: float  # Its expected effect on the decision's score.
    expected_seconds: float
    products: list[str] = []


class Requested(BaseEvent, kw_only=True):
    """One attempt on the wire has ended."""

    method: str
    url: str
    outcome: str  # A status code, or the kind of failure.
    seconds: float
    fee: Decimal = Decimal(0)


class Finished(BaseEvent, kw_only=True):
    method: str
    trouble: str | None = None


class Progress(BaseEvent, kw_only=True):
    deadline: float
    cost: Money
    requests: int
    documents: int
    products: int
    leader: str | None = None
    price: Money | None = None
    confidence: float | None = None


class Stopped(BaseEvent, kw_only=True):
    reason: str


Event = Posted | Planned | Started | Requested | Finished | Progress | Stopped
