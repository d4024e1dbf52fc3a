import random

import pytest

from benchmarks.text.catalogue import KINDS, STYLES
from benchmarks.text.markets import grade, link_market
from big.classifier.identity.linker import Linker, model_codes, short_name

KETTLE = "Acme XK-410 Electric Kettle, White"
ONE_PRODUCT = [
    (KETTLE, "Acme Electric Kettle XK410"),
    (KETTLE, "Acme XK-410 electric kettle review"),
    (KETTLE, "Review: Acme XK 410"),
    (KETTLE, "Test: Acme XK-410 Wasserkocher"),
    (KETTLE, "Acme XK-410 review: better than the XK-300?"),
    (KETTLE, "Acme XK-410 Electric Kettle (Refurbished)"),
    (KETTLE, "NEW! ACME XK-410 Electric Kettle - Black"),
    (KETTLE, "Acme XK-410 Electric Kettle with Filter"),
    ("Acme MK-761 Keyboard", "Acme Keyboard MK761, Silver"),
    ("Samsung Galaxy S24+ 256GB Onyx Black", "Galaxy S24 Plus 256 GB Grey"),
    ("Sony Cyber-shot DSC-T99/P 14.1 MP Camera (Pink)", "Sony DSCT99 14.1MP Camera with 4x Zoom, Silver"),
    ("Panasonic DMC-FZ5K 5MP Camera (Black)", "Panasonic Lumix DMC-FZ5S 5 MP Camera (Silver)"),
    ("Canon PowerShot SD780 IS Camera", "Canon SD780IS 12.1 MP Camera"),
    ("WD My Passport WDBPKJ0040 1TB", "Western Digital My Passport WDBPKJ0040 1024 GB"),
    ("Nisus Writer 5.1", "Nisus Writer 5.1 review"),
    ("Nisus Writer 5.1 Word Processor", "Review: Nisus Writer 5.1"),
    ("Apple AirPods Pro (2nd generation)", "Apple AirPods Pro 2 review"),
    ("Nintendo Switch Lite - Blue", "Nintendo Switch Lite, Yellow"),
    ("Apple iPhone 15 128GB", "Apple iPhone 15 (128 GB) - Midnight"),
    ("Asketh AP-849 Air Purifier, White", "Asketh Air Purifier AP849"),
    ("Asketh AP‑849 Ultra Quiet Air Purifier", "Air Purifier AP 849 by Asketh"),
    ("Asketh AP-849-BLK", "Asketh Air Purifier for Large Rooms, H13 HEPA, AP849"),
    (KETTLE, "XK 410 Electric Kettle - Acme"),
    ("Acme Dome Electric Kettle", "Electric Kettle | Acme Dome"),
    ("Lumetta AF 50mm f/1.8 Lens", "Lumetta AF 50 mm F1.8 Lens"),
    ("Acme Dome Electric Kettle", "2026 Upgraded Acme Dome Electric Kettle (was £49) - New in Box"),
]
TWO_PRODUCTS = [
    (KETTLE, "Acme XK-411 Electric Kettle, White"),
    (KETTLE, "Bolt XK-410 Electric Kettle, White"),
    (KETTLE, "Electric Kettle Bolt XK-410"),
    (KETTLE, "Filter for Acme XK-410"),
    (KETTLE, "Widget for Acme XK-410 Electric Kettle, White"),
    (KETTLE, "Acme XK-410 Electric Kettle Replacement Lid"),
    (KETTLE, "Acme XK-410 Pro Electric Kettle, White"),
    (KETTLE, "Acme XK-410 Electric Kettle + Filter Bundle"),
    (KETTLE, "Acme XK-410 Electric Kettle, White, 2 Pack"),
    (KETTLE, "Acme Electric Kettle"),
    ("Filter for Acme XK-410", "Filter for Acme XK-411"),
    ("Filter for Acme XK-410", "Filter for Bolt XK-410"),
    ("Acme XK-410 Kettle 1.7 l", "Acme XK-410 Kettle 1,0 Liter"),
    ("Samsung Galaxy S24 256GB", "Samsung Galaxy S24 1TB"),
    ("Samsung Galaxy S24", "Samsung Galaxy S24+"),
    ("Samsung Galaxy S10", "Samsung Galaxy Tab S10"),
    ("Apple iPhone 15 Pro", "Apple iPhone 15 Pro Max"),
    ("Apple iPhone 6 Silver", "Apple iPhone 6S Silver"),
    ("Apple MacBook Air with M2 chip", "Apple MacBook Air with M3 chip"),
    ("Sony WH-1000XM4", "Sony WF-1000XM4"),
    ("Apple AirPods Pro (2nd generation)", "Apple AirPods Pro 3"),
    ("Apple AirPods Pro (2nd generation)", "Apple AirPods Pro"),
    ("Sony A7 II", "Sony A7 III"),
    ("Canon SD10", "Canon D10"),
    ("AMD Ryzen 7 7700 Processor", "AMD Ryzen 7 7700X Processor"),
    ("Palit RTX4080 GamingPro 16GB", "Palit RTX4080 JetStream 16GB"),
    ("Kingston Fury 16GB DDR4", "Kingston Fury 32GB (2 x 16GB) DDR4"),
    ("Nisus Writer 5.1", "Nisus Writer 5.1 Academic Edition"),
    ("Nisus Writer 5.1", "Nisus Writer 5.1 Upgrade"),
    ("Acme Office 2021 for Mac", "Acme Office 2021 for Windows"),
    ("Canon EOS 80D Body", "Canon EOS 80D with 18-135mm lens"),
    ("Acme TN-450 Toner, Black", "Acme TN-450 Toner, Yellow"),
    ("Lumetta AF 50mm f/1.8 Lens", "Lumetta AF 50mm f/1.4 Lens"),
    ("Acme Home WiFi 6 Router", "Acme Home WiFi 7 Router"),
    ("Lumetta 70-200mm F4 Lens", "Lumetta 70-200mm f/2.8 Lens"),
    ("Starfall Odyssey", "Starfall Odyssey Season Pass"),
    ("Starfall Odyssey", "Starfall Odyssey: Frozen Wilds"),
    ("Starfall Odyssey", "Starfall Odyssey Gold Edition"),
    ("Acme Whey Powder, Low Sugar, Gluten Free, Vanilla", "Acme Whey Powder, Low Sugar, Gluten Free, Chocolate"),
    ("Acme Dome Kettle", "Acme Kettle, Dome Pro"),
    ("Acme Dome Electric Kettle - Heritage", "Acme Dome Electric Kettle - Studio"),
    ("Acme Echo 4000Pa Robot Vacuum", "Acme Breeze 4000Pa Robot Vacuum"),
    ("Acme Mixer, Model AB426", "Acme Mixer, Model RP973"),
    (KETTLE, "Electric Kettle XK-410 by Bolt"),
    ("Acme CAT677 Headphones", "Acme CAT678 Headphones"),
    ("Dunova Terra Electric Kettle", "Dunova Nova Electric Kettle"),
]


@pytest.mark.parametrize("hint", ["", "electric kettle", "Nintendo Switch", "Samsung Galaxy S24"])
@pytest.mark.parametrize(
    ("one", "other", "same"), [(*pair, True) for pair in ONE_PRODUCT] + [(*pair, False) for pair in TWO_PRODUCTS]
)
def test_titles_link_alike_in_either_order(hint, one, other, same):
    for first, second in ((one, other), (other, one)):
        linker = Linker(hint)
        assert (linker.add("a", first) == linker.add("b", second)) == same


def test_a_vague_title_does_not_bridge_two_variants():
    linker = Linker()
    review = linker.add("review", "Samsung Galaxy S24 review")
    small = linker.add("small", "Samsung Galaxy S24 256GB")
    large = linker.add("large", "Samsung Galaxy S24 1TB")
    assert review == small != large
    assert linker.find_all("Galaxy S24 review") == [small, large]
    assert linker.find("Galaxy S24 1 TB review") == large


def test_an_offer_that_could_be_either_variant_joins_neither():
    linker = Linker()
    variants = {linker.add(size, f"Samsung Galaxy S24 {size}") for size in ("256GB", "1TB")}
    assert linker.add("vague", "Samsung Galaxy S24") not in variants


def test_a_code_without_a_maker_is_found_only_while_it_is_unambiguous():
    linker = Linker("electric kettle")
    acme = linker.add("acme", KETTLE)
    assert linker.find("XK-410 electric kettle review") == acme
    linker.add("bolt", "Bolt XK-410 Electric Kettle")
    assert linker.find("XK-410 electric kettle review") is None


def test_a_comparison_is_no_review_of_either_product():
    linker = Linker()
    linker.add("a", KETTLE)
    assert linker.find("Acme XK-410 vs Bolt Boiler") is None


def test_finding_adds_nothing():
    linker = Linker()
    assert linker.find(KETTLE) is None
    assert linker.find(KETTLE) is None


def test_a_gtin_links_across_languages_but_not_past_a_conflict():
    linker = Linker()
    kettle = linker.add("a", "Acme Dome Kettle 1.7 l", gtin="4006381333931")
    assert linker.add("b", "Bouilloire rétro Acme", gtin="04006381333931") == kettle
    assert linker.add("c", "Acme Dome Kettle 1.0 l", gtin="4006381333931") != kettle
    assert linker.add("d", "Bolt Toaster", gtin="4006381333931") != kettle


def test_placeholder_identifiers_link_nothing():
    linker = Linker()
    kettle, toaster = (linker.add(name, name, gtin="0" * 13, mpn="N/A") for name in ("Acme Kettle", "Acme Toaster"))
    assert kettle != toaster


def test_a_part_number_stands_in_for_a_code_that_the_title_lacks():
    linker = Linker()
    first = linker.add("a", "Acme Electric Kettle", mpn="XK-410")
    assert linker.add("b", "Acme Electric Kettle", mpn="XK-411") != first
    assert linker.find("Acme XK-410 review") == first


@pytest.mark.parametrize("title", [KETTLE, "Acme Dome Electric Kettle"])
def test_one_title_is_one_product_whatever_else_the_shops_state(title):
    linker = Linker("electric kettle")
    stated = [{"brand": "Acme"}, {"brand": "Gadget Barn"}, {"brand": "ValueMart", "mpn": "VM-20417"}, {"mpn": "88123"}]
    assert len({linker.add(str(shop), title, **fields) for shop, fields in enumerate(stated)}) == 1


def test_a_title_that_names_no_maker_is_each_makers_own():
    linker = Linker("electric kettle")
    acme, bolt = (linker.add(maker, "Glass Gooseneck Electric Kettle", brand=maker) for maker in ("Acme", "Bolt"))
    assert acme != bolt


def test_a_foreign_word_for_the_kind_is_no_shared_maker():
    linker = Linker("electric kettle")
    acme, bolt = (linker.add(maker, f"{maker} Z-1 Electric Kettle") for maker in ("Acme", "Bolt"))
    assert acme != bolt
    assert linker.add("a", "Wasserkocher Acme XK-410") != linker.add("b", "Wasserkocher Bolt XK-410")


def test_a_market_in_many_styles_has_one_product_for_each_model():
    listed, wrong = grade([link_market(kind, list(STYLES.values()), 200, seed=1) for kind in KINDS])
    assert listed <= 1.05 and wrong < 0.01


def test_a_far_lower_price_betrays_an_unmarked_accessory():
    linker = Linker()
    assert linker.add("a", KETTLE, price=60) != linker.add("b", "Acme XK-410 Thingummy", price=4)


def test_a_key_keeps_its_product():
    linker = Linker()
    assert linker.add("page", "Acme XK-410...") == linker.add("page", "Acme XK-410 Pro Kettle")


def test_corrections_overrule_the_titles():
    review = "Acme XK-410 electric kettle review"
    linker = Linker(same=[(KETTLE, "Bolt Boiler"), ("bolt  boiler", "Zed Z1")], different=[(review, KETTLE)])
    kettle = linker.add("a", KETTLE)
    assert linker.find(review) is None
    assert linker.add("b", "Zed Z1") == linker.add("c", "Bolt Boiler") == kettle
    assert linker.add("d", review) != kettle


def test_a_shuffled_catalogue_links_exactly():
    choose = random.Random(1)
    brands = ["Acme", "Bolt", "Corvid", "Dunlin", "Ember"]
    forms = ["{} XK-{} Kettle", "{} Kettle XK{}, Red", "{} XK-{} kettle review", "{} XK-{} Kettle (Used)"]
    offers = [(brand, number, form) for brand in brands for number in range(100, 250) for form in forms]
    choose.shuffle(offers)
    linker = Linker("kettle")
    links = {(linker.add(str(at), form.format(*model)), *model) for at, (*model, form) in enumerate(offers)}
    assert len(links) == len({product for product, *_ in links}) == 750


@pytest.mark.parametrize(
    ("title", "codes", "name"),
    [
        (KETTLE, ["XK-410"], "Acme XK-410"),
        ("Acme Electric Kettle XK410, 1.7 l, 2200W", ["XK410"], "Acme XK410"),
        ("shop.example: Samsung Galaxy S24 Ultra 5G 256GB Black", ["S24"], "Samsung Galaxy S24 Ultra"),
        ("Canon PowerShot 10MP Camera - Blue (A480)", ["A480"], "Canon A480"),
        ("Nisus Writer 5.1 word processor", ["5.1"], "Nisus Writer 5.1"),
        ("Filter for Acme XK-410", [], "Filter Acme XK-410"),
    ],
)
def test_codes_and_short_names(title, codes, name):
    assert (model_codes(title), short_name(title)) == (codes, name)
