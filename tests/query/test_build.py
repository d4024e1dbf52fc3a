from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from big.model.errors import BadInput
from big.model.money import Money
from big.model.query import SearchWeights
from big.query.build import build_query
from big.query.understood import understood
from big.query.values import parse_duration, parse_money

EXAMPLES = Path(__file__).parents[2] / "queries"


def test_defaults():
    query = build_query("electric kettle")
    assert (query.product, query.currency, query.country) == ("electric kettle", "USD", "US")
    assert (query.price_weight, query.seconds, query.cost, query.max_price) == (0.3, 30, Money(Decimal(0)), None)


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("200", "200", "CAD"), (199.99, "199.99", "CAD"), ("$200", "200", "CAD"), ("US$200", "200", "USD"),
        ("200 usd", "200", "USD"), ("EUR 200", "200", "EUR"), ("199,99 €", "199.99", "EUR"), ("£5", "5", "GBP"),
        ("1.299,50€", "1299.50", "EUR"), ("1,299.50", "1299.50", "CAD"), ("1 299,- €", "1299", "EUR"),
        ("1'299 CHF", "1299", "CHF"), ("0.005", "0.005", "CAD"), ("$.50", "0.50", "CAD"), ("2k euros", "2000", "EUR"),
        ("$200 USD", "200", "USD"), ("Rs. 500", "500", "INR"),
    ],
)  # fmt: skip
def test_money(text, amount, currency):
    assert parse_money(text, "CAD") == Money(Decimal(amount), currency)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("10s", 10), ("10", 10), (2.5, 2.5), ("10min", 600), ("1,5 H", 5400), ("1m30s", 90), ("1:30", 90), ("500ms", 0.5)],
)
def test_durations(text, seconds):
    assert parse_duration(text) == parse_duration(timedelta(seconds=seconds)) == seconds


@pytest.mark.parametrize(
    "weights", ["price=60,quality=40", "Price: 1,5; QUALITY: 1", "price=60% quality=40%", {"price": 3, "quality": "2"}]
)
def test_weights_are_normalised(weights):
    assert build_query("kettle", weights=weights).price_weight == pytest.approx(0.6)


def test_every_option():
    query = build_query(
        "kettle", max_price="50 €", min_quality="4stars", quality="Ease of use=3,stability=1", require=["steel"],
        accept="Used, out_of_stock", time="10s", cost=0.2, search_weights="quality=70,cost=10,duration=20",
        country="de", all=True, mute_words="spoiler,ad", mute_authors=["Smith, J."],
    )  # fmt: skip
    assert (query.currency, query.country, query.min_quality, query.every_offer) == ("EUR", "DE", 0.75, True)
    assert query.dimensions == {"ease_of_use": 0.75, "stability": 0.25}
    assert query.accept == {"used", "out-of-stock"}
    assert query.cost == Money(Decimal("0.2"), "USD")
    assert query.search_weights == SearchWeights(0.7, 0.1, 0.2)
    assert (query.muted_words, query.muted_authors) == (("spoiler", "ad"), ("Smith, J.",))


def test_the_currency_follows_the_option_then_the_limit_then_the_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "sv_SE.UTF-8")
    assert (build_query("kettle").currency, build_query("kettle").country) == ("SEK", "SE")
    assert build_query("kettle under £40").currency == "GBP"
    query = build_query("kettle", max_price="£40", currency="eur")
    assert (query.currency, query.max_price.currency) == ("EUR", "GBP")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": "price=0,quality=0"}, "add up to nothing"),
        ({"weights": "prize=1"}, "Did you mean price?"),
        ({"weights": "price=nan"}, "not a number"),
        ({"weights": {"price": float("inf")}}, "out of range"),
        ({"weights": "60/40"}, "name=number"),
        ({"weights": "price=1,Price=2"}, "twice"),
        ({"quality": "speed=1"}, "Use one of: usefulness"),
        ({"cost": "-1"}, "cannot be negative"),
        ({"cost": float("nan")}, "out of range"),
        ({"max_price": "-$5"}, "cannot be negative"),
        ({"max_price": "200 XYZ"}, "unknown currency 'XYZ'"),
        ({"max_price": "$200 EUR"}, "two currencies"),
        ({"max_price": "cheap"}, "not an amount"),
        ({"max_price": "1.2.3"}, "not a number"),
        ({"max_price": True}, "not a number"),
        ({"currency": "Euroo"}, "unknown currency"),
        ({"country": "Germany"}, "two-letter code"),
        ({"time": "0s"}, "above 0"),
        ({"time": "-5s"}, "cannot be negative"),
        ({"time": "10 parsecs"}, "not a duration"),
        ({"min_quality": "4"}, "4stars"),
        ({"accept": "broken\nline"}, "Use one of: used"),
        ({"require": [5]}, "Give text"),
        ({"require": ["x" * 2000]}, "over the limit"),
    ],
)
def test_bad_options_get_one_line(options, message):
    with pytest.raises(BadInput) as error:
        build_query("kettle", **options)
    assert message in str(error.value)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("words", ["", "  ", "😀😀", "kettle " * 500])
def test_a_request_needs_some_words_and_not_too_many(words):
    with pytest.raises(BadInput, match="the request"):
        build_query(words)


@given(
    st.sampled_from(["max_price", "weights", "min_quality", "time", "cost", "accept"]),
    st.text("0123456789.,-=:% $€kmsprice", max_size=12),
)
def test_any_value_is_read_or_refused(option, value):
    try:
        query = build_query("kettle", **{option: value})
    except BadInput:
        return
    assert query.seconds > 0 and 0 <= query.price_weight <= 1 and query.cost.amount >= 0


def test_the_papers_query_and_an_override():
    query = build_query(str(EXAMPLES / "word-processor.toml"), time="5s")
    assert understood(query) == [
        "Product: word processor",
        "Must have: Macintosh",
        "Price: at most $200.00",
        "Accepted: academic",
    ]
    assert (query.price_weight, query.seconds, query.cost.amount) == (0.6, 5, 5)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.name)
def test_each_example_has_requirements(path):
    assert build_query(path).requirements


def test_a_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "Q.TOML"
    path.write_bytes('\ufeffProduct = "kettle"\r\nMax-Price = "49,90 €"\r\n\r\n[Budget]\r\nTime = 10\r\n'.encode())
    assert build_query(str(path)) == build_query("kettle", max_price="49.90 EUR", time="10s")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('product = "a kettle"\nmax_prize = 5', "Did you mean max_price?"),
        ('product = "a kettle"\n[budget]\nmoney = 5', "Use one of: time, cost"),
        ('product = "a kettle"\nbudget = 5', "use max_price"),
        ('product = "a kettle"\ntime = 5\n[budget]\ntime = 6', "twice"),
        ('product = "a kettle"\nall = "yes"', "true or false"),
        ('product = "a kettle"\nweights = [1, 2]', "name=number"),
        ("max_price = 5", "names no product"),
        ("product = kettle", "not valid TOML"),
    ],
)
def test_broken_files(tmp_path, content, message):
    (tmp_path / "q.toml").write_text(content)
    with pytest.raises(BadInput) as error:
        build_query(tmp_path / "q.toml")
    assert message in str(error.value)


def test_words_before_a_price_are_not_taken_for_a_currency():
    with pytest.raises(BadInput, match="not an amount of money"):
        build_query("kettle", max_price="about 60")


@pytest.mark.parametrize(
    "words",
    [
        "what is your cheapest kettle?",
        "kettle for the least money",
        "I want to pay as little as possible for a kettle",
        "cheapest kettle including delivery",
        "cheapest kettle, just one",
        "cheapest kettle, any shape will do",
        "cheapest kettle in any colour",
        "cheapest kettle for myself",
    ],
)
def test_ways_to_ask_for_the_cheapest(words):
    query = build_query(words)
    assert (query.product, query.price_weight, query.requirements) == ("kettle", 1, ())
