"""The product state that storefronts embed in scripts, turned into a schema.org Product."""

import json
import re
from decimal import Decimal
from typing import Any

from big.extractors import markup
from big.extractors.claims import Claim
from big.extractors.document import Document
from big.extractors.markup import Item
from big.model.page import Evidence

_NAME_KEY = re.compile(
    rb'"(?:name|title|product_?name|product_?title|display_?name|item_name)"\s*:\s*\Z', re.IGNORECASE
)
_BRACE = re.compile(rb"[{}]")
_DECODER = json.JSONDecoder(strict=False)
_MOST_TRIES = 16
_FARTHEST_START = 3_000
_LARGEST_OBJECT = 60_000
# Keys in lower case without underscores, the most telling first.
_PRICE_KEYS = ("saleprice", "currentprice", "finalprice", "specialprice", "offerprice", "sellingprice", "price")
_HOLDERS = ("prices", "pricing", "priceinfo", "pricerange", "minvariantprice", "current", "final", "amount", "value")
_CENT_KEYS = ("centamount", "pricecents", "priceincents", "cents")
_STOCK_KEYS = ("available", "instock", "isinstock", "isavailable", "availableforsale", "availability", "stockstatus")


def product_in_state(document: Document, names: list[str]) -> Item | None:
    """The object that has one of these names and a price. It is found by that name, so no big script is decoded."""
    source = document.tree.raw_html
    spellings = (json.dumps(name, ensure_ascii=escaped).encode() for name in names for escaped in (False, True))
    for spelling in dict.fromkeys(spellings):
        position = 0
        for _ in range(_MOST_TRIES):
            position = source.find(spelling, position + 1)
            if position < 0:
                break
            if _NAME_KEY.search(source[max(0, position - 24) : position]):
                state = _object_around(source, position)
                if state and (product := _as_product(state, json.loads(spelling))):
                    return product
    return None


def brand_in_state(document: Document, name: str) -> Claim | None:
    """A brand that a script states and the product's name bears out."""
    source, position = document.tree.raw_html, 0
    for _ in range(_MOST_TRIES):
        if (position := source.find(b'"brand":"', position + 1)) < 0:
            break
        brand = source[position + 9 : position + 60].partition(b'"')[0].decode(errors="replace")
        if (parts := re.findall(r"\w+", brand)) and (found := re.search(r"\W?".join(parts) + r"\b", name, re.I)):
            return Claim(found[0], "state", Evidence(f'"brand":"{brand}"', "script", "quickext"))
    return None


def _object_around(source: bytes, position: int) -> Item | None:
    start = max(0, position - _FARTHEST_START)
    depth = 0
    for brace in _BRACE.finditer(source[start:position][::-1]):
        depth += 1 if brace[0] == b"}" else -1
        if depth < 0:
            opening = position - brace.end()
            try:
                found: Item = _DECODER.raw_decode(source[opening : opening + _LARGEST_OBJECT].decode(errors="replace"))[
                    0
                ]
            except (ValueError, RecursionError):
                return None
            return found
    return None


def _as_product(state: Item, name: str) -> Item | None:
    fields = _plain_keys(state)
    if "@type" in fields:
        return None
    # Storefronts that identify products by a "handle" count whole cents.
    in_cents = "handle" in fields
    members = [_plain_keys(member) for member in markup.children(fields, "variants")[:200]]
    offers = [offer for member in members if (offer := _as_offer(member, in_cents))]
    if not offers and (offer := _as_offer(fields, in_cents)):
        offers = [offer]
    brand = markup.text(fields, "brand", "brandname", "vendor", "manufacturer")
    return {"@type": "Product", "@source": "state", "name": name, "brand": brand, "offers": offers} if offers else None


def _as_offer(fields: Item, in_cents: bool) -> Item | None:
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
            fields = _plain_keys(value)
        elif type(value) is int and (in_cents or key in _CENT_KEYS):
            return str(Decimal(value).scaleb(-2)), currency
        else:
            is_price = type(value) in (str, int, float) and (key in _PRICE_KEYS or depth > 0)
            return (str(value) if is_price else None), currency
    return None, None


def _plain_keys(state: Item) -> Item:
    return {key.lower().replace("_", ""): value for key, value in state.items()}
