"""How well an offer suits the soft wishes, and how it measures up to a superlative."""

import re
from collections.abc import Sequence

from big.model.query import Requirement, Superlative
from big.query.judging import measures
from big.query.judging.checks import check
from big.query.judging.offer_text import Evidence, OfferText
from big.query.language import lexicon
from big.query.language.lexicon import Kind
from big.query.language.text import key_of
from big.query.parsing.request import read_requirement
from big.query.parsing.wishes import words_required

# What these words measure where the kind of product does not say, the likeliest first.
_USUAL_UNITS = {"size": ("GB", "l", "in"), "capacity": ("GB", "l", "mAh"), "speed": ("MB/s", "Mbps", "Hz", "rpm")}


class Preference:
    def __init__(self, words: str) -> None:
        purpose = lexicon.purposes().get(key_of(words))
        self._signs = _requirements((*purpose.names, *purpose.signs) if purpose else (words,))
        firm = (sign for sign in purpose.signs if sign.startswith("at ")) if purpose else ()
        self._firm_signs = _requirements((words, *(purpose.names[:1] if purpose else ()), *firm))
        self._counter_signs = _requirements(purpose.counter_signs if purpose else ())

    def suits(self, offer: Evidence) -> bool | None:
        """Any sign counts in the title. A description praises every product, so there only a firm one does."""
        title = Evidence(offer.title)
        trials = ((title, self._signs, True), (title, self._counter_signs, False), (offer, self._firm_signs, True))
        return next((verdict for seen, signs, verdict in trials if any(check(sign, seen).met for sign in signs)), None)


def _requirements(signs: Sequence[str]) -> list[Requirement]:
    return [
        read_requirement(sign).requirements[0] if sign.startswith("at ") else words_required(sign) for sign in signs
    ]


def measure(superlative: Superlative, offer: Evidence, kind: Kind | None, name: Sequence[str]) -> float | None:
    """Higher is better. `kind` and `name` are those of the product asked for."""
    values = _age(offer.title, name) if superlative.of == "age" else _values(superlative.of, offer, kind)
    return max(values) * (1 if superlative.most else -1) if values else None


def _values(of: str, offer: Evidence, kind: Kind | None) -> list[float]:
    entry = lexicon.properties()[key_of(of)]
    is_general = not entry.counted and (not entry.unit or key_of(of) == "size")
    if is_general:
        own = (kind.speed if entry.names[0] == "speed" else kind.size) if kind else ""
        scales = (own,) if own else _USUAL_UNITS[entry.names[0]]
    else:
        scales = (entry.unit or of,)
    for scale in scales:
        unit = lexicon.unit_named(scale)
        if unit:
            values = measures.amounts_of(offer, unit, "" if is_general else of)
        else:
            values = measures.counts_of(offer, scale)
        if values:
            return [value.number for value in values]
    return []


def _age(title: OfferText, name: Sequence[str]) -> list[float]:
    """The model number that follows the name asked for, as makers count upward; without a name, the year."""
    if not name:
        return [float(year) for year in re.findall(r"\b20[0-4]\d\b", title.folded)]
    nearby = (index for span in title.find(key_of(name[-1])) for index in range(span.end, span.end + 3))
    return [float(title.atoms[index]) for index in nearby if title.is_number(index) and len(title.atoms[index]) < 4][:1]
