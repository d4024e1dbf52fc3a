"""Amounts that buy nothing, goods that cannot be had, and currencies that are only mentioned."""

import json

import pytest

import big

BUY = "<button>Add to cart</button>"


def offer(content, marked=None, head=""):
    if marked:
        data = {"@type": "Product", "name": "Norda T5 Treadmill", "offers": {"price": marked, "priceCurrency": "USD"}}
        head += f'<script type="application/ld+json">{json.dumps(data)}</script>'
    html = f"<title>Norda T5 Treadmill</title>{head}<main><h1>Norda T5 Treadmill</h1>{content}</main>"
    return big.extract(html, "https://shop.example/t5")


@pytest.mark.parametrize("marked", [None, "25.00"])
@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("<p>Current bid: <b>$25.00</b></p><button>Place bid</button>", "a running bid"),
        ('<p class="price">$25.00</p><p>7 bids · 2 days left</p><button>Place bid</button>', "a running bid"),
        (f'<p class="price">$25.00 per week to rent</p>{BUY}', "a rent"),
        ('<p class="price">$25.00</p><p>Bidding closes at noon</p><button>Go</button>', "a running bid"),
        (f'<p class="price">$25.00</p><p>The price covers two days of hire.</p>{BUY}', "a rent"),
        (f'<p class="price">$25.00</p><p>You pay the remaining $575.00 on delivery.</p>{BUY}', "a deposit"),
        (f'<p class="price">$25.00</p><p>Only with a two-year contract</p>{BUY}', "a price with a contract"),
        (f'<p class="price">$25.00</p><p>Your first payment</p>{BUY}', "an instalment"),
        (f'<p class="price">$25.00 / day</p>{BUY}', "a rent"),
        (f'<p class="price">$25.00 deposit</p>{BUY}', "a deposit"),
        (f'<p class="price">$25.00</p><p>This is a deposit. We will call you about the rest.</p>{BUY}', "a deposit"),
        (f'<p class="price">$25.00/mo</p><p>For 36 months at 0% APR</p>{BUY}', "an instalment"),
        (f'<p class="price">24 monthly payments of $25.00</p>{BUY}', "an instalment"),
        (f'<p class="price">4 interest-free payments of $25.00</p>{BUY}', "an instalment"),
        (f'<p class="price">$25.00 every 2 weeks, 4 payments</p>{BUY}', "an instalment"),
        (f'<p class="price">$25.00 a month (six instalments)</p>{BUY}', "an instalment"),
        (f'<p class="price">Four installments of $25.00</p>{BUY}', "an instalment"),
        (f'<p class="price">4 x $25.00 interest free</p>{BUY}', "an instalment"),
        (f'<p class="price">12 Raten zu je 25,00 $</p>{BUY}', "an instalment"),
        (f'<p class="price">$25.00 for your first month</p>{BUY}', "an introductory price"),
        (f'<p class="price">$25.00 with eligible trade-in</p>{BUY}', "a trade-in price"),
        (f'<p class="price">$25.00*</p><p>*Price after trade-in of a working machine.</p>{BUY}', "a trade-in price"),
    ],
)
def test_what_is_not_a_price(content, kind, marked):
    found = offer(content, marked)
    assert found.not_a_price == kind
    assert found.price is None or kind in ("a rent", "a running bid")


@pytest.mark.parametrize("marked", [None, "25.00"])
@pytest.mark.parametrize(
    "content",
    [
        "<p>Current bid: <b>$25.00</b></p><p>Buy it now: $600.00</p><button>Place bid</button>",
        f'<p class="price">$25.00/mo for 24 months</p><p>or $600.00 in full</p>{BUY}',
        f'<p class="price">$25.00 with trade-in</p><p>$600.00 without trade-in</p>{BUY}',
        f'<p class="price">$25.00 a month</p><p>24 instalments, $600.00 in total</p>{BUY}',
        f'<p class="price">$25.00/month</p><p>Renews at $600.00/month</p>{BUY}',
        '<p class="price">From $25.00</p><table><tr><th>Qty<th>Price<tr><td>1<td>$600.00<tr><td>50+<td>$25.00</table>',
        f'<p class="price">$25.00/week</p><p>24 weekly payments, or $600.00 up front</p>{BUY}',
        f'<p class="price">$25.00 with a subscription</p><p>One-time purchase: $600.00</p>{BUY}',
        f'<p class="price">Deposit: $25.00</p><p>Full price: $600.00</p>{BUY}',
        f'<p class="price">$25.00 for the first month, then $600.00 a month</p>{BUY}',
    ],
)
def test_the_amount_that_buys_it_is_taken(content, marked):
    found = offer(content, marked)
    assert (found.price, found.not_a_price) == (600, None)


@pytest.mark.parametrize(
    "extra",
    [
        "<p>Or 4 payments of $150.00</p>",
        "<p>Financing available</p>",
        "<p>Rent it from $25.00 a week</p>",
        "<p>Get up to $100 with trade-in</p>",
        "<p>30-day trial</p>",
        "<p>Perfect for a rental flat.</p>",
        "<p>Angebot</p>",
        "<p>No deposit needed.</p>",
        "<p>Pay a $50.00 deposit now and the balance later.</p>",
        "<p>Good balance and a low price.</p>",
        "<p>Minimum order 10 units for a discount</p>",
    ],
)
def test_an_offer_of_credit_leaves_the_price_alone(extra):
    found = offer(f'<p class="price">$600.00</p>{extra}{BUY}')
    assert (found.price, found.not_a_price, found.minimum_quantity) == (600, None, None)


@pytest.mark.parametrize(
    "content",
    [
        "$2.10 each (min. order 500)",
        "$2.10</p><p>Minimum order quantity: 500",
        "$2.10</p><p>MOQ 500 pcs",
        "$2.10/unit for 500+ units",
        "$2.10 (wholesale, min 500 pcs)",
    ],
)
def test_a_price_for_many_only(content):
    assert offer(f'<p class="price">{content}</p>{BUY}').minimum_quantity == 500


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"<ul><li>Product Code: T5</li><li>Availability: Out Of Stock</li></ul>{BUY}", "OutOfStock"),
        (f"<dl><dt>Verfügbarkeit</dt><dd>Nicht auf Lager</dd></dl>{BUY}", "OutOfStock"),
        ("<button disabled>Add to cart</button>", "OutOfStock"),
        ('<select name="size"><option>Choose<option>S</select><button disabled>Add to cart</button>', None),
        ("<button disabled>Hakuna</button>", "OutOfStock"),
        ('<a href="/alerts">Notify me</a>', "OutOfStock"),
        ("<p>Let me know when it returns</p>", "OutOfStock"),
    ],
)
def test_what_cannot_be_had(content, expected):
    found = offer(f'<p class="price">$600.00</p>{content}', head='<link rel="stylesheet" href="a.css">')
    assert found.availability == expected


@pytest.mark.parametrize(
    ("content", "currency"),
    [
        ("<p>Fast enough for spreadsheets and CAD.</p>", None),
        ("<p>CAD drawings are included.</p>", None),
        ("<p>Works with AutoCAD</p><ul><li>CAD</li><li>Video</li><li>Games</li><li>Mail</li><li>Music</li></ul>", None),
        ("<p>It counts Canadian dollars and coins.</p>", None),
        ("<p>We also accept AUD at the till.</p>", None),
        ("<footer>All prices are in CAD.</footer>", "CAD"),
        ("<footer>Prices shown in Australian dollars</footer>", "AUD"),
        ("<footer><select><option>USD<option selected>NZD</select></footer>", "NZD"),
    ],
)
def test_a_currency_rests_on_a_statement_about_prices(content, currency):
    assert offer(f'<p class="price">$600.00</p>{content}{BUY}').currency == currency
