"""Reads one row of a listing: its name, price, stock and rating."""

import re
from bisect import bisect_right
from decimal import Decimal
from itertools import accumulate

from selectolax.lexbor import LexborNode

from big.extractors.currencies import local_currency
from big.extractors.document import BREAK, Document, is_hidden, lineage, text_of
from big.extractors.links import UNNAMED, is_name
from big.extractors.mentions import counted, mentions_in
from big.extractors.prices import Price, find_prices, read_price
from big.extractors.rows import Row
from big.model.page import Evidence, Offer

MAX_NAME = 300

_STRUCK_TAGS = frozenset({"del", "s", "strike"})
_STRUCK_CLASS = re.compile(
    r"strike|line-through|crossed|(?<![a-z])(?:old|was|rrp|msrp|uvp|compare|original|previous|before|list-?price"
    r"|saving|save|unit|per-unit|shipping|delivery)(?:price)?(?![a-z])"
)
_OTHER_BEFORE = re.compile(
    r"(?:\b(?:was|rrp|msrp|uvp|list|typical|regular|reg|original(?:ly)?|previous|old|compare at|statt|vorher|avant|antes"
    r"|sav(?:e|ing)s?|spar\w*|économisez|over|above|ab einem|shipping|delivery|postage|versand|members?|coupon|\d x)"
    r"(?: price)?(?: was| up to)?[\s:.]*|(?<![\w\s])\s*[+(−]\s*|^\s*[+−-]\s*)$",
    re.I,
)
_OTHER_AFTER = re.compile(
    r"\s*(?:/\s*\d*\s*|per |pro |par )(?:k?g|m?l|m|oz|lb|fl|count|ounce|unit|st(?:ü|u)?c?k|100|mo\b|month|monat)"
    r"|[^\S\x1f]*(?:off\b|shipping|delivery|postage|versand|with coupon)",
    re.I,
)
_PLAIN_AMOUNT = re.compile(r"\d[\d., ]*[.,]\d\d")
_FREE = frozenset({"free", "gratis", "kostenlos", "gratuit"})
_RATING_HINT = re.compile(r"rat(?:ing|ed)|star|stern|score|[★⭐]|\d\s*(?:/|out of|von|sur)\s*(?:5|10)|<meter", re.I)
_NAMING = "[itemprop=name],[class*=title i],[class*=name i]"


def read_row(row: Row, document: Document, url: str) -> Offer:
    name, named_by, name_belief = _name(row)
    offer = Offer(url=url, name=name or None)

    def claim(field: str, belief: float, quote: str, node: LexborNode) -> None:
        offer.beliefs[field] = belief
        offer.evidence[field] = Evidence(quote, document.place(node), "listing")

    if name:
        claim("name", name_belief, name, named_by)
    pieces = _Pieces(row, name)
    if found := pieces.price():
        price, belief = found
        offer.price = price.amount
        quote = " ".join(pieces.text[price.start : price.end].replace(BREAK, " ").split())
        claim("price", belief, quote, pieces.node_at(price.start))
        offer.currency = local_currency(price.sign, document.url, document.language) if price.sign else None
        if offer.currency:
            offer.beliefs["currency"] = 0.98 if price.currency else 0.9
            offer.evidence["currency"] = offer.evidence["price"]
        else:
            offer.currency_sign = price.sign
    if any(_RATING_HINT.search(node.html or "") for node in row.nodes):
        shown = [
            mention for mention in mentions_in(row.nodes) if mention.rating.value and mention.rating.quote not in name
        ]
        if shown:
            offer.rating = counted(shown[0])
            claim("rating", 0.85, offer.rating.quote, shown[0].node)
    return offer


def _name(row: Row) -> tuple[str, LexborNode, float]:
    """The row's name, the element that has it, and the belief in it."""
    link = row.link.spot.node
    if row.link.quality > UNNAMED * row.link.spot.weight:
        parts = [
            text for node in link.traverse(include_text=True) if node.is_text_node and (text := node.text().strip())
        ]
        whole = len(parts) == 1 or not (link.css_first("div,p,h1,h2,h3,h4,h5,h6") or find_prices(BREAK.join(parts)))
        if whole and len(row.link.text) <= MAX_NAME and (len(parts) > 1 or not _ends_in_price(row.link.text)):
            return _uncut(row.link.text, link), link, 0.96
        scope = [link]
    else:
        scope = row.nodes
    elements = [node for node in scope if node.is_element_node]
    for selector, belief in (("h1,h2,h3,h4,h5,h6", 0.95), (_NAMING, 0.85)):
        named = [(text_of(node), node) for element in elements for node in element.css(selector)]
        named = [
            (text, node) for text, node in named if is_name(text) and len(text) <= MAX_NAME and not _ends_in_price(text)
        ]
        if named:
            text, node = max(named[:3], key=lambda pair: len(pair[0]))
            return _uncut(text, link), node, belief
    texts = [(_before_price(text_of(node)), node) for node in _text_nodes(scope)]
    texts = [(text, node) for text, node in texts if is_name(text) and len(text) <= MAX_NAME]
    pictures = [
        (" ".join((node.attrs["alt"] or "").split()), node) for element in elements for node in element.css("img[alt]")
    ]
    pictures = [(text, node) for text, node in pictures if is_name(text)]
    # The first passage of some length: a description is longer, but comes after the name.
    ranked = [pair for pair in texts if len(pair[0]) >= 15] or pictures or sorted(texts, key=lambda pair: -len(pair[0]))
    text, node = ranked[0] if ranked else (link.attrs.get("title") or link.attrs.get("aria-label") or "", link)
    return text, node, 0.7


def _uncut(name: str, link: LexborNode) -> str:
    """A name that is cut short often stands whole in its link's title."""
    start = name.removesuffix("...").removesuffix("…").rstrip()
    title = " ".join((link.attrs.get("title") or "").split()) if start != name else ""
    return title if title.startswith(start) else name


def _ends_in_price(text: str) -> bool:
    prices = find_prices(text[-30:])
    return bool(prices) and prices[-1].end == len(text[-30:])


def _before_price(text: str) -> str:
    return text[: find_prices(text)[0].start].rstrip(" -–—:,") if _ends_in_price(text) and find_prices(text) else text


def _text_nodes(nodes: list[LexborNode]) -> list[LexborNode]:
    within = (
        inner for node in nodes for inner in (node.traverse(include_text=True) if node.is_element_node else [node])
    )
    return [node for node in within if node.is_text_node and node.text().strip()]


class _Pieces:
    """A row's text but for its name, and the node of each part of it."""

    def __init__(self, row: Row, name: str) -> None:
        self._row = row.spot.node.mem_id
        parts = [(text_of(node), node) for node in _text_nodes(row.nodes)]
        parts = [(text.removeprefix(name), node) for text, node in parts if len(text) < 12 or text not in name]
        self._nodes = [node for _, node in parts]
        self._texts = [text for text, _ in parts]
        self._starts = [0, *accumulate(len(text) + 1 for text in self._texts)]
        self.text = BREAK.join(self._texts)

    def node_at(self, position: int) -> LexborNode:
        return self._nodes[bisect_right(self._starts, position) - 1]

    def price(self) -> tuple[Price, float] | None:
        """The price to pay now, and the belief in it."""
        prices = find_prices(self.text) or self._unsigned_prices()
        current = [price for price in prices if not self._is_other(price)]
        if not current:
            return None
        first, *others = current
        rivals = [price for price in others if price.amount != first.amount]
        if not rivals:
            return first, 0.97 if first.sign else 0.8
        # Of two prices side by side, with nothing to tell them apart, a style sheet strikes the higher.
        between = self.text[first.end : rivals[0].start].strip()
        if first.amount / 4 < rivals[0].amount < first.amount and between.lower().strip(":") in (
            "",
            "now",
            "sale price",
        ):
            return rivals[0], 0.8
        return first, 0.85

    def _unsigned_prices(self) -> list[Price]:
        prices = []
        for text, node, start in zip(self._texts, self._nodes, self._starts, strict=False):
            if text.lower() in _FREE:
                prices.append(Price(Decimal(0), None, start, start + len(text)))
            elif _PLAIN_AMOUNT.fullmatch(text) and (holder := node.parent) and (price := read_price(text)):
                if holder.tag == "td" or "price" in str(holder.attributes).lower():
                    prices.append(Price(price.amount, None, start, start + len(text)))
        return prices

    def _is_other(self, price: Price) -> bool:
        """Whether an amount is an old price, a saving, a fee or a unit price, or is out of sight."""
        before = self.text[max(0, price.start - 24) : price.start]
        if _OTHER_BEFORE.search(before) and not re.search(r"(?i)free \w+\s*$|regular price\s*$", before):
            return True
        if _OTHER_AFTER.match(self.text, price.end):
            return True
        for steps, element in enumerate(lineage(self.node_at(price.start))):
            if element.mem_id == self._row or steps > 5:
                break
            attributes = element.attributes
            if element.tag in _STRUCK_TAGS or is_hidden(attributes):
                return True
            names = f"{attributes.get('class')} {attributes.get('style')} {' '.join(attributes)}".lower()
            if steps < 3 and _STRUCK_CLASS.search(names) and _one_amount(element):
                return True
        return False


def _one_amount(element: LexborNode) -> bool:
    return len({price.amount for price in find_prices(element.text(separator=BREAK))}) == 1
