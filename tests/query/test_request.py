import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from big.model.errors import BadInput
from big.query.build import build_query
from big.query.judge import Judge
from big.query.language import lexicon
from big.query.phrasing import next_phrases
from big.query.understood import understood


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("Please find me a good electric kettle", ["Product: electric kettle"]),
        ("table saw", ["Product: table saw"]),
        ("red desk lamp", ["Product: desk lamp", "Must have: red"]),
        ("dog bed", ["Product: dog bed"]),
        ("RAM that fits in a laptop", ["Product: RAM", "Preferred: laptop"]),
        ("newest generation iPad Pro", ["Product: iPad Pro", "Only: newest generation"]),
        ("something to sharpen knives", ["Product: knife sharpener"]),
        ("something to grind coffee with", ["Product: coffee grinder"]),
        ("I need a tool to open cans, not red", ["Product: can opener", "Must have: not red"]),
        ("puzzle games", ["Product: puzzle games"]),
        ("wine glasses", ["Product: wine glasses"]),
        ("quiet fan for the office", ["Product: fan", "Preferred: quiet; office"]),
        ("laptop for a student", ["Product: laptop", "Preferred: student", "Accepted: academic"]),
        ("Pixel 8 and 8a", ["Product: Pixel 8 or Pixel 8a"]),
        ("iPhone 14, 15 or 15 Pro", ["Product: iPhone 14 or iPhone 15 or iPhone 15 Pro"]),
        ("Canon R6 vs Nikon Z6", ["Product: Canon R6 or Nikon Z6"]),
        ("kettles and toasters", ["Product: kettles or toasters"]),
        ("red or blue backpack", ["Product: backpack", "Must have: red or blue"]),
        ("mouse, not Logitech", ["Product: mouse", "Must have: not Logitech"]),
        ("iPhone 15 case", ["Product: case", "Must have: for iPhone 15"]),
        ("drill from Makita with at least 50 Nm", ["Product: drill", "Must have: by Makita; at least 50 Nm"]),
        ("the lightest tent", ["Product: tent", "Only: lightest"]),
        ("toaster with at least 4 stars", ["Product: toaster", "Quality: at least 4.0 stars"]),
        ("used piano", ["Product: piano", "Accepted: refurbished, used"]),
        ("piano, not used", ["Product: piano"]),
        ("Monitor B-Ware", ["Product: Monitor", "Accepted: refurbished, used"]),
        ("solar panel for camping", ["Product: solar panel", "Preferred: camping"]),
        ("bike light", ["Product: bike light"]),
        ("all season tyres", ["Product: tyres", "Must have: all season"]),
        ("I want to connect my VGA projector to a USB-C laptop", ["Product: adapter", "Must have: VGA; USB-C"]),
        ("cooler for a Ryzen 5 7600", ["Product: cooler", "Must have: for Ryzen 5 7600 or AM5"]),
        ("garden gnome", ["Product: garden gnome"]),
    ],
)
def test_how_it_is_understood(words, lines):
    assert understood(build_query(words)) == lines


@pytest.mark.parametrize(
    ("words", "product", "limit"),
    [
        ("laptop under $800", "laptop", "$800.00"),
        ("laptop under 800", "laptop", "$800.00"),
        ("$50 headphones", "headphones", "$50.00"),
        ("tent, with a budget of 150 pounds", "tent", "£150.00"),
        ("speaker between 50 and 100 EUR", "speaker", "€100.00"),
        ("iPhone 15 Pro Max under $1,200", "iPhone 15 Pro Max", "$1,200.00"),
        ("Laptop unter 800 €", "Laptop", "€800.00"),
        ("Fernseher bis zu 1.299,99 Euro", "Fernseher", "€1,299.99"),
        ("aspirateur à moins de 200€", "aspirateur", "€200.00"),
        ("portátil por menos de 600 euros", "portátil", "€600.00"),
        ("cuffie sotto i 100 euro", "cuffie", "€100.00"),
        ("waterkoker onder de 40 euro", "waterkoker", "€40.00"),
        ("laptop do 3000 zł", "laptop", "3,000.00 PLN"),
        ("tent under 2 kg", "tent", "None"),
        ("tent under 5 pounds", "tent", "None"),
        ("Ryzen 5 7600 AMD", "Ryzen 5 7600 AMD", "None"),
        ("Pixel 8 500 €", "Pixel 8", "€500.00"),
        ("Fernseher unter 1 200 €", "Fernseher", "€1,200.00"),
        ("monitor up to 4K", "monitor", "None"),
        ("CAD 2024", "CAD 2024", "None"),
        ("Air Max 90", "Air Max 90", "None"),
    ],
)
def test_price_limits(words, product, limit):
    query = build_query(words)
    assert (query.product, str(query.max_price)) == (product, limit)


def test_words_set_the_goal_unless_an_option_does():
    assert build_query("the cheapest toaster").price_weight == 1
    assert build_query("the cheapest toaster", weights="quality=1").price_weight == 0
    assert build_query("find all offers for a toaster").every_offer


def test_soft_wishes_choose_only_where_the_score_does_not():
    assert build_query("quiet fan").superlative is None
    assert build_query("quiet fan", all=True).superlative.of == "fit"
    assert build_query("budget toasters").price_half is None
    assert build_query("budget toasters", all=True).price_half == "cheaper"


def test_a_stated_requirement_is_never_soft():
    query = build_query("fan", require=["quiet", "at most 40 dB"])
    assert [requirement.text for requirement in query.requirements] == ["quiet", "at most 40 dB"]
    assert not query.preferences


def test_the_word_lists_refer_to_what_exists():
    for kind in lexicon.kinds().values():
        assert kind.is_a(kind)
        assert not kind.is_a(lexicon.Kind((), "", "", (), "", "", (), frozenset()))  # Follows `broader` to its root.
        assert all(
            lexicon.unit_named(name) or name in ("", "cores", "ports", "persons") for name in (kind.size, kind.speed)
        )
    assert all(not entry.unit or lexicon.unit_named(entry.unit) for entry in lexicon.properties().values())


PIECES = """
with|for|from|not|and|or|to|of|between|than|size|,|.|(|)|-|+|/|<|>|"|&|2|16|3.5|x|2x|16GB|1-2|TB|m|$5|€|laptop|case|RAM
cores|iPhone|Asus|Pro|Mark|II|A25|USB-C|DDR5|4K|red|quiet|largest|most|fits|my|so|日本|at least|or more|older than
Apple Watch|read speed|keyboard and mouse|connect|series|newest|Ryzen 5 5600|all|cheap|8-port|non|4 stars|under
"""
VOCABULARY = PIECES.strip().replace("\n", "|").split("|")
PHRASES = st.lists(st.sampled_from(VOCABULARY), min_size=1, max_size=9).map(" ".join) | st.text(max_size=30)


@given(PHRASES, PHRASES, PHRASES)
def test_any_request_can_be_searched_for_and_judged(words, title, description):
    try:
        query = build_query(words, require=[description], all=True)
    except BadInput:
        return
    assert next_phrases(query, [], [])
    judge = Judge(query)
    for judgement in (*judge.judge([title, words]), judge.judge_page(title, url="u", description=description)):
        assert 0 <= judgement.relevance <= 1 and 0 <= judgement.fit <= 1


def test_the_first_search_needs_no_heavy_import():
    program = (
        "import sys; from big.query.build import build_query; from big.query.phrasing import next_phrases;"
        "next_phrases(build_query('quiet laptop with 16GB RAM'), [], []); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
