"""A TÆMS task structure as plain data. Building one checks nothing: see `validation.validate`."""

from typing import Literal

from msgspec import Struct

from big.taems.distributions import ZERO, Distribution

Qaf = Literal[
    "q_min",
    "q_max",
    "q_sum",
    "q_sum_all",
    "q_exactly_one",
    "q_last",
    "q_seq_min",
    "q_seq_max",
    "q_seq_sum",
    "q_seq_last",
]
EffectKind = Literal["enables", "disables", "facilitates", "hinders", "limits"]

SEQUENCES = frozenset({"q_seq_min", "q_seq_max", "q_seq_sum", "q_seq_last"})
NEEDS_ALL = SEQUENCES | {"q_min", "q_sum_all"}
ADDS = frozenset({"q_sum", "q_sum_all", "q_seq_sum"})
TAKES_LEAST = frozenset({"q_min", "q_seq_min"})


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, cheap to make, and short when encoded."""


class Attribute(Record, frozen=True):
    """A free note on a node. Only `weighting_factor` has a meaning: it multiplies the node's quality in its parents."""

    name: str
    text: str
    type: str = "String"


class Outcome(Record, frozen=True):
    name: str
    density: float
    quality: Distribution
    duration: Distribution
    cost: Distribution = ZERO


class Node(Record, frozen=True, kw_only=True):
    """What methods and tasks share. A task's times bind everything below it."""

    agent: str = ""
    arrival_time: float | None = None
    earliest_start_time: float | None = None
    deadline: float | None = None
    attributes: tuple[Attribute, ...] = ()


class Method(Node, frozen=True):
    """A leaf, and the only thing that runs. One that is not `local` belongs to another agent."""

    label: str
    outcomes: tuple[Outcome, ...]
    local: bool = True


class Task(Node, frozen=True):
    """A task that is no other's subtask is a task group. One with no `qaf` has no quality."""

    label: str
    qaf: Qaf | None
    subtasks: tuple[str, ...]


class Effect(Record, frozen=True):
    """A non-local effect on every method at or below `target`. The source of `limits` is a resource."""

    kind: EffectKind
    source: str
    target: str
    quality_power: Distribution = ZERO
    duration_power: Distribution = ZERO
    cost_power: Distribution = ZERO
    delay: Distribution = ZERO
    from_outcome: str = ""
    label: str = ""
    agent: str = ""
    attributes: tuple[Attribute, ...] = ()


class Resource(Record, frozen=True):
    """A consumable resource stays changed, like money. Any other recovers when its user ends, like a connection."""

    label: str
    state: float = 0.0
    consumable: bool = False
    depleted_at: float = 0.0
    overloaded_at: float = 100.0
    agent: str = ""
    attributes: tuple[Attribute, ...] = ()


class Use(Record, frozen=True):
    """The `consumes` or `produces` effect. `per_time_unit` multiplies a consumable amount by the method's duration."""

    method: str
    resource: str
    amount: Distribution
    per_time_unit: bool = False
    produces: bool = False
    label: str = ""
    agent: str = ""
    attributes: tuple[Attribute, ...] = ()


class Structure(Record, frozen=True):
    """Its quality is the sum over its task groups."""

    tasks: tuple[Task, ...] = ()
    methods: tuple[Method, ...] = ()
    effects: tuple[Effect, ...] = ()
    resources: tuple[Resource, ...] = ()
    uses: tuple[Use, ...] = ()
    agents: tuple[str, ...] = ()


def weighting_factor(node: Node) -> float:
    for attribute in node.attributes:
        if attribute.name == "weighting_factor":
            return float(attribute.text)
    return 1.0
