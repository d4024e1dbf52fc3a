"""A title cut into words, measures and model codes."""

import re
from functools import lru_cache
from itertools import chain
from typing import Literal

from msgspec import Struct

from big.classifier.identity import lexicon
from big.text.numbers import read_number
from big.text.units import CASED, UNITS
from big.text.words import fold, singular

LONGEST_TITLE = 400  # Characters. What follows is keyword stuffing, or no title at all.


# A code is letters and digits, or digits alone. Filler is grammar, sales talk and standards such as "DDR4".
Kind = Literal["word", "code", "measure", "colour", "filler", "for", "with", "plus", "break"]


class Token(Struct, frozen=True, gc=False):
    written: str
    text: str  # Folded, singular and without hyphens.
    kind: Kind
    quantity: str = ""  # Of a measure.
    amount: float = 0.0


def _units(quantity: str, **sizes: float) -> dict[str, tuple[str, float]]:
    return {unit: (quantity, size) for unit, size in sizes.items()}


def _measured(quantity: str, *symbols: str) -> dict[str, tuple[str, float]]:
    """Every spelling of these units, with its size in the first of them."""
    base = UNITS[symbols[0].lower()].size
    return {
        name: (quantity, unit.size / base)
        for name, unit in UNITS.items()
        if unit.symbol in symbols and name.isalpha() and name not in CASED and name != "in"
    }


_UNITS = (
    _measured("storage", "GB", "MB", "TB")
    | _measured("inches", "in")
    | _measured("millimetres", "mm")
    | _measured("centimetres", "cm")
    | _measured("length", "m", "ft")
    | _measured("volume", "l", "ml", "cl", "qt", "gal")
    | _measured("weight", "kg", "g", "lb", "oz")
    | _measured("power", "W", "kW")
    | _measured("voltage", "V")
    | _measured("charge", "Ah", "mAh")
    | _measured("frequency", "Hz", "MHz")
    | _measured("years", "year")
    | _units("count", pack=1, pk=1, pc=1, pcs=1, piece=1, pieces=1, count=1, ct=1, stuck=1)
    | _units("places", port=1, ports=1, person=1, cup=1, cups=1, slice=1, user=1, users=1, devices=1, bay=1)
    | {noun + ending: (noun, 1) for noun in lexicon.COUNTED for ending in ("", "s")}
    # These describe a product, but shops round them too freely to tell variants by.
    | dict.fromkeys(_measured("", "MP", "GHz", "ms", "rpm", "dpi", "Mbps", "Gbps", "dB", "fps", "nit"), ("", 1))
    | _units("", bit=1, pin=1, hours=1, hrs=1, core=1, ppm=1, h=1, hr=1, pa=1, kpa=1, lm=1, lumens=1, btu=1, cfm=1)
    | {"mb/s": ("", 1), "gb/s": ("", 1)}
)
_NUMBER = r"\d{1,6}(?:[.,]\d{1,3})?"
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_GAP_IN_MEASURE = re.compile(rf" (?<=\d )(?=(?:{_UNIT})\b|[\"”″])", re.IGNORECASE)
_TOKEN = re.compile(
    rf"""{_NUMBER}(?:[-–]\d+)?(?:[\s-]?(?:{_UNIT})(?!\w|[-.]\w)|in\b|\s?(?:"|”|″|''))  # a measure
    | w/ | (?:[ft]/|\b1:(?=\d[.,]\d))\d(?:[\d.-]|,\d)* | f\d,\d  # with, or an aperture
    | [^\W_]+(?:(?:(?<!\bi\d)-|['’]|(?<=\d)\.(?=\d))[^\W_]+)*  # a word, or a compound such as DSC-W330
      (?:(?<=\d)/[a-z]{{1,2}}\b)? (?:\+(?!\w))?
    | [,;:|()\[\]+~] | ^[-–—/•·]$  # punctuation
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MEASURE = re.compile(rf"({_NUMBER})([-–]\d+)?[ -]?({_UNIT}|in|\W+)")
_STANDARD = re.compile(
    rf"(?:{'|'.join(lexicon.STANDARDS - {'mp', 'pc', 'cl', 'dp', 'bt', 'am', 'ip', 'cat'})})\d[\d.]{{0,3}}[a-z]?"
    r"|(?:mp|pc|am)\d|(?:cl|ip)\d\d|(?:dp|bt)\d\.\d|cat\d[ae]?"
    r"|[2-5]g|[2458]k|[23]d|(?:480|720|1080|1440|2160)[pi]|\d\d?(?:\.\d)?x|(?:pc|ddr)\d{5,6}[a-z]?|\d+x\d+\w*|\din1|802\.11\w*|t\d\.\d[\d.]*"
)
_SIDES = re.compile(r"([1-9]\d{0,3})x([1-9]\d{1,2})(?:cm|mm)?")  # Of a rug, or of binoculars.
_APERTURE = re.compile(r"(?:f/|1:|f(?=\d[.,]\d))(\d\d?(?:[.,]\d\d?)?)(?:-[\d.,]+)?[.-]?[a-z]?")
_JOINING_DASH = re.compile(r"(?<=\w)[‐‑](?=\w)|(?<=[^\W\d])–(?=\d)")
_SLASH_IN_A_CODE = re.compile(r"(?<= )([A-Z]{2,3})/(?=\d{2,4}[A-Z]? )")
_UNIT_LIKE_CODE = re.compile(r"\d\d(?!00)\d\d[gmlv]|[3-9]\d00[gmlv]|\d{3,}h")  # A Ryzen 5600G weighs no 5.6 kg.
_COUNTED = re.compile(r"(\d\d?)-([a-z]{4,})")  # "3-stage", "12-speed".
_DIGIT = re.compile(r"\d")


def tokenise(title: str) -> list[Token]:
    spaced = title[:LONGEST_TITLE]
    if not spaced.isascii():
        spaced = _JOINING_DASH.sub("-", spaced)
    if "/" in spaced:
        spaced = _SLASH_IN_A_CODE.sub(r"\1-", spaced)
    if "  " in spaced or not spaced.isprintable():
        spaced = " ".join(spaced.split())
    chunks = _GAP_IN_MEASURE.sub("\xa0", spaced).split(" ")  # "256 GB" stays one chunk.
    return list(chain.from_iterable(map(_tokens_of, chunks)))


@lru_cache(maxsize=1 << 16)
def _tokens_of(chunk: str) -> tuple[Token, ...]:
    return (_classify(chunk),) if chunk.isalnum() else tuple(map(_classify, _TOKEN.findall(chunk)))


def _classify(written: str) -> Token:
    folded = fold(written)
    if folded.isalpha() and folded != "w":
        return _word(written, folded)
    text = folded.replace("-", "").replace("'", "").replace("/", "")
    if not folded[:1].isalnum():
        return Token(written, text, "plus" if text == "+" else "break")
    if aperture := _APERTURE.fullmatch(folded):
        stop = float(aperture[1].replace(",", "."))
        return Token(written, f"f{stop:g}", "measure", "aperture", stop)
    if sides := _SIDES.fullmatch(text):
        return Token(written, text, "measure", "sides", float(sides[1]) * float(sides[2]))
    if _STANDARD.fullmatch(text):
        return Token(written, text, "filler")
    if folded[0].isdecimal() and (measure := _MEASURE.fullmatch(folded)) and not _UNIT_LIKE_CODE.fullmatch(folded):
        return _measure(written, *measure.groups())
    if counted := _COUNTED.fullmatch(folded):
        return Token(written, text, "measure", singular(counted[2]), float(counted[1]))
    if _DIGIT.search(text):
        return Token(written, text, "code")
    return Token(written, text, "word") if folded == "w" else _word(written, text)  # Only "w/" means "with".


def _word(written: str, text: str) -> Token:
    if text in lexicon.COLOURS:
        return Token(written, lexicon.COLOURS[text], "colour")
    if text in lexicon.FOR:
        return Token(written, text, "for")
    if text in lexicon.WITH:
        return Token(written, text, "with")
    if text in lexicon.GRAMMAR or text in lexicon.NOISE or text in lexicon.SHADES:
        return Token(written, text, "filler")
    named = text in lexicon.PLATFORMS or text in lexicon.TRIMS
    return Token(written, text if named else singular(text), "word")


def _measure(written: str, number: str, up_to: str | None, unit: str) -> Token:
    quantity, size = _UNITS.get(unit, _UNITS["inch"])
    amount = float(read_number(number, small="." in number and not number.endswith("000")) or 0) * size
    if up_to and unit == "mm":
        quantity, amount = "lens", float(up_to[1:])
    return Token(written, f"{amount:g}{quantity or unit[:2]}", "measure", quantity, amount)
