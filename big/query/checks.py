"""Does an offer meet a requirement?"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from big.model.query import Requirement
from big.query import lexicon, measures, naming
from big.query.fitting import fits
from big.query.measures import Value
from big.query.offer_text import OfferText
from big.query.text import BREAK, Span, key_of

_ROUNDING = 0.02  # Sellers round what they convert: a 23.8" screen is a 24" one, and 10 ft is 3 m.
_PHRASE_SLACK = 3  # Other atoms that may stand among the words of a phrase.


class Finding(NamedTuple):
    met: bool | None = None
    quote: str | None = None


class Evidence(NamedTuple):
    """What is known of an offer, most telling first."""

    title: OfferText
    specifications: OfferText
    description: OfferText
    is_whole: bool  # Its page was read, so nothing more will be learned.


def check(requirement: Requirement, offer: Evidence) -> Finding:
    finding = _CHECKERS[requirement.form](requirement, offer)
    if not requirement.negated:
        return finding
    if finding.met is None:
        # Sellers name what a product has, so a whole page that is silent says no.
        return Finding(True if offer.is_whole and requirement.form in ("words", "brand") else None)
    return Finding(not finding.met, finding.quote)


def _either(requirement: Requirement, offer: Evidence) -> Finding:
    findings = [check(option, offer) for option in requirement.options]
    return max(findings, key=lambda finding: {True: 2, None: 1, False: 0}[finding.met])


def _words(requirement: Requirement, offer: Evidence) -> Finding:
    words = requirement.words
    feature = lexicon.features().get(key_of(words[0])) if len(words) == 1 else None
    for text in offer[:3]:
        assert isinstance(text, OfferText)
        spans = _feature_places(text, feature) if feature else _phrase_places(text, words)
        if spans:
            affirmed = [span for span in spans if not text.is_denied(span)]
            return Finding(bool(affirmed), text.quote_span((affirmed or spans)[0]))
        if feature and text is offer.title and (rival := _rival(text, feature)):
            return Finding(False, text.quote_span(rival))
    if feature and (rival := _rival(offer.specifications, feature)):
        return Finding(False, offer.specifications.quote_span(rival))
    return Finding()


def _feature_places(text: OfferText, feature: lexicon.Feature) -> list[Span]:
    spans = text.mentions(feature.names[0])
    if not spans or not feature.group:
        return spans
    # The ATX of "Micro ATX" is no ATX, nor the red of "red switches" a colour of the product.
    longer = [
        span
        for span, other in text.features
        if other.group == feature.group and other is not feature and not _implies(other, feature)
    ]
    spans = [s for s in spans if not any(o.first <= s.first and s.end <= o.end and o != s for o in longer)]
    if feature.group == "colour":
        return [
            s
            for s in spans
            if text.atom(s.end) not in ("switch", "switches", "led", "leds", "light", "plated", "backlit", "backlight")
            and text.atom(s.first - 1) not in ("plus", "80")
        ]
    return spans


def _implies(feature: lexicon.Feature, other: lexicon.Feature) -> bool:
    return any(key_of(name) in lexicon.keys_for(other.names[0]) for name in feature.names)


def _rival(text: OfferText, feature: lexicon.Feature) -> Span | None:
    """A feature that rules this one out. A device has many connectors, but a cable only those that it names."""
    is_cable = any(
        kind.names[0] in ("cable", "adapter") or kind.broader == "cable"
        for span, kind in text.nouns
        if span.first < text.head_end
    )
    if not feature.group or (feature.group == "connector" and not is_cable):
        return None
    rivals = (other for _, other in text.features if other.group == feature.group and not _implies(feature, other))
    return next((span for other in rivals for span in _feature_places(text, other) if not text.is_denied(span)), None)


def _phrase_places(text: OfferText, words: Sequence[str]) -> list[Span]:
    if any(naming.is_code(word) and key_of(word) not in lexicon.features() for word in words):
        asked = frozenset(key_of(word) for word in words)
        parts = naming.name_parts(words)
        found = [
            [s for s in naming.places(text, part) if not (naming.is_code(part) and naming.continues(text, s, asked))]
            for part in parts
        ]
    elif whole := text.mentions(" ".join(words)):
        return whole
    else:
        found = [text.mentions(word) for word in words]
    phrases = found[0] if found else []
    for spans in found[1:]:
        phrases = [joined for phrase in phrases[:20] for span in spans[:20] if (joined := _joined(text, phrase, span))]
    return phrases


def _joined(text: OfferText, one: Span, other: Span) -> Span | None:
    left, right = sorted((one, other))
    between = text.atoms[left.end : right.first]
    return (
        Span(left.first, max(left.end, right.end)) if len(between) <= _PHRASE_SLACK and BREAK not in between else None
    )


def _brand(requirement: Requirement, offer: Evidence) -> Finding:
    brand, title = requirement.words[0], offer.title
    if own := [span for span in title.mentions(brand) if span.first < title.own_end]:
        return Finding(True, title.quote_span(own[0]))
    if title.maker and lexicon.brands().get(key_of(brand)):
        return Finding(False, title.maker.names[0])
    for text in (offer.specifications, offer.description):
        for span in text.mentions(brand):
            if not {"for", "with"} & set(text.atoms[max(0, span.first - 3) : span.first]) and not title.mentions(brand):
                return Finding(True, text.quote_span(span))
    return Finding()


def _fits(requirement: Requirement, offer: Evidence) -> Finding:
    findings = [
        Finding(*fits(text, requirement.words)) for text in (offer.title, offer.specifications, offer.description)
    ]
    if met := next((finding for finding in findings if finding.met), None):
        return met
    # A title lists only some of what a part fits.
    return next((finding for finding in findings if finding.met is False and offer.is_whole), Finding())


def _amount(requirement: Requirement, offer: Evidence) -> Finding:
    unit = lexicon.unit_named(requirement.unit)
    assert unit is not None
    of = requirement.words[0] if requirement.words else ""
    values = amounts_of(offer, unit.dimension, of, near=(requirement.least or requirement.most or 0) * unit.size)
    if requirement.least != requirement.most:
        # Of several amounts, the largest is the product's: "2 m cable, 3.5 mm jack".
        values = sorted(values, key=lambda value: value.number)[-1:]
    return _compared(values, lambda value: _within(value, requirement, unit))


def amounts_of(offer: Evidence, dimension: str, of: str, near: float = 0.0) -> list[Value]:
    """The best evidence of a property, or with no property, of the product's own amount. `near` is a likely size."""
    texts = (offer.title, offer.specifications, offer.description)
    entry = lexicon.properties().get(key_of(of)) if of else None
    is_main = not of or entry is None or entry.main

    def likely(values: list[Value], factor: float) -> list[Value]:
        return [value for value in values if not near or near / factor <= value.number <= near * factor]

    for text in texts:
        if of and (values := measures.labelled_amounts(text, dimension, of)):
            return values
        if (
            text is offer.title
            and is_main
            and (values := likely(measures.bare_amounts(text, dimension, of), 200 if dimension != "length" else 30))
        ):
            return values
    if entry and entry.names[0] == "ram":
        sizes = sorted(measures.bare_amounts(offer.title, dimension, of), key=lambda value: value.number)
        return sizes[:1] if len(sizes) > 1 and sizes[0].number <= 128 else []
    for text in texts[1:] if is_main else ():
        if values := likely(measures.bare_amounts(text, dimension, of), 10):
            return values
    return []


def _within(value: Value, requirement: Requirement, unit: lexicon.Unit) -> bool:
    assert value.unit is not None
    is_exact = requirement.least == requirement.most
    is_loose = value.unit.converted != unit.converted or (unit.converted and (is_exact or unit.name == "in"))
    slack = _ROUNDING if is_loose else 1e-6
    return _between(value.number / unit.size, requirement, -slack if requirement.strict else slack)


def _between(number: float, requirement: Requirement, slack: float) -> bool:
    least, most = requirement.least, requirement.most
    return (least is None or number >= least * (1 - slack)) and (most is None or number <= most * (1 + slack))


def _compared(values: Sequence[Value], is_enough: Callable[[Value], bool]) -> Finding:
    if not values:
        return Finding()
    enough = [value for value in values if is_enough(value)]
    return Finding(bool(enough), (enough or values)[0].quote)


def _count(requirement: Requirement, offer: Evidence) -> Finding:
    for text in (offer.title, offer.specifications, offer.description):
        if values := measures.counts(text, requirement.words[0]):
            return _compared(
                values, lambda value: _between(value.number, requirement, -1e-6 if requirement.strict else 0)
            )
    return Finding()


def _version(requirement: Requirement, offer: Evidence) -> Finding:
    standard = requirement.words[0]

    def is_enough(value: Value) -> bool:
        # USB 3.2 is a USB 3.
        is_minor = requirement.least == requirement.most == int(value.number)
        return is_minor or _between(value.number, requirement, -1e-6 if requirement.strict else 0)

    findings = [
        _compared(measures.versions(text, standard), is_enough)
        for text in (offer.title, offer.specifications, offer.description)
    ]
    if findings[0].met is not None and (lexicon.standards()[key_of(standard)].exclusive or offer.title.sells_part):
        return findings[0]
    met = next((finding for finding in findings if finding.met), None)
    return met or next((finding for finding in findings if finding.met is False and offer.is_whole), Finding())


_CHECKERS: dict[str, Callable[[Requirement, Evidence], Finding]] = {
    "words": _words, "brand": _brand, "fits": _fits, "amount": _amount, "count": _count, "version": _version,
    "either": _either,
}  # fmt: skip
