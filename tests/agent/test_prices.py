"""What this buyer would pay, through whole runs on small shops."""

import asyncio
import json
from decimal import Decimal

import pytest
from aiohttp import web

import big
from tests.servers import serve
from tests.shops import Item, shop

IN_STOCK = "<p>In stock</p>"
LINK = '<footer><a href="/delivery">Delivery</a></footer>'


async def ask(words, *stores, **options):
    options = {"time": 60, "country": "US", "weights": "price=1,quality=0"} | options
    return await big.ask_async(words, source=[store.url() for store in stores], **options)


async def in_shop(words, items, pages=None, **options):
    async with serve(shop(items) | (pages or {})) as store:
        return await ask(words, store, **options)


def pick(answer):
    return answer.products[0].offers[0]


def reasons(answer):
    return {entry.name.split()[0]: entry.reason for entry in answer.excluded}


def variants(*rows):
    listed = [
        {"id": number, "option1": colour, "option2": size, "price": price * 100, "available": is_there}
        for number, (colour, size, price, is_there) in enumerate(rows)
    ]
    return f"<script>{json.dumps({'variants': listed, 'options': ['Colour', 'Size']})}</script>{IN_STOCK}"


SWEATERS = [
    Item(
        "Acme Wool Sweater",
        "$49.00",
        variants(("Grey", "S", 49, True), ("Navy", "S", 55, True), ("Navy", "XL", 79, True)),
    ),
    Item("Borel Wool Sweater", "$52.00", variants(("Navy", "S", 52, True), ("Navy", "XL", 52, False))),
    Item("Corvo Wool Sweater", "$54.00", variants(("Navy", "S", 54, True), ("Grey", "XL", 54, True))),
    Item("Dunmore Wool Sweater", "$85.00", variants(("Navy", "XL", 85, True), ("Grey", "XL", 85, True))),
]


async def test_the_request_picks_the_variant_with_its_price_stock_and_link():
    answer = await in_shop("wool sweater", SWEATERS, require=["navy", "XL"], all=True)
    offer = pick(answer)
    assert (offer.price, offer.variant, offer.highest_price) == (79, "Navy / XL", None)
    assert offer.url.endswith("/item/0?variant=2")
    assert all(check.met for check in answer.products[0].requirements)
    assert reasons(answer) == {"Borel": "out of stock", "Corvo": "not sold in navy and XL"}


async def test_one_sold_out_row_of_a_table_leaves_the_others_for_sale():
    rows = "<tr><td>1 m<td>$10.00<td><button>Add to cart</button><tr><td>2 m<td>$18.00<td><button>Add to cart</button>"
    table = f"<table><tr><th>Size<th>Price<th>Order{rows}<tr><td>3 m<td>$25.00<td>None left</table>"
    assert pick(await in_shop("HDMI cable 2 m", [Item("Acme HDMI Cable", "from $10.00", table)])).price == 18


async def test_a_fee_for_the_buyers_country_counts_whatever_the_currency():
    fees = f"{IN_STOCK}<p>Shipping to the United States: $3.00. Shipping to Mexico: $11.00.</p>"
    answer = await in_shop("kettle", [Item("Acme Kettle", "$20.00", fees)], country="MX", currency="USD")
    assert pick(answer).total == 31


async def test_a_count_in_the_specifications_gives_the_unit_price():
    count = IN_STOCK + "<table><tr><th>Pods per box<td>{}<tr><th>Roast<td>Dark</table>"
    boxes = [Item("Acme Coffee Pods", "$5.00", count.format(10)), Item("Borel Coffee Pods", "$12.00", count.format(60))]
    assert pick(await in_shop("coffee pods", boxes)).price == 12


async def test_with_no_variant_asked_for_a_range_is_a_range_and_lowers_confidence():
    ranged, fixed = [
        await in_shop("wool sweater", items)
        for items in (SWEATERS, [Item("Acme Wool Sweater", "$49.00"), *SWEATERS[1:]])
    ]
    assert (pick(ranged).price, pick(ranged).highest_price) == (49, 79)
    assert ranged.decision_confidence.confidence < fixed.decision_confidence.confidence - 0.2
    assert "size or colour" in ranged.decision_confidence.would_raise


async def test_a_row_that_names_another_size_is_opened_when_nothing_qualifies():
    sizes = "<p>In stock</p><table><tr><th>Capacity</th><td>500 ml, 750 ml, 1000 ml</td></tr></table>"
    items = [Item("Orbex Steel Water Bottle 500 ml", "$15.00", sizes), Item("Borel Water Bottle 350 ml", "$9.00")]
    async with serve(shop(items)) as store:
        answer = await big.ask_async("water bottle", require="750 ml", source=store.url(), time="60s")
    assert [product.name for product in answer.products] == [items[0].name]
    assert [entry.reason for entry in answer.excluded] == ["fails: 750 ml"]


async def test_a_variant_on_a_page_of_its_own_is_followed():
    def tiles(chosen):
        links = (f'<a href="/item/0?size={size}" class="{"active" * (size == chosen)}">{size}</a>' for size in "SL")
        return f'<div class="sizes">{"".join(links)}</div>{IN_STOCK}<button>Add to cart</button>'

    async def page(request):
        size = request.query.get("size", "S")
        html = (
            f'<main><h1>Acme Wool Sweater</h1><p class="price">${49 if size == "S" else 61}.00</p>{tiles(size)}</main>'
        )
        return web.Response(text=html, content_type="text/html")

    answer = await in_shop("wool sweater", [Item("Acme Wool Sweater", "$49.00")], {"/item/0": page}, require=["size L"])
    assert (pick(answer).price, pick(answer).url[-7:]) == (61, "?size=L")


COFFEES = [
    Item("Acme Coffee Beans 250 g", "$7.00"),
    Item("Borel Coffee Beans 2 x 500 g", "$22.00"),
    Item("Corvo Coffee Beans, 12 oz", "$9.00"),
    Item("Dunmore Coffee Beans", "$6.00"),
]


async def test_goods_that_are_used_up_are_compared_by_the_unit():
    answer = await in_shop("coffee beans", COFFEES)
    assert [(p.name[:4], p.offers[0].unit_price and p.offers[0].unit_price.amount) for p in answer.products] == [
        ("Bore", 22), ("Corv", Decimal("26.46")), ("Acme", 28), ("Dunm", None),
    ]  # fmt: skip
    assert (pick(answer).total, pick(answer).unit_price.unit) == (22, "kg")


async def test_a_limit_may_be_on_the_unit_price():
    answer = await in_shop("coffee beans under $2.50 per 100 g", COFFEES)
    assert [product.name[:5] for product in answer.products] == ["Borel"]
    assert reasons(answer)["Acme"] == "over $2.50 per 100 g"


@pytest.mark.parametrize(
    ("words", "brand"), [("external hard drive", "Acme"), ("external hard drive, cheapest per TB", "Borel")]
)
async def test_other_goods_are_compared_by_the_unit_only_on_request(words, brand):
    answer = await in_shop(
        words, [Item("Acme External Hard Drive 1 TB", "$40.00"), Item("Borel External Hard Drive 4 TB", "$90.00")]
    )
    assert answer.products[0].name.startswith(brand)
    assert bool(pick(answer).unit_price) == (brand == "Borel")


def delivery_page(text):
    return {"/delivery": f"<title>Delivery</title><main><h1>Delivery</h1><p>{text}</p></main>"}


KETTLES = [
    Item("Acme K-100 Electric Kettle", "$47.00", IN_STOCK + LINK),
    Item("Borel K-200 Electric Kettle", "$51.00", IN_STOCK + LINK),
]


async def test_the_delivery_page_changes_the_pick_and_is_remembered_for_the_shop():
    toasters = [Item("Corvo T-1 Toaster", "$20.00", IN_STOCK + LINK)]
    async with serve(shop(KETTLES + toasters) | delivery_page("Orders cost $6.50, and are free over $50.")) as store:
        kettles, toaster = await ask("electric kettle", store), await ask("toaster", store)
    assert [(p.offers[0].price, p.offers[0].total) for p in kettles.products] == [(51, 51), (47, Decimal("53.50"))]
    assert (pick(kettles).delivery_fee, pick(kettles).free_delivery_from) == (Decimal("6.50"), 50)
    assert pick(toaster).total == Decimal("26.50")
    assert store.paths.count("/delivery") == 1


async def test_unknown_delivery_is_not_free_beside_a_known_fee():
    items = [
        Item("Acme K-100 Electric Kettle", "$24.00"),
        Item("Borel K-200 Electric Kettle", "$20.00", f"<p>+ $5.00 shipping</p>{IN_STOCK}"),
    ]
    answer = await in_shop("electric kettle", items)
    assert [(p.offers[0].delivery, p.offers[0].total) for p in answer.products] == [(5, 25), (None, 24)]
    assert "unknown delivery" in answer.products[1].uncertainties


async def test_a_shop_that_does_not_ship_to_the_buyer_is_out():
    answer = await in_shop("electric kettle", KETTLES, delivery_page("We deliver within Canada only."))
    assert (answer.products, set(reasons(answer).values())) == ([], {"does not ship to US"})


async def test_prices_with_and_without_vat_are_compared_on_one_basis():
    items = [Item("Acme K-100 Electric Kettle", "£40.00 ex VAT"), Item("Borel K-200 Electric Kettle", "£45.00 inc VAT")]
    answer = await in_shop("electric kettle", items, country="GB")
    assert [(p.offers[0].tax, p.offers[0].total) for p in answer.products] == [(None, 45), (8, 48)]


async def test_what_cannot_be_bought_at_its_rows_price_is_out():
    items = [
        Item("Acme K-100 Electric Kettle", "Current bid: $3.00", row_price="$3.00"),
        Item("Borel K-200 Electric Kettle", "$4.00", "<h2>Description</h2><p>It leaks, and is sold for parts.</p>"),
        Item("Corvo K-300 Electric Kettle", "$5.00", "<p>Minimum order quantity: 200</p>"),
        Item("Dunmore K-400 Electric Kettle", "$30.00"),
    ]
    assert reasons(await in_shop("electric kettle", items)) == {
        "Acme": "not a price: a running bid", "Borel": "for parts", "Corvo": "sold only 200 or more at a time",
    }  # fmt: skip


async def test_a_page_that_shows_only_instalments_keeps_its_rows_price_if_that_is_the_whole():
    items = [
        Item("Acme K-100 Electric Kettle", "4 payments of $5.50", row_price="$5.50"),
        Item("Borel K-200 Electric Kettle", "4 payments of $6.50", row_price="$26.00"),
    ]
    answer = await in_shop("electric kettle", items)
    assert (reasons(answer), pick(answer).price) == ({"Acme": "not a price: an instalment"}, 26)


async def test_a_shops_stated_currency_holds_for_its_rows():
    items = [Item(item.name, item.price, f"{IN_STOCK}<footer>All prices are in CAD</footer>") for item in KETTLES]
    answer = await in_shop("electric kettle", items)
    assert [product.offers[0].currency for product in answer.products] == ["CAD", "CAD"]


async def test_confidence_falls_with_each_unknown_that_could_change_the_pick():
    async def confidence(price="C$30.00", stock=IN_STOCK, delivery="<p>Free delivery</p>", rival="C$31.00"):
        rivals = [Item("Borel K-200 Electric Kettle", rival, f"<p>Free delivery</p>{IN_STOCK}")]
        async with (
            serve(shop([Item("Acme K-100 Electric Kettle", price, delivery + stock)])) as one,
            serve(shop(rivals)) as two,
        ):
            return (await ask("electric kettle", one, two, country="CA", all=True)).decision_confidence.confidence

    known = await confidence()
    assert await confidence(stock="") < known - 0.02
    assert await confidence(price="$30.00") < known - 0.1
    assert await confidence(delivery="") < known - 0.1
    assert await confidence(delivery="", rival="C$90.00") > known - 0.01


async def test_like_does_not_call_a_small_pack_better_for_being_cheaper():
    items = [
        Item("Acme Coffee Beans 1 kg", "$20.00"),
        Item("Borel Coffee Beans 250 g", "$7.00"),
        Item("Corvo Coffee Beans 3 kg", "$45.00"),
    ]
    async with serve(shop(items)) as store:
        likeness = await asyncio.to_thread(
            big.like, store.url("/item/0"), kind="coffee beans", source=store.url(), time=60
        )
    assert [product.name for product in likeness.alternatives] == ["Corvo Coffee Beans 3 kg"]


async def test_woocommerces_api_gives_the_variants_that_its_page_leaves_out():
    async def api(request):
        product = {"id": 1, "name": "Acme Wool Sweater", "permalink": store.url("/sweater"), "is_in_stock": True}
        prices = {"price": "4900", "currency_code": "USD", "price_range": {"max_amount": "7900"}}
        sizes = [
            {"variation": f"Size: {size}", "prices": {"price": price}} for size, price in (("S", 4900), ("XL", 7900))
        ]
        return web.json_response(
            [product | row for row in (sizes if "parent" in request.query else [{"prices": prices}])]
        )

    page = (
        '<main><h1>Acme Wool Sweater</h1><p class="price">$49.00 – $79.00</p>'
        '<select name="size"><option>S<option>XL</select><button>Add to cart</button></main>'
    )
    routes = {"/": '<body class="woocommerce"><h1>Shop</h1>', "/wp-json/wc/store/v1/products": api, "/sweater": page}
    async with serve(routes) as store:
        offer = pick(await ask("wool sweater", store, require=["XL"]))
    assert (offer.price, offer.highest_price, offer.variant, offer.confirmed) == (79, None, "XL", True)


async def test_what_bears_a_models_name_at_a_fraction_of_its_price_is_passed_over():
    items = [Item("Acme Forge 7 Drip Guard", "$12.00"), Item("Acme Forge 7 Stand Mixer", "$320.00")]
    assert pick(await in_shop("Acme Forge 7", items)).price == 320


async def test_a_trim_is_another_model_only_where_the_name_is_also_sold_without_one():
    plain, mini = Item("Acme Orbit Speaker", "$90.00"), Item("Acme Orbit Mini Speaker", "$60.00")
    assert pick(await in_shop("Acme Orbit speaker", [plain, mini])).price == 90
    assert pick(await in_shop("Acme Orbit speaker", [mini])).price == 60


async def test_a_page_without_the_button_that_the_others_have_sells_nothing():
    items = [Item("Acme Garden Spade", "$20.00", ""), Item("Borel Garden Spade", "$21.00", "")]
    withdrawn = {"/item/0": '<title>Acme Garden Spade</title><h1>Acme Garden Spade</h1><p class="price">$20.00</p>'}
    answer = await in_shop("garden spade", items, withdrawn, all=True)
    assert (pick(answer).price, reasons(answer)["Acme"]) == (21, "its page has no way to buy it")


async def test_a_surcharge_is_added_to_the_fee_and_what_must_be_collected_is_out():
    fee = "<p>Shipping is $5.00 on all orders.</p>"
    items = [
        Item("Acme Step Ladder", "$40.00", f"{fee}<p>This item has a shipping surcharge of $20.00.</p>"),
        Item("Borel Step Ladder", "$30.00", "<p>Collection only.</p>"),
        Item("Corvo Step Ladder", "$50.00", fee),
    ]
    answer = await in_shop("step ladder", items, all=True)
    assert [product.offers[0].total for product in answer.products] == [55, 65]
    assert reasons(answer)["Borel"] == "it must be collected"


async def test_a_threshold_with_vat_is_compared_with_the_price_with_vat():
    terms = "<p>Delivery is £6.00, or free on orders over £80 including VAT.</p>"
    answer = await in_shop("desk lamp", [Item("Acme Desk Lamp", "£70.00 ex VAT", terms)], country="GB")
    assert (pick(answer).delivery, pick(answer).total) == (0, 84)


async def test_a_barcode_on_their_pages_makes_two_titles_one_product():
    barcode = "<p>EAN: 4006381333931</p>"
    items = [Item("Acme DX-9 Dehumidifier", "$150.00", barcode), Item("Acme Laundry Dehumidifier", "$130.00", barcode)]
    (product,) = (await in_shop("dehumidifier", items, all=True, weights="price=1,quality=1")).products
    assert [offer.price for offer in product.offers] == [130, 150]
