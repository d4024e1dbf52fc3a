"""Whether offers are compared by the unit, and by which: as the request says, or as suits goods that are used up."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from big.model.query import Query
from big.text.packs import pack_of
from big.text.per_unit import ANY_UNIT, PerUnit, find_per_unit, without_per_unit
from big.text.units import UNITS, find_amounts
from big.text.words import fold, singular, words_of

Contents = dict[str, float]


class Basis(NamedTuple):
    unit: str  # As it is shown: "kg", "100 sheets".
    measures: tuple[str, ...]  # Of a pack's contents. The first that it has counts.
    size: float = 1.0

    def units_in(self, contents: Contents) -> float | None:
        # Sellers of liquids often leave the "fl" out of "fl oz".
        known = {"volume": contents["oz"] * UNITS["floz"].size} | contents if "oz" in contents else contents
        return next((known[measure] / self.size for measure in self.measures if measure in known), None)


class Pricing(NamedTuple):
    bases: tuple[Basis, ...]  # The one that most offers can be put on is used; of equals, the first.
    is_asked: bool = False
    is_used_up: bool = False
    limits_unit_price: bool = False  # "Under $20 per kg".
    rest: str = ""  # The request's other words.


_DOSES = ("wash", "capsule", "tablet", "pod")
_SHEETS, _PIECE = Basis("100 sheets", ("sheet",), 100), Basis("piece", ("piece",))
_MEASURED = (
    *(Basis(noun, (noun,)) for noun in _DOSES), Basis("dose", _DOSES), Basis("oz", ("oz",)), Basis("kg", ("weight",)),
    Basis("l", ("volume",)), _SHEETS, Basis("m", ("length",)), _PIECE,
)  # fmt: skip
_COUNTED = (_SHEETS, Basis("roll", ("roll",)), _PIECE)
_BY_ANY_UNIT = re.compile(
    r"\bunit (?:price|cost)|\bby (?:weight|volume)|for (?:the (?:amount|quantity)|what you get)"
    r"|(?:grund|kilo|liter|stuck)preis|prix unitaire"
)
_QUALIFIER = re.compile(
    r"\b(?:for|with|without|that|in|to|under|from|fur|mit|ohne|pour|avec|sans|para|con|sin|voor|met|do)\b|[,(]"
)
_ENGLISH_TOO = frozenset({"the", "cafe", "latte", "pate", "arena", "pile", "karma", "vin"})


@lru_cache(maxsize=64)
def _pricing(words: str, *names: str) -> Pricing:
    kind, asked = next(filter(None, map(_kind_of, names)), None), find_per_unit(words)
    usual, rest = _COUNTED if kind == "counted" else _MEASURED, fold(without_per_unit(words))
    if asked is None:
        return Pricing(usual, bool(_BY_ANY_UNIT.search(rest)), bool(kind), rest=rest)
    return Pricing(usual if asked.unit == ANY_UNIT else _bases_of(asked), True, bool(kind), asked.follows_money, rest)


def pricing_of(query: Query) -> Pricing:
    return _pricing(query.words, query.product, *(query.kinds if len(query.kinds) == 1 else ()))


def _bases_of(asked: PerUnit) -> tuple[Basis, ...]:
    times, unit = asked.times, asked.unit
    prefix = f"{times:g} " * (times != 1)
    if isinstance(unit, str):
        stand_ins = _DOSES if unit == "wash" else () if unit in ("sheet", "serving") else ("piece",)
        return (Basis(prefix + unit + "s" * (times != 1), (unit, *stand_ins), times),)
    basis = Basis(prefix + unit.symbol, (unit.dimension,), times * unit.size)
    liquid = Basis(f"{prefix}fl oz", ("volume",), times * UNITS["floz"].size)
    return (basis, liquid) if unit.symbol == "oz" else (basis,)


@cache
def _used_up() -> dict[str, str]:
    kinds: dict[str, str] = {}
    kind = ""
    for line in (Path(__file__).parent / "data" / "used_up.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif not line.startswith("#"):
            kinds |= {name.replace("_", " "): kind for name in line.split()}
    return kinds


def _kind_of(product: str) -> str | None:
    """By the noun that heads the phrase, so that "coffee beans" are used up and a "coffee grinder" is not."""
    phrase = _QUALIFIER.split(fold(product))[0]
    for amount in reversed(find_amounts(phrase)):
        phrase = phrase[: amount.start] + phrase[amount.end :]
    written = [
        word for word in words_of(phrase) if word.isalpha() and word not in ("pack", "x", "bulk", "of", "refill")
    ]
    if not written:
        return None
    kinds, words = _used_up(), list(map(singular, written))
    heads = [" ".join(words[-3:]), " ".join(words[-2:]), words[-1], written[-1] * (len(written) == 1)]
    # German and Dutch join the head to the word before it. In French and Spanish it comes first.
    heads += [words[-1][at:] for at in range(3, len(words[-1]) - 4)] if len(words[-1]) > 8 else []
    is_foreign = len(words) > 1 and words[1] in ("de", "d", "en", "di", "da", "a", "au", "in", "toilette", "higienico")
    heads += [" ".join(words[:2]), words[0]] if is_foreign else []
    if words[-1] in ("conditioner", "paper", "wash") and set(words) & {"air", "power", "e", "car", "jet"}:
        return None
    return next(
        (
            kinds[head]
            for head in heads
            if head in kinds and (head not in _ENGLISH_TOO or is_foreign or len(words) == 1)
        ),
        None,
    )


def contents_of(name: str, variant: str | None = None, pack: str | None = None) -> Contents:
    """What an offer's pack holds. A variant's size replaces the name's, and its count multiplies it."""
    named = pack_of(name)
    contents = (pack_of(pack).contents if pack else {}) | named.contents
    if pack and named.pieces and named.contents.keys().isdisjoint(("weight", "volume")):
        contents = pack_of(f"{name}, {pack}").contents if re.search(r"each|per |\bx\b", pack) else contents
    chosen = pack_of(variant or "")
    if not chosen.contents.keys().isdisjoint(("weight", "volume", "length", "capacity")):
        return chosen.contents
    if chosen.pieces:
        contents = {measure: whole * chosen.pieces / (named.pieces or 1) for measure, whole in contents.items()}
    return contents | chosen.contents if not chosen.pieces else chosen.contents | contents


def unit_price(total: Decimal, units: float) -> Decimal:
    """With enough digits to compare by."""
    amount = total / Decimal(f"{units:.9g}")
    return round(amount, 2 if amount >= 1 else 3 if amount >= Decimal("0.01") else 5)


def looks_used_up(contents: Contents) -> bool:
    """Washes, capsules and several small cans or pouches are sold only of goods that are used up."""
    each = contents.get("weight", contents.get("volume", 9)) / contents.get("piece", 1)
    is_filled = not contents.keys().isdisjoint(("weight", "can", "bag", "sachet", "bar"))  # A glass has a volume too.
    return not contents.keys().isdisjoint(("wash", "capsule", "wipe", "nappy")) or (
        contents.get("piece", 0) >= 4 and each < 0.6 and is_filled
    )
