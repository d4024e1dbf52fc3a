"""The variants that shop software embeds as data: in WooCommerce's form, or in a script, as Shopify's is."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice, product
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from big.extractors.page import markup
from big.extractors.page.document import Document, text_of
from big.extractors.page.links import absolute
from big.extractors.page.markup import Item
from big.extractors.page.sloppy_json import leading_object, sloppy_json
from big.extractors.product.marked_offers import variants_of
from big.extractors.product.options.axes import MAX_VARIANTS
from big.extractors.product.options.controls import OPTION_NAME, label_of
from big.extractors.product.state import offer_in_state, plain_keys
from big.model.page import Availability, Variant

_LARGEST_OBJECT = 400_000
_MOST_LISTS = 6
_LIST = re.compile(r"""["']?\b(variants|variations|skus)["']?\s*[:=]\s*(?=[\[{])""")
_MAGENTO = re.compile(r"""(?:jsonConfig|spConfig)["']?\s*:\s*(?=\{)""")
_GONE_KEYS = ("soldout", "issoldout", "outofstock", "isoutofstock")
_COUNT_KEYS = ("stock", "inventory", "quantityavailable", "stocklevel", "stockquantity", "qtyinstock")

Options = tuple[tuple[str, str], ...]


def in_form(document: Document) -> list[Variant]:
    """WooCommerce names each choice by a slug, and leaves it empty where any will do."""
    if b"data-product_variations" not in document.tree.raw_html:
        return []
    form = document.body.css_first("[data-product_variations]")
    rows = next(iter(sloppy_json(form.attrs.get("data-product_variations") or "")), None) if form else None
    if form is None or not isinstance(rows, list):
        return []
    labels = {
        select.attrs.get("name"): {
            slug: label_of(text_of(option)) for option in select.css("option") if (slug := option.attrs.get("value"))
        }
        for select in form.css("select")
    }
    variants = (each for row in rows if isinstance(row, dict) for each in _variations(row, labels, document.url))
    return list(islice(variants, MAX_VARIANTS))


def _variations(row: Item, labels: dict[str | None, dict[str, str]], url: str) -> Iterator[Variant]:
    chosen = next(iter(markup.children(row, "attributes")), {})
    slugs = [[str(slug)] if slug else list(labels.get(name, ())) for name, slug in chosen.items()]
    is_gone = row.get("is_in_stock") is False or row.get("is_purchasable") is False
    is_gone |= "on-backorder" in str(row.get("availability_html"))
    for picked in product(*slugs) if chosen else ():
        pairs = list(zip(chosen, picked, strict=True))
        yield Variant(
            options=tuple(
                (re.sub("^attribute_(?:pa_)?", "", name).title(), labels.get(name, {}).get(slug, slug))
                for name, slug in pairs
            ),
            price=_amount(row.get("display_price")),
            availability="OutOfStock" if is_gone else "InStock" if row.get("is_in_stock") else None,
            url=_with_parameters(url, dict(pairs)),
        )


def in_scripts(document: Document, shown: Decimal | None) -> Iterator[list[Variant]]:
    """Each list of variants, those that tell the stock first. `shown` is the price on the page."""
    found: list[list[Variant]] = []
    for script in document.scripts:
        text = script.text()
        if "optionPrices" in text and (config := _MAGENTO.search(text)):
            found.append(_magento(leading_object(text[config.end() :][:_LARGEST_OBJECT]) or {}))
        elif "ariants" in text or "ariations" in text or "skus" in text:
            for key in islice(_LIST.finditer(text), _MOST_LISTS - min(_MOST_LISTS, len(found))):
                rest = _closed(text[key.end() :][:_LARGEST_OBJECT])
                state = leading_object(f'{{"variants":{rest}') or leading_object(f"{{variants:{rest}") or {}
                found.append(_listed(state, document.url, shown))
    return iter(sorted(found, key=lambda variants: not any(variant.availability for variant in variants)))


def _closed(text: str) -> str:
    """A list that a script assigns to a variable has no object around it."""
    return re.sub(r"\]\s*(?:;.*|\Z)", "]}", text, count=1, flags=re.DOTALL)


def _magento(config: Item) -> list[Variant]:
    options: dict[str, list[tuple[str, str]]] = {}
    for attribute in markup.dicts_in(config.get("attributes")):
        for option in markup.children(attribute, "options"):
            for number in markup.values(option, "products"):
                pair = (markup.text(attribute, "label") or "", markup.text(option, "label") or "")
                options.setdefault(str(number), []).append(pair)
    prices = next(iter(markup.children(config, "optionPrices")), {})
    return [
        Variant(options=tuple(pairs), price=_amount(final.get("amount")))
        for number, pairs in options.items()
        for entry in markup.children(prices, number)
        for final in markup.children(entry, "finalPrice")
    ]


def _listed(state: Item, url: str, shown: Decimal | None) -> list[Variant]:
    rows = markup.children(state, "variants")
    if len(rows) == 1:  # GraphQL wraps its lists, and some scripts keep an object by id.
        edges = [node for edge in markup.children(rows[0], "edges") for node in markup.children(edge, "node")]
        by_id = [row for row in rows[0].values() if isinstance(row, dict)]
        rows = edges or markup.children(rows[0], "nodes") or by_id
    members = [plain_keys(row) for row in rows[:MAX_VARIANTS]]
    names = [name if isinstance(name, str) else markup.text(name, "name") or "" for name in _names(state)]
    is_shopify = any("option1" in member or "publictitle" in member for member in members)
    in_cents = is_shopify if shown is None else count_cents(members, shown)
    variants = (variant_from(member, _options(member, names), url, in_cents=in_cents) for member in members)
    return [variant for variant in variants if variant]


def count_cents(members: list[Item], shown: Decimal) -> bool:
    return any(member.get("price") == shown * 100 for member in members)


def variant_from(member: Item, options: Options, url: str, *, in_cents: bool) -> Variant | None:
    """`member` has plain keys."""
    if member.get("onsale") is False:
        member = member | {"saleprice": None, "salepricemoney": None}
    if not (options and (offer := offer_in_state(member, in_cents))):
        return None
    (marked,) = variants_of({"offers": offer})
    stock: Availability | None = marked.availability or _counted(member)  # type: ignore[assignment]
    link = absolute(url, markup.text(member, "url") or "") if "url" in member else None
    if not link and "id" in member and ("option1" in member or "publictitle" in member):
        link = _with_parameters(url, {"variant": str(member["id"])})
    return Variant(options=options, price=marked.price, availability=stock, url=link or "")


def _names(state: Item) -> list[Any]:
    return [name for name in markup.values(state, "options") if isinstance(name, str | dict)]


def _counted(member: Item) -> Availability | None:
    held = next((plain_keys(member[key]) for key in ("inventory", "stock") if type(member.get(key)) is dict), member)
    if held.get("unlimited") is True:
        return "InStock"
    if (is_gone := next((held[key] for key in _GONE_KEYS if type(held.get(key)) is bool), None)) is not None:
        return "OutOfStock" if is_gone else "InStock"
    keys = _COUNT_KEYS if held is member else ("qty", "quantity", *_COUNT_KEYS)  # Elsewhere it is that of an order.
    count = next((held[key] for key in keys if type(held.get(key)) is int), None)
    return None if count is None else "InStock" if count > 0 else "OutOfStock"


def _options(member: Item, names: list[str]) -> Options:
    listed = next((member[key] for key in ("selectedoptions", "options", "attributes") if member.get(key)), None)
    listed = listed or [member[key] for key in ("option1", "option2", "option3") if member.get(key)]
    if isinstance(listed, dict):
        pairs = [(name, markup.text(listed, name)) for name in listed]
    elif isinstance(listed, list) and listed:
        pairs = [
            (markup.text(entry, "name") or "", markup.text(entry, "value", "option"))
            if isinstance(entry, dict)
            else (name, str(entry))
            for entry, name in zip(listed, [*names, *[""] * len(listed)], strict=False)
        ]
    else:
        pairs = [
            (key.title(), member[key]) for key in member if OPTION_NAME.fullmatch(key) and type(member[key]) is str
        ]
        pairs = pairs or [("", markup.text(member, "publictitle", "title", "label", "name"))]
    return tuple((name, value[:80]) for name, value in pairs if value)


def _amount(value: object) -> Decimal | None:
    return variants_of({"offers": {"price": value}})[0].price


def _with_parameters(url: str, parameters: dict[str, str]) -> str:
    parts = urlsplit(url)
    return parts._replace(query=urlencode(dict(parse_qsl(parts.query)) | parameters)).geturl()
