from decimal import Decimal

import pytest

from big.text.countries import country_currencies
from big.text.numbers import read_number
from big.text.units import find_amounts


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1.000", "1000"), ("1,000", "1000"), ("0,750", "0.75"), ("1.299,50", "1299.5"), ("1,299.50", "1299.5"),
        ("1 234 567", "1234567"), ("1'299.90", "1299.9"), ("1,23,456", "123456"), (".5", "0.5"),
        ("1234.567", "1234.567"),
    ],
)  # fmt: skip
def test_numbers_of_any_country(text, value):
    assert read_number(text) == Decimal(value)


@pytest.mark.parametrize("text", ["", ".", "1.2.3", "1,2,345", "12 34", "1e5", "-1", "²"])
def test_what_is_no_number(text):
    assert read_number(text) is None


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("Wasserkocher 1,7 Liter, 2.200 Watt", [("volume", 1.7), ("power", 2200)]),
        ("Cola 6x330ml", [("volume", 0.33)]),
        ("Shampoo 12 fl. oz.", [("volume", 0.3549)]),
        ("Beans, 1 1/2 lbs", [("weight", 0.6804)]),
        ("Farine 1,250 kg", [("weight", 1.25)]),
        ('Monitor 27" 144Hz', [("length", 0.6858), ("frequency", 144)]),
        ("Portátil 15,6 pulgadas, 16 Go", [("length", 0.3962), ("capacity", 16)]),
        ("Rasen 50 m²", [("area", 50)]),
        ("Ryzen 5600G, 5G phone, 3-in-1, 2 to 4 people, 12 in stock", []),
    ],
)
def test_amounts(text, amounts):
    assert [(found.unit.dimension, round(found.value, 4)) for found in find_amounts(text)] == amounts


def test_a_country_with_two_currencies_pays_in_its_own():
    assert [country_currencies()[country] for country in ("DE", "NA", "EC")] == ["EUR", "NAD", "USD"]


def test_in_is_a_unit_before_a_side_and_a_word_before_others():
    assert [amount.number for amount in find_amounts("36 in wide, 2 in blue")] == [36]
