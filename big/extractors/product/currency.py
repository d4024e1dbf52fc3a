"""The currency of a page's price. A sign that several currencies share is settled only by real evidence."""

import re

from big.extractors.page.layout import Layout
from big.extractors.product.claims import Claim, Claims
from big.extractors.product.price_mentions import PriceMention
from big.extractors.product.state import currency_in_state
from big.model.page import Evidence
from big.text.currencies import CODES, SYMBOLS, currency_of, local_currency, meanings

_NAMES = {
    "USD": ("US dollar", "U.S. dollar"),
    "CAD": ("Canadian dollar", "dollars canadiens"),
    "AUD": ("Australian dollar",),
    "NZD": ("New Zealand dollar",),
    "SGD": ("Singapore dollar",),
    "HKD": ("Hong Kong dollar", "港幣"),
    "MXN": ("pesos mexicanos", "Mexican peso"),
    "SEK": ("svenska kronor",),
    "NOK": ("norske kroner",),
    "DKK": ("danske kroner",),
    "TWD": ("新台幣",),
    "CNY": ("人民币", "RMB"),
}
_MOST_PLACES = 8
_LONGEST_LABEL = 32
# "All prices are in", "Currency:", "You will be charged in".
_SAYS_SO = re.compile(
    r"(?:\b(?:prices?|priced|amounts?|charged|billed|processed|transactions|prix|precios?|preise|priser)\b[^.!?]{0,40}"
    r"(?:\b(?:in|en|i|are|is)\b|:)|\b(?:currency|devise|moneda|währung|valuta)\b(?: is)?|價格|价格)\W{0,4}(?:\w+ )?$",
    re.IGNORECASE,
)
_NOT_IN_USE = re.compile(r"\b(?:not|also|approx\w*|convert\w*|estimat\w*|switch|view|see)\b", re.IGNORECASE)


def currency_claims(layout: Layout, price: PriceMention, marked: Claim | None, is_marked_amount: bool) -> Claims:
    """The sign decides where it can. A shared sign is settled by the page's other signs, or else left as it is."""
    sign, document = price.sign, layout.document
    evidence = layout.evidence(price.line, "cgrep", layout.text[price.start : price.end])
    if code := currency_of(sign):
        return {"currency": Claim(code, "sign", evidence)}
    possible = set(meanings(sign or "").values())
    if not sign:
        return {"currency": marked} if marked else {}
    marked = marked if marked and marked.value in possible else None
    # A shop that converts its prices for a visitor often leaves the markup's amount and currency as they were.
    if marked and is_marked_amount:
        return {"currency": marked}
    others = possible - {marked.value} if marked else possible
    if stated := _stated(layout, price, possible) or currency_in_state(document, others):
        return {"currency": stated}
    code = local_currency(sign, document.url, document.language)
    if marked and code in (None, "USD", marked.value):  # Templates say "en-US" in any country.
        return {"currency": marked}
    if code:
        return {"currency": Claim(code, "country", Evidence(f"{sign} {document.language} {document.url}", "", "cgrep"))}
    return {"currency_sign": Claim(sign, "sign", evidence, 1.0)} if sign != ",-" else {}


def _stated(layout: Layout, price: PriceMention, possible: set[str]) -> Claim | None:
    in_use = {}
    for code in sorted(possible):
        for name in {code, *_NAMES.get(code, ()), *(name.title() for name in _NAMES.get(code, ()))}:
            offset = -1
            for _ in range(_MOST_PLACES):
                if (offset := layout.text.find(name, offset + 1)) < 0:
                    break
                if _is_in_use(layout, price, offset, name):
                    in_use[code] = layout.line_at(offset)
                    break
    if len(in_use) == 1:
        ((code, line),) = in_use.items()
        return Claim(code, "statement", layout.evidence(line, "cgrep"))
    return None


def _is_in_use(layout: Layout, price: PriceMention, offset: int, name: str) -> bool:
    """A sentence must speak of the prices, and a bare name must stand by the price or in the site's frame."""
    text, line, end = layout.text, layout.line_at(offset), offset + len(name)
    if len(name) == 3 and name.isascii() and (text[offset - 1 : offset].isalpha() or text[end : end + 1].isalpha()):
        return False
    marks = layout.close_marks(line, 2)
    # A currency menu names them all, and a link to another currency names the one that is not in use.
    if "selected" not in marks and marks & {"option", "link", "hidden"}:
        return False
    before = " ".join(text[max(layout.starts[max(0, line - 1)], offset - 70) : offset].split())
    if said := _SAYS_SO.search(before):
        return not _NOT_IN_USE.search(before[max(0, said.start() - 12) :])
    label = layout.lines[line]
    if len(label) > _LONGEST_LABEL or line == layout.title or _NOT_IN_USE.search(label):
        return False
    is_bare = not any(map(str.isalnum, label.replace(name, "").removesuffix("s")))
    if price.line - 1 <= line <= price.last_line + 1:
        return is_bare or line == price.last_line
    if "selected" not in marks and any(
        map(_names_a_currency, [layout.lines[line - 1], *layout.lines[line + 1 : line + 2]])
    ):
        return False
    is_in_frame = line < layout.title or "menu" in layout.branch_marks(line) or line > len(layout.lines) - 4
    is_signed = (price.sign or "") in label and not any(map(str.isdigit, label))
    return is_signed or ((is_bare or "selected" in marks) and is_in_frame and "trail" not in layout.branch_marks(line))


def _names_a_currency(text: str) -> bool:
    """As the next entry of a menu does."""
    is_short = 2 < len(text) <= _LONGEST_LABEL and not any(map(str.isdigit, text))
    return is_short and (any(sign in text for sign in SYMBOLS) or not CODES.isdisjoint(text.split()))
