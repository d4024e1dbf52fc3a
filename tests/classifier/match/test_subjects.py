"""Titles that have the name asked for, and sell something else."""

import pytest

from big.classifier.match.evidence import Evidence
from big.classifier.match.judge import Judge
from big.classifier.match.subjects import Subject
from big.query.build import build_query


@pytest.mark.parametrize(
    ("request_", "other", "itself"),
    [
        ("electric kettle", "Acme Electric Kettle, lid only", "Acme Electric Kettle, UK only"),
        ("Acme R5 camera", "Acme R5 Camera (charger only)", "Acme R5 Camera (body only)"),
        ("Frostpeak Saga", "Frostpeak Saga: Soundtrack", "Frostpeak Saga + Soundtrack"),
        ("Radeon RX 7600", "Vanta 15 Laptop, Radeon RX 7600", "Vanta Radeon RX 7600 8GB Graphics Card"),
        ("Acme Box 2", "Turbo Rally [Acme Box 2]", "Acme Box 2 Console, White"),
        ("Acme LP-2400 printer", "Acme Drum Unit for LP-2400", "Acme LP-2400 Printer for Small Offices"),
        ("Borel M50 motor", "Corvo Cargo Bike with Borel M50 Motor", "Borel M50 Motor with Controller"),
    ],
)
def test_the_grammar_of_a_title_says_what_it_sells(request_, other, itself):
    subject = Subject(build_query(request_))
    assert (subject.is_other(other), subject.is_other(itself)) == (True, False)


@pytest.mark.parametrize(
    ("request_", "title"),
    [
        ("coffee grinder", "Acme Coffee Grinder - Manual"),
        ("Acme Box 2", "Turbo Rally Bundle Acme Box 2"),
        ("Acme 2TB hard drive", "Acme Expansion 2TB Hard Drive"),
        ("Ryzen 5 5600G", "Ryzen 5 5600G Processor with Radeon Vega Graphics"),
        ("kettle lid", "Acme Kettle, lid only"),
        ("Frostpeak Saga soundtrack", "Frostpeak Saga: Soundtrack"),
        ("laptop with RX 7600", "Vanta 15 Laptop, Radeon RX 7600"),
        ("Acme LP-2400 drum", "Acme Drum Unit for LP-2400"),
    ],
)
def test_what_is_asked_for_is_never_the_other_thing(request_, title):
    assert not Subject(build_query(request_)).is_other(title)


def test_a_description_of_its_parts_does_not_make_the_thing_a_spare():
    offer = Evidence("Norvik Air Fryer", "A non-stick basket and a timer.", is_whole=True)
    assert Judge(build_query("air fryer")).judge(offer, "hqhd").relevance > 0.8
