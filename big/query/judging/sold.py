"""What kind of product an offer sells. Titles name many: "Laptop Bag", "Laptop 16GB RAM", "RAM for Laptops"."""

import re
from functools import lru_cache

from big.query.judging.offer_text import OfferText
from big.query.language.lexicon import Kind
from big.query.language.text import BREAK, Span

_COMPOUND_REACH = 2  # Words that may stand between the nouns of one name: "PC Wireless Gaming Mouse".
_OPENING = 300  # Characters of a description in which it says what the product is.
_DRIVE_GIGABYTES = 120


@lru_cache(maxsize=256)
def kind_in_name(title: OfferText) -> Kind | None:
    """The kind that the title's opening words settle."""
    lines = [(span, kind, True) for span, kind in title.lines if span.first < title.head_end]
    nouns = [
        (span, kind, False)
        for span, kind in title.nouns
        if span.first < title.head_end
        and not title.is_aside(span.first)
        and not any(line.first <= span.first and span.end <= line.end for line, _, _ in lines)
    ]
    sold, end, by_line = None, 0, False
    for span, kind, is_line in sorted(lines + nouns, key=lambda mention: mention[0]):
        if sold is None or kind.is_a(sold):
            sold, by_line = kind, is_line and (by_line or sold is None)
        elif (
            _holds(kind, sold, by_line=by_line)
            or not is_line
            and _replaces(title, Span(end, span.first), span, kind, sold, by_line)
        ):
            sold, by_line = kind, is_line
        end = span.end
    return None if sold and by_line and _is_inside_computer(title, sold) else sold


def _holds(kind: Kind, chip: Kind, *, by_line: bool) -> bool:
    """As in "Ryzen 7 Gaming PC"."""
    return by_line and chip.role == "component" and kind.role == "device"


def _replaces(title: OfferText, between: Span, span: Span, kind: Kind, sold: Kind, by_line: bool) -> bool:
    """Whether a later noun, and not an earlier noun or product line, is what is sold."""
    words = title.atoms[between.first : between.end]
    if sold.is_a(kind) or "and" in words or kind.names[0] == "computer":
        return False
    if kind.role == "device":
        return not words
    is_last = span.end == title.head_end
    if sold.role == "device" and (by_line or kind.role == "component") and kind.role != "accessory":
        # "Laptop Memory" is memory, and "Laptop 16GB Memory" a laptop.
        return (is_last and kind.role == "product" and not title.amounts) if by_line else not words
    if len(words) <= _COMPOUND_REACH and all(map(str.isalpha, words)):
        return True
    # After many figures, an accessory is only a detail: "Speaker 20W 8h Bluetooth Remote".
    figures = sum(amount.start < title.starts[span.first] for amount in title.amounts)
    if kind.role == "accessory":
        return sold.role != "accessory" and figures <= (2 if by_line else is_last)
    return by_line and sold.role != "component" or by_line and kind.role != "component"


def _is_inside_computer(title: OfferText, chip: Kind) -> bool:
    """A chip's name may be that of a computer's part: "Nitro 5 Ryzen 5 5600H 16GB 512GB"."""
    has_drive = any(each.unit.dimension == "capacity" and each.value >= _DRIVE_GIGABYTES for each in title.amounts)
    return chip.role == "component" and not chip.broader and has_drive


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
