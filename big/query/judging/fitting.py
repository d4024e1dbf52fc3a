"""Does a text list a model among those that a part fits? Sellers write "Series 7/6/SE" and "Series 4-6"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from big.query.judging import naming
from big.query.judging.offer_text import OfferText
from big.query.language import lexicon
from big.query.language.text import Span, is_code, key_of

_RANGE = re.compile(r"(?<![\d-])(?<!\d - )(\d{1,2}) ?(?:-|to|through|~) ?(\d{1,2})\b(?! ?-? ?\d| ?mm)")
_LIST_REACH = 40  # Atoms after a product's name in which its models are listed.
_DISTINCT_CODE = 4  # A code of this many characters needs no family.


class _Host(NamedTuple):
    """What the part must fit."""

    family: tuple[str, ...]  # "Apple Watch"
    model: str  # "6"
    sizes: tuple[str, ...]  # "44mm"


@lru_cache(maxsize=64)
def _host(words: tuple[str, ...]) -> _Host:
    sizes = tuple(word for word in words if OfferText(word).amounts)
    rest = [word for word in words if word not in sizes and key_of(word) != key_of("series")]
    at = next((at for at, word in enumerate(rest) if is_code(word)), len(rest))
    family, model = rest[:at], [word for word in rest[at:] if key_of(word) not in lexicon.kinds()]
    # The maker goes without saying before a line's name: "for iPhone".
    line = [word for word in family if key_of(word) not in lexicon.brands()]
    return _Host(tuple(line if line and key_of(line[0]) not in lexicon.kinds() else family), " ".join(model), sizes)


def fits(text: OfferText, words: tuple[str, ...]) -> tuple[bool | None, str | None]:
    """Whether it does, with the quote. False: it lists only other models of that product."""
    host = _host(words)
    found = [text.mentions(word) for word in host.family]
    anchors = found[-1] if found and all(found) else []
    is_distinct = not host.family or (len(key_of(host.model)) >= _DISTINCT_CODE and not host.model[0].isdigit())
    if not (anchors or is_distinct) or not all(text.find(key_of(size)) for size in host.sizes):
        return None, None
    if not host.model:
        return (not text.is_denied(anchors[0]), text.quote_span(anchors[0])) if anchors else (None, None)
    if span := _listed(text, host.model, [] if is_distinct else anchors):
        return not text.is_denied(span), text.quote_span(span)
    others = [anchor for anchor in anchors if any(map(text.is_number, range(anchor.end, anchor.end + 3)))]
    return (False, text.quote_span(others[0])) if others else (None, None)


def _listed(text: OfferText, model: str, anchors: Sequence[Span]) -> Span | None:
    def is_near(index: int) -> bool:
        return not anchors or any(0 <= index - anchor.end <= _LIST_REACH for anchor in anchors)

    asked = frozenset(map(key_of, model.split()))
    for span in naming.places(text, model):
        starts_word = text.gap(span.first) or any(anchor.end == span.first for anchor in anchors)
        is_count = text.atom(span.end) in ("pack", "pcs", "pieces", "colors", "colours")
        if starts_word and is_near(span.first) and not is_count and not naming.continues(text, span, asked):
            return span
    for match in _RANGE.finditer(text.folded) if model.isdigit() else ():
        low, high = sorted((int(match[1]), int(match[2])))
        if low <= int(model) <= high and is_near(first := text.atom_at(match.start())):
            return Span(first, text.atom_at(match.end() - 1) + 1)
    return None
