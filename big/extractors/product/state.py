"""The product state that storefronts embed in scripts, turned into a schema.org Product."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from big.extractors.page import markup
from big.extractors.page.document import Document
from big.extractors.page.markup import Item
from big.extractors.page.sloppy_json import leading_object
from big.extractors.product.claims import Claim
from big.model.page import Evidence

_QUOTE = rb"""(?:["']|&quot;)"""
_NAME_KEY = re.compile(
    rb"\b(?:product_?|display_?|item_)?(?:name|title)" + _QUOTE + rb"?\s*:\s*" + _QUOTE + rb"\Z", re.IGNORECASE
)
_STATED_CURRENCY = re.compile(rb"""urrency(?:_?[cC]ode)?["']?\s*[:=]\s*(?:\{"active":)?["']([A-Z]{3})["']""")
_BRACE = re.compile(rb"[{}]")
_MOST_TRIES = 24
_FARTHEST_START = 3_000
_LARGEST_OBJECT = 60_000
# Keys in lower case without underscores, the most telling first.
_PRICE_KEYS = (
    "salepricemoney", "saleprice", "currentprice", "finalprice", "specialprice", "offerprice", "sellingprice",
    "pricemoney", "price",
)  # fmt: skip
_HOLDERS = ("prices", "pricing", "priceinfo", "pricerange", "minvariantprice", "current", "final", "amount", "value")
_CENT_KEYS = ("centamount", "pricecents", "priceincents", "cents")
_STOCK_KEYS = ("available", "instock", "isinstock", "isavailable", "availableforsale", "availability", "stockstatus")


def product_in_state(document: Document, names: list[str]) -> Item | None:
    """The object that has one of these names and a price. It is found by that name, so no big script is decoded."""
    source = document.tree.raw_html
    for name in names:
        for spelling in {json.dumps(name, ensure_ascii=escaped)[1:-1].encode() for escaped in (False, True)}:
            for position in _occurrences(source, spelling):
                is_whole = source.startswith((b'"', b"'", b"&quot;"), position + len(spelling))
                if is_whole and _NAME_KEY.search(source[max(0, position - 32) : position]):
                    product = _as_product(_object_around(source, position))
                    if product:
                        return product
    # A page that is drawn by its scripts may have neither a heading nor a title of its own.
    positions = () if document.headings else _occurrences(source, b'"product":')
    return next(filter(None, (_as_product(_object_at(source, position + 10)) for position in positions)), None)


def currency_in_state(document: Document, possible: set[str]) -> Claim | None:
    """The one of these currencies that the page's scripts name, if they name only one."""
    source = document.tree.raw_html
    stated = (_STATED_CURRENCY.match(source, position) for position in _occurrences(source, b"urrency"))
    codes = possible.intersection(found[1].decode() for found in stated if found)
    code = codes.pop() if len(codes) == 1 else None
    return Claim(code, "state", Evidence(f"currency: {code}", "script", "quickext")) if code else None


def brand_in_state(document: Document, name: str) -> Claim | None:
    """A brand that a script states and the product's name bears out."""
    source = document.tree.raw_html
    for position in _occurrences(source, b'"brand":"'):
        brand = source[position + 9 : position + 60].partition(b'"')[0].decode(errors="replace")
        if (parts := re.findall(r"\w+", brand)) and (found := re.search(r"\W?".join(parts) + r"\b", name, re.I)):
            return Claim(found[0], "state", Evidence(f'"brand":"{brand}"', "script", "quickext"))
    return None


def _occurrences(source: bytes, wanted: bytes) -> Iterator[int]:
    position = -1
    for _ in range(_MOST_TRIES):
        if (position := source.find(wanted, position + 1)) < 0:
            return
        yield position


def _object_around(source: bytes, position: int) -> Item:
    depth = 0
    for brace in _BRACE.finditer(source[max(0, position - _FARTHEST_START) : position][::-1]):
        depth += 1 if brace[0] == b"}" else -1
        if depth < 0:
            return _object_at(source, position - brace.end())
    return {}


def _object_at(source: bytes, position: int) -> Item:
    text = source[position : position + _LARGEST_OBJECT].decode(errors="replace").lstrip()
    return (text.startswith("{") and leading_object(text)) or {}


def _as_product(state: Item) -> Item | None:
    fields = plain_keys(state)
    name = markup.text(fields, "productname", "producttitle", "name", "title", "displayname", "itemname")
    if "@type" in fields or not name:
        return None
    # Storefronts that identify products by a "handle" count whole cents.
    in_cents = "handle" in fields
    members = [plain_keys(member) for member in markup.children(fields, "variants")[:200]]
    offers = [offer for member in members if (offer := offer_in_state(member, in_cents))]
    if not offers and (offer := offer_in_state(fields, in_cents)):
        offers = [offer]
    brand = markup.text(fields, "brand", "brandname", "vendor", "manufacturer")
    return {"@type": "Product", "@source": "state", "name": name, "brand": brand, "offers": offers} if offers else None


def offer_in_state(fields: Item, in_cents: bool) -> Item | None:
    price, currency = _price(fields, in_cents)
    if price is None:
        return None
    stock = next((fields[key] for key in _STOCK_KEYS if isinstance(fields.get(key), bool | str)), "")
    identifier = markup.text(fields, "id")
    return {
        "price": price,
        "priceCurrency": currency,
        "availability": str(stock),
        "sku": markup.text(fields, "sku"),
        "gtin": markup.text(fields, "gtin", "ean", "upc", "barcode"),
        "name": markup.text(fields, "title", "name"),
        "url": identifier and f"?variant={identifier}",
    }


def _price(fields: Item, in_cents: bool) -> tuple[str | None, str | None]:
    currency = None
    for depth in range(4):
        currency = markup.text(fields, "currency", "currencycode", "pricecurrency") or currency
        key = next((key for key in (*_CENT_KEYS, *_PRICE_KEYS, *_HOLDERS) if fields.get(key)), None)
        value: Any = fields.get(key or "")
        if isinstance(value, dict):
            fields = plain_keys(value)
        elif type(value) is int and (in_cents or key in _CENT_KEYS):
            return str(Decimal(value).scaleb(-2)), currency
        else:
            is_price = type(value) in (str, int, float) and (key in _PRICE_KEYS or depth > 0)
            return (str(value) if is_price else None), currency
    return None, None


def plain_keys(state: Item) -> Item:
    return {key.lower().replace("_", ""): value for key, value in state.items()}
