from decimal import Decimal

import big
from big.extractors.teaching.upkeep import noting_misreadings, use_wrappers
from big.model.page import Offer, Page

URL = "https://shop.example/item/1"
OLD = "<h1>{}</h1><p class=cost>{}</p><dl><dt>Weight</dt><dd>{}</dd></dl>"
NEW = "<div><h2>{}</h2><table><tr><td>Pay</td><td>{}</td></tr></table></div>"
WRAPPER = big.teach([(OLD.format("Kettle", "£54.95", "1 kg"), {"name": "Kettle", "price": "£54.95", "weight": "1 kg"})])


def read_as(price, name="Lamp", belief=0.95, url=URL):
    offer = Offer(url=url, name=name, price=Decimal(price), beliefs={"name": belief, "price": belief})
    return Page(url=url, kind="product", offers=[offer], specifications=[("Weight", "?"), ("Colour", "Red")])


def test_a_wrapper_corrects_the_extractors_and_adds_fields():
    page = read_as("4.95", belief=0.6)
    outcome = use_wrappers([WRAPPER], OLD.format("Lamp", "£12.00", "850 g"), page)
    (offer,) = outcome.page.offers
    assert (offer.price, offer.currency) == (Decimal("12.00"), "GBP")
    assert offer.beliefs["price"] > 0.85
    assert (offer.evidence["price"].quote, offer.evidence["price"].extractor) == ("£12.00", "taught")
    assert outcome.page.specifications == [("weight", "850 g"), ("Colour", "Red")]
    assert (outcome.repaired, outcome.help) == ((), None)
    assert page == read_as("4.95", belief=0.6)


def test_a_dispute_with_confident_extractors_is_not_silent():
    outcome = use_wrappers([WRAPPER], OLD.format("Lamp", "£12.00", "850 g"), read_as("4.95"))
    assert outcome.page.offers[0].beliefs["price"] <= 0.6
    assert "price=" in outcome.help


def test_only_a_perfect_fit_makes_a_product_of_another_page():
    other = Page(url=URL, kind="other")
    assert use_wrappers([WRAPPER], OLD.format("Lamp", "£12.00", "850 g"), other).page.offers[0].name == "Lamp"
    assert use_wrappers([WRAPPER], "<h1>About us</h1>", other).page == other


def test_a_field_that_one_product_lacks_is_no_breakage():
    assert use_wrappers([WRAPPER], "<h1>Lamp</h1><p class=cost>£12.00</p>", read_as("12")).help is None


def test_a_broken_wrapper_is_repaired_from_the_extractors():
    outcome = use_wrappers([WRAPPER], NEW.format("Lamp", "£12.00"), read_as("12"))
    (repaired,) = outcome.repaired
    assert repaired.apply(NEW.format("Fan", "£8.00")) == {"name": "Fan", "price": "£8.00"}
    assert repaired.apply(OLD.format("Fan", "£8.00", "2 kg")) == {"name": "Fan", "price": "£8.00", "weight": "2 kg"}
    assert "weight=" in outcome.help
    assert "price=" not in outcome.help


def test_doubtful_extractors_repair_nothing():
    outcome = use_wrappers([WRAPPER], NEW.format("Lamp", "£12.00"), read_as("12", belief=0.7))
    assert outcome.repaired == ()
    assert f"big teach {URL}" in outcome.help


def test_only_known_values_repair_what_the_extractors_misread():
    wrapper = noting_misreadings(WRAPPER, OLD.format("Kettle", "£54.95", "1 kg"), read_as("4.95", name="Kettle"))
    assert [name for name, field in wrapper.fields.items() if field.misread] == ["price"]
    html = NEW.format("Lamp", "£12.00") + "<p>Delivery <b>£4.95</b></p>"

    alone = use_wrappers([wrapper], html, read_as("4.95"))
    assert "price=" in alone.help
    assert alone.page.offers[0].beliefs["price"] < 0.5

    helped = use_wrappers([wrapper], html, read_as("4.95"), known={"price": "12.00"})
    assert helped.page.offers[0].price == 12
    assert helped.repaired[0].apply(html)["price"] == "£12.00"


def listing(row, frame="<ul>{}</ul>"):
    return frame.format("".join(row.format(n, f"Kettle K{n}", f"${n}0.00") for n in (1, 2, 3)))


def test_rows_become_offers_and_are_taught_again_after_a_redesign():
    old = listing('<li class=hit><a href="/item/{}">{}</a><b>{}</b></li>')
    wrapper = big.teach([(old, {"name": "Kettle K1", "price": "$10.00"})], rows=True)
    page = use_wrappers([wrapper], old, Page(url="https://shop.example/search", kind="other")).page
    expected = [(f"https://shop.example/item/{n}", f"Kettle K{n}", 10 * n) for n in (1, 2, 3)]
    assert (page.kind, [(offer.url, offer.name, offer.price) for offer in page.offers]) == ("listing", expected)

    new = listing('<tr><td><a href="/item/{}">{}</a></td><td>{}</td></tr>', "<table>{}</table>")
    unpriced = Page(url=page.url, kind="listing", offers=[Offer(name=offer.name) for offer in page.offers])
    assert "--rows" in use_wrappers([wrapper], new, unpriced).help
    (repaired,) = use_wrappers([wrapper], new, page).repaired
    assert [row["name"] for row in repaired.apply_rows(new)] == ["Kettle K1", "Kettle K2", "Kettle K3"]


def test_rows_become_reviews():
    html = "".join(
        f"<div class=r><i>{stars} stars</i><p>{text}</p></div>" for stars, text in [(5, "Fine."), (1, "Bad.")]
    )
    wrapper = big.teach([(html, {"rating": "5", "text": "Fine."})], rows=True)
    page = use_wrappers([wrapper], html, Page(url=URL, kind="other")).page
    assert page.kind == "review"
    assert [(review.rating.quality, review.text) for review in page.reviews] == [(1, "Fine."), (0, "Bad.")]
