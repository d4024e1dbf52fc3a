"""The countries that a text names, in its own language or in English, and the country that a page is for."""

import re
from functools import cache
from urllib.parse import urlsplit

from big.text.countries import country_currencies, language_of_domain
from big.text.words import words_of

ABROAD = "*"  # Any country but the writer's own.
EU = frozenset("AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK".split())  # noqa: SIM905
EUROPE = EU | {"CH", "GB", "IS", "LI", "NO"}
_LANGUAGES = frozenset({"cs", "da", "de", "es", "fi", "fr", "it", "nb", "nl", "pl", "pt", "sv"})
_HOME_OF_LANGUAGE = {"cs": "CZ", "da": "DK", "nb": "NO", "sv": "SE"}
_OTHER_NAMES: dict[str, frozenset[str] | set[str]] = {
    "uk, u k, great britain, britain, england, grossbritannien": {"GB"},
    "usa, u s, u s a, lower 48, contiguous states, 50 states, 48 states": {"US"},
    "canadian addresses, canadian customers": {"CA"},
    "australian addresses, australian customers": {"AU"},
    "holland": {"NL"},
    "deutschlands, deutschlandweit, innerdeutsch, bundesweit": {"DE"},
    "osterreichs, osterreichweit": {"AT"},
    "metropole, metropolitaine": {"FR"},
    "peninsula, peninsular": {"ES"},
    "polski, polsce": {"PL"},
    "european union, europaische union, europaischen union, union europeenne, union europea, unione europea": EU,
    "europe, europa, europas, european, europaweit": EUROPE,
    "north america": {"US", "CA", "MX"},
    "international, internationally, worldwide, abroad, overseas, rest of the world, rest of world, other countries, "
    "ausland, weltweit, etranger, internationale, extranjero, internacional, estero, buitenland, wereldwijd": {ABROAD},
    # These hold a country's name, and mean only a part of it or another place.
    "northern ireland, new mexico, new jersey, new england, usa territories, u s territories, usa virgin": set(),
}
_CAPITALS = {"US": "USA", "EU": "European Union", "UE": "European Union"}  # In lower case they are everyday words.
_LONGEST_NAME = 4


@cache
def _names(language: str) -> dict[str, frozenset[str] | set[str]]:
    from babel import Locale  # Late: few pages say where they deliver.

    return {
        " ".join(words_of(name)): {code}
        for tongue in {"en", language}
        for code, name in Locale(tongue).territories.items()
        if code in country_currencies()
    } | {name: codes for names, codes in _OTHER_NAMES.items() for name in names.split(", ")}


def countries_in(text: str, language: str = "") -> set[str]:
    """ISO 3166 codes, and `ABROAD`. `language` is the page's, such as "de-at"."""
    tongue = language.partition("-")[0]
    names = _names(tongue if tongue in _LANGUAGES else "en")
    words = words_of(re.sub(r"(?<!CONTACT )\b(?:US|EU|UE)\b", lambda found: _CAPITALS[found[0]], text))
    found: set[str] = set()
    at = 0
    while at < len(words):
        length = next((n for n in range(_LONGEST_NAME, 0, -1) if " ".join(words[at : at + n]) in names), 0)
        found |= names[" ".join(words[at : at + length])] if length else set()
        at += length or 1
    return found


def country_of_page(url: str, language: str) -> str | None:
    """By its domain, or else by its language. Templates say "en-US" in any country."""
    host, (tongue, _, region) = urlsplit(url).hostname or "", language.partition("-")
    if language_of_domain(host):
        return host.rpartition(".")[2].upper().replace("UK", "GB")
    code = region.upper() or _HOME_OF_LANGUAGE.get(tongue, tongue.upper() if tongue in _LANGUAGES else "")
    return code if code != "US" and code in country_currencies() else None
