"""The offers on a results or category page."""

from big.extractors.cards import read_row
from big.extractors.document import Document
from big.extractors.links import absolute, base_of
from big.extractors.paging import next_page, stated_total
from big.extractors.rows import Row, Rows, are_results
from big.model.page import Offer, Page


def extract_listing(html: str, url: str = "") -> list[Offer]:
    """The offers on a results or category page, each with its address, in the page's order."""
    return read_listing(Document(html, url)).offers


def read_listing(document: Document) -> Page:
    """A page taken as a listing: its rows, its next page and its stated total."""
    rows = Rows(document).main()
    total = stated_total(document, rows[0].spot.node if rows else None)
    # What a page shows under "No results" is a suggestion.
    offers = _offers(rows, document) if total != 0 and are_results(rows, promised=bool(total)) else []
    if total is not None and total < len(offers):
        total = None
    following = next_page(document) if offers else None
    return Page(url=document.url, kind="listing", title=document.title, offers=offers, next_page=following, total=total)


def related_offers(document: Document, rows: list[Row]) -> list[Offer]:
    """The other products that a product's page shows with their prices."""
    return [offer for offer in _offers(rows, document) if offer.price is not None and offer.url != document.url]


def _offers(rows: list[Row], document: Document) -> list[Offer]:
    base = base_of(document)
    offers: dict[str, Offer] = {}
    for row in rows:
        address = absolute(base, row.link.href)
        if address and address not in offers and (offer := read_row(row, document, address)).name:
            offers[address] = offer
    return list(offers.values())
