"""The offers on a results or category page."""

import math
import re
from functools import cached_property
from itertools import compress

from selectolax.lexbor import LexborNode

from big.extractors.listing.main_rows import MOST_SUGGESTIONS, RowList, are_results, main_rows
from big.extractors.listing.marked_rows import completed, marked_offers
from big.extractors.listing.row_names import Name, best_names, possible_names
from big.extractors.listing.row_prices import Amount, best_price, possible_prices
from big.extractors.listing.row_text import RowText
from big.extractors.listing.rows import Row, Rows
from big.extractors.listing.state_rows import offers_in_state
from big.extractors.listing.suggestion import suggested_spelling
from big.extractors.listing.totals import stated_total
from big.extractors.page.document import Document, text_of
from big.extractors.page.kinds import Listed
from big.extractors.page.links import absolute, base_of
from big.extractors.page.marks import styled_classes
from big.extractors.page.paging import next_page
from big.extractors.page.prices import find_prices
from big.extractors.product.condition import condition_in
from big.extractors.product.stock import invites_to_buy, stock_in
from big.extractors.reviews.ratings import count_in, rating_in
from big.extractors.reviews.shown_ratings import counted, mentions_in
from big.model.page import Evidence, Offer, Page
from big.text.currencies import local_currency

MAX_STOCK_NOTE = 60
MAX_REMARKS = 300
FEW_ROWS = 8
_PASSING_WORDS = 10
_NO_REMARK = frozenset({"hidden", "spoken", "button"})
_CATEGORY = re.compile(r"data-(?:[\w-]*category(?:[-_]?name)?|product[-_]?type)")
_WORD = re.compile(r"[^\W\d]{4}")

_RATING_HINT = re.compile(
    r"rat(?:ing|ed)|star|stern|score|étoile|estrel|stell|[★⭐]|\d ?(?:/|out of|von|sur|de|su) ?(?:5|10)|<meter"
)


def extract_listing(html: str | bytes, url: str = "") -> list[Offer]:
    """The offers on a results or category page, each with its address, in the page's order."""
    return read_listing(ListingPage(Document(html, url))).offers


class ListingPage:
    """A page taken as a listing. Each part is read when it is first wanted."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.document)

    @cached_property
    def main(self) -> list[Row]:
        return main_rows(self.rows)

    @cached_property
    def total(self) -> int | None:
        return stated_total(self.document, self.main[0].spot.node if self.main else None)

    @cached_property
    def unseen(self) -> list[Offer]:
        """The rows that the page's scripts hold, where few with prices are in sight."""
        priced = sum(row.priced for row in self.main)
        is_drawn = priced > FEW_ROWS and 2 * priced > len(self.main)
        return [] if is_drawn else offers_in_state(self.document, base_of(self.document))

    @cached_property
    def next_page(self) -> str | None:
        return next_page(self.document)

    def listed(self) -> Listed:
        priced = [row for row in self.main if row.priced]
        features = {
            "priced rows": math.log1p(len(priced)) / 2,
            "many priced rows": len(priced) > MOST_SUGGESTIONS,
            "stated total": bool(self.total),
            "next page": self.next_page is not None,
        }
        if priced:
            features |= {f"rows {doubt}": found for doubt, found in RowList(priced).doubts.items()}
            features["rows have the words searched for"] = any(row.link.on_query for row in priced)
        elif len(self.unseen) > FEW_ROWS:
            features["unseen rows"] = 1
        return Listed([row.spot.node for row in priced], {name: float(v) for name, v in features.items() if v})


def read_listing(listing: ListingPage, *, searched: bool = False) -> Page:
    """Its rows, its next page and its stated total. `searched` says that it is known to answer a search."""
    document, rows, total = listing.document, listing.main, listing.total
    if total == 0 and rows and not (searched or "?" in document.url or "search" in document.url):
        total = None  # A category's page keeps its "No products" hidden until a filter needs it.
    is_category = not searched and "?" not in document.url and any(row.priced for row in rows)
    offers = offers_in(rows, document) if is_category or are_results(rows, total) else []
    if total != 0 or offers:
        offers = _with_unseen(offers, marked_offers(document, base_of(document)), may_replace=True)
        # A script's longest list may be of anything, so it replaces only rows that are doubtful as results.
        are_sure = any(row.priced for row in rows) and not any(RowList(rows).doubts.values())
        are_sure &= len(rows) > 2 or total == len(rows) or any(row.link.on_query for row in rows)
        offers = _with_unseen(offers, listing.unseen, may_replace=not are_sure)
    if total is not None and total < len(offers):
        total = None
    return Page(
        url=document.url,
        kind="listing",
        title=document.title,
        offers=offers,
        next_page=listing.next_page if total != 0 else None,
        total=total,
        suggestion=suggested_spelling(document),
        language=document.language or None,
    )


def _with_unseen(shown: list[Offer], marked: list[Offer], *, may_replace: bool) -> list[Offer]:
    by_address = {offer.url: offer for offer in marked if offer.url}
    by_name = {offer.name: offer for offer in marked}
    twins = [by_address.get(o.url) or by_address.get(o.url.partition("?")[0]) or by_name.get(o.name) for o in shown]
    # Where a script draws the rows, what was found in sight is something else.
    has_more = sum(o.price is not None for o in marked) > sum(o.price is not None for o in shown)
    if not shown or (may_replace and has_more and not any(twins)):
        return marked
    offers = [completed(offer, twin) if twin else offer for offer, twin in zip(shown, twins, strict=True)]
    # Many pages draw their first rows, and the rest as the reader scrolls.
    drawn = {id(twin) for twin in twins}
    return offers + [
        o for o in marked if id(o) not in drawn and o.url and o.price is not None and has_more and all(twins)
    ]


def offers_in(rows: list[Row], document: Document) -> list[Offer]:
    """One offer for each address that the rows lead to."""
    base = base_of(document)
    styled = styled_classes(document.styles)
    texts = [RowText(row, styled) for row in rows]
    candidates = possible_names(texts)
    texts = list(compress(texts, candidates))
    names = best_names(list(filter(None, candidates)))
    amounts = possible_prices(texts, [name.text for name, _ in names])
    offers: dict[str, Offer] = {}
    for text, name, found in zip(texts, names, amounts, strict=True):
        address = absolute(base, text.row.link.href)
        if address and (address not in offers or offers[address].price is None):
            offers[address] = _read_row(text, name, found, document, address)
    return list(offers.values())


def _read_row(text: RowText, named: tuple[Name, float], amounts: list[Amount], document: Document, url: str) -> Offer:
    name, named_by, row = named[0].text, named[0].node, text.row
    offer = Offer(url=url, name=name)

    def claim(field: str, belief: float, quote: str, node: LexborNode) -> None:
        offer.beliefs[field] = belief
        offer.evidence[field] = Evidence(quote, document.place(node), "listing")

    claim("name", named[1], name, named_by)
    if found := best_price([amount for amount in amounts if not _is_in_passing(amount, name)]):
        amount, belief = found
        price = amount.price
        offer.price, offer.highest_price = price.amount, amount.highest
        claim("price", belief, amount.quote, amount.node)
        offer.currency = local_currency(price.sign, document.url, document.language) if price.sign else None
        if offer.currency:
            offer.beliefs["currency"] = 0.98 if price.currency else 0.9
            offer.evidence["currency"] = offer.evidence["price"]
        else:
            offer.currency_sign = price.sign
    parts = [(words.replace(name, ""), node) for words, node in text.parts if words not in name]
    for words, node in parts:
        if (
            4 < len(words) < MAX_STOCK_NOTE
            and not offer.availability
            and (stock := stock_in(words))
            and text.is_shown(node)
        ):
            offer.availability = stock
            claim("availability", 0.9, words, node)
    remarks = (words for words, node in parts if _WORD.search(words) and text.marks(node).isdisjoint(_NO_REMARK))
    remarks = (words for words in remarks if not (rating_in(words) or count_in(words) or invites_to_buy(words)))
    offer.remarks = "\n".join(dict.fromkeys([*_stated_category(row), *remarks]))[:MAX_REMARKS]
    if condition := condition_in(name):
        offer.condition = condition
        claim("condition", 0.9, name, named_by)
    if any(_RATING_HINT.search((node.html or "").lower()) for node in row.nodes):
        shown = (mention for mention in mentions_in(row.nodes) if mention.rating.quote not in name)
        if mention := next((mention for mention in shown if mention.rating.value), None):
            offer.rating = counted(mention)
            claim("rating", 0.85, offer.rating.quote, mention.node)
    return offer


def _is_in_passing(amount: Amount, name: str) -> bool:
    """In the middle of a sentence, as in the excerpt of an article."""
    text = text_of(amount.node) if amount.node.is_text_node else ""
    return text.count(" ") > _PASSING_WORDS and name not in text and text[-1] in ".…" and len(find_prices(text)) == 1


def _stated_category(row: Row) -> list[str]:
    """Shops tell their statistics scripts a row's category, even where they do not show it."""
    attributes = (*row.spot.node.attributes.items(), *row.link.spot.node.attributes.items())
    return [value for name, value in attributes if _CATEGORY.fullmatch(name) and value and _WORD.search(value)][:1]
