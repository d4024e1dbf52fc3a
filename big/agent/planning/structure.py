"""Writes the options of one moment as a TÆMS structure."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from big.agent.execution.actions import Action, Option, Sequel
from big.taems.distributions import ZERO, certain
from big.taems.model import Attribute, Effect, Method, Outcome, Resource, Structure, Task, Use
from big.taems.schedule import Limits

POINTS = 1000  # A method's quality is in thousandths of the score.
ONE = certain(1)
# A request may be quicker than usual, so one is still worth sending with this share of its usual time left.
LUCKY_SHARE = 0.4
# The share of its worth that a product's second rating loses to a first one that is planned too.
OVERLAP = certain(0.3)


@dataclass(frozen=True, slots=True)
class Step:
    """A method that can be started."""

    option: Option
    action: Action
    value: float
    seconds: float
    cpu_seconds: float
    not_before: float  # Seconds after the plan was made.


@dataclass(frozen=True, slots=True)
class HostOutlook:
    """What is expected of a request to one host."""

    lanes: int
    latency: float
    success: float
    wait: float  # Seconds until it may be asked.
    cpu_seconds: float  # To read a reply that has no levels, such as a page of results.

    def most_cpu(self, option: Option) -> float:
        return option.readers[-1].seconds if option.readers else option.cpu_seconds or self.cpu_seconds


@dataclass
class Agenda:
    """Builds the structure. The root sums three goals, and a document's extraction levels exclude one another."""

    seconds: float
    money: float
    cpu_seconds: float
    outlook: Callable[[str], HostOutlook]
    steps: dict[str, Step] = field(default_factory=dict)
    _methods: list[Method] = field(default_factory=list)
    _tasks: list[Task] = field(default_factory=list)
    _effects: list[Effect] = field(default_factory=list)
    _uses: list[Use] = field(default_factory=list)
    _hosts: dict[str, Resource] = field(default_factory=dict)
    _goals: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _ratings: dict[str, list[Option]] = field(default_factory=lambda: defaultdict(list))  # By product.
    _slack: float = 0.0

    def add(self, option: Option, not_before: float) -> None:
        outlook = self.outlook(option.host)
        self._slack = max(self._slack, outlook.latency * (1 - LUCKY_SHARE))
        start = max(not_before, outlook.wait)
        if option.readers:
            labels = [f"{option.label}-{reader.level.upper()}" for reader in option.readers]
            for label, reader in zip(labels, option.readers, strict=True):
                action = replace(option.action, level=reader.level)
                self._step(label, option, action, option.value * reader.quality, reader.seconds, start)
            self._tasks.append(Task(option.label, "q_exactly_one", tuple(labels)))
        else:
            self._step(option.label, option, option.action, option.value, outlook.most_cpu(option), start)
        self._goal_of(option).append(option.label)
        self._chain(option, option.label, option.enables, option.host, start)
        if option.precision:
            self._ratings[option.products[0]].append(option)

    def _goal_of(self, option: Option) -> list[str]:
        if option.precision or option.action.kind == "look up":
            return self._goals["Tell-contenders-apart"]
        return self._goals["Confirm-offers" if option.products else "Find-rivals"]

    def _step(self, label: str, option: Option, action: Action, value: float, cpu: float, start: float) -> None:
        seconds = self.outlook(option.host).latency * option.requests + cpu
        self.steps[label] = Step(option, action, value, seconds, cpu, start)
        self._method(label, option, Sequel(value, option.fee, option.host), seconds, cpu, start)

    def _chain(self, option: Option, enabler: str, sequels: tuple[Sequel, ...], host: str, start: float) -> None:
        for number, sequel in enumerate(sequels, start=1):
            label, work = f"{enabler}-then-{number}", sequel._replace(host=sequel.host or host)
            outlook = self.outlook(work.host)
            self._method(label, option, work, outlook.latency + outlook.cpu_seconds, outlook.cpu_seconds, start)
            self._goal_of(option).append(label)
            self._effects.append(Effect("enables", enabler, label))
            self._chain(option, label, sequel.enables, work.host, start)

    def _method(self, label: str, option: Option, work: Sequel, seconds: float, cpu: float, start: float) -> None:
        outlook = self.outlook(work.host)
        duration, cost = certain(round(seconds, 4)), certain(work.fee) if work.fee else ZERO
        outcomes = (
            Outcome("done", outlook.success, certain(POINTS * work.value), duration, cost),
            Outcome("failed", 1 - outlook.success, ZERO, duration, cost),
        )
        notes = (Attribute("resolves", option.uncertainty.value), Attribute("about", " ".join(option.products)))
        self._methods.append(Method(label, outcomes, earliest_start_time=start or None, attributes=notes))
        if work.host:
            if work.host not in self._hosts:
                self._hosts[work.host] = Resource(f"connections-{len(self._hosts) + 1}", outlook.lanes)
            self._uses.append(Use(label, self._hosts[work.host].label, ONE))
        # The processor is planned for the next few requests, and money for the whole run: most paid work comes later.
        if cpu and not work.fee:
            self._uses.append(Use(label, "cpu", certain(cpu)))

    def _overlaps(self) -> list[Effect]:
        effects = []
        for options in self._ratings.values():
            best = max(options, key=lambda option: option.value)
            others = (option for option in options if option is not best)
            effects += [Effect("hinders", best.label, other.label, quality_power=OVERLAP) for other in others]
        return effects

    def structure(self) -> Structure:
        goals = [Task(goal, "q_sum", tuple(labels)) for goal, labels in self._goals.items()]
        return Structure(
            tasks=(Task("Decide", "q_sum", tuple(self._goals)), *goals, *self._tasks),
            methods=tuple(self._methods),
            effects=(*self._effects, *self._overlaps()),
            resources=(*self._hosts.values(), Resource("cpu", self.cpu_seconds, consumable=True)),
            uses=tuple(self._uses),
        )

    def limits(self) -> Limits:
        return Limits(duration=self.seconds + min(self._slack, self.seconds), cost=self.money, lanes=None)
