"""Reads from an offer's text how much or how many of something it has."""

import re
from typing import NamedTuple

from big.query import lexicon
from big.query.amounts import Amount
from big.query.lexicon import Property, Unit
from big.query.offer_text import OfferText
from big.query.text import BREAK, Span, key_of

_REACH = 7  # Atoms between a property and its amount: "radiator support in the front of up to 360 mm".
_COUNT_WORDS = {word: float(meaning) for word, (role, meaning) in lexicon.grammar().items() if role == "number"}


class Value(NamedTuple):
    number: float  # In the base unit.
    quote: str
    unit: Unit | None = None


def _value(text: OfferText, amount: Amount) -> Value:
    return Value(amount.value, text.quote(amount.start, amount.end), amount.unit)


def labelled_amounts(text: OfferText, dimension: str, of: str) -> list[Value]:
    """The amounts that the text says are of a property."""
    amounts = [amount for amount in text.amounts if amount.unit.dimension == dimension]
    own = lexicon.properties().get(key_of(of))
    found = [amount for amount in amounts if amount.of and lexicon.properties()[key_of(amount.of)] is own]
    plain = [amount for amount in amounts if not amount.of]
    for label in text.mentions(of) if plain else ():
        found += _amounts_at(text, plain, label)
    return [_value(text, amount) for amount in dict.fromkeys(found)]


def _amounts_at(text: OfferText, amounts: list[Amount], label: Span) -> list[Amount]:
    """The amounts nearest to a label in its clause: just before it, or else after it."""
    start, end = text.starts[label.first], text.ends[label.end - 1]
    before = [amount for amount in amounts if amount.end <= start]
    after = [amount for amount in amounts if amount.start >= end]
    lead = text.atoms[text.atom_at(before[-1].end - 1) + 1 : label.first] if before else [BREAK]
    trail = text.atoms[label.end : text.atom_at(after[0].start)] if after else [BREAK]
    is_before = len(lead) <= 3 and not {BREAK, "and", "with"} & set(lead) and text.gap(label.end).strip() != ":"
    is_after = len(trail) <= _REACH and not {BREAK, "and"} & set(
        trail[trail[:1] == [BREAK] and text.folded[text.starts[label.end]] == "(" :] if after else trail
    )
    if is_before and not (is_after and len(trail) < len(lead)):
        return _listed(text, before[::-1])
    return _listed(text, after) if is_after else []


def _listed(text: OfferText, amounts: list[Amount]) -> list[Amount]:
    """The first amount, and those in one list with it: "120mm, 240mm or 360mm"."""
    listed = amounts[:1]
    for amount in amounts[1:]:
        between = text.folded[min(amount.end, listed[-1].end) : max(amount.start, listed[-1].start)]
        is_sizes = amount.unit.dimension == "length" and between.strip(" ,") in ("", "/", "or")
        if between and not is_sizes:
            break
        listed.append(amount)
    return listed


def bare_amounts(text: OfferText, dimension: str, of: str) -> list[Value]:
    """The amounts that are not said to be of some side property, such as a drive's cache."""
    own = lexicon.properties().get(key_of(of))
    amounts = [amount for amount in text.amounts if amount.unit.dimension == dimension]
    return [
        _value(text, amount)
        for amount in amounts
        if _label(text, amount) in (None, own) or not (own or _is_side(text, amount))
    ]


def _label(text: OfferText, amount: Amount) -> Property | None:
    if amount.of:
        return lexicon.properties()[key_of(amount.of)]
    entry = lexicon.properties().get(key_of(text.atom(text.atom_at(amount.end - 1) + 1) or BREAK))
    unit = lexicon.unit_named(entry.unit) if entry else None
    return entry if unit and unit.dimension == amount.unit.dimension else None


def _is_side(text: OfferText, amount: Amount) -> bool:
    label = _label(text, amount)
    return label is not None and label.names[0] in ("cache", "write speed", "boost clock", "gpu", "warranty")


def counts(text: OfferText, thing: str) -> list[Value]:
    """How many: "2x HDMI", "24-port", "three ARGB fans", "HDMI x2", "Cores: 8"."""
    found = []
    for span in text.mentions(thing):
        number = _count_before(text, span.first)
        after = text.atoms[span.end : span.end + 3]
        row = re.match(
            r"(?: \w+)?: ?(\d{1,3})\b(?![.,]\d)| ?x ?(\d{1,2})\b", text.folded[text.ends[span.end - 1] :][:24]
        )
        if row and after and (number is None or row[1]):
            number = float(row[1] or row[2])
        if number is not None:
            found.append(Value(number, text.quote_span(span)))
    return found


def _count_before(text: OfferText, first: int) -> float | None:
    for index in range(first - 1, max(-1, first - 6), -1):
        atom = text.atoms[index]
        if atom in (BREAK, "and", "with"):
            return None
        if atom in _COUNT_WORDS:
            return _COUNT_WORDS[atom]
        is_times = text.atom(index + 1) == "x"
        stands_alone = text.gap(index).strip() == "" and text.gap(index) != "" and (is_times or text.gap(index + 1))
        is_version = key_of(text.atom(index - 1) or BREAK) in lexicon.standards() and not is_times
        if atom.isdigit() and len(atom) < 4 and stands_alone and not text.is_amount(index) and not is_version:
            return float(atom) if is_times or first - index <= 3 else None
    return None


def versions(text: OfferText, standard: str) -> list[Value]:
    """The 4 of "PCIe 4.0" and of "PCIe Gen4"."""
    names = (standard, *lexicon.standards()[key_of(standard)].names)
    found = []
    for span in sorted({span for name in names for span in text.find(key_of(name))}):
        number = text.atom(span.end)
        is_count = (
            text.atom(span.end + 1) in ("x", "port", "ports")
            and text.gap(span.end) == " "
            and not text.atom(span.end + 2).isdigit()
            and "." not in text.written(Span(span.end, span.end + 1))
            if number
            else False
        )
        starts_word = text.gap(span.first) and len(text.gap(span.end)) <= 1
        if number[:1].isdigit() and starts_word and not (is_count or text.is_amount(span.end) or text.is_denied(span)):
            found.append(Value(float(number), text.quote_span(Span(span.first, span.end + 1))))
    return found
