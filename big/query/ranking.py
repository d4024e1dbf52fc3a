"""How well an offer suits the soft wishes, and how it measures up to a superlative."""

import re
from collections.abc import Sequence

from big.model.query import Requirement, Superlative
from big.query import lexicon, measures
from big.query.checks import Evidence, amounts_of, check
from big.query.lexicon import Kind
from big.query.offer_text import OfferText
from big.query.request import read_requirement
from big.query.text import key_of

# What a word measures where the kind of product does not say, in order of likelihood.
_USUAL_UNITS = {"size": ("GB", "l", "in"), "speed": ("MB/s", "Mbps", "Hz", "rpm"), "capacity": ("GB", "l", "mAh", "kg")}


class Preference:
    def __init__(self, words: str) -> None:
        purpose = lexicon.purposes().get(key_of(words))
        self._signs = _requirements((*purpose.names, *purpose.signs) if purpose else (words,))
        self._counter_signs = _requirements(purpose.counter_signs if purpose else ())

    def suits(self, offer: Evidence) -> bool | None:
        """The title decides before the description, which praises every product."""
        nothing = OfferText("")
        for evidence in (Evidence(offer.title, nothing, nothing, False), offer):
            for verdict, signs in ((True, self._signs), (False, self._counter_signs)):
                if any(check(sign, evidence).met for sign in signs):
                    return verdict
            if not offer.description.atoms and not offer.specifications.atoms:
                break
        return None


def _requirements(signs: Sequence[str]) -> list[Requirement]:
    return [
        requirement
        for sign in signs
        for requirement in (
            read_requirement(sign) if sign.startswith("at ") else [Requirement(text=sign, words=(sign,))]
        )
    ]


def measure(superlative: Superlative, offer: Evidence, kind: Kind | None, name: Sequence[str]) -> float | None:
    """Higher is better. `kind` and `name` are those of the product."""
    values = _age(offer.title, name) if superlative.of == "age" else _values(superlative.of, offer, kind)
    return (max(values) if superlative.most else -max(values)) if values else None


def _values(of: str, offer: Evidence, kind: Kind | None) -> list[float]:
    entry = lexicon.properties().get(key_of(of))
    general = entry.names[0] if entry else of
    own = (
        {"size": kind.size, "capacity": kind.size, "speed": kind.speed}.get(general)
        if kind and key_of(of) == key_of(general)
        else None
    )
    for name in (own,) if own else _USUAL_UNITS.get(of) or ((entry.unit or of,) if entry else ()):
        if unit := lexicon.unit_named(name):
            values = amounts_of(offer, unit.dimension, "" if own or of in _USUAL_UNITS else of)
        else:
            values = next(
                filter(
                    None,
                    (measures.counts(text, name) for text in (offer.title, offer.specifications, offer.description)),
                ),
                [],
            )
        if values:
            return [value.number for value in values]
    return []


def _age(title: OfferText, name: Sequence[str]) -> list[float]:
    """The model number that follows the name asked for, as makers count upward; without a name, the year."""
    if not name:
        return [float(year) for year in re.findall(r"\b20[0-4]\d\b", title.folded)]
    for span in title.find(key_of(name[-1])):
        for index in range(span.end, span.end + 3):
            if title.atom(index)[:1].isdigit() and not title.is_amount(index) and len(title.atoms[index]) < 4:
                return [float(title.atoms[index])]
    return []
