"""The numbers with units in a text, and what each is of."""

import re
from typing import NamedTuple

from big.query.language.lexicon import Unit, unit_named
from big.query.language.text import Text

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,9}(?:[.,]\d{1,4})?)"
_AMOUNT = re.compile(
    rf"(?<![^\W_])(?<!\d[.,])(?<!f/)(?:(\d{{1,2}}) ?x ?)?((?:{_NUMBER} ?[/-] ?){{0,5}})({_NUMBER})(\+?)[ -]?"
    r"([a-z]+(?:/(?:s|sec|h|m)\b)?|\"|'')(?![a-z\d]|\.\d)"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?\.000")
_MEMORY_CLOCK = re.compile(r"ddr\d[ (-]+(\d{4})\b(?! ?m[ht])")
_IN_AS_A_WORD = re.compile(r"[ -](?:\d|one\b|a\b|the\b|stock\b|black\b|white\b)")


class Amount(NamedTuple):
    number: float  # As written, in `unit`.
    unit: Unit
    start: int
    end: int
    of: str = ""  # The property, where the notation itself tells: "R/W 560/510 MB/s".
    or_more: bool = False  # "16+ GB".

    @property
    def value(self) -> float:
        return self.number * self.unit.size


def number_in(written: str) -> float:
    if _THOUSANDS.fullmatch(written):
        return float(re.sub(r"\D", "", written))
    return float(written.replace(",", "."))


def find_amounts(text: Text) -> list[Amount]:
    found: list[Amount] = []
    for match in _AMOUNT.finditer(text.folded):
        unit = unit_named(match[5])
        if unit is None or _is_no_unit(match, text):
            continue
        numbers = [number_in(number) for number in re.findall(_NUMBER, match[2] + match[3])]
        if unit.dimension == "capacity":
            times = (
                int(match[1]) if match[1] and _is_times(match, text) else 1
            )  # "2 x 8GB" is 16 GB, but "2 x 120mm" is two fans.
            numbers = [times * (number / 1.024 if number % 1024 == 0 else number) for number in numbers]
        start = match.start(2) if unit.dimension != "capacity" else match.start()
        names = _properties(match, unit, numbers)
        found += [
            Amount(number, unit, start, match.end(), of, bool(match[4]))
            for number, of in zip(numbers, names, strict=True)
        ]
    if "ddr" in text.folded and (megahertz := unit_named("MHz")):
        found += [Amount(int(m[1]), megahertz, *m.span(1)) for m in _MEMORY_CLOCK.finditer(text.folded)]
    return sorted(found, key=lambda amount: amount.start)


def _is_times(match: re.Match[str], text: Text) -> bool:
    """The 2X of "Ventus 2X 8GB" is part of a name."""
    return "X " not in text.raw[match.start() : match.start(2)] or text.raw[match.start() - 1] == "("


def _is_no_unit(match: re.Match[str], text: Text) -> bool:
    """Model codes look like amounts: 5600G, 5800H, i7-8550M, DGS-1210-28MP, 5G, 3-in-1."""
    letters = text.raw[match.start(5) : match.end(5)]
    if match[2] and re.search(r"[a-z]-$", text.folded[max(0, match.start() - 2) : match.start()]):
        return True
    if letters.lower() == "in":
        return bool(_IN_AS_A_WORD.match(text.folded, match.end())) or (
            text.raw[match.start(5) - 1] == " " and text.folded[match.end() + 1 : match.end() + 2].isalpha()
        )
    if len(letters) > 1 or not letters.isalpha():
        return False
    if letters == "G" or (letters == "g" and match[3] in ("2", "3", "4", "5", "2.4", "2.5")):
        return True
    follows_code = re.search(r"\w-$", text.folded[max(0, match.start() - 2) : match.start()])
    return bool(follows_code) or (letters in "HMLV" and match[3].isdigit() and len(match[3]) > 3 - (letters in "HM"))


def _properties(match: re.Match[str], unit: Unit, numbers: list[float]) -> list[str]:
    if len(numbers) == 2 and "/" in match[2]:
        if unit.dimension == "transfer speed":
            return ["read speed", "write speed"]
        if unit.dimension == "capacity" and numbers[0] <= 24 and numbers[1] >= 4 * numbers[0]:
            return ["ram", "storage"]
    return [""] * len(numbers)
