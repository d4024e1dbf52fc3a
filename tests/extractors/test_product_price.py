"""Each page here shows one way in which shops make the wrong amount look like the price."""

import json
from decimal import Decimal

import pytest

import big

NAME = "Norda Kettle K2"
BUY = "<p>In stock</p><button>Add to cart</button>"


def page(content, head="", before="", after="", language="en"):
    return (
        f'<html lang="{language}"><head><title>{NAME} | Corner Shop</title>{head}</head><body>{before}'
        f"<main><h1>{NAME}</h1>{content}</main>{after}</body></html>"
    )


def json_ld(offers, name=NAME, **more):
    product = {"@type": "Product", "name": name, "offers": offers, **more}
    return f'<script type="application/ld+json">{json.dumps(product)}</script>'


def offer(price, **more):
    return {"@type": "Offer", "price": price, "priceCurrency": "USD", **more}


def price_of(html, url="https://corner.example/k2", level="hqhd"):
    return big.extract(html, url, level).price


BESIDE_THE_PRICE = {
    "struck": "<p><s>$60.00</s> $48.00</p>",
    "struck after": "<p><span>$48.00</span> <del><span><bdi>$60.00</bdi></span></del></p>",
    "struck by style": '<p><span style="text-decoration: line-through">$60.00</span> <span>$48.00</span></p>',
    "struck by class": '<p><span class="price price--compare">$60.00</span> <span class="price">$48.00</span></p>',
    "was and now": "<p>Was $60.00 Now $48.00</p>",
    "now and was": "<p>$48.00 (was $60.00)</p>",
    "regular and sale": "<p>Regular price $60.00</p><p>Sale price $48.00</p>",
    "saving first": '<p class="price">Save $12.00</p><p class="price">$48.00</p>',
    "saving in one row": "<p>$12.00 off! Now $48.00</p>",
    "saving with a minus": '<span class="badge">-$12.00</span><p>$48.00</p>',
    "saving after": "<p>$48.00 Save $12.00</p>",
    "percentage": '<p class="price">20% off $48.00</p>',
    "table of prices": "<table><tr><td>List Price:</td><td>$60.00</td></tr><tr><td>Our Price:</td><td>$48.00</td></tr>"
    "<tr><td>You Save:</td><td>$12.00</td></tr></table>",
    "rows parted by br": "<font>MSRP: $60.00<br>Shipping: $5.00<br><b>$48.00</b><br>You save $12.00</font>",
    "definition list": "<dl><dt>RRP</dt><dd>$60.00</dd><dt>Price</dt><dd>$48.00</dd><dt>Delivery</dt>"
    "<dd>$4.00</dd></dl>",
    "captions above": "<div><div>Member price</div><div>$41.00</div></div><div><div>Everyone else</div>"
    "<div>$48.00</div></div>",
    "lowest recent price": '<p>Lowest price in the last 30 days: <span class="price">$44.00</span></p><p>$48.00</p>',
    "pay in four": '<p>4 interest-free payments of <b class="price">$12.00</b></p><p>$48.00</p>',
    "times": '<p class="price">3 x $16.00</p><p class="price">$48.00</p>',
    "monthly or outright": "<p>$4.00/mo or $48.00</p>",
    "outright or monthly": "<p>$48.00 or $4.00 per month</p>",
    "deposit": '<p>Reserve with a <span class="price">$10.00</span> deposit</p><p>Total price $48.00</p>',
    "unit price": '<p class="price">$96.00 / kg</p><p class="price">$48.00</p>',
    "unit price in brackets": '<p class="price">($0.48 per 100 ml) $48.00</p>',
    "price of each in a pack": '<p class="price">$8.00 each</p><p class="price">$48.00 per pack of 6</p>',
    "loyalty card": '<p class="price">$40.00 Clubcard Price</p><p class="price">$48.00</p>',
    "subscription": '<label><input type="radio">Subscribe &amp; save <b>$43.20</b></label>'
    '<label><input type="radio" checked>One-time purchase <b>$48.00</b></label>',
    "coupon": '<p><b class="price">$38.40</b> with code SPRING20</p><p class="price">$48.00</p>',
    "rebate": "<p>Price after mail-in rebate: <b>$38.00</b></p><p>Price: $48.00</p>",
    "trade-in": '<p>From <b class="price">$18.00</b> with trade-in</p><p class="price">$48.00</p>',
    "delivery first": '<p>Delivery <span class="price">$5.95</span></p><p class="price">$48.00</p>',
    "delivery after": "<p>$48.00 + $5.95 shipping</p>",
    "free delivery after": "<p>$48.00 Free shipping over $75</p>",
    "tax in one row": "<p>$40.00 excl. VAT ($48.00 incl. VAT)</p>",
    "tax labels first": "<p>Excl. VAT: $40.00 Incl. VAT: $48.00</p>",
    "tax only on the net price": '<p class="price">$40.00 <small>ex VAT</small></p><p class="price">$48.00</p>',
    "quantity breaks": "<table><tr><td>10+</td><td>$41.00</td></tr><tr><td>50+</td><td>$37.00</td></tr></table>"
    "<p>$48.00</p>",
    "multi-buy": '<p class="price">2 for $90.00</p><p class="price">$48.00</p>',
    "warranty": '<label><input type="checkbox">2-year protection plan <span class="price">$9.00</span></label>'
    "<p>$48.00</p>",
    "bundle": '<p>$48.00</p><div><h3>Frequently bought together</h3><p>Total price: <b class="price">$77.00</b>'
    "</p></div>",
    "used offer": '<p>Used from <span class="price">$31.00</span></p><p>New <span class="price">$48.00</span></p>',
    "converted": '<p class="price">approx. €44.10</p><p class="price">$48.00</p>',
    "hidden": '<span class="price" hidden>$19.00</span><div style="display:none">$21.00</div><p>$48.00</p>',
    "hidden by class": '<p class="price d-none">$19.00</p><p class="price">$48.00</p>',
    "template": '<template><p class="price">$19.00</p></template><!-- $21.00 --><p>$48.00</p>',
    "placeholder": '<p class="price">$0.00</p><p class="price">$48.00</p>',
    "other variants": "<select><option>Small - $39.00</option><option selected>Large - $48.00</option></select>",
    "radio variants": '<div><label><input type="radio" name="v">1 l <span class="price">$39.00</span></label>'
    '<label><input type="radio" name="v" checked>2 l <span class="price">$48.00</span></label></div>',
    "range and selection": '<p class="price">$39.00 – $66.00</p><select><option>1 l</option>'
    "<option selected>2 l</option>"
    '</select><p class="price">$48.00</p>',
    "range": '<p class="price">$48.00 – $66.00</p>',
    "prose": "<p>As good as kettles that cost $150, and a reviewer found that it saves $20 a year in power.</p>"
    "<p>$48.00</p>",
    "gift card": '<p>Get a <b class="price">$10</b> gift card with this item</p><p>$48.00</p>',
    "points": '<p class="price">Earn 480 points</p><p>$48.00</p>',
    "raised cents": '<p class="price"><sup>$</sup><span>48</span><sup>00</sup></p>',
    "spoken twin": '<p><span class="sr-only">$48.00</span><span aria-hidden="true"><i>$</i>48<i>.</i><i>00</i>'
    "</span></p>",
    "sign drawn by style": '<p><span class="price">48.00</span></p>',
    "count after": "<p><span>$48</span> <span>12</span> <span>reviews</span></p>",
    "conditional": '<p><b class="price">$43.20</b> when you pay by bank transfer</p><p class="price">$48.00</p>',
    "contract": '<p>With a 24-month contract <b class="price">$1.00</b></p><p>Device only $48.00</p>',
    "quantity table": "<table><tr><td>1-9</td><td>$48.00</td></tr><tr><td>10-49</td><td>$44.00</td></tr></table>",
    "area price": "<p>$24.00 per m²</p><p>$48.00 per pack</p>",
    "other sellers": '<p>$48.00</p><div><h2>Other sellers</h2><p>FanWorld <b class="price">$41.00</b></p></div>',
    "pair without a hint": "<p><span>$60.00</span> <span>$48.00</span></p>",
    "direction marks": "<p>\u200e$\u200e48.00</p>",
    "accessories in the box": "<p>Accessories included: lid and filter</p><p>$48.00</p>",
    "columns": "<table><tr><th>MSRP<th>Discount<th>Price<tr><td>$60.00<td>$12.00<td>$48.00</table>",
    "footnote": '<p class="price">$48<sup>1</sup></p>',
}


@pytest.mark.parametrize("case", BESIDE_THE_PRICE)
def test_the_price_to_pay_now_is_chosen(case):
    assert price_of(page(BESIDE_THE_PRICE[case] + BUY)) == 48


@pytest.mark.parametrize(
    ("language", "content", "expected"),
    [
        ("de", "<p>UVP 1.499,00 €</p><p>1.299,– €</p><p>oder 54,13 € mtl.</p>", "1299"),
        ("de", "<p>Grundpreis: 15,96 € / 1 kg</p><p>3,99 €*</p><p>zzgl. 0,25 € Pfand</p>", "3.99"),
        ("fr", "<p>dont 0,50 € d'éco-participation</p><p>1 249€99</p><p>ou 4x 312,50 €</p>", "1249.99"),
        ("fr", "<p>100,00 € HT</p><p>120,00 € TTC</p>", "120"),
        ("es", "<p>Antes 59,95 €</p><p>Ahora 44,95 €</p>", "44.95"),
        ("it", "<p>Risparmi 10,00 €</p><p>€ 39,90</p>", "39.90"),
        ("nl", '<p>Adviesprijs 99,-</p><p class="prijs">79,-</p>', "79"),
        ("pl", "<p>Najniższa cena z 30 dni przed obniżką: 1 099,00 zł</p><p>1 199,00 zł</p>", "1199"),
        ("cs", "<p>8 256 Kč bez DPH</p><p>9 990 Kč</p>", "9990"),
        ("sv", "<p>Medlemspris 399:-</p><p>1 499 kr</p>", "1499"),
        ("pt-BR", "<p>10x de R$ 129,99 sem juros</p><p>R$ 1.299,90</p>", "1299.90"),
        ("en-IN", "<p>M.R.P.: ₹1,49,900</p><p>₹1,29,900</p>", "129900"),
        ("ja", "<p>3,000円(税抜)</p><p>3,300円(税込)</p>", "3300"),
        ("ja", "<p>１２，８００円</p>", "12800"),
        ("ar", "<p>١٢٩٫٥٠ ر.س</p>", "129.50"),
        ("en-KW", '<p class="price">KWD 12.750</p>', "12.75"),
        ("fr", "<p>249<sup>€95</sup></p>", "249.95"),
        ("en", "<p>$1<span>,</span>299<span>.</span>95</p>", "1299.95"),
        ("en", "<p>$48⁹⁵</p>", "48.95"),
        ("en-GB", "<p>85p</p>", "0.85"),
        ("en", '<p class="price">Free</p><p>Pro version $9.99</p>', "0"),
        ("ja", "<p>12万8000円</p>", "128000"),
        ("tr", "<p>1.299,90 TL</p>", "1299.90"),
    ],
)
def test_local_wording_and_numbers(language, content, expected):
    assert price_of(page(content + BUY, language=language)) == Decimal(expected)


CARD = '<li><a href="/p/{0}">Norda Filter {0}</a> <span class="price">${0}.00</span><button>Add to cart</button></li>'
AROUND_THE_PRODUCT = {
    "basket": {"before": '<header><a href="/cart">2 items <span class="price">$112.00</span></a></header>'},
    "open basket": {"before": '<div class="minicart"><p>Steel Mug</p><span class="price">$9.00</span></div>'},
    "banner": {"before": '<div>Deal of the day: <a href="/mug">Steel Travel Mug</a> <b class="price">$9.00</b></div>'},
    "cards above": {"before": f"<div><h2>Recently viewed</h2><ul>{CARD.format(11)}{CARD.format(12)}</ul></div>"},
    "cards below": {"after": f"<ul>{CARD.format(11)}{CARD.format(12)}{CARD.format(13)}</ul>"},
    "sticky bar": {"before": f'<div class="sticky"><b>{NAME}</b> <s>$60.00</s> <button>Add to cart</button></div>'},
    "newsletter": {"before": '<div class="modal"><h1>Get $10 off</h1><button>Sign up</button></div>'},
    "reviews": {"after": '<div class="reviews"><p>I paid <b class="price">$35.00</b> last year.</p></div>'},
}


@pytest.mark.parametrize("level", ["mqmd", "hqhd"])
@pytest.mark.parametrize("case", AROUND_THE_PRODUCT)
def test_the_frame_and_the_neighbours_are_not_the_product(case, level):
    found = big.extract(page(f"<p>$48.00</p>{BUY}", **AROUND_THE_PRODUCT[case]), "https://corner.example/k2", level)
    assert (found.name, found.price) == (NAME, 48)


def test_the_buy_box_may_be_a_sidebar():
    found = big.extract(page("<p>A fine kettle.</p>", after=f"<aside><p>$48.00</p>{BUY}</aside>"))
    assert (found.price, found.availability) == (48, "InStock")


@pytest.mark.parametrize(
    "content",
    [
        f"<p>Sold out</p><h2>Try these instead</h2><ul>{CARD.format(11)}</ul>",
        f"<p>Currently unavailable.</p><div><ul>{CARD.format(11)}{CARD.format(12)}</ul></div>",
        f"<p>List price: <s>$60.00</s></p><p>See price in cart</p>{BUY}",
        f"<p>Call for price</p><p>Free delivery on orders over $50</p>{BUY}",
        f'<p class="price">$0.00</p><p>Price on request</p>{BUY}',
        f"<p>Log in to see the price</p><p>Shipping: $4.95</p>{BUY}",
    ],
)
def test_a_product_without_a_price_borrows_none(content):
    found = big.extract(page(content), "https://corner.example/k2")
    assert (found.name, found.price, found.currency) == (NAME, None, None)


MARKUP_AND_PAGE = {
    "misses the sale": (json_ld(offer("60.00")), "<p><del>$60.00</del> <ins>$48.00</ins></p>"),
    "gives the list price": (json_ld(offer("60.00")), "<p>Was $60.00</p><p>$48.00</p>"),
    "is stale": (json_ld(offer("55.00")), '<p class="price">$48.00</p>'),
    "is stale, and the page is plain": (json_ld(offer("55.00")), "<p>$48.00</p>"),
    "counts cents": (json_ld(offer(4800)), "<p>$48.00</p>"),
    "is nought": (json_ld(offer(0)), "<p>$48.00</p>"),
    "leaves out tax": (json_ld(offer("40.00")), "<p>$48.00 inc. VAT</p><p>$40.00 ex. VAT</p>"),
    "gives the member price": (json_ld(offer("41.00")), "<p>$41.00 for members</p><p>$48.00</p>"),
    "gives the instalment": (json_ld(offer("4.00")), "<p>$4.00 a month for 12 months</p><p>$48.00</p>"),
    "gives the cheapest variant": (
        json_ld({"@type": "AggregateOffer", "lowPrice": "39", "highPrice": "66"}),
        '<p class="price">$48.00</p><select><option>1 l</option><option selected>2 l</option></select>',
    ),
    "lists variants": (json_ld([offer("39"), offer("48"), offer("66")]), "<p>$48.00</p>"),
    "names the selected option": (
        json_ld([offer("39", sku="K2-S"), offer("48", sku="K2-L")]),
        '<select><option value="K2-S">Small</option><option value="K2-L" selected>Large</option></select>',
    ),
    "is a neighbour's": (
        json_ld(offer("11.00"), name="Norda Kettle K2 Filter"),
        '<p>$48.00</p><div><a href="/f">Norda Kettle K2 Filter</a> $11.00</div>',
    ),
    "alone has the price": (json_ld(offer("48.00")), "<p>Free delivery over $50</p>"),
    "disagrees with itself": (
        json_ld(offer("48.00")) + '<meta property="product:price:amount" content="60.00">',
        "<p>$48.00</p>",
    ),
}


@pytest.mark.parametrize("case", MARKUP_AND_PAGE)
def test_markup_is_evidence_and_not_the_last_word(case):
    head, content = MARKUP_AND_PAGE[case]
    assert price_of(page(content + BUY, head)) == 48


def test_a_short_style_sheet_can_strike_out_and_hide():
    sheet = "<style>.a1{text-decoration:line-through} .a2{display:none}</style>"
    content = '<p class="a2">$30.00</p><p><span class="a1">$45.00</span> <span>$48.00</span></p>'
    assert price_of(page(content + BUY, sheet)) == 48


def test_agreement_raises_the_belief_and_a_toss_up_lowers_it():
    def belief(content, head=""):
        return big.extract(page(content + BUY, head)).beliefs["price"]

    agreed = belief('<p class="price">$48.00</p>', json_ld(offer("48.00")))
    assert agreed > 0.95
    assert belief("<p>$48.00</p><p>A</p><p>B</p><p>C</p><p>D</p><p>$52.00</p>") < agreed - 0.05
