"""Warnings in a shop's own words, which only the learned model reads."""

import pytest

import big
from big.extractors.product.condition import flaw_in

BUY = "<button>Add to cart</button>"


def offer(content):
    return big.extract(f'<title>Norda Oak Stool</title><h1>Norda Oak Stool</h1><p class="price">$25.00</p>{content}')


@pytest.mark.parametrize("notice", ["These have all gone until next year.", "Sorry, we have run out of these."])
def test_a_product_that_is_gone(notice):
    assert offer(f"<p>{notice}</p>").availability == "OutOfStock"


def test_a_price_for_whole_pallets():
    assert offer(f"<p>Supplied by the full pallet only.</p>{BUY}").not_a_price == "a price for large orders only"


@pytest.mark.parametrize(
    "notice",
    [
        "Ideal for rental flats and holiday homes.",
        "No deposit and no minimum order.",
        "Spread the cost with 4 payments of $6.25.",
        "It takes the place of our older stool, which is no longer available.",
        "Ask us about prices for a whole pallet.",
    ],
)
def test_the_same_words_may_warn_of_nothing(notice):
    read = offer(f"<p>{notice}</p>{BUY}")
    assert (read.price, read.not_a_price) == (25, None)
    assert read.availability != "OutOfStock"


def test_a_description_may_say_that_the_thing_is_broken():
    assert flaw_in("Acme Z2 Phone", "Screen is smashed and it will not charge, spares only.") == "for parts"
    assert flaw_in("Acme Z2 Phone", "Spare parts are easy to get. Batteries not included.") is None


@pytest.mark.parametrize(
    ("content", "availability"),
    [
        ("<p>Units on hand: 0</p>", "OutOfStock"),
        ("<p>Units on hand: 12</p>", "InStock"),
        ("<p>Stock: none on hand</p>", "OutOfStock"),
        ("<p>Get one before they are sold out</p>", None),
        ('<div class="variants"></div><button disabled>Add to cart</button>', "OutOfStock"),
    ],
)
def test_counts_and_buttons(content, availability):
    assert offer(content).availability == availability


@pytest.mark.parametrize("content", ["<p>Min: 24</p>", '<input type="number" name="quantity" min="24">'])
def test_a_minimum_quantity(content):
    assert offer(content + BUY).minimum_quantity == 24


def test_a_class_that_styles_a_disabled_button_does_not_disable_it():
    html = '<h1>Norda Oak Stool</h1><p class="price">$25.00</p><button class="disabled:opacity-25">Add to cart</button>'
    assert big.read_page(html).has_way_to_buy
