"""The planner's behaviour on generated markets, in virtual time."""

from functools import cache
from statistics import fmean

import msgspec

from benchmarks.market.generator import generate
from benchmarks.market.policies import crawl
from benchmarks.market.simulation import simulate
from big.model.events import Planned, Started


@cache
def market(seed, **shape):
    return generate(seed, products=120, **shape)


def run(seed, seconds, policy=None, shape=(), **wishes):
    events = []

    def adjust(inquiry):
        inquiry.listeners.append(events.append)
        inquiry.on_start = policy

    world = market(seed, **dict(shape))
    return simulate(world, world.tasks[0], seconds, adjust, **wishes), events


def test_planning_beats_crawling_in_rank_order():
    planned, crawled = (fmean(run(seed, 7, policy)[0].regret for seed in range(5)) for policy in (None, crawl))
    assert planned < crawled


def test_a_fresh_plan_in_virtual_time_is_the_same_each_time():
    first, second = (msgspec.json.encode(run(0, 5)[1]) for _ in range(2))
    assert first == second


def test_the_deadline_and_the_cap_hold():
    trial, _ = run(1, 4, cost="0.05")
    assert trial.answer.spent.seconds < 4
    assert trial.answer.spent.cost <= 0.05 + 1e-9


def test_weight_on_duration_ends_the_run_sooner():
    patient, hurried = (run(2, 30, search_weights=w)[0].answer for w in ("quality=1", "quality=30,duration=70"))
    assert hurried.products
    assert hurried.ending == "not worth more"
    assert hurried.spent.requests < patient.spent.requests / 2


def test_more_time_raises_the_confidence():
    short, long = (run(3, seconds)[0].answer.decision_confidence.confidence for seconds in (3, 30))
    assert short < long


def test_contenders_are_looked_up_by_name_and_every_level_is_on_offer():
    _, events = run(4, 8)
    assert any(event.kind == "look up" for event in events if isinstance(event, Started))
    plans = [event.structure for event in events if isinstance(event, Planned) and event.structure]
    assert {"HQHD", "MQMD", "LQLD"} <= {method.label[-4:] for plan in plans for method in plan.methods}
