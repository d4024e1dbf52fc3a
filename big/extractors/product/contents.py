"""Where a product's page says how much the pack holds, other than in its name."""

import re

from big.extractors.product.cgrep import Scan
from big.extractors.product.stock_words import STOCK
from big.model.page import Offer, Page
from big.text.packs import pack_of
from big.text.units import find_amounts
from big.text.words import fold

_LABEL = re.compile(
    r"(?:net(?:to)?|pack(?:age|et)?|item|bag|bottle|unit|product|box|case|carton|tub)? ?"
    r"(?:w(?:eigh)?t\.?|contents?|volume|size|quantity|qty|count"
    r"|v(?:æ|ae|e|i)[gk]t|inhalt|fullmenge|gewicht|menge|packungsgrosse|contenance|poids(?: net)?|contenu"
    r"|contenido(?: neto)?"
    r"|peso(?: nett?o)?|contenuto|formato?|inhoud|zawartosc|pojemnosc)"
    r"|\w+ (?:per|pro|par|por) (?:pack\w*|box|bag|case|paquete?)|number of (?:pieces|items|units)|stuckzahl"
)
_STATEMENT = re.compile(
    r"contains|net w|\bpack of|\bcase of|\bbox of|inhalt|contenance|contiene|\d ?\w{1,3} (?:bag|bottle|tub)"
)
_PER = re.compile(r" ?(?:/|per|pro|je|par|le|por|al)\s*(?P<unit>[\d.,]*\s*[^\W\d][\w ]{0,8})")
_SUBTITLE_LINES = 6


def stated_pack(scan: Scan, page: Page, offer: Offer) -> str | None:
    """In its specifications, under its name, in its description, or by its own price for each kilo or litre."""
    rows = [value[:60] for name, value in page.specifications if _LABEL.fullmatch(fold(name).strip(": "))]
    counted = [f"{value} pieces" for value in rows if value.isdecimal()]
    lines = scan.layout.lines[scan.title + 1 : scan.title + 1 + _SUBTITLE_LINES]
    money = {line - scan.title - 1 for line in scan.money_lines}
    subtitles = [text for at, text in enumerate(lines) if len(text) < 40 and text[0].isdigit() and at not in money]
    subtitles = [text for text in subtitles if not STOCK.labels(text)]
    sentences = [text for text in re.split(r"\n|\. ", page.description[:1000]) if _STATEMENT.search(text.lower())]
    for text in (*rows, *counted, *([] if offer.variants else subtitles), *sentences[:1]):
        if pack_of(text).contents:
            return text[:120]
    return _by_unit_price(scan, offer)


def _by_unit_price(scan: Scan, offer: Offer) -> str | None:
    for mention in scan.mentions:
        per = _PER.match(mention.after) if mention.amount and not mention.is_elsewhere else None
        if per and offer.price and scan.distance(mention.line) < 2 * _SUBTITLE_LINES:
            written = per["unit"] if per["unit"][0].isdigit() else f"1 {per['unit']}"
            for amount in find_amounts(written)[:1]:
                if amount.unit.dimension in ("weight", "volume"):
                    return f"{float(offer.price / mention.amount * amount.number):.4g} {amount.unit.symbol}"
    return None
