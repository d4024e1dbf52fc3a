"""Fees, thresholds and destinations, in many wordings."""

from decimal import Decimal

import pytest

import big
from big.extractors.delivery.reader import read_delivery_page
from big.extractors.delivery.statements import terms_in
from big.model.delivery import rate_for


def fees(terms, country=None):
    """For an order of 20 and for one of 80."""
    rates = [rate for rate in terms.rates if (country in rate.countries if country else not rate.countries)]
    return tuple((rate := rate_for(rates, Decimal(order))) and float(rate.fee) for order in (20, 80))


@pytest.mark.parametrize(
    "text",
    [
        "Free shipping over $50, otherwise $4.95",
        "Shipping $4.95 | Free on orders of $50 or more",
        "Orders under $50 ship for $4.95.",
        "For orders below £50, delivery costs £4.95. Orders above that are delivered free over £50.",
        "Standard delivery is £4.95, or free when you spend £50. Express delivery is £9.95.",
        "Spend $50 and get free shipping. A flat $4.95 shipping fee applies to all other orders.",
        "$4.95 flat-rate shipping (free for orders $50+)",
        "Free delivery over £50. Otherwise it is £4.95.",
        "Shipping is $4.95 on orders under $50. Everything else ships free.",
        "Orders under $50 ship for $4.95. Larger ones ship free.",
        "Delivery is £4.95. When the order reaches £50 it is on us.",
        "Postage is £4.95. Orders of £50 or more travel at our expense.",
        "Versand 4,95 €, ab 50 € versandkostenfrei",
        "Ab einem Bestellwert von 50 € liefern wir kostenlos. Die Versandkosten betragen sonst 4,95 €.",
        "Livraison 4,95 € – offerte dès 50 € d'achat",
        "Envío gratis a partir de 50 €. Gastos de envío: 4,95 €",
        "Spedizione 4,95 €, gratuita per ordini superiori a 50 €",
        "Verzendkosten € 4,95, gratis verzending vanaf € 50",
        "Versand 4,95 €. Kostenloser Versand & Retoure - ab 50 €",
        "Dostawa 4,95 zł. Darmowa dostawa od 50 zł",
    ],
)
def test_a_fee_and_its_threshold(text):
    assert fees(terms_in(text, "en")) == (4.95, 0)


@pytest.mark.parametrize(
    "text",
    [
        "Free returns within 30 days. Return shipping costs $6.",
        "Free delivery for members",
        "Free shipping on selected items",
        "You are $12.00 away from free shipping",
        "Express delivery available for $15",
        "Free click and collect, or delivery by courier",
        "This item is not eligible for free shipping",
        "Shipping: $2.50 per kg",
        "Delivery up to 2 kg: $5.00",
    ],
)
def test_what_is_no_ordinary_fee_is_unknown(text):
    assert terms_in(text, "en").rates == ()


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("We ship within the UK only.", "en", (("GB",), (), False)),
        ("We do not ship outside the US and Canada.", "en", (("CA", "US"), (), False)),
        ("Ships to Germany only (€4.00)", "en", (("DE",), (), False)),
        ("Versand nur innerhalb Deutschlands", "de", (("DE",), (), False)),
        ("Nous ne livrons qu'en France et en Belgique", "fr", (("BE", "FR"), (), False)),
        ("Sorry, we cannot deliver to the United States.", "en", ((), ("US",), False)),
        ("We ship worldwide except Brazil", "en", ((), ("BR",), False)),
        ("We don't ship internationally", "en", ((), (), True)),
        ("Express shipping is available in the US only", "en", ((), (), False)),
        ("We do not ship to Alaska, Northern Ireland or PO boxes", "en", ((), (), False)),
    ],
)
def test_destinations(text, language, expected):
    terms = terms_in(text, language)
    assert (terms.ships_to, terms.refused, terms.is_domestic) == expected


def test_a_minimum_order_is_no_threshold():
    assert terms_in("Minimum order £25. Delivery £3.", "en").minimum_order == 25
    assert terms_in("Free delivery with a minimum order of £50", "en").minimum_order is None


@pytest.mark.parametrize(
    ("body", "country"),
    [
        ("<table><tr><th>Order value<th>Cost<tr><td>$0 – $49.99<td>$4.95<tr><td>$50 and over<td>Free</table>", None),
        ("<table><tr><th>Method<th>Under $50<th>Over $50<tr><td>Standard<td>$4.95<td>Free"
         "<tr><td>Express<td>$14<td>$9</table>", None),
        ("<table><tr><th>Country<th>Cost<th>Free from<tr><td>Germany<td>€2.95<td>€15"
         "<tr><td>Austria<td>€4.95<td>€50</table>", "AT"),
        ("<h2>Ireland</h2><p>€4.95 per order, free over €50.</p><h2>Returns</h2><p>A label costs €2.</p>", "IE"),
        ('<div><h4>Standard</h4><p>$4.95</p></div><p>Free over $50</p>'
         '<div><a href="/p">Mug</a><p>$2.00</p></div>', None),
        ("<dl><dt>Standard (3-5 days)<dd>£4.95<dt>Next day<dd>£3.95</dl><p>Orders over £50 are free.</p>", None),
    ],
)  # fmt: skip
def test_a_delivery_page(body, country):
    page = read_delivery_page(f"<main><h1>Delivery</h1>{body}</main>", "https://shop.example/delivery")
    assert fees(page.delivery, country) == (4.95, 0)


def test_a_delivery_page_is_known_by_its_address_too():
    page = read_delivery_page("<h1>Good to know</h1><p>£4.95, or free over £50</p>", "https://shop.example/delivery")
    assert fees(page.delivery) == (4.95, 0)


def test_a_banner_is_the_shops_and_a_bulky_fee_the_products():
    page = big.read_page(
        "<title>Norda Oak Desk</title><header><p>Delivery $4.95, free over $50</p></header><main><h1>Norda Oak Desk"
        "</h1>"
        '<p class="price">$248.00</p><p>Oversize delivery: $39.00</p><button>Add to cart</button></main>'
        '<footer><a href="/track">Track a delivery</a><a href="/help/7">Shipping &amp; returns</a></footer>',
        "https://shop.example/desk",
    )
    assert (fees(page.delivery), fees(page.offers[0].delivery_terms)) == ((4.95, 0), (39, 39))
    assert page.delivery.page == "https://shop.example/help/7"
