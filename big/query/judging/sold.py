"""What kind of product an offer sells. Titles name many: "Laptop Bag", "Laptop 16GB RAM", "RAM for Laptops"."""

import re
from functools import lru_cache
from typing import NamedTuple

from big.query.judging.offer_text import OfferText
from big.query.language import lexicon
from big.query.language.lexicon import Kind
from big.query.language.text import BREAK, Span, key_of

_COMPOUND_REACH = 2  # Words that may stand between the nouns of one name: "PC Wireless Gaming Mouse".
_OPENING = 300  # Characters of a description in which it says what the product is.
_LEAST_MEMORY, _LEAST_DRIVE = 3, 120  # In GB.
_BUILT_IN = frozenset(("built", "builtin", "integrated", "removable", "flip"))
_FEW = frozenset("2345678")


class _Mention(NamedTuple):
    span: Span
    kind: Kind
    is_line: bool


@lru_cache(maxsize=256)
def kind_in_name(title: OfferText) -> Kind | None:
    """The kind that the title's opening words settle."""
    lines = [_Mention(span, kind, True) for span, kind in title.lines if span.first < title.head_end]
    nouns = [
        _Mention(span, kind, False)
        for span, kind in title.nouns
        if span.first < title.head_end
        and not title.is_aside(span.first)
        and not any(line.first <= span.first and span.end <= line.end for line, _, _ in lines)
    ]
    sold = None
    for mention in sorted(lines + nouns, key=lambda mention: mention.span):
        if sold is None or _replaces(title, mention, sold):
            sold = mention
        elif mention.kind.is_a(sold.kind):
            sold = mention._replace(is_line=mention.is_line and sold.is_line)
    return _in_view_of_details(title, sold.kind) if sold else None


def _replaces(title: OfferText, later: _Mention, sold: _Mention) -> bool:
    """Whether a later mention of another kind is what is sold."""
    between = title.atoms[sold.span.end : later.span.first]
    if sold.is_line and sold.kind.role == "component" and later.kind.role != "component":
        return later.kind.role == "device" or not later.is_line  # "Ryzen 7 Gaming PC", "Ryzen Cooler".
    is_same = later.kind.is_a(sold.kind) or sold.kind.is_a(later.kind)
    if later.is_line or is_same or "and" in between or later.kind.names[0] == "computer":
        return False
    if not sold.is_line and _is_built_in(title, later.span, between):
        return False
    is_last = later.span.end == title.head_end
    if later.kind.role == "device":
        return not between or (is_last and sold.kind.role == "component")
    figures = sum(amount.start < title.starts[later.span.first] for amount in title.amounts)
    if sold.kind.role == "device" and later.kind.role == "component":
        return not (between or sold.is_line)  # "Laptop Memory" is memory, and "Laptop 16GB Memory" a laptop.
    if sold.kind.role == "device" and sold.is_line and later.kind.role == "product":
        # A phone's title names its camera, but a console's names no controller before "with".
        return not figures and (is_last or sold.kind.names[0] == "console")
    if sold.kind.role == "accessory" and later.kind.role == "component" and _has_capacity(title, sold.span, later.span):
        return True  # "Backup Hub 8TB Hard Drive".
    if between and later.kind.role != "accessory" and title.atoms[later.span.end - 1].endswith("s"):
        return False  # Its parts: "Keyboard Red Switches".
    if len(between) <= _COMPOUND_REACH and all(map(str.isalpha, between)):
        return True
    if later.kind.role == "accessory":
        # After many figures, an accessory is only a detail: "Speaker 20W 8h Bluetooth Remote".
        return sold.kind.role != "accessory" and figures <= (2 if sold.is_line else is_last)
    # The earlier noun may be part of a model's name: "Liquid Freezer 360 CPU Cooler".
    is_spelled_out = later.span.end - later.span.first > 1 and sold.span.end - sold.span.first == 1
    return sold.is_line or (is_last and is_spelled_out and sold.kind.role == "product")


def _is_built_in(title: OfferText, noun: Span, before: list[str]) -> bool:
    """What a product has or comes with: "Built-in Cable", "2 Batteries", "Battery and Charger Included"."""
    count = title.atom(noun.first - 1)
    is_counted = count in _FEW and title.gap(noun.first - 1) == " " and title.atoms[noun.end - 1].endswith("s")
    return is_counted or not _BUILT_IN.isdisjoint(before) or title.says_included


def _has_capacity(title: OfferText, earlier: Span, later: Span) -> bool:
    """A capacity of its own stands between the two, unlike that of "Enclosure up to 8TB"."""
    start, end = title.ends[earlier.end - 1], title.starts[later.first]
    return any(amount.unit.dimension == "capacity" and amount.start == start + 1 < end for amount in title.amounts)


def _in_view_of_details(title: OfferText, kind: Kind) -> Kind:
    kinds = lexicon.kinds()
    if kind is kinds["case"] and any(feature.group == "board size" for _, feature in title.features):
        return kinds[key_of("pc case")]
    if kind is kinds["cable"] and any(
        other is kinds["adapter"] for span, other in title.nouns if span.first < title.head_end
    ):
        return kinds["adapter"]
    sizes = [amount.value for amount in title.amounts if amount.unit.dimension == "capacity"]
    has_memory = any(_LEAST_MEMORY <= size < _LEAST_DRIVE for size in sizes)
    # Only a whole machine has both memory and a drive, and no processor has either.
    if kind.role == "component" and has_memory and (max(sizes) >= _LEAST_DRIVE or kind is kinds["processor"]):
        return kinds[key_of("computing device")]
    return kind


def kind_in_details(title: OfferText) -> Kind | None:
    """A kind that ends a later clause which has no figures: "X500 - internal SSD - 2 TB"."""
    for span, kind in title.nouns:
        if title.head_end < span.first < title.own_end and title.atom(span.end) in ("", BREAK):
            clause = " ".join(title.atoms[: span.first]).rpartition(BREAK)[2]
            if not re.search(r"\d|\bwith\b|\bw\b|\bno\b", clause):
                return kind
    return None


def kinds_in_category(trail: str) -> list[Kind]:
    """Those of the narrowest step of "Hardware > Storage > SSDs" that names any."""
    for step in reversed(re.split(r"[>/»›]", trail)):
        parts = (kind_in_name(OfferText(part)) for part in re.split(r"[,&]| and ", step))
        if kinds := [kind for kind in parts if kind]:
            return kinds
    return []


def kinds_in_description(description: OfferText) -> list[Kind]:
    """Those that its opening names, other than as what the product is for or comes with."""
    opening = OfferText(description.raw[:_OPENING])
    starts = {span.first for span, _ in opening.nouns}
    return [
        kind
        for span, kind in opening.nouns
        if span.end not in starts
        and {"for", "with", "your", "to"}.isdisjoint(opening.atoms[max(0, span.first - 2) : span.first])
    ]
