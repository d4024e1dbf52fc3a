"""What the planner has the scheduler choose, from options that are made by hand."""

from collections import defaultdict
from decimal import Decimal

from benchmarks.market.simulation import Market
from benchmarks.market.world import World
from big.agent.execution.actions import Action, Option, Reader, Sequel
from big.agent.execution.source_states import HostRecord, Mean
from big.agent.planning.planner import Planner
from big.agent.planning.solver import Solver
from big.decision.uncertainty import Uncertainty
from big.query.build import build_query
from big.retrieval.fetcher import Fetcher
from big.retrieval.ledger import Ledger
from big.retrieval.virtual import run_virtually

SHOP, LAB, MAGAZINE = "http://shop.example", "http://lab.example", "http://magazine.example"


def option(label, value, host=SHOP, **fields):
    action = Action(kind="read", source=host)
    return Option(label=label, action=action, host=host, value=value, uncertainty=Uncertainty.STOCK, why="", **fields)


async def planned(options, seconds=20, cost=0, has_leader=True, **wishes):
    """Every host answers in one second."""
    ledger, hosts = Ledger(Decimal(str(cost))), defaultdict(lambda: HostRecord(latency=Mean(1.0)))
    query = build_query("kettle", time=30, cost=cost, **wishes)
    planner = Planner(query, Fetcher(Market(World([], [])), ledger), ledger, hosts, {})
    return planner.plan(options, seconds, [], has_leader=has_leader)


def plan(options, **settings):
    return run_virtually(planned(options, **settings))


def starts(options, **settings):
    return {element.method: element.start for element in plan(options, **settings).schedule.elements}


def test_the_best_options_get_a_hosts_connections_first_in_whatever_order_they_come():
    options = [option(f"page{number}", number / 100) for number in (3, 9, 1, 7, 5, 2, 8, 4, 6)]
    started = starts(options)
    assert len(started) == 9
    assert {label for label, start in started.items() if start == 0} == {"page9", "page8", "page7", "page6"}


def test_money_goes_to_what_brings_most_for_it():
    dear = option("dear", 0.03, LAB, fee=0.04)
    cheap = [option(f"cheap{number}", 0.02, MAGAZINE, fee=0.02) for number in range(2)]
    assert starts([dear, *cheap], cost=0.04).keys() == {"cheap0", "cheap1"}


def test_paid_reviews_wait_for_the_free_ones_but_not_for_nothing():
    paid = option("paid", 0.03, LAB, fee=0.01, can_wait=True)
    started = starts([paid, option("free", 0.01)], cost=0.04)
    assert started["free"] == 0
    assert 10 < started["paid"] < 19
    assert starts([paid], cost=0.04) == {"paid": 0}


def test_a_busy_processor_reads_more_pages_less_deeply():
    def pages(seconds):
        readers = (Reader("lqld", 0.7, seconds / 4), Reader("hqhd", 1.0, seconds))
        return [option(f"page{number}", 0.01, readers=readers) for number in range(8)]

    assert [step.action.level for step in plan(pages(0.01)).chosen] == ["hqhd"] * 8
    assert [step.action.level for step in plan(pages(1.2)).chosen] == ["lqld"] * 8


def test_work_that_needs_only_the_processor_competes_for_it():
    page = option("page", 0.01, cpu_seconds=2.0)
    assert starts([page, option("judge", 0.02, host="", cpu_seconds=2.0)]).keys() == {"judge"}
    assert starts([option("judge", 0.02, host="", cpu_seconds=9.0)]).keys() == {"judge"}


def test_a_chain_is_begun_for_what_it_leads_to_and_only_if_there_is_time_to_finish_it():
    delivery = Sequel(0.05)
    look_up = Sequel(1e-6, host=SHOP, enables=(Sequel(1e-6, enables=(delivery,)),))
    round_up = option("round-up", 1e-6, MAGAZINE, enables=(look_up,))
    assert list(starts([round_up]).values()) == [0, 1, 2, 3]
    assert starts([round_up], seconds=2) == {}


def test_a_paid_look_up_is_not_bought_without_the_money_to_read_what_it_finds():
    look_up = option("look-up", 1e-4, LAB, fee=0.01, enables=(Sequel(0.05, 0.01),))
    assert "look-up" in starts([look_up], cost=0.02)
    assert starts([look_up], cost=0.015) == {}


def test_a_second_rating_of_one_product_gives_way_to_a_first_of_another():
    def rating(label, value, product):
        return option(label, value, LAB, fee=0.01, products=(product,), precision=100.0)

    options = [rating("second", 0.029, "a"), rating("first", 0.03, "a"), rating("other", 0.025, "b")]
    assert starts(options, cost=0.02).keys() == {"first", "other"}


def test_small_gains_fill_idle_connections_but_do_not_keep_a_run_going():
    small = option("small", 2e-4)
    assert "small" in starts([small, option("large", 0.01, MAGAZINE)])
    assert (starts([small]), plan([small]).left_out) == ({}, "not worth more")
    assert "small" in starts([small], has_leader=False)
    assert "small" in starts([small], search_weights="quality=1")


async def solved(options, **settings):
    """The solver's schedule, or None where it is not asked."""
    greedy, solver = await planned(options, **settings), Solver()
    return await solver.improve(greedy, company=1) if solver.can_help(greedy, seconds_left=20) else None


def test_the_solver_is_asked_only_where_the_greedy_choice_wastes_a_budget():
    assert run_virtually(solved([option(f"page{number}", 0.01) for number in range(12)])) is None
    options = [option("a", 0.07, LAB, fee=0.06), option("b", 0.05, LAB, fee=0.05), option("c", 0.05, LAB, fee=0.05)]
    assert starts(options, cost=0.1).keys() == {"a"}
    assert {element.method for element in run_virtually(solved(options, cost=0.1)).elements} == {"b", "c"}


def test_a_connection_is_kept_from_a_trifle_until_the_last_rounds():
    options = [*(option(f"good{number}", 0.1) for number in range(10)), option("trifle", 0.002, MAGAZINE)]
    assert "trifle" not in starts(options, seconds=20)
    assert "trifle" in starts(options, seconds=2.5)


def test_work_that_the_money_cannot_pay_for_makes_no_trifle_of_free_work():
    paid = [option(f"paid{number}", 0.03, LAB, fee=0.01) for number in range(10)]
    assert "check" in starts([*paid, option("check", 0.001)], cost=0.02)
