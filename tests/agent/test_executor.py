"""How the executor carries schedules out, on a small market in virtual time."""

from itertools import accumulate

from benchmarks.market.generator import generate
from benchmarks.market.simulation import Market, inquiry_for
from big.agent.execution.actions import Action, Option
from big.agent.execution.executor import FollowUp
from big.decision.uncertainty import Uncertainty
from big.model.events import Finished, Planned, Requested, Started
from big.model.exchange import Request
from big.query.build import build_query

SHOP = "http://site1.example"
WORLD = generate(0, products=80, latency=0.5)


def reading(number, value=0.01, **fields):
    action = Action(kind="read", source=f"{SHOP}/", request=Request(url=f"{SHOP}/p/{number}"))
    return Option(
        label=f"page{number}", action=action, host=SHOP, value=value, uncertainty=Uncertainty.STOCK, why="", **fields
    )


def carried_out(errands, seconds=20, adjust=lambda executor: None):
    def on_start(_run, executor):
        executor.errands, executor.only_errands = errands, True
        adjust(executor)

    events, inquiry = [], inquiry_for(Market(WORLD), build_query("kettle", time=seconds))
    inquiry.on_start, inquiry.listeners = on_start, [events.append]
    return inquiry.answer(), events


def started(events):
    return [event.method for event in events if isinstance(event, Started)]


def most_at_once(events):
    return max(accumulate(isinstance(event, Started) - isinstance(event, Finished) for event in events))


def test_each_method_runs_once_best_first_on_four_connections():
    answer, events = carried_out([reading(number, (number + 1) / 100) for number in range(10)])
    assert started(events) == [f"page{number}" for number in reversed(range(10))]
    assert most_at_once(events) == 4
    assert answer.ending == "nothing left to read"


def test_no_more_is_started_than_the_processor_can_take():
    _, events = carried_out([reading(number, cpu_seconds=0.45) for number in range(6)])
    assert len(started(events)) == 6
    assert most_at_once(events) == 2


def test_the_deadline_cuts_work_off_and_more_time_lets_it_finish():
    answer, events = carried_out([reading(number) for number in range(20)], seconds=2)
    assert (answer.ending, answer.spent.seconds < 2, len(started(events)) < 20) == ("deadline", True, True)
    _, events = carried_out([reading(number) for number in range(20)], 2, lambda executor: executor.extend(20))
    assert len(started(events)) == 20


def test_a_stopped_run_starts_no_follow_up():
    def stop(executor):
        executor.follow_up = FollowUp(5, lambda _: [reading(9)])
        executor.stop()

    answer, events = carried_out([reading(1)], adjust=stop)
    assert answer.ending == "interrupted"
    assert "page9" not in started(events)


def test_a_follow_up_has_time_of_its_own_and_is_asked_until_it_needs_nothing():
    rounds = [[], [reading(22)], [reading(21)]]

    def follow_up(executor):
        executor.follow_up = FollowUp(10, lambda _: rounds.pop())

    answer, events = carried_out([reading(number) for number in range(20)], 2, follow_up)
    assert started(events)[-2:] == ["page21", "page22"]
    assert (answer.ending, rounds) == ("deadline", [])


def test_every_request_of_a_whole_run_belongs_to_a_method_that_a_schedule_chose():
    events, inquiry = [], inquiry_for(Market(WORLD), build_query(WORLD.tasks[0]["query"], time=4, cost=0.1))
    inquiry.listeners = [events.append]
    answer = inquiry.answer()
    chosen = {(e.number, step.method) for e in events if isinstance(e, Planned) for step in e.schedule.elements}
    assert {(event.plan, event.method) for event in events if isinstance(event, Started)} <= chosen
    requests = [event for event in events if isinstance(event, Requested)]
    assert len(requests) == answer.spent.requests > 20
    assert {request.method for request in requests} <= set(started(events))


def test_results_from_a_slow_host_bring_a_new_plan_before_its_queue_goes_on():
    events, inquiry = [], inquiry_for(Market(WORLD), build_query(WORLD.tasks[0]["query"], time=12))
    inquiry.listeners = [events.append]
    inquiry.answer()
    searches = {e.method: e for e in events if isinstance(e, Started) and e.kind in ("search", "look up")}
    awaiting_a_plan = set()
    for event in events:
        if isinstance(event, Planned):
            awaiting_a_plan.clear()
        elif isinstance(event, Finished) and event.method in searches:
            awaiting_a_plan.add(searches[event.method].source)
        elif isinstance(event, Started) and event.kind == "read":
            assert event.source not in awaiting_a_plan
    assert len(searches) > 5
