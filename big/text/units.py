"""The table of units, and a reader of the amounts in a text: "1,5 l", "12 fl oz", '27"', "1/2 lb"."""

import re
from decimal import Decimal
from typing import NamedTuple

from big.text.numbers import NUMBER, read_number
from big.text.words import fold


class Unit(NamedTuple):
    symbol: str
    dimension: str
    size: float  # In the unit of its dimension that has the size 1.
    imperial: bool = False  # Sellers round when they convert (10 ft for 3 m), so compare these loosely.


class Amount(NamedTuple):
    number: Decimal  # As written, in `unit`.
    unit: Unit
    start: int
    end: int

    @property
    def value(self) -> float:
        """In the unit of its dimension that has the size 1."""
        return float(self.number) * self.unit.size


# For each dimension, each unit's size and its spellings, the symbol first. "_" is a space or nothing, and a spelling
# of four letters or more may also end in "s".
_TABLE: dict[str, dict[str, float]] = {
    "length": {
        "mm millimeter millimetre milimetro millimetri milimetr": 0.001,
        "cm centimeter centimetre zentimeter centimetro centimetri centymetr centymetrow": 0.01,
        "m meter metre mtr metern metro metri metr metry metrow": 1,
        "km kilometer kilometre kilometro chilometri": 1000,
        "in inch inches \" '' ” ″ zoll pouce pulgada pollici polegada cali tum": 0.0254,
        "ft foot feet": 0.3048,
        "yd yds yard": 0.9144,
        "mi mile": 1609.344,
    },
    "area": {"m² m2 qm sqm sq_m square_meter square_metre": 1, "ft² ft2 sq_ft square_foot square_feet": 0.09290304},
    "weight": {
        "mg milligram milligramm": 1e-6,
        "g gr gram gramm gramme gramo grammi grammo grama gramow": 0.001,
        "kg kgs kilo kilogram kilogramm kilogramme kilogramo chilo chili chilogrammi quilo kilogramow": 1,
        "oz ounce onza unze unzen": 0.028349523125,
        "lb lbs pound": 0.45359237,
    },
    "volume": {
        "ml milliliter millilitre mililitro millilitri": 0.001,
        "cl centiliter centilitre": 0.01,
        "dl deciliter decilitre": 0.1,
        "l lt ltr ltrs liter litre litern litro litri litr litry litrow": 1,
        "fl_oz fluid_ounce": 0.0295735295625,
        "pint": 0.473176473,
        "qt quart": 0.946352946,
        "gal gallon": 3.785411784,
        "cu_ft cubic_foot cubic_feet": 28.316846592,
    },
    "capacity": {"MB megabyte mo": 0.001, "GB gigabyte gig gigs go": 1, "TB terabyte to": 1000},
    "transfer speed": {"MB/s mb/sec mo/s": 1},
    "data rate": {"Mbps mbit mbit/s": 1, "Gbps gbit gbit/s gb/s": 1000},
    "frequency": {"Hz hertz": 1, "kHz": 1e3, "MHz mt/s megahertz": 1e6, "GHz gigahertz": 1e9},
    "power": {"W watt vatio": 1, "kW kilowatt": 1000, "hp horsepower": 745.7},
    "voltage": {"V volt voltio": 1},
    "current": {"A amp amps ampere amperio": 1},
    "charge": {"mAh": 1, "Ah": 1000},
    "energy": {"Wh": 1, "kWh": 1000},
    "duration": {
        "ms millisecond": 0.001,
        "sec secs second sekunden seconde segundo secondi": 1,
        "min mins minute minuten minuto minuti minut": 60,
        "h hr hrs hour std stunde stunden heure hora ore uur godzin timmar": 3600,
        "day days tage tagen jour dias giorni dagen dni dagar": 86400,
        "week woche wochen semaine semana settimane weken": 604800,
        "month monat monate monaten mois meses mesi maanden miesiecy": 2629800,
        "year yr yrs jahr jahre jahren ans anos anni jaar lata": 31557600,
    },
    "resolution": {"MP megapixel mpix mpx": 1},
    "sensitivity": {"dpi": 1},
    "rotation": {"rpm u/min tr/min": 1},
    "noise": {"dB dba decibel dezibel": 1},
    "light": {"lm lumen lumenes": 1},
    "brightness": {"nit nits cd/m cd/m2 cd/m²": 1},
    "pressure": {"Pa": 1, "kPa": 1000, "bar": 1e5, "psi": 6894.757},
    "torque": {"Nm": 1},
    "speed": {"km/h kph kmh": 1, "mph": 1.609344},
    "frame rate": {"fps": 1},
    "print speed": {"ppm": 1},
    "cooling": {"BTU": 1},
    "endurance": {"TBW": 1},
}
_IMPERIAL = frozenset("in ft yd mi ft² oz lb fl_oz pint qt gal cu_ft hp psi mph".split())  # noqa: SIM905
# These are also everyday words, so they are units only when they are written so: "16 Go", but not "2 go".
CASED = {"a": "A", "mo": "Mo", "go": "Go", "to": "To"}
# Nobody sells 1,250 of these, so "1,250 kg" has three decimals.
_LARGE = frozenset({"kg", "l", "GHz", "kW", "V", "TB"})


def _spellings() -> dict[str, Unit]:
    table: dict[str, Unit] = {}
    for dimension, units in _TABLE.items():
        for names, size in units.items():
            symbol = names.split()[0]
            unit = Unit(symbol.replace("_", " "), dimension, size, symbol in _IMPERIAL)
            for name in names.lower().replace("_", "").split():
                table |= dict.fromkeys((name, name + "s") if len(name) > 3 and name.isalpha() else (name,), unit)
    return table


UNITS = _spellings()  # By spelling, in lower case and without accents or spaces.

_FRACTIONS = {"½": "0.5", "¼": "0.25", "¾": "0.75"}
_AMOUNT = re.compile(
    rf"(?:(?<![^\W_])|(?<=\d[x×]))(?<!\d[.,])(?<!f/)"
    rf"(?:(?:(?P<whole>\d{{1,3}})[ -]?)??(?P<part>[½¼¾]|(?<!\d)[1357]/[2348](?!\d))|(?P<number>{NUMBER}|\.\d{{1,3}}))"
    r"\+?[\s-]?(?P<unit>(?:(?:fluid|fl|square|sq|cubic|cu)\.? ?)?[^\W\d_]+(?:/(?:s|sec|h|min|m[2²]?)\b|[2²]\b)?"
    r"|[\"”″]|'')(?!\w|\.\d)",
    re.IGNORECASE,
)
_IN_AS_A_WORD = re.compile(r"[ -](?:\d|(?:one|an?|the|stock|black|white)\b)", re.IGNORECASE)
_NO_SIDE = re.compile(r" (?!(?:wide|long|tall|high|deep|thick|round|square|dia\w*|[xwhld])\b)[^\W\d]", re.IGNORECASE)


def unit_named(name: str) -> Unit | None:
    """The unit that a word or symbol spells, in any letter case."""
    return UNITS.get(name) or UNITS.get(fold(name).replace(" ", "").replace(".", ""))


def find_amounts(text: str) -> list[Amount]:
    """Each number that has a unit. Model codes that look like one (5600G, 5G, 3-in-1) are left out."""
    return [
        Amount(number, unit, *found.span())
        for found in _AMOUNT.finditer(text)
        if (unit := unit_named(found["unit"])) and not _is_no_unit(found) and (number := _number(found, unit))
    ]


def _number(found: re.Match[str], unit: Unit) -> Decimal | None:
    if part := found["part"]:
        fraction = Decimal(_FRACTIONS[part]) if part in _FRACTIONS else Decimal(part[0]) / Decimal(part[2])
        return int(found["whole"] or 0) + fraction
    written = found["number"]
    is_small = "." in written if unit.imperial else unit.symbol in _LARGE and not written.endswith("000")
    return read_number(written, small=is_small)


def _is_no_unit(found: re.Match[str]) -> bool:
    text, letters, digits = found.string, found["unit"], found["number"] or ""
    if letters != CASED.get(letters.lower(), letters):
        return True
    if letters.lower() == "in":
        is_before_word = text[found.start("unit") - 1] == " " and _NO_SIDE.match(text, found.end())
        return bool(_IN_AS_A_WORD.match(text, found.end()) or is_before_word)
    if len(letters) > 1 or not letters.isalpha():
        return False
    if letters == "G":  # A mobile network or a processor, unless the whole title is in capitals.
        return not (text.isupper() and digits.endswith("0") and len(digits) <= 3)
    follows_code = re.search(r"[^\W\d]-$", text[max(0, found.start() - 2) : found.start()])
    return bool(follows_code) or (letters in "AHMLV" and digits.isdigit() and len(digits) > 3 - (letters in "AHM"))
