"""Design-to-Criteria's rating of schedules by five banks of sliders. It holds only within one set of candidates."""

from collections.abc import Sequence

from msgspec.structs import astuple

from big.taems.criteria import Aspects, Criteria
from big.taems.distributions import TOLERANCE, at_least, at_most, mean
from big.taems.schedule import Evaluation

Terms = Sequence[float]


def rate(candidates: Sequence[Evaluation], criteria: Criteria) -> list[float]:
    """From 0 to 1, one for each candidate."""
    # With cost and duration negated, more is better in every aspect.
    merits = [(mean(each.quality), -mean(each.cost), -mean(each.duration)) for each in candidates]
    certainties = [_certainty(each) for each in candidates]
    wanted = criteria.threshold_values
    banks = (
        (criteria.goodness, _scaled(merits)),
        (criteria.thresholds, _reaching(merits, Aspects(wanted.quality, -wanted.cost, -wanted.duration))),
        (criteria.certainty, _scaled(certainties)),
        (criteria.certainty_thresholds, _reaching(certainties, criteria.certainty_threshold_values)),
    )
    return [
        _weighted([_weighted(terms[index], astuple(sliders)) for sliders, terms in banks], astuple(criteria.meta))
        for index in range(len(candidates))
    ]


def _certainty(schedule: Evaluation) -> Terms:
    """For each aspect, the probability of a result at least as good as the expected one."""
    quality, cost, duration = schedule.quality, schedule.cost, schedule.duration
    return at_least(quality, mean(quality)), at_most(cost, mean(cost)), at_most(duration, mean(duration))


def _scaled(rows: Sequence[Terms]) -> list[Terms]:
    ranges = [(min(column), max(column)) for column in zip(*rows, strict=True)]
    return [[_share(value, *bounds) for value, bounds in zip(row, ranges, strict=True)] for row in rows]


def _share(value: float, low: float, high: float) -> float:
    return (value - low) / (high - low) if high - low > TOLERANCE * max(1.0, abs(high)) else 0.0


def _reaching(rows: Sequence[Terms], bars: Aspects) -> list[Terms]:
    return [[float(value >= bar - TOLERANCE) for value, bar in zip(row, astuple(bars), strict=True)] for row in rows]


def _weighted(terms: Terms, sliders: Terms) -> float:
    total = sum(sliders)
    return sum(term * slider for term, slider in zip(terms, sliders, strict=True)) / total if total else 0.0
