"""Does a text list a model among those that a part fits? Sellers write "Series 7/6/SE" and "Series 4-6"."""

import re
from collections.abc import Sequence

from big.query import lexicon, naming
from big.query.offer_text import OfferText
from big.query.text import Span, key_of

_RANGE = re.compile(r"(?<![\d-])(?<!\d - )(\d{1,2}) ?(?:-|to|through|~) ?(\d{1,2})\b(?! ?-? ?\d| ?mm)")
_LIST_REACH = 40  # Atoms after a product's name in which its models are listed.


def fits(text: OfferText, words: Sequence[str]) -> tuple[bool | None, str | None]:
    """Whether it does, with the quote. False: it lists only other models of that product."""
    words = [word for word in words if key_of(word) not in (key_of("series"), "the")]
    words = [
        word
        for word in words
        if key_of(word) not in lexicon.kinds() or not any(map(naming.is_code, words[: words.index(word)]))
    ] or words
    at = next((index for index, word in enumerate(words) if naming.is_code(word)), len(words))
    family, model = words[:at], " ".join(words[at:])
    # The maker goes without saying: "for iPhone".
    needed = [word for word in family if key_of(word) not in lexicon.brands()]
    if not needed or key_of(needed[0]) in lexicon.kinds() or not model and len(needed) < 1:
        needed = family
    places = [text.mentions(word) for word in needed]
    has_own_code = bool(model) and not model.split()[0].isdigit()
    if not all(places) and not (has_own_code and len(key_of(model)) > 4):
        return None, None
    anchor = min(places[-1]) if places and all(places) else Span(0, 0)
    if not model:
        return not text.is_denied(anchor), text.quote_span(anchor)
    if span := _listed(text, model, [*places[-1]] if places and not has_own_code else []):
        return True, text.quote_span(span)
    lists_others = any(
        text.atom(index)[:1].isdigit() and not text.is_amount(index) for index in range(anchor.end, anchor.end + 3)
    )
    return (False, text.quote_span(anchor)) if anchor.end and lists_others else (None, None)


def _listed(text: OfferText, model: str, anchors: Sequence[Span]) -> Span | None:
    def is_near(index: int) -> bool:
        return not anchors or any(0 <= index - anchor.end <= _LIST_REACH for anchor in anchors)

    asked = frozenset(OfferText(model).atoms)
    sizes = [word for word in model.split()[1:] if OfferText(word).amounts]
    if OfferText(model).amounts and not sizes:
        return next(iter(text.find(key_of(model))), None)
    if not all(text.has(size) for size in sizes):
        return None
    model = " ".join(word for word in model.split() if word not in sizes)
    for span in naming.places(text, model):
        is_whole = text.gap(span.first) or not model[0].isdigit() or any(anchor.end == span.first for anchor in anchors)
        if is_whole and is_near(span.first) and not naming.continues(text, span, asked) and not _is_count(text, span):
            return span
    for match in _RANGE.finditer(text.folded) if model.isdigit() else ():
        low, high = sorted((int(match[1]), int(match[2])))
        if low <= int(model) <= high and is_near(first := text.atom_at(match.start())):
            return Span(first, text.atom_at(match.end() - 1) + 1)
    return None


def _is_count(text: OfferText, span: Span) -> bool:
    return text.atom(span.end) in ("pack", "pcs", "pieces", "colors", "colours", "x")
