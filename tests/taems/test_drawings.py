from xml.etree.ElementTree import fromstring

import pytest

from big.taems.drawing import draw_structure
from big.taems.evaluation import evaluate, in_sequence
from big.taems.gantt import draw_gantt
from big.taems.model import Attribute, Effect, Structure, Task
from big.taems.schedule import Element
from big.taems.svg import ACCENT
from tests.taems.structures import build, method, task


def groups(svg):
    return {group.findtext("{*}title"): group for group in fromstring(svg).findall("{*}g")}


def test_a_structure_shows_its_nodes_its_effects_and_what_was_chosen():
    structure = build(method("a"), method("b"), task("t", "q_max", "a b"), Effect("enables", "a", "b"))
    drawn = groups(draw_structure(structure, chosen=["b"]))
    assert list(drawn) == ["root", "t", "a", "b", "a enables b"]
    assert [drawn[label].find("{*}rect").get("fill") == ACCENT for label in "ab"] == [False, True]


def test_shared_tasks_are_drawn_whole_only_once():
    tasks = [task(f"{side}{level}", "q_sum", f"x{level + 1} y{level + 1}") for level in range(30) for side in "xy"]
    svg = draw_structure(build(*tasks, method("x30"), method("y30")))
    assert len(fromstring(svg).findall("{*}g")) == 1 + 2 + 2 * len(tasks)


def test_bars_are_placed_in_proportion_to_time():
    bars = [group.find("{*}rect") for group in groups(draw_gantt([Element("a", 0, 1), Element("b", 1, 4)])).values()]
    (left, width), (next_left, next_width) = [(float(bar.get("x")), float(bar.get("width"))) for bar in bars]
    assert (next_left, next_width) == pytest.approx((left + width, 3 * width), abs=0.2)


def test_only_an_uncertain_finish_has_a_whisker():
    structure = build(method("sure"), method("unsure", duration={1: 0.5, 3: 0.5}))
    drawn = groups(draw_gantt(evaluate(structure, in_sequence(["sure", "unsure"])).elements))
    assert [group.find("{*}path") is not None for group in drawn.values()] == [False, True]


def test_text_stays_text():
    label = '"><script>alert(1)</script>&\x00'
    structure = Structure((Task("root", "q_sum", (label,)),), (method(label, attributes=(Attribute("why", label),)),))
    for svg in (draw_structure(structure), draw_gantt([Element(label, 0, 1)])):
        assert fromstring(svg).find(".//{*}script") is None
        assert label[:-1] in "".join(fromstring(svg).itertext())


def test_nothing_to_draw_is_still_a_picture():
    assert not groups(draw_structure(Structure())) and not groups(draw_gantt([]))
