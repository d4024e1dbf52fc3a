"""A product's variants, from each place where shops keep them."""

import json
from html import escape

import pytest

import big

URL = "https://shop.example/p/sweater"
BUY = "<button>Add to cart</button>"


def variants(content, price="$49.00"):
    html = (
        f'<title>Norda Wool Sweater</title><main><h1>Norda Wool Sweater</h1><p class="price">{price}</p>{content}{BUY}'
    )
    (offer,) = big.read_page(html, URL).offers
    return {v.name: (v.price and float(v.price), v.availability == "OutOfStock") for v in offer.variants}


def script(data, kind="application/json"):
    return f'<script type="{kind}">{json.dumps(data)}</script>'


SIZES = [("S", 49, True), ("XL", 79, True), ("XXL", 79, False)]
STOCK = {True: "https://schema.org/InStock", False: "https://schema.org/OutOfStock"}
WOO = [{"attributes": {"attribute_pa_size": s.lower()}, "display_price": p, "is_in_stock": a} for s, p, a in SIZES]
LAYOUTS = {
    "product group": script(
        {
            "@type": "ProductGroup",
            "name": "Norda Wool Sweater",
            "hasVariant": [
                {"@type": "Product", "size": s, "offers": {"price": p, "availability": STOCK[a]}} for s, p, a in SIZES
            ],
        },
        "application/ld+json",
    ),
    "named offers": script(
        {
            "@type": "Product",
            "name": "Norda Wool Sweater",
            "offers": [
                {"name": f"Norda Wool Sweater - {s}", "price": p, "availability": STOCK[a]} for s, p, a in SIZES
            ],
        },
        "application/ld+json",
    ),
    "shopify": script(
        {
            "variants": [{"id": p, "option1": s, "price": p * 100, "available": a} for s, p, a in SIZES],
            "options": ["Size"],
        }
    ),
    "a script's literal": "<script>var variants = [{size: 'S', price: 49, stock: 3}, {size: 'XL', price: 79, stock: 1},"
    "{size: 'XXL', price: 79, stock: 0}]; draw(variants);</script>",
    "woocommerce": f'<form data-product_variations="{escape(json.dumps(WOO))}"><select name="attribute_pa_size">'
    '<option value="">Choose an option<option value="s">S<option value="xl">XL<option value="xxl">XXL</select></form>',
    "select with prices": '<select name="id"><option>S - $49.00<option>XL - $79.00'
    "<option disabled>XXL - $79.00 - Sold out</select>",
    "select with surcharges": "<label>Größe <select><option>Bitte wählen<option>S<option>XL (+$30.00)"
    "<option>XXL (+$30.00) (ausverkauft)</select></label>",
    "select with attributes": '<select id="size"><option data-price="49">S<option data-price="79">XL'
    '<option data-price="79" data-stock="0">XXL</select>',
    "radio buttons": "<fieldset><legend>Size</legend><label><input type=radio name=o checked>S</label>"
    "<label><input type=radio name=o>XL +$30</label><label><input type=radio name=o disabled>XXL +$30</label>"
    "</fieldset>",
    "tiles": "<div><button><b>S</b><i>$49.00</i></button><button><b>XL</b><s>$99.00</s><i>$79.00</i></button>"
    '<button class="is-soldout"><b>XXL</b><i>$79.00</i></button></div>',
    "list": "<ul><li>S: $49.00</li><li>XL: $79.00</li><li>XXL: $79.00 (out of stock)</li></ul>",
    "table": "<table><tr><th>Size<th>Code<th>Price<th>Stock<tr><td>S<td>W1<td>$49.00<td>In stock"
    "<tr><td>XL<td>W2<td>$79.00<td>In stock<tr><td>XXL<td>W3<td>$79.00<td>Sold out</table>",
    "table across": "<table><tr><th>Size<th>S<th>XL<th>XXL<tr><th>Price<td>$49.00<td>$79.00<td>$79.00 Sold out</table>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_size_has_its_price_and_stock(layout):
    assert variants(LAYOUTS[layout]) == {"S": (49, False), "XL": (79, False), "XXL": (79, True)}


def test_magento():
    config = {
        "attributes": {
            "1": {"label": "Size", "options": [{"label": "S", "products": [7]}, {"label": "M", "products": [8]}]}
        },
        "optionPrices": {"7": {"finalPrice": {"amount": 49}}, "8": {"finalPrice": {"amount": 59}}},
    }
    assert variants(script({"jsonConfig": config})) == {"S": (49, False), "M": (59, False)}


def test_two_axes_add_up():
    colours = '<select name="colour"><option>Grey<option>Navy (+$10.00)</select>'
    found = variants(colours + '<select name="size"><option>S<option>XL (+$20.00)</select>')
    assert {name: price for name, (price, _) in found.items()} == {
        "Grey / S": 49, "Grey / XL": 69, "Navy / S": 59, "Navy / XL": 79,
    }  # fmt: skip


def test_another_pack_does_not_cost_what_the_page_shows():
    assert variants("<select><option>250 g<option>1 kg</select>") == {"250 g": (49, False), "1 kg": (None, False)}


@pytest.mark.parametrize(
    "content",
    [
        '<select name="qty"><option>1<option>2<option>3</select>',
        "<label>Warranty <select><option>1 year<option>3 years (+$9.00)</select></label>",
        "<select><option>No thanks<option>Gift box (+$4.00)</select>",
        "<table><tr><th>Quantity<th>Price<tr><td>1-9<td>$49.00<tr><td>10+<td>$39.00</table>",
        "<table><tr><th>Size<th>Chest<tr><td>S<td>90 cm<tr><td>M<td>96 cm</table>",
        '<h2>You may also like</h2><ul><li><a href="/a">Borel Scarf L</a> $19.00<li><a href="/b">Borel Hat M'
        "</a> $59.00</ul>",
        script({"variants": [{"title": "Red", "price": 5}, {"title": "Blue", "price": 6}]}),
    ],
)
def test_other_choices_are_no_variants(content):
    assert variants(content) == {}


CHOICES = '<select name="size"><option value="7">S</option><option value="8">XL</option></select>'
ROWS = [{"picks": {"size": "S"}, "price": 4900, "stock": 3}, {"picks": {"size": "XL"}, "price": 7900, "stock": 0}]
SOLD = [("S", "49.00"), ("XL", "79.00")]
BY_VALUE = [{"optionIds": [7], "price": 49, "soldOut": False}, {"optionIds": [8], "price": 79, "soldOut": True}]


@pytest.mark.parametrize(
    "data", [script(ROWS), f'<div data-stock="{escape(json.dumps(ROWS))}"></div>', script({"a": {"b": BY_VALUE}})]
)
def test_data_of_any_shape_prices_the_choices_that_it_names(data):
    assert variants(CHOICES + data) == {"S": (49, False), "XL": (79, True)}


def test_a_price_with_its_currency_goes_before_one_in_cents():
    rows = [row | {"price": 1, "priceMoney": {"currency": "USD", "value": f"{row['price'] / 100}"}} for row in ROWS]
    assert variants(CHOICES + script(rows)) == {"S": (49, False), "XL": (79, True)}


def test_the_price_with_and_without_tax_are_no_variants():
    assert not variants('<div class="colors"><div>$49.00 incl. VAT</div><div>Net price $40.83</div></div>')


def test_a_variants_price_is_no_delivery_fee():
    rows = "".join(f"<tr><td>{size}</td><td>Ships in 2 days</td><td>${price}</td></tr>" for size, price in SOLD)
    page = f"<main><h1>Norda Sweater</h1><p>$49.00</p><table><tr><th>Size</th><th>Sent</th><th>Each</th></tr>{rows}"
    (offer,) = big.read_page(f"{page}</table><button>Add to cart</button></main>", "https://shop.example/p/1").offers
    assert (len(offer.variants), offer.delivery, offer.delivery_terms) == (2, None, None)


def test_a_surcharge_may_follow_its_amount():
    options = '<select name="size"><option>S</option><option>XL, $30.00 extra</option></select>'
    assert variants(options) == {"S": (49, False), "XL": (79, False)}


def test_offers_of_credit_and_insurance_are_no_variants():
    assert not variants('<div class="options"><p>or 3 payments of $16.33</p><p>Add a care plan for $9.00</p></div>')
