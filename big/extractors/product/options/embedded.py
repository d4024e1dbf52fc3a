"""The prices of a page's choices, from data of any shape: a list in which each entry names one choice."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import Any

from big.extractors.page.document import Document
from big.extractors.page.markup import Item
from big.extractors.page.script_data import script_data
from big.extractors.page.sloppy_json import leading_object
from big.extractors.product.options.axes import MAX_VARIANTS, Axis, Choice
from big.extractors.product.options.platforms import count_cents, variant_from
from big.extractors.product.state import plain_keys
from big.model.page import Variant

_MOST_VALUES = 20_000
_MOST_ATTRIBUTES = 10
_SHORT_SCRIPT = 5_000  # Only one this short is read as JavaScript.
_IN_AN_ATTRIBUTE = re.compile(rb"""\s((?:x-)?data(?:-[\w-]+)?)=["']\s*[\[{]""")
_ASSIGNED = re.compile(r"=\s*(?=[\[{])")
_REFERS = re.compile(r"option|select|attrib|value|variant")
_IDS = ("id", "sku", "code", "key")


def in_any_data(document: Document, axes: list[Axis], shown: Decimal | None) -> Iterator[list[Variant]]:
    """`shown` is the price on the page."""
    for members in _lists(_data(document, axes[0].choices[0])):
        in_cents = shown is not None and count_cents(members, shown)
        named = [(member, options) for member in members if (options := _options(member, axes))]
        variants = [variant_from(member, options, document.url, in_cents=in_cents) for member, options in named]
        if 2 * len(named) > len(members) and all(variants):
            yield [variant for variant in variants if variant]


def _data(document: Document, choice: Choice) -> list[Any]:
    texts = [text for script in document.scripts if "ld+json" not in (script.attrs.get("type") or "")
             if len(text := script.text()) < _SHORT_SCRIPT]  # fmt: skip
    literals = [text[found.end() :] for text in texts for found in islice(_ASSIGNED.finditer(text), 3)]
    names = {found[1].decode().lower() for found in _IN_AN_ATTRIBUTE.finditer(document.tree.raw_html)}
    for name in sorted(names)[:_MOST_ATTRIBUTES]:
        literals += [node.attrs.get(name) or "" for node in document.body.css(f"[{name}]")[:2]]
    literals = [text for text in literals if choice.text in text or (choice.value and choice.value in text)]
    closed = (re.sub(r"(?<=[\]}])\s*(?:;.*|\Z)", "}", text, count=1, flags=re.DOTALL) for text in literals)
    objects = [leading_object(f'{{"data":{text}') or leading_object(f"{{data:{text}") for text in closed]
    return [*objects, *script_data(document, "rice")]


def _lists(data: list[Any]) -> Iterator[list[Item]]:
    """Each list of objects. An object whose values are all objects counts as one."""
    stack, left = list(data), _MOST_VALUES
    while stack and (left := left - 1):
        value = stack.pop()
        entries = list(value.items() if type(value) is dict else enumerate(value) if type(value) is list else ())
        stack += [entry for _, entry in entries if type(entry) in (dict, list)]
        if 1 < len(entries) <= MAX_VARIANTS and all(type(entry) is dict for _, entry in entries):
            yield [
                plain_keys(entry) | {"key": key} if type(key) is str else plain_keys(entry) for key, entry in entries
            ]


def _options(member: Item, axes: list[Axis]) -> tuple[tuple[str, str], ...]:
    """The one choice of each axis that it names, by its words or else by the value that its control sends."""
    words = {part.strip().casefold() for value in _leaves(member) for part in (value, *value.split(" / "))}
    is_named = not member.keys().isdisjoint(("name", "title"))  # Then its own id is no choice's.
    referring = [value for key, value in member.items() if _REFERS.search(key) or (key in _IDS and not is_named)]
    values = set(_leaves(referring))
    options = []
    for axis in axes:
        named = [choice for choice in axis.choices if choice.text.casefold() in words]
        named = named or [choice for choice in axis.choices if choice.value in values]
        options += [(axis.name, named[0].text)] if len(named) == 1 else []
    return tuple(options)


def _leaves(value: Any, depth: int = 3) -> Iterator[str]:
    if type(value) in (str, int):
        yield from filter(None, [str(value)])
    elif type(value) in (dict, list) and depth:
        for inner in islice(value.values() if type(value) is dict else value, 40):
            yield from _leaves(inner, depth - 1)
