"""Finds a feature or a phrase in a text, and what rules it out."""

from collections.abc import Sequence

from big.query.judging import naming, sold
from big.query.judging.offer_text import OfferText
from big.query.language import lexicon
from big.query.language.lexicon import Feature
from big.query.language.text import BREAK, Span, is_code, key_of

_PHRASE_SLACK = 3  # Other atoms that may stand among the words of a phrase.
_MOST_PLACES = 20  # Of each word of a phrase.
# A colour before one of these is not the product's.
_COLOURED_DETAILS = frozenset(("switch", "switches", "led", "leds", "light", "plated", "backlit", "backlight"))


def feature_places(text: OfferText, feature: Feature) -> list[Span]:
    spans = text.mentions(feature.names[0])
    if not spans or not feature.group:
        return spans
    # The ATX of "Micro ATX" is no ATX, nor is the gold of "80 Plus Gold" a colour.
    longer = [span for span, other in text.features if not _implies(other, feature)]
    return [
        span
        for span in spans
        if not any(other != span and other.first <= span.first and span.end <= other.end for other in longer)
        and not (feature.group == "colour" and text.atom(span.end) in _COLOURED_DETAILS)
    ]


def _implies(feature: Feature, other: Feature) -> bool:
    return any(key_of(name) in lexicon.keys_for(other.names[0]) for name in feature.names)


def rival_place(text: OfferText, feature: Feature) -> Span | None:
    """Where a feature stands that rules this one out."""
    if not feature.group or (feature.group == "connector" and not _is_cable(text)):
        return None
    rivals = (other for _, other in text.features if other.group == feature.group and not _implies(feature, other))
    return next((span for other in rivals for span in feature_places(text, other) if not text.is_denied(span)), None)


def _is_cable(title: OfferText) -> bool:
    """A device has more connectors than its title names; a cable has not."""
    kind = sold.kind_in_name(title)
    return kind is not None and any(kind.is_a(lexicon.kinds()[name]) for name in ("cable", "adapter"))


def phrase_places(text: OfferText, words: Sequence[str]) -> list[Span]:
    """Where all the words stand close together, in any order."""
    if any(is_code(word) and not lexicon.feature_named(word) for word in words):
        asked = frozenset(map(key_of, words))
        found = [
            [span for span in naming.places(text, part) if not (is_code(part) and naming.continues(text, span, asked))]
            for part in naming.name_parts(words)
        ]
    elif whole := text.mentions(" ".join(words)) or _lines_of(text, " ".join(words)):
        return whole
    else:
        found = [text.mentions(word) for word in words]
    phrases = found[0] if found else []
    for spans in found[1:]:
        pairs = ((phrase, span) for phrase in phrases[:_MOST_PLACES] for span in spans[:_MOST_PLACES])
        phrases = [joined for phrase, span in pairs if (joined := _joined(text, phrase, span))]
    return phrases


def _lines_of(text: OfferText, noun: str) -> list[Span]:
    """A "Case for iPhone" is a phone case."""
    kind = lexicon.kinds().get(key_of(noun))
    is_general = kind is not None and key_of(noun) not in kind.particular
    return [span for span, other in text.lines if kind and is_general and other.is_a(kind)]


def _joined(text: OfferText, one: Span, other: Span) -> Span | None:
    left, right = sorted((one, other))
    if right.first - left.end > _PHRASE_SLACK or BREAK in text.atoms[left.end : right.first]:
        return None
    return Span(left.first, max(left.end, right.end))
