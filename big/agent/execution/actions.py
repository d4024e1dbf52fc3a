"""What the agent can do, what that is expected to bring, and what came of it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct

from big.decision.uncertainty import Uncertainty
from big.model.exchange import Failure, Request
from big.model.page import Level, Page
from big.model.source import Findings

GONE = (404, 410)
Kind = Literal[
    "discover", "search", "look up", "details", "read", "reread", "ask model", "rephrase", "judge", "consult", "rates"
]


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """It refers to nothing by id, so a recording can hold it and a replay can repeat it."""

    kind: Kind
    source: str
    request: Request | None = None  # None for a first page of results: the source makes that request.
    words: str = ""
    number: int = 1  # Of the page of results.
    about: tuple[str, ...] = ()  # The names of the products that are looked up, or the addresses of offers to judge.
    level: Level = "hqhd"
    revalidate: bool = False
    keep: float | None = None  # The storage limit of the facts that it was made from.

    @property
    def is_head_start(self) -> bool:
        """It tries an address at which a site's search may be."""
        return self.kind == "discover" and self.request is not None


@dataclass(frozen=True, slots=True)
class Reader:
    """One way to extract a document: the share of its value that this gets, and the CPU seconds that it takes."""

    level: Level
    quality: float
    seconds: float


class Sequel(NamedTuple):
    """A request that an option makes possible, whose address is not known yet. It may enable others in turn."""

    value: float
    fee: float = 0.0
    host: str = ""  # Where it is not that of its enabler.
    enables: "tuple[Sequel, ...]" = ()


@dataclass(slots=True, kw_only=True)
class Option:
    """An action that could be taken, with what the scheduler needs to know of it."""

    label: str
    action: Action
    host: str  # An origin; "" for work that needs no connection.
    value: float  # The expected rise in the final pick's score.
    uncertainty: Uncertainty
    why: str
    fee: float = 0.0
    requests: int = 1
    keep: float | None = None  # The storage limit of `why`.
    products: tuple[str, ...] = ()
    readers: tuple[Reader, ...] = ()  # For a document, the alternatives.
    cpu_seconds: float = 0.0  # Without readers; 0 stands for what its host's replies usually take.
    enables: tuple[Sequel, ...] = ()
    can_wait: bool = False  # It tells known contenders apart, which is best paid for late.
    precision: float = 0.0  # Of the rating that it is expected to bring.

    @property
    def worth(self) -> float:
        """For each request that it takes to realise."""
        chain = list(self.enables)
        for sequel in chain:
            chain += sequel.enables
        value, requests, best = self.value, self.requests, self.value / self.requests
        for sequel in chain:  # The poorer sequels need not be followed.
            value, requests = value + sequel.value, requests + 1
            best = max(best, value / requests)
        return best


@dataclass(slots=True, kw_only=True)
class Outcome:
    failure: Failure | None = None
    findings: Findings | None = None
    page: Page | None = None
    phrases: list[str] = field(default_factory=list)
    rulings: list[bool] = field(default_factory=list)  # A language model's, on the offers that it was shown.
    reader: str = ""
    notice: str | None = None  # For the user, such as a taught wrapper that no longer fits.
    status: int = 0
    size: int = 0
    age: float = 0.0
    cpu_seconds: float = 0.0

    @property
    def has_results(self) -> bool:
        """A search was answered, if only with no rows."""
        return bool(self.findings and (self.findings.leads or not self.findings.trouble))
