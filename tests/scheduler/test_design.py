import pytest

from big.scheduler.design import design
from big.scheduler.rating import rate
from big.taems.criteria import Aspects, Criteria, Meta
from big.taems.distributions import highest, mean
from big.taems.schedule import Evaluation, Limits
from tests.taems.structures import build, method, random_structure, spread

EVEN = Aspects(1, 1, 1)
CANDIDATES = [
    Evaluation((), spread({0: 0.5, 20: 0.5}), spread(4), spread(10)),
    Evaluation((), spread({0: 0.25, 8: 0.75}), spread(0), spread(10)),
    Evaluation((), spread(2), spread(2), spread(10)),
]


@pytest.mark.parametrize(
    ("criteria", "ratings"),
    [
        (Criteria(Aspects(quality=1)), [1, 0.5, 0]),
        # All durations are equal, so that term is 0, and its weight is not handed to the others.
        (Criteria(Aspects(2, 1, 1)), [0.5, 0.5, 0.125]),
        (Criteria(thresholds=EVEN, threshold_values=Aspects(6, 2, 9), meta=Meta(0, 1)), [1 / 3, 2 / 3, 1 / 3]),
        (Criteria(certainty=Aspects(1), meta=Meta(0, 0, 1)), [0, 0.5, 1]),
        (
            Criteria(certainty_thresholds=Aspects(1), certainty_threshold_values=Aspects(0.75), meta=Meta(0, 0, 0, 1)),
            [0, 1, 1],
        ),
        (Criteria(certainty=Aspects(1), meta=Meta(goodness=3, certainty=1)), [0.75, 0.5, 0.25]),
        (Criteria(Aspects(), meta=Meta(0)), [0, 0, 0]),
    ],
)
def test_each_bank_rates(criteria, ratings):
    assert rate(CANDIDATES, criteria) == pytest.approx(ratings)


@pytest.mark.parametrize(
    ("criteria", "winner"),
    [
        (Criteria(), "gamble"),
        (Criteria(Aspects(quality=1, cost=4)), "free"),
        (Criteria(Aspects(quality=1, duration=4)), "quick"),
        (Criteria(thresholds=Aspects(duration=1), threshold_values=Aspects(duration=6), meta=Meta(1, 3)), "steady"),
        (Criteria(certainty=Aspects(quality=1), meta=Meta(1, 0, 3)), "steady"),
    ],
)
def test_the_criteria_decide_which_schedule_comes_first(criteria, winner):
    ways = (
        method("gamble", 40, 9, 5, 0.5),
        method("steady", 15, 6, 5),
        method("free", 5, 9, 0),
        method("quick", 4, 1, 5),
    )
    ranked = design(build(*ways, qaf="q_exactly_one"), criteria=criteria, deterministic=True)
    assert [element.method for element in ranked[0].elements] == [winner]
    assert [each.rating for each in ranked] == sorted((each.rating for each in ranked), reverse=True)


def test_no_schedule_can_overrun_worst_case_limits():
    checked = 0
    for seed in range(12):
        limits = Limits(14, 9, 1 + seed % 3, worst_case=True)
        for schedule in design(random_structure(seed, 7, uncertain=True), limits, seconds=0.1, deterministic=True):
            assert max(highest(element.finish) for element in schedule.elements) <= 14
            assert highest(schedule.cost) <= 9 and mean(schedule.quality) > 0
            checked += 1
    assert checked > 20


def test_with_no_time_at_all_there_is_still_a_schedule():
    assert len(design(build(method("a"), method("b")), seconds=0)) == 1
