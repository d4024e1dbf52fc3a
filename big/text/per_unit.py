"""Finds where a request asks for prices by the unit: "per kg", "$2 / 100 g", "au litre"."""

import re
from typing import NamedTuple

from big.text.currencies import CODES, TYPED_SIGNS
from big.text.numbers import NUMBER, read_number
from big.text.packs import NOUNS
from big.text.units import Unit, unit_named
from big.text.words import fold_in_place, singular, terms

ANY_UNIT = "unit"

_PER = re.compile(
    r"(?:\b(?:per|pro|par|por|je|za|by the)\b|\bpr\b\.?|/|\b(?:au|al|le|el|a|an)\b(?= (?:kilo|kg|lit[er]|pound|lb"
    r"|ounce|oz"
    r"|chilo)))"
    rf" ?(?P<number>{NUMBER})? ?(?P<unit>(?:(?:fluid|fl|square|sq)\.? ?)?[a-z]+[2²]?)\b(?! of\b)"
)
_AMOUNT_BEFORE = re.compile(r"([^\s\d]*) ?\d[\d.,]* ?([^\s\d]*) ?$")
_SOLD_BY = frozenset({"weight", "volume", "length", "area", "capacity", "power", "energy"})
_NOUNS = NOUNS | {"diaper": "nappy", "use": "wash", "page": "sheet"}
_NOUNS |= dict.fromkeys(("unit", "item", "einheit", "unite", "unidad", "unita"), ANY_UNIT)


class PerUnit(NamedTuple):
    times: float
    unit: Unit | str  # A measure, or a noun that packs are counted in.
    follows_money: bool  # As in "under $20 per kg".
    start: int
    end: int


def find_per_unit(words: str) -> PerUnit | None:
    text = fold_in_place(words)
    for found in _PER.finditer(text):
        before = _AMOUNT_BEFORE.search(text[: found.start()])
        is_money = before is not None and any(s in TYPED_SIGNS or s.upper() in CODES for s in before.groups())
        # In "200 sheets per roll" and "80 g/m2" the words describe the product.
        if before and not is_money and (found[0][0] == "/" or before[2] in _NOUNS or unit_named(before[2])):
            continue
        if (
            found[0][0] in "/a"
            and not before
            and not re.search(r"(?:price|cost|preis|prix|\w+est|cher) ?$", text[: found.start()])
        ):
            continue
        measure = unit_named(found["unit"])
        is_the_product = found[0].startswith("per ") and singular(found["unit"]) in terms(text[: found.start()])
        unit = _NOUNS.get(found["unit"]) or (measure if measure and measure.dimension in _SOLD_BY else None)
        if unit := unit or ("piece" if is_the_product else None):
            return PerUnit(float(read_number(found["number"] or "1") or 1), unit, is_money, *found.span())
    return None


def without_per_unit(words: str) -> str:
    found = find_per_unit(words)
    return f"{words[: found.start].rstrip()}{words[found.end :]}".strip() or words if found else words
