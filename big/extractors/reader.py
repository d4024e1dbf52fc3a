"""Everything on a page, from one parse."""

import re

from big.extractors.document import Document, text_of
from big.extractors.listing import offers_in, read_listing
from big.extractors.marked_reviews import own_items
from big.extractors.paging import next_page
from big.extractors.product import Reading, read_product
from big.extractors.reviews import add_reviews
from big.extractors.rows import Rows
from big.extractors.specifications import Details
from big.model.page import Level, Page

_SEARCH_TITLE = re.compile(
    r"\b(?:search|results?\b|such(?:e|erg)|recherche|résultats|búsqueda|resultados|ricerca|risultati|zoek)", re.I
)


def read_page(html: str, url: str = "", level: Level = "hqhd") -> Page:
    """A page's kind, offers, specifications, reviews with their ratings, and next page.

    "lqld" takes a product's or review's details from markup alone, and only "hqhd" looks for related products.
    """
    document = Document(html, url)
    return _read(document, read_product(document, level), level)


def read_results(html: str, url: str = "") -> Page:
    """A page that is known to answer a search: its rows, however few, with or without prices.

    The kind is "product" where the search went straight to its one match, and "other" for a wall or an error.
    """
    document = Document(html, url)
    page = read_listing(document)
    heading = text_of(document.headings[0]) if document.headings else ""
    if _SEARCH_TITLE.search(f"{heading} {document.title}") and (page.offers or page.total is not None):
        return page
    reading = read_product(document, "mqmd")
    names = {offer.name for offer in page.offers}
    is_one_of_the_rows = reading.offer and (
        reading.offer.name in names or page.total == len(page.offers) or page.next_page
    )
    if (reading.offer and not is_one_of_the_rows) or (reading.trouble and not page.offers and page.total is None):
        return _read(document, reading, "mqmd")
    return page


def _read(document: Document, reading: Reading, level: Level) -> Page:
    if reading.kind == "listing":
        return read_listing(document)
    page = Page(url=document.url, kind=reading.kind, title=document.title, trouble=reading.trouble)
    if reading.trouble:
        return page
    page.offers = [reading.offer] if reading.offer else []
    heading = text_of(document.headings[0]) if document.headings else ""
    name = (reading.offer and reading.offer.name) or heading
    own = own_items(document, name)
    rows = Rows(document).priced() if page.kind == "product" and level != "lqld" else []
    if level == "hqhd":
        page.related = [o for o in offers_in(rows, document) if o.price is not None and o.url != document.url]
    neighbours = [node for row in rows for node in row.nodes]
    add_reviews(page, document, own, level, neighbours)
    if page.kind == "other":
        if not page.rating:
            page.reviews = []
            return page
        page.kind = "review"
    details = Details(document, own, level, {node.mem_id for node in neighbours})
    page.specifications = details.specifications(name)
    if reading.offer:
        page.description = details.description()
        reading.offer.rating = page.rating
    if page.kind == "review" and level != "lqld":
        page.next_page = next_page(document, strict=True)
    return page
