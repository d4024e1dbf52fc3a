"""Design-to-Criteria: gathers schedules that trade the aspects differently, evaluates them, and ranks them."""

from collections.abc import Iterator
from itertools import zip_longest
from threading import Event

from msgspec.structs import replace

from big.scheduler.allowance import Allowance
from big.scheduler.planner import Planner
from big.scheduler.problem import Problem
from big.scheduler.rating import rate
from big.scheduler.solve import search
from big.scheduler.timeline import Run
from big.taems.criteria import BEST_QUALITY, Aspects, Criteria
from big.taems.distributions import TOLERANCE, highest, mean
from big.taems.evaluation import Playout
from big.taems.graph import Graph
from big.taems.model import Method, Record, Structure
from big.taems.schedule import ONE_LANE, Element, Evaluation, Limits

MAX_CANDIDATES = 40
# Shares of the time: for planning as a whole, of that for the criteria's own plan, and of the rest for each variant.
PLANNING_SHARE, MAIN_SHARE, VARIANT_SHARE = 0.7, 0.65, 0.3
# Variants get these shares of the best-quality plan's duration, and of its cost.
TIGHTENINGS = (0.85, 0.65, 0.4)
# What evaluation takes for each element of a schedule, where no clock may be asked.
EVALUATION_SECONDS = 3e-4

Plan = tuple[Element, ...]


class Variant(Record, frozen=True):
    """`steady` names an aspect in which methods with an uncertain outcome are avoided."""

    limits: Limits
    goodness: Aspects = BEST_QUALITY.goodness
    steady: str = ""


def design(
    structure: Structure,
    limits: Limits = ONE_LANE,
    criteria: Criteria = BEST_QUALITY,
    *,
    seconds: float = 2.0,
    deterministic: bool = False,
    stop: Event | None = None,
) -> list[Evaluation]:
    """Rated schedules for a valid structure, best first; none if no quality can be had within the limits.

    When the time is up, or `stop` is set, the best plan so far is evaluated and the call ends.
    """
    allowance = Allowance(seconds, deterministic, stop)
    planning = allowance.part(PLANNING_SHARE)
    main = _plan(structure, Variant(limits, criteria.goodness), planning.part(MAIN_SHARE), allowance)
    families = [main]
    for variant in _variants(structure, limits, criteria, families):
        if planning.expired() and (any(families) or allowance.expired()):
            break
        families.append(
            _plan(structure, variant, planning.part(VARIANT_SHARE), planning if any(families) else allowance)
        )
    # The best of every family first, since the time may not reach the rest.
    plans = list(dict.fromkeys(plan for row in zip_longest(*families) for plan in row if plan))
    candidates = _evaluate(structure, limits, plans[:MAX_CANDIDATES], allowance)
    rated = [replace(each, rating=rating) for each, rating in zip(candidates, rate(candidates, criteria), strict=True)]
    return sorted(rated, key=_merit)


def _merit(schedule: Evaluation) -> tuple[float, ...]:
    rating, quality = round(schedule.rating or 0.0, 9), round(mean(schedule.quality), 9)
    return -rating, -quality, mean(schedule.duration), mean(schedule.cost)


def _variants(
    structure: Structure, limits: Limits, criteria: Criteria, families: list[list[Plan]]
) -> Iterator[Variant]:
    """Reads `families` as it grows: the tighter variants start from the plans found before them."""
    if criteria.goodness.cost or criteria.goodness.duration:
        yield Variant(limits)
    widest = families[-1] or families[0]
    if criteria.meta.thresholds:
        wanted = {name: getattr(criteria.threshold_values, name) for name in ("cost", "duration")}
        bars = {name: value for name, value in wanted.items() if getattr(criteria.thresholds, name)}
        for names in dict.fromkeys([tuple(bars), *[(name,) for name in bars]]):
            yield Variant(_tighter(limits, {name: bars[name] for name in names}))
    for aspect in ("quality", "cost", "duration"):
        certainty = criteria.meta.certainty * getattr(criteria.certainty, aspect)
        if certainty or criteria.meta.certainty_thresholds * getattr(criteria.certainty_thresholds, aspect):
            yield Variant(limits, steady=aspect)
    if widest:
        chosen = {element.method for element in widest[0]}
        outcomes = [outcome for method in structure.methods if method.label in chosen for outcome in method.outcomes]
        cost = sum(outcome.density * mean(outcome.cost) for outcome in outcomes)
        duration = max(element.finish for element in widest[0])
        for share in TIGHTENINGS:
            yield Variant(_tighter(limits, {"duration": share * duration}))
            if cost:
                yield Variant(_tighter(limits, {"cost": share * cost}))


def _tighter(limits: Limits, bars: dict[str, float]) -> Limits:
    held = {name: getattr(limits, name) for name in bars}
    return replace(limits, **{name: bar if held[name] is None else min(bar, held[name]) for name, bar in bars.items()})


def _plan(structure: Structure, variant: Variant, searching: Allowance, growing: Allowance) -> list[Plan]:
    """The best plan, the greedy one, and then the runners-up. The greedy plan may overrun the search's time."""
    planner = Planner(Problem(structure, variant.limits, any_order=True), variant.goodness, growing.expired)
    if variant.steady:
        for index, method in enumerate(structure.methods):
            if _is_uncertain(method, variant.steady):
                # Nearly all its worth: it is then chosen only where nothing certain can stand in for it.
                planner.charges[index] += 0.99 * planner.problem.quality[index] * planner.problem.reach[index]
    planner.grow()
    greedy = planner.schedule().elements
    search(planner, searching)
    plans = [planner.schedule().elements, greedy, *map(planner.elements, _runners_up(planner))]
    return [plan for plan in plans if plan]


def _is_uncertain(method: Method, aspect: str) -> bool:
    return len({value for outcome in method.outcomes for value, _ in getattr(outcome, aspect)}) > 1


def _runners_up(planner: Planner) -> Iterator[list[Run]]:
    """Best first, without those that only add methods to a better one."""
    kept: list[set[int]] = []
    for _, runs in sorted(planner.seen, key=lambda seen: (-round(seen[0], 9), len(seen[1]))):
        methods = {run.method for run in runs}
        if len(kept) < MAX_CANDIDATES and not any(better <= methods for better in kept):
            kept.append(methods)
            yield runs


def _evaluate(structure: Structure, limits: Limits, plans: list[Plan], allowance: Allowance) -> list[Evaluation]:
    """One schedule for each set of methods."""
    graph = Graph(structure)
    found: dict[frozenset[str], Evaluation] = {}
    slowest = 0.0
    for plan in plans:
        methods, left = frozenset(element.method for element in plan), allowance.left()
        if found and left <= 1.5 * slowest:
            break
        if methods not in found:
            schedule = Playout(graph, plan, limits.lanes).evaluation()
            if mean(schedule.quality) > 0 and not (limits.worst_case and _can_overrun(schedule, limits)):
                found[methods] = schedule
            allowance.count(EVALUATION_SECONDS * len(plan))
            slowest = max(slowest, left - allowance.left())
    return list(found.values())


def _can_overrun(schedule: Evaluation, limits: Limits) -> bool:
    finish = max(highest(element.finish) for element in schedule.elements)
    pairs = ((finish, limits.duration), (highest(schedule.cost), limits.cost))
    return any(limit is not None and worst > limit + TOLERANCE * max(1.0, limit) for worst, limit in pairs)
