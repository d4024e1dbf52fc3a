"""Puts the options to the scheduler, with the time, money and processor that are left, and the prices of each."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from statistics import fmean, median

from big.agent.execution.actions import Option
from big.agent.execution.source_states import HostRecord, SourceState
from big.agent.planning.structure import POINTS, Agenda, HostOutlook, Step
from big.decision.uncertainty import Uncertainty
from big.model.answer import Ending
from big.model.query import Query
from big.retrieval.fetcher import Fetcher
from big.retrieval.hosts import Pace
from big.retrieval.ledger import Ledger
from big.scheduler.budgets import Prices
from big.scheduler.greedy import greedy
from big.taems.model import Structure
from big.taems.schedule import Limits, Schedule

# At equal search weights, the whole deadline, or the whole spending cap, is worth this much of the score.
STAKE = 0.05
# However quickly a site answers, a request is a burden to it, and must promise this much of the score.
LEAST_WORTH = 2e-5
# At equal search weights, the run ends once its next round of requests promises less than this.
ROUND_STAKE = 0.01
# Paid reviews are held back until this many times the seconds that spending the money takes are left.
SPENDING_SLACK = 2.0
MOST_PAID_OPTIONS = 24  # Of one kind at one host.
# A round is the time of one request. The processor is planned for a few, and given work for about one at a time.
CPU_ROUNDS, CPU_ROUNDS_AT_ONCE, SHORTEST_ROUND = 2.5, 1.2, 0.25
# A request is a trifle if it is worth less than this share of the next best after so many good ones.
TRIFLE_SHARE, GOOD_REQUESTS = 0.05, 8
LAST_ROUNDS = 3  # Until these, a connection is kept free for better work than a trifle.
PLAN_GAP = 0.15  # Seconds from one plan to the next.
LOCAL = Pace(lanes=1, wait=0.0, interval=0.0)


@dataclass(frozen=True, slots=True)
class Plan:
    made: float  # In loop time.
    structure: Structure
    limits: Limits
    prices: Prices
    schedule: Schedule
    steps: dict[str, Step]
    cpu_seconds: float  # What the schedule may use.
    cpu_at_once: float  # What the methods under way may need. Any more would only wait for one another.
    left_out: Ending  # Why there was not more to do.

    @property
    def chosen(self) -> list[Step]:
        return [self.steps[element.method] for element in self.schedule.elements if element.method in self.steps]


class Planner:
    def __init__(
        self, query: Query, fetcher: Fetcher, ledger: Ledger, hosts: dict[str, HostRecord],
        source_states: Mapping[str, SourceState],
    ) -> None:  # fmt: skip
        self._query, self._fetcher, self._ledger = query, fetcher, ledger
        self._hosts, self._source_states = hosts, source_states
        self.bar = 0.0  # The least worth of a request, where something else competes for the same budget.
        self.gap = PLAN_GAP  # The executor lengthens it when planning grows dear.
        self.company = 1  # The runs that share the connections. A request of one keeps them all waiting.
        self.has_free_work = False  # Under way, in any of them.
        self.unaffordable: set[str] = set()  # Sources that were skipped for lack of money.

    def pace(self, host: str) -> Pace:
        pace = self._fetcher.pace(host) if host else LOCAL
        return pace._replace(lanes=1) if pace.interval else pace

    def plan(self, options: Iterable[Option], seconds: float, busy: list[Step], *, has_leader: bool) -> Plan:
        """The greedy schedule for the `seconds` that are left. Until there is a leader, any work is worth doing."""
        outlook = cache(self._outlook)
        reachable = [o for o in options if outlook(o.host).wait < seconds and self._is_affordable(o)]
        worthwhile = [o for o in reachable if not has_leader or o.worth > self._least_worth(outlook(o.host))]
        if has_leader and self.rounds(seconds) > LAST_ROUNDS:
            worthwhile = _without_trifles(worthwhile, busy)
        if has_leader and self._is_settled([*worthwhile, *(step.option for step in busy)]):
            worthwhile = []
        latencies = [outlook(option.host).latency for option in worthwhile if option.host]
        round_seconds = max(fmean(latencies or [0.0]), SHORTEST_ROUND)
        cpu = min(CPU_ROUNDS * round_seconds, seconds) - sum(step.cpu_seconds for step in busy)
        if not busy:  # A method that needs more than any plan has must still get its turn.
            cpu = max([cpu, *(1.01 * outlook(option.host).most_cpu(option) for option in worthwhile)])
        if not reachable:
            left_out: Ending = "nothing left to read"
        else:
            left_out = "deadline" if seconds < 2 * max(latencies, default=0.0) else "not worth more"
        # Money is held back only while there is free work to wait for.
        for holds_money in (True, False):
            agenda = Agenda(seconds, float(self._ledger.left), max(cpu, 0.0), outlook)
            for option in worthwhile:
                agenda.add(option, self._hold(option, outlook(option.host), seconds) * holds_money)
            plan = self._scheduled(agenda, self._prices() if has_leader else Prices(), round_seconds, left_out)
            is_held = any(step.option.fee and step.not_before for step in agenda.steps.values())
            if self.has_free_work or not is_held or any(not step.option.fee for step in plan.chosen):
                break
        return plan

    def _scheduled(self, agenda: Agenda, prices: Prices, round_seconds: float, left_out: Ending) -> Plan:
        structure, limits = agenda.structure(), agenda.limits()
        schedule = greedy(structure, limits, prices)
        return Plan(
            asyncio.get_running_loop().time(), structure, limits, prices, schedule, agenda.steps,
            agenda.cpu_seconds, CPU_ROUNDS_AT_ONCE * round_seconds, left_out,
        )  # fmt: skip

    def _outlook(self, host: str) -> HostOutlook:
        if not host:
            return HostOutlook(LOCAL.lanes, latency=0.0, success=1.0, wait=0.0, cpu_seconds=0.0)
        pace, record = self.pace(host), self._hosts[host]
        latency = max(record.latency.value, pace.interval)
        cpu = record.cpu_seconds.typical((each.cpu_seconds for each in self._hosts.values()), guess=0.0)
        return HostOutlook(pace.lanes, latency, record.success.value, pace.wait, cpu)

    def wanted(self, host: str) -> int:
        """How many options of one kind a host could use: before the next plan or, if it charges, with the money left.

        Options of one kind need the same resources, so no schedule would take a worse one in place of a better.
        """
        lanes = self.pace(host).lanes if host else 4
        soon = min(200, round(lanes * (1.25 + self.gap / max(self._hosts[host].latency.value, 0.005))))
        fees = (state.fee for state in self._source_states.values() if state.fee and state.host == host)
        return max([soon, *(min(MOST_PAID_OPTIONS, int(self._ledger.left / fee)) for fee in fees)])

    def rounds(self, seconds: float) -> float:
        """How many requests fit in these seconds, one after another."""
        latencies = [record.latency.value for host, record in self._hosts.items() if host]
        return seconds / max(median(latencies or [0.0]), self.gap)

    def _is_affordable(self, option: Option) -> bool:
        if option.fee * (1 + bool(option.enables)) <= float(self._ledger.left) + 1e-12:
            return True
        self.unaffordable.add(option.action.source)
        return False

    def _is_settled(self, options: list[Option]) -> bool:
        weights = self._query.search_weights
        return sum(option.worth for option in options) * weights.quality < ROUND_STAKE * weights.duration

    def _prices(self) -> Prices:
        """What a unit of money, and a second, must bring."""
        weights, query = self._query.search_weights, self._query
        stake = POINTS * STAKE / max(weights.quality, 1e-3)
        cost = stake * weights.cost / float(query.cost.amount) if query.cost.amount else 0.0
        return Prices(cost, stake * weights.duration / query.seconds)

    def _least_worth(self, outlook: HostOutlook) -> float:
        """A request takes its share of its host's time, from this run and from each that shares the host."""
        seconds = outlook.latency / outlook.lanes * self.company**2
        return max(LEAST_WORTH, self.bar, seconds * self._prices().duration / POINTS)

    def _hold(self, option: Option, outlook: HostOutlook, seconds: float) -> float:
        """Money goes furthest once the free sources have narrowed the field."""
        if not (option.fee and option.can_wait):
            return 0.0
        rounds = float(self._ledger.left) / option.fee / outlook.lanes
        return max(0.0, seconds - outlook.latency * (SPENDING_SLACK * rounds + 1))


def _without_trifles(options: list[Option], busy: list[Step]) -> list[Option]:
    """Only free requests set the measure: a paid one may never be afforded, and a first search's worth is nominal."""
    under_way = (step.option for step in busy if step.option.uncertainty != Uncertainty.UNSEARCHED)
    worths = sorted((each.worth for each in (*options, *under_way) if each.host and not each.fee), reverse=True)
    least = TRIFLE_SHARE * worths[GOOD_REQUESTS] if len(worths) > GOOD_REQUESTS else 0.0
    return [option for option in options if not option.host or option.worth > least]
