from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest

from big.taems.distributions import certain, mean
from big.taems.evaluation import evaluate, in_sequence
from big.taems.model import Attribute, Effect, Method, Outcome, Resource, Use
from big.taems.schedule import Element
from tests.taems.simulator import Simulator
from tests.taems.structures import build, method, random_structure, task


def play(structure, order):
    return evaluate(structure, in_sequence(order.split()))


@pytest.mark.parametrize(
    ("qaf", "in_order", "reversed_order", "first_only"),
    [
        ("q_min", 2, 2, 0),
        ("q_max", 5, 5, 5),
        ("q_sum", 7, 7, 5),
        ("q_sum_all", 7, 7, 0),
        ("q_exactly_one", 0, 0, 5),
        ("q_last", 2, 5, 5),
        ("q_seq_min", 2, 0, 0),
        ("q_seq_max", 5, 0, 0),
        ("q_seq_sum", 7, 0, 0),
        ("q_seq_last", 2, 0, 0),
        (None, 0, 0, 0),
    ],
)
def test_each_qaf(qaf, in_order, reversed_order, first_only):
    structure = build(method("a", 5), method("b", 2), qaf=qaf)
    assert [mean(play(structure, order).quality) for order in ("a b", "b a", "a")] == [
        in_order,
        reversed_order,
        first_only,
    ]


@pytest.mark.parametrize(("qaf", "quality"), [("q_sum_all", 5), ("q_seq_sum", 5), ("q_exactly_one", 5), ("q_min", 0)])
def test_a_subtask_that_finishes_with_no_quality(qaf, quality):
    assert mean(play(build(method("a", 5), method("b", 0), qaf=qaf), "a b").quality) == quality


@pytest.mark.parametrize(
    ("kind", "active", "inactive"),
    [
        ("enables", (10, 4, 8), (0, 4, 8)),
        ("disables", (0, 4, 8), (10, 4, 8)),
        ("facilitates", (15, 3, 0), (10, 4, 8)),
        ("hinders", (5, 5, 24), (10, 4, 8)),
    ],
)
def test_each_effect_counts_only_once_its_source_has_quality(kind, active, inactive):
    effect = Effect(kind, "a", "group", certain(0.5), certain(0.25), certain(2))
    structure = build(method("a"), method("b", 10, 4, 8), task("group", "q_sum", "b"), effect)
    for order, expected in (("a b", active), ("b a", inactive)):
        target = next(each for each in play(structure, order).elements if each.method == "b")
        assert (mean(target.quality), mean(target.duration), mean(target.cost)) == expected


def test_methods_that_share_an_enabler_fail_together():
    parts = method("key", success=0.8), method("a"), method("b"), task("both", "q_min", "a b")
    structure = build(*parts, Effect("enables", "key", "both"), qaf="q_last")
    assert dict(play(structure, "key a b").quality) == pytest.approx({0: 0.2, 1: 0.8})


def test_an_outcome_ties_quality_duration_and_effects_together():
    outcomes = Outcome("quick", 0.25, certain(4), certain(1)), Outcome("slow", 0.75, certain(8), certain(9))
    effect = Effect("enables", "a", "b", from_outcome="quick")
    structure = build(Method("a", outcomes), method("b", 100, deadline=2), effect)
    assert dict(play(structure, "a b").quality) == {8: 0.75, 104: 0.25}


def test_a_method_waits_for_its_earliest_start_and_for_a_delay():
    structure = build(method("a", earliest_start_time=3), method("b"), Effect("enables", "a", "b", delay=certain(2)))
    result = play(structure, "a b")
    assert [each.start for each in result.elements] == [certain(3), certain(6)]
    assert result.duration == certain(4)


def test_a_missed_deadline_takes_the_quality_but_not_the_cost():
    result = play(build(method("a", 10, {1: 0.7, 5: 0.3}, 2), task("t", "q_sum", "a", deadline=4)), "a")
    assert dict(result.quality) == pytest.approx({0: 0.3, 10: 0.7})
    assert result.cost == certain(2)


def test_a_shared_method_counts_in_each_parent_and_is_paid_once():
    weighted = method("a", 2, cost=3, attributes=(Attribute("weighting_factor", "1.5"),))
    result = play(build(weighted, task("x", "q_sum", "a"), task("y", "q_max", "a")), "a")
    assert (result.quality, result.cost) == (certain(6), certain(3))


def test_limits_apply_while_a_resource_is_depleted():
    structure = build(
        method("fill", duration=2),
        method("use", 10),
        Resource("water", 1, consumable=True),
        Use("fill", "water", certain(1), per_time_unit=True, produces=True),
        Use("use", "water", certain(3)),
        Effect("limits", "water", "use", quality_power=certain(0.5)),
    )
    assert [mean(play(structure, order).quality) for order in ("fill use", "use fill")] == [11, 6]


def test_parallel_methods_end_with_the_slower_and_take_turns_at_a_resource():
    methods = [method(label, duration={1: 0.5, 3: 0.5}) for label in "ab"]
    together = evaluate(build(*methods), [Element("a", 0, 2), Element("b", 0, 2)], lanes=2)
    assert dict(together.duration) == {1: 0.25, 3: 0.75}
    sharing = build(*methods, Resource("line", 1), Use("a", "line", certain(1)), Use("b", "line", certain(1)))
    in_turn = evaluate(sharing, [Element("a", 0, 2), Element("b", 2, 4)], lanes=None)
    assert dict(in_turn.duration) == {2: 0.25, 4: 0.5, 6: 0.25}


def test_a_long_schedule_is_sampled_and_keeps_its_mean():
    methods = [method(f"m{index}", {1 + index / 7: 0.3, 0: 0.7}) for index in range(60)]
    result = evaluate(build(*methods), in_sequence(each.label for each in methods))
    assert result.samples and len(result.quality) <= 200
    assert sum(share for _, share in result.quality) == pytest.approx(1)
    assert mean(result.quality) == pytest.approx(sum(0.3 * (1 + index / 7) for index in range(60)), rel=1e-3)


@pytest.mark.parametrize(("uncertain", "seeds", "runs"), [(False, 300, 1), (True, 20, 250)])
def test_evaluation_agrees_with_simulation(uncertain, seeds, runs):
    for seed in range(seeds):
        structure, random = random_structure(seed, 6, uncertain), Random(seed)
        order = random.sample([each.label for each in structure.methods], 5)
        result, simulator = evaluate(structure, in_sequence(order)), Simulator(structure, random)
        plays = [simulator.play(order) for _ in range(runs)]
        for name, ours in (("quality", result.quality), ("cost", result.cost), ("finish", result.elements[-1].finish)):
            seen = [getattr(each, name) for each in plays]
            assert mean(ours) == pytest.approx(fmean(seen), abs=5 * pstdev(seen) / sqrt(runs) + 1e-9), (seed, name)
            assert {round(value, 9) for value in seen} <= dict(ours).keys(), (seed, name)
