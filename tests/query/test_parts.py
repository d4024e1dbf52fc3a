"""Everyday products of any department, told from their parts."""

import pytest

from big.query.build import build_query
from big.query.judge import Judge
from big.query.understood import understood

# Some are in the list of kinds, and some are not.
PARTS = {
    "table saw": "Miter Gauge",
    "air fryer": "Basket",
    "stand mixer": "Dough Hook",
    "pressure washer": "Foam Cannon",
    "can opener": "Blade",
    "range hood": "Filter",
    "trash can": "Lid",
    "gaming chair": "Gas Lift Cylinder",
    "hiking boots": "Laces",
    "white noise machine": "Adapter",
    "tennis racket": "Strings",
    "breast pump": "Valves",
    "table tennis bat": "Cover",
    "bird feeder": "Pole",
}


def is_confirmed(words, title):
    (judgement,) = Judge(build_query(words)).judge([title])
    return judgement.relevance > 0.7 and all(check.met for check in judgement.checks)


@pytest.mark.parametrize(("words", "part"), PARTS.items())
def test_a_product_is_one_noun_and_is_told_from_its_parts(words, part):
    noun = words.title()
    products = [f"Norvik XY-123 {noun}, Black", f"Norvik {noun} XY123", f"Norvik {noun} with {part}"]
    parts = [f"Norvik {noun} {part}", f"{noun} Replacement {part}, Fits XY-123", f"{part} for Norvik {noun}"]
    assert understood(build_query(words)) == [f"Product: {words}"]
    assert [title for title in products + parts if is_confirmed(words, title)] == products


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("air fryer", "Norvik Air Fryer Dual Basket 9L"),
        ("cordless drill", "Norvik Cordless Drill Keyless Chuck"),
        ("cordless drill", "Norvik Cordless Drill 18V 2 Batteries"),
        ("cordless drill", "Norvik Cordless Drill Battery and Charger Included"),
        ("power bank", "Orbex Power Bank Built-in Cable 10000mAh"),
        ("power bank", "Orbex Power Bank Battery Pack"),
        ("hard drive", "Orbex Backup Hub 12TB External Hard Drive"),
        ("perfume", "Norvik Eau de Toilette Spray"),
        ("monitor arm", "Orbex Single Monitor Arm"),
        ("stand mixer bowl", "Norvik Stand Mixer Bowl 5 Qt"),
        ("phone case", "Orbex Armor Case for iPhone 15"),
        ("laptop sleeve", "Orbex Sleeve for MacBook Air"),
        ("Apple Watch band", "Sport Band for Apple Watch 44mm"),
        ("Norvik AF101", "Norvik AF101 Air Fryer"),
        ("AMD motherboard", "MSI MAG B650 Tomahawk Motherboard"),
        ("Gold rated PSU", "Orbex 850W PSU, 80+ Gold"),
        ("king size mattress", "Norvik Foam Mattress, King"),
        ("Norvik MR33", "Norvik MR33 Mini Fridge"),
    ],
)
def test_the_product_is_kept(words, title):
    assert is_confirmed(words, title)


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("hard drive", "Orbex Enclosure up to 12TB Hard Drive"),
        ("stand mixer bowl", "Norvik Stand Mixer with Glass Bowl"),
        ("CFexpress cards", "Orbex CFexpress Card Reader"),
        ("projector screen", "Orbex Projector 300 inch Screen"),
        ("Apple Watch band", "Apple Watch Series 9 with Sport Band"),
        ("Norvik AF101", "Norvik AF101 Air Fryer Basket"),
        ("Norvik AF101", "Norvik AF101 Replacement Crisper Plate"),
        ("Norvik AF101", "Norvik AF101 Air"),
    ],
)
def test_what_only_goes_with_it_is_not_confirmed(words, title):
    assert not is_confirmed(words, title)


def test_a_part_that_may_be_the_form_of_an_unlisted_product_is_only_doubted():
    (judgement,) = Judge(build_query("curling iron")).judge(["Norvik Curling Iron Wand"])
    assert judgement.reason is None
    assert [check.met for check in judgement.checks] == [None]
