"""The offer that a product page makes."""

from msgspec import Struct

from big.extractors import markup
from big.extractors.document import BREAK, Document, text_of
from big.extractors.prices import find_prices
from big.model.page import Level, Offer, PageKind


class Reading(Struct, frozen=True):
    kind: PageKind
    offer: Offer | None = None  # For kind "product".
    trouble: str | None = None  # For kind "other".


def extract(html: str, url: str = "", level: Level = "hqhd") -> Offer | None:
    """The page's own offer, or None when it is not one product's page."""
    return read_product(Document(html, url), level).offer


def read_product(document: Document, level: Level = "hqhd") -> Reading:
    """What kind of page this is, and its own offer if it is a product's."""
    if not document.headings:
        return Reading("other")
    heading = document.headings[0]
    name = text_of(heading)
    if name.lower().endswith("review"):
        return Reading("review")
    block = heading.parent or heading
    text = block.text(separator=BREAK)
    struck = {p.amount for node in block.css("del,s") for p in find_prices(node.text())}
    prices = [p for p in find_prices(text) if p.amount not in struck]
    if len(prices) > 2 and not any("product" in markup.types(item) for item in markup.items(document)):
        return Reading("listing")
    if not prices:
        return Reading("other")
    price = prices[0]
    offer = Offer(url=document.url, name=name, price=price.amount, currency=price.currency)
    offer.currency_sign = None if price.currency else price.sign
    offer.availability = (
        "OutOfStock" if "out of stock" in text.lower() else "InStock" if "in stock" in text.lower() else None
    )
    offer.beliefs = {"name": 0.8, "price": 0.7}
    return Reading("product", offer)
