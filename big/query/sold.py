"""What kind of product an offer sells. Titles name many: "Laptop Bag", "Laptop 16GB RAM", "RAM for Laptops"."""

import re

from big.query.lexicon import Kind
from big.query.offer_text import OfferText
from big.query.text import Span


def kind_in_name(title: OfferText) -> Kind | None:
    """The kind that the title's opening words settle."""
    lines = [(span, kind) for span, kind in title.lines if span.first < title.head_end]
    nouns = [
        (span, kind)
        for span, kind in title.nouns
        if span.first < title.head_end
        and not title.is_aside(span.first)
        and not any(line.first <= span.first and span.end <= line.end for line, _ in lines)
    ]
    sold: Kind | None = None
    end, by_line = 0, False
    for span, kind in sorted(lines + nouns, key=lambda mention: mention[0]):
        is_line = (span, kind) in lines
        if sold is None or (
            not is_line and _replaces(title, span, kind, sold, adjacent=span.first == end, by_line=by_line)
        ):
            sold, by_line = kind, is_line
        elif is_line and kind.is_a(sold):
            sold = kind
        end = span.end
    return _holder(title, sold) if by_line and sold and sold.role == "component" else sold


def _replaces(title: OfferText, span: Span, kind: Kind, sold: Kind, *, adjacent: bool, by_line: bool) -> bool:
    """Whether a later noun, and not the earlier one, is what is sold."""
    if sold.is_a(kind):
        return False
    if kind.is_a(sold):
        return True
    if sold.role == "device" and kind.role == "component":
        # "Laptop Memory" is memory, and "Laptop 16GB Memory" a laptop.
        return adjacent and not by_line
    if title.atom(span.first - 1) == "and":
        return False
    if kind.role == "accessory":
        # Far into a title, it is a detail: "Speaker 20W Bluetooth Remote".
        details = sum(title.is_amount(index) for index in range(span.first))
        return adjacent or (
            sold.role != "accessory" and (by_line or details == 0 or span.end == title.head_end) and details < 5
        )
    if sold.role == "device" and by_line:
        return kind.role == "product" and span.end == title.head_end and not title.amounts
    return (
        adjacent
        or by_line
        or (
            sold.role in ("component", "accessory")
            and kind.role == "device"
            and span.first < 8
            and sold.role == "component"
            and not title.amounts
        )
    )


def _holder(title: OfferText, chip: Kind) -> Kind | None:
    """A chip's name may be that of a computer's part: "Nitro 5 Ryzen 5 5600H 16GB 512GB SSD"."""
    others = {
        kind for span, kind in title.nouns + title.lines if span.first < title.own_end and kind.role == "component"
    }
    has_storage = any(amount.unit.dimension == "capacity" and amount.value >= 120 for amount in title.amounts)
    return None if has_storage or len(others - {chip}) > 1 else chip


def kind_in_details(title: OfferText) -> Kind | None:
    """A kind that stands as a clause of its own: "MX500 - SSD - 2 TB"."""
    return next(
        (
            kind
            for span, kind in title.nouns
            if title.head_end < span.first < title.own_end and _ends_clause(title, span)
        ),
        None,
    )


def _ends_clause(title: OfferText, span: Span) -> bool:
    clause = range(max((at for at in range(span.first) if title.atoms[at] == "|"), default=0), span.first)
    return title.atom(span.end) in ("", "|") and not any(title.atoms[at][0].isdigit() for at in clause)


def kinds_in_category(trail: str) -> list[Kind]:
    """Those of the narrowest step of "Hardware > Storage > SSDs" that names any."""
    for step in reversed(re.split(r"[>/»›]", trail)):
        parts = (kind_in_name(OfferText(part)) for part in re.split(r"[,&]| and ", step))
        if kinds := [kind for kind in parts if kind]:
            return kinds
    return []


def kinds_in_description(description: OfferText) -> list[Kind]:
    """Those that its opening names, other than as what the product is for."""
    opening = OfferText(description.raw[:300])
    nouns = opening.nouns
    return [
        kind
        for at, (span, kind) in enumerate(nouns)
        if not any(atom in ("for", "with", "your", "to") for atom in opening.atoms[max(0, span.first - 2) : span.first])
        and not (nouns[at + 1 :] and nouns[at + 1][0].first == span.end)
    ]
