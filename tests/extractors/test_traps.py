"""Amounts, stock notes and names that mean something else than they seem to."""

import json
from decimal import Decimal

import pytest

import big

NAME = "Sella Grill 3"
BUY = "<button>Add to cart</button>"


def read(content, *, product=None, heading=NAME, language="en-US", address=""):
    data = json.dumps({"@type": "Product", "name": NAME, **product}) if isinstance(product, dict) else product
    head = f'<script type="application/ld+json">{data}</script>' if data else ""
    html = f'<html lang="{language}"><title>Yard Shop</title>{head}<main><h1>{heading}</h1>{content}</main>'
    return big.extract(html, f"https://yard.example/p/grill{address}")


def offer(price, **more):
    return {"price": price, "priceCurrency": "USD", "availability": "InStock", **more}


def spans(*texts):
    return '<p class="price">' + "".join(f"<span>{text}</span>" for text in texts) + "</p>"


def table(*rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) for row in rows) + "</table>"


PRICES = {
    "a node for each character": (spans(*"$2,318.50"), "2318.50"),
    "thousands in a node of their own": (spans("2", "318", "€"), "2318"),
    "quantities after the price": ("<p>$7</p><select><option>1<option>2<option>3</select>", "7"),
    "raised decimal point": ("<p>£3·75</p>", "3.75"),
    "backtick for an apostrophe": ("<p>CHF 2`318.00</p>", "2318"),
    "rates named after the amount": ('<p><b class="price">12,50 €</b> in 24 Monatsraten</p><p>300,00 €</p>', "300"),
    "currency as a long word": ("<p>318 Franken</p>", "318"),
    "tiers down": (table(("Qty", "Price"), ("25+", "$3.10"), ("5-24", "$3.40"), ("1-4", "$3.90")), "3.90"),
    "tiers across": (table(("Quantity", "20+", "1+"), ("Price", "$3.10", "$3.90")), "3.90"),
    "tiers by bare numbers": (table(("Qty", "Unit price"), ("1", "$3.90"), ("20", "$3.10")), "3.90"),
    "active variant": ('<ul><li>Gas <b>$210.00</b></li><li class="active">Coal <b>$260.00</b></li></ul>', "260"),
    "aria variant": ('<div><p>Gas <b>$210.00</b></p><p aria-selected="true">Coal <b>$260.00</b></p></div>', "260"),
    "tax by class": ('<p class="price-excl-tax">£200.00</p><p class="price-incl-tax">£240.00</p>', "240"),
    "tax by arithmetic": ("<p><b>£200.00</b> (£240.00 inc VAT)</p>", "240"),
    "shortfall": ('<p>Only <b class="price">$15.00</b> away from free delivery</p><p>$60.00</p>', "60"),
    "pack": ("<p>4 x 2 kg 31,60 €</p>", "31.60"),
    "outright": ("<p>$20.00/mo</p><p>Full retail price: $480.00</p>", "480"),
    "bid": ("<p>Current bid: $80.00</p><p>Buy It Now: $260.00</p>", "260"),
}


@pytest.mark.parametrize(("content", "price"), PRICES.values(), ids=PRICES)
def test_price(content, price):
    assert read(content + BUY).price == Decimal(price)


def test_a_reduction_beats_the_marked_up_price_before_it():
    assert read(f"<p>$260.00</p><p>Today only: $199.00</p>{BUY}", product={"offers": offer(260)}).price == 199


@pytest.mark.parametrize("price", ["0.01", "999999.00"])
def test_a_stand_in_is_no_price(price):
    assert read("<p>Price on request</p>", product={"offers": offer(price)}).price is None


@pytest.mark.parametrize("other", ["<p>Spare parts start at $6.00</p>", "<div><i>Sponsored</i> Tongs $9.00</div>"])
def test_a_sold_out_product_borrows_no_price(other):
    assert read(f"<p>Sold out</p>{other}").price is None


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<button>Notify me</button>", "OutOfStock"),
        ("<button>Notify me: price drops</button>", "InStock"),
        ("<p>Stock level: 0 in stock</p>", "OutOfStock"),
        ("<p>We don't have it in stock</p>", "OutOfStock"),
        ("<p>This size is sold out</p>", "OutOfStock"),
        ("<p>Sold out online and in our stores</p>", "OutOfStock"),
        (f"<p>This product is unavailable. {'We are very sorry about that. ' * 3}</p>", "OutOfStock"),
        ('<p class="stock out-of-stock">Hakuna</p>', "OutOfStock"),
        ("<p>Only 0 left</p>", "OutOfStock"),
        ("<p>Hết hàng</p>", "OutOfStock"),
        (f"<p>Will be released on 2 May</p>{BUY}", "OutOfStock"),
        (f"{BUY}<h3>Sold out?</h3>", "InStock"),
        (f"{BUY}<p>It was sold out all summer.</p>", "InStock"),
        (f'<b class="badge">Sale</b><b class="badge">Sold out</b>{BUY}', "InStock"),
    ],
)
def test_stock_against_markup_that_always_says_in_stock(content, expected):
    assert read(f"<p>$260.00</p>{content}", product={"offers": offer(260)}).availability == expected


@pytest.mark.parametrize(
    ("content", "address"),
    [("", "?colour=green"), ("", "#two"), ("<select><option>Black<option selected>Green</select>", "")],
)
def test_the_chosen_one_of_variants_at_one_price(content, address):
    variants = [
        {"name": colour, "color": colour, "sku": sku, "offers": offer(260, url=f"/p/grill#{place}")}
        for colour, sku, place in (("Black", "G-1", "one"), ("Green", "G-2", "two"))
    ]
    assert read(f"<p>$260.00</p>{content}{BUY}", product={"hasVariant": variants}, address=address).sku == "G-2"


@pytest.mark.parametrize(("shown", "currency"), [("$355.00", "CAD"), ("$260.00", "USD")])
def test_a_converted_price_does_not_take_the_marked_up_currency(shown, currency):
    assert read(f"<p>{shown}</p>{BUY}", product={"offers": offer(260)}, language="en-CA").currency == currency


def test_a_marked_up_advert_above_the_title_lends_no_code():
    data = json.dumps({"@type": "Product", "name": "Sella Tongs", "sku": "T-1", "offers": offer(9)})
    html = f'<script type="application/ld+json">{data}</script><div><a href="/t">Sella Tongs</a><b>$9.00</b></div>'
    found = big.extract(f"<title>{NAME}</title>{html}<h1>{NAME}</h1><p>$260.00</p>{BUY}")
    assert (found.price, found.sku) == (260, None)


def test_faulty_markup():
    assert read(f"<p>$260.00</p>{BUY}", product=f'{{"@type": "Product", "name": "{NAME}" "sku": "G3"}}').sku == "G3"
    assert read(f"<p>$260.00</p>{BUY}", product={"sku": "{{ item.sku }}"}).sku is None


@pytest.mark.parametrize("extra", ["<span>-15%</span>", "<a>(8 reviews)</a>", '<i class="material-icons">print</i>'])
def test_what_is_tagged_on_to_a_heading_is_not_the_name(extra):
    assert read(f"<p>$260.00</p>{BUY}", heading=NAME + extra).name == NAME


@pytest.mark.parametrize(
    ("heading", "content"),
    [
        ("Search results for grill", "<p>Nothing matched. Gifts from $12.00</p>"),
        ("Delivery costs", "<p>Economy $3.50</p>"),
        ("Well, this is awkward", "<p>We can't find that page.</p><p>Vouchers from $20.00</p>"),
        ("Not available in your region", "<p>Our shop is unavailable here.</p>"),
    ],
)
def test_pages_that_sell_nothing(heading, content):
    assert read(content, heading=heading) is None


@pytest.mark.parametrize(
    ("rest", "best"),
    [("", 5), ("<p>Our scores are out of 10.</p>", 10), ("<ul><li>Heat: 6.5<li>Build: 7.0</ul>", 10)],
)
def test_a_bare_score_takes_the_scale_of_its_page(rest, best):
    prose = "<p>We cooked on it every weekend for a month, and the heat was never even across the grate.</p>"
    page = big.read_page(f"<title>{NAME} review</title><article><h1>{NAME} review</h1>{prose}<p>Score: 4.2</p>{rest}")
    assert (page.rating.value, page.rating.best, page.rating.count) == (4.2, best, None)
