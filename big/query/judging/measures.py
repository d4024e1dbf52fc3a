"""Reads from an offer how much or how many of something it has."""

import re
from typing import NamedTuple

from big.query.judging import sold
from big.query.judging.offer_text import Evidence, OfferText
from big.query.language import lexicon
from big.query.language.amounts import Amount
from big.query.language.lexicon import Property, Unit
from big.query.language.text import BREAK, Span, key_of

_REACH_BEFORE = 3  # Atoms from an amount to its property: "16 GB DDR5 RAM".
_REACH_AFTER = 8  # And the other way: "radiator support in the front of up to 360 mm".
_COUNT_WORDS = {word: float(meaning) for word, (role, meaning) in lexicon.grammar().items() if role == "number"}
_COUNT_AFTER = re.compile(r"(?: \w+)?: ?(\d{1,3})\b(?![.,]\d)| ?x ?(\d{1,2})\b")
# An amount of one of these is never the product's own size or speed.
_SIDE_PROPERTIES = ("cache", "write speed", "boost clock", "gpu", "warranty")
# How many times off from what was asked a bare amount may be and still be that property.
_SPREAD_IN_TITLE, _SPREAD_OF_LENGTHS, _SPREAD_ELSEWHERE = 200, 30, 10
_MOST_RAM = 128
_LEAST_SCREEN, _MOST_SCREEN = 17, 100


class Value(NamedTuple):
    number: float  # In the base unit.
    quote: str
    unit: Unit | None = None


def amounts_of(offer: Evidence, unit: Unit, of: str, near: float = 0.0) -> list[Value]:
    """The best evidence of a property; with none named, of the product's own amount. `near` is a likely value."""
    entry, kind = lexicon.properties().get(key_of(of)), sold.kind_in_name(offer.title)
    if entry and entry.unit == "GB" and kind and kind.role == "component":
        of, entry = "", None  # A graphics card has one memory, whatever it is called.

    def bare(text: OfferText, spread: float) -> list[Value]:
        values = _bare(text, unit.dimension, entry) if entry is None or entry.main else []
        return [value for value in values if not near or near / spread <= value.number <= near * spread]

    for text in offer.texts:
        values = _labelled(text, unit.dimension, of) if of else []
        if not values and text is offer.title:
            values = bare(text, _SPREAD_OF_LENGTHS if unit.dimension == "length" else _SPREAD_IN_TITLE)
        if values:
            return values
    if entry and entry.names[0] == "ram":  # Of "8GB 256GB", the smaller.
        sizes = sorted(_bare(offer.title, unit.dimension, None), key=lambda value: value.number)
        return sizes[:1] if len(sizes) > 1 and sizes[0].number <= _MOST_RAM else []
    # Longer texts give many amounts; the product's own comes first. A screen's is in inches, and its box's is not.
    values = [value for text in offer.texts[1:] for value in bare(text, _SPREAD_ELSEWHERE)]
    if unit.name == "in" and kind and kind.size == "in":
        return [value for value in values if value.unit == unit][:1] or _screen_size(offer.title, unit, kind)
    return values[:1]


def _screen_size(title: OfferText, inch: Unit, kind: lexicon.Kind) -> list[Value]:
    """Sellers of monitors and televisions drop the unit: "34 Curved Monitor"."""
    for index in range(title.head_end) if kind.role != "device" else ():
        stands_alone = title.is_number(index) and title.gap(index) == title.gap(index + 1) == " "
        if stands_alone and _LEAST_SCREEN <= float(title.atoms[index]) <= _MOST_SCREEN:
            return [Value(float(title.atoms[index]) * inch.size, title.quote_span(Span(index, index + 1)), inch)]
    return []


def _value(text: OfferText, amount: Amount) -> Value:
    return Value(amount.value, text.quote(amount.start, amount.end), amount.unit)


def _labelled(text: OfferText, dimension: str, of: str) -> list[Value]:
    amounts = [amount for amount in text.amounts if amount.unit.dimension == dimension]
    entry = lexicon.properties().get(key_of(of))
    found = [amount for amount in amounts if amount.of and lexicon.properties()[key_of(amount.of)] is entry]
    plain = [amount for amount in amounts if not amount.of]
    keys = map(key_of, entry.names if entry else (of,)) if plain else ()
    for label in sorted({span for key in keys for span in text.find(key)}):
        found += _nearest(text, plain, label)
    return [_value(text, amount) for amount in dict.fromkeys(found)]


def _nearest(text: OfferText, amounts: list[Amount], label: Span) -> list[Amount]:
    """The amounts that a label is about: those just before it in its clause, or else those after it."""
    before = [amount for amount in amounts if amount.end <= text.starts[label.first]]
    after = [amount for amount in amounts if amount.start >= text.ends[label.end - 1]]
    lead = text.atoms[text.atom_at(before[-1].end - 1) + 1 : label.first] if before else [BREAK]
    between = range(label.end, text.atom_at(after[0].start)) if after else range(0)
    trail = [text.atoms[at] for at in between if text.folded[text.starts[at]] not in "()"]
    is_after = bool(after) and len(trail) <= _REACH_AFTER and {BREAK, "and"}.isdisjoint(trail)
    is_before = len(lead) <= _REACH_BEFORE and {BREAK, "and", "with"}.isdisjoint(lead)
    if is_before and not (is_after and (len(trail) < len(lead) or ":" in text.gap(label.end))):
        return _listed(text, before[::-1])
    return _listed(text, after) if is_after else []


def _listed(text: OfferText, amounts: list[Amount]) -> list[Amount]:
    """The first amount, and the sizes in one list with it: "120mm, 240mm or 360mm"."""
    listed = amounts[:1]
    for amount in amounts[1:]:
        between = text.folded[min(amount.end, listed[-1].end) : max(amount.start, listed[-1].start)]
        if between and not (amount.unit.dimension == "length" and between.strip(" ,") in ("", "/", "or")):
            break
        listed.append(amount)
    return listed


def _bare(text: OfferText, dimension: str, wanted: Property | None) -> list[Value]:
    """The amounts that are not said to be of another property."""
    labels = ((amount, _label(text, amount)) for amount in text.amounts if amount.unit.dimension == dimension)
    return [
        _value(text, amount)
        for amount, label in labels
        if label is None or label is wanted or (not (wanted and wanted.unit) and label.names[0] not in _SIDE_PROPERTIES)
    ]


def _label(text: OfferText, amount: Amount) -> Property | None:
    entry = lexicon.properties().get(key_of(amount.of or text.atom(text.atom_at(amount.end - 1) + 1)))
    unit = lexicon.unit_named(entry.unit) if entry else None
    return entry if unit and unit.dimension == amount.unit.dimension else None


def counts_of(offer: Evidence, thing: str) -> list[Value]:
    """How many: "2x HDMI", "24-port", "three ARGB fans", "HDMI x2", "Cores: 8"."""
    for text in offer.texts:
        numbers = ((span, _count(text, span)) for span in text.mentions(thing))
        if values := [Value(number, text.quote_span(span)) for span, number in numbers if number is not None]:
            return values
    return []


def _count(text: OfferText, thing: Span) -> float | None:
    after = _COUNT_AFTER.match(text.folded, text.ends[thing.end - 1])
    if after and after[1]:
        return float(after[1])
    for index in range(thing.first - 1, max(-1, thing.first - 6), -1):
        atom, is_times = text.atoms[index], text.atom(index + 1) == "x"
        is_lanes = atom.isdigit() and text.atom(index - 1) == "x" and not text.gap(index)  # "PCIe x4 M.2"
        if atom in (BREAK, "and", "with") or is_lanes:
            break
        if atom in _COUNT_WORDS:
            return _COUNT_WORDS[atom]
        stands_alone = text.gap(index).isspace() and (is_times or text.gap(index + 1))
        is_version = key_of(text.atom(index - 1)) in lexicon.standards() and not is_times
        if atom.isdigit() and len(atom) < 4 and stands_alone and not text.is_amount(index) and not is_version:
            return float(atom) if is_times or thing.first - index <= _REACH_BEFORE else None
    return float(after[2]) if after else None


def versions_in(text: OfferText, standard: str) -> list[Value]:
    """The 4 of "PCIe 4.0" and of "PCIe Gen4", but not of "USB 4 port"."""
    found = []
    for span in sorted(
        {span for name in lexicon.standards()[key_of(standard)].names for span in text.find(key_of(name))}
    ):
        if not text.is_number(span.end) or not text.gap(span.first) or len(text.gap(span.end)) > 1:
            continue
        is_count = re.match(r" \d+[ -]?(?:ports?\b|x(?! ?\d))", text.folded[text.ends[span.end - 1] :][:12])
        if not is_count and not text.is_denied(span):
            found.append(Value(float(text.atoms[span.end]), text.quote_span(Span(span.first, span.end + 1))))
    return found
