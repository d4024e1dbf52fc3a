"""Ratings and vote counts as people write them: "4,5 von 5", "8/10", "Score: 87%", "★★★★☆"."""

import re

from big.extractors.page.dates import date_in
from big.model.page import Rating
from big.text.numbers import read_number

SCALES = (4, 5, 6, 10, 20, 100)
NUMBER_WORDS = {"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}

_VALUE = r"(?<![\w.,/$€£-])(?P<value>\d{1,3}(?:[.,]\d{1,3})?½?)"
_STARS = (
    r"(?:stars?|sternen?|stern|étoiles?|estrellas?|estrelas?|stell[ea]|sterren|stjärnor|stjerner|tähteä"
    r"|gwiazd\w*|hvězd\w*|звезд\w*)\b"
)
_POINTS = r"(?:points?|punkten?|puntos?|punti|punten|poäng)\b"
_OUT_OF = r"\(?(?:on a )?scale of [01] to|/|out\s+of|of|von|sur|de|su|sobre|van|uit|av|af|ud\s+af|ze?|na|em|из"
_LABEL = (
    r"\b(?:rating|rated|score[ds]?|verdict|overall|average|bewertung|bewertet|wertung|gesamt\w*|test result"
    r"|testergebnis"
    r"|not[ae]|noté|évaluation|valoración|puntuación|calificación|valutazione|voto|punteggio|avaliação"
    r"|beoordeling|cijfer|betyg|ocena|hodnocení|рейтинг|оценка)\b"
)
_VOTES = (
    r"(?:(?:customer|user|owner|global|verified|total|product)\s+){0,2}"
    r"(?:reviews?|ratings?|votes?|opinions?|\w*bewertung(?:en)?|\w*rezension(?:en)?|stimmen|avis|commentaires?"
    r"|évaluations?|opinion[ei]s?|reseñas?|valoraciones|recension[ie]r?|valutazioni|avaliaç\w+|beoordeling(?:en)?"
    r"|omdömen|anmeldelser|opini[ie]|ocen|hodnocení|отзыв\w*)\b"
)
_NO_UNIT = (
    r"(?!\s*(?:[kmg]?(?:hz|w|v|b|g)|[cm]?m|mah|a|in(?:ch\w*)?|ft|lbs?|oz|watts?|volts?|amps?|bar|psi|db"
    r"|rpm)\b(?! [^\W\d]{2}))"
)
_WHOLE = r"(?<![\w.,/])(?P<count>\d{1,3}(?:[,. \xa0\u202f]\d{3}){1,2}(?!\d)|\d{1,3}[.,]\d(?=k\b)|\d{1,8})(?P<k>k\b)?\+?"

_FRACTION = re.compile(
    rf"{_VALUE}\s*(?P<unit>(?:{_STARS}|{_POINTS})\s*)?(?P<joint>{_OUT_OF})\s*(?:a\s+possible\s+)?"
    rf"(?P<best>100|10|20|[456])(?:[.,]0+)?(?![\w/\"”″'%]|[.,]\d){_NO_UNIT}(?P<after>\s*(?:{_STARS}|{_POINTS}))?",
    re.I,
)
_STAR_COUNT = re.compile(rf"{_VALUE}[\s-]*(?:{_STARS}|[★⭐](?![★☆⭐]))(?!\s*(?:&|and|or)\s*(?:up|more|above))", re.I)
_LABELLED = re.compile(
    rf"{_LABEL}(?:\s+(?:of|is|value\s+is))?[\s:=]*{_VALUE}(?P<percent>\s*%)?(?![\w/+-]|[.,]\d|\s*{_VOTES}){_NO_UNIT}",
    re.I,
)
_GLYPHS = re.compile(r"(?:[★⭐✭]\ufe0f?\s?){1,10}(?:[½⯪⯨]\s?)?(?:[☆✩]\s?){0,9}")
_IN_WORDS = re.compile(
    rf"\b((?a:{'|'.join(NUMBER_WORDS)}))( and a half)?(?=\s+(?:out of|stars?\b))|(?<=out of )(five|ten)\b", re.I
)
# Not the start of a code, a date, a time or a count of something.
_BARE = re.compile(
    rf"[\s(]*{_VALUE}(?P<percent>\s*%)?(?![\w/]|[.,:-]\d|\s*{_VOTES}|\s*(?:comments?|kommentare?|likes?|views?|shares?"
    rf"|min|hours?|days?|weeks?|months?|years?)\b){_NO_UNIT}",
    re.I,
)
# German testers give school grades, from 1 for "very good" down to 5 or 6.
_GRADE_WORD = r"(?:sehr gut|gut|befriedigend|ausreichend|mangelhaft)"
_GRADE = re.compile(
    rf"\b(?:(?:test|schul)note:?\s*|{_GRADE_WORD}\W{{1,4}}(?:note:? )?(?=[1-5][.,]\d))"
    r"([1-5](?:[.,]\d\d?)?)(?![\d.,]|\s*(?:/|von))"
    rf"|(?<![\d.,/])([1-5][.,]\d\d?)\W{{1,3}}{_GRADE_WORD}\b",
    re.I,
)
_GRADE_LIMITS = {"sehr gut": 1.5, "gut": 2.5, "befriedigend": 3.5, "ausreichend": 4.5, "mangelhaft": 5.9}
_HAS_LABEL = re.compile(f"{_LABEL}|{_VOTES}", re.I)
# Other things than opinions get ratings too: plugs, seals, films, filters.
_OTHER_SENSE = re.compile(
    r"(?:energy|power|voltage|current|load|speed|fire|safety|age|water\w*|ip|efficiency|seller|noise)\W*$", re.I
)
_COUNTS = (
    re.compile(rf"{_WHOLE}\s*{_VOTES}", re.I),
    re.compile(rf"\b{_VOTES}(?<!rating)(?<!bewertung)\s*[(:]\s*{_WHOLE}(?![\w/%]|[.,]\d)", re.I),
    re.compile(rf"\b(?:by|from|based on)\s+{_WHOLE}\s+(?:customers|users|owners|people|buyers|readers)", re.I),
)
_BRACKETED = re.compile(rf"\(\s*{_WHOLE}\s*\)", re.I)


def rating_in(text: str, *, expected: bool = False) -> Rating | None:
    """The first rating that the text states.

    `expected` says that the text is known to hold one, so that "3 of 5" and a bare "4.5" count. Otherwise the
    text itself must show that its number is a rating, and not a date, a size or a slide's number.
    """
    spelt = _IN_WORDS.sub(_digits, text) if "out of" in (lower := text.lower()) or "star" in lower else text
    spelt = spelt.replace(" 1/2 ", "½ ")
    for found in _FRACTION.finditer(spelt):
        if expected or _speaks_of_rating(found):
            return checked_rating(_number(found["value"]), float(found["best"]), text)
    if grade := _grade_in(text):
        return grade
    if found_stars := _STAR_COUNT.search(spelt):
        return checked_rating(_number(found_stars["value"]), None, text)
    labelled = _LABELLED.search(spelt)
    if labelled and _OTHER_SENSE.search(spelt[: labelled.start()][-20:]):
        return None
    beside_stars, runs = _GLYPHS.subn("", spelt)
    bare = _BARE.match(beside_stars)
    bare = None if bare and bare["value"].isdigit() and date_in(beside_stars[:24]) else bare
    if plain := labelled or (bare if expected or (runs and bare and not bare["value"].isdigit()) else None):
        return checked_rating(_number(plain["value"]), 100 if plain["percent"] else None, text)
    return _glyph_rating(text)


def count_in(text: str, *, brackets: bool = False) -> int | None:
    """How many votes the text says there are. With `brackets`, a lone "(12)" counts."""
    for pattern in (*_COUNTS, _BRACKETED) if brackets else _COUNTS:
        if found := pattern.search(text):
            if found["k"]:
                return round(1000 * _number(re.sub(r"\s", "", found["count"])))
            return int(re.sub(r"\D", "", found["count"]))
    return None


def is_label(text: str) -> bool:
    """Whether a short text announces a rating: "Overall score:"."""
    found = re.search(_LABEL, text, re.I) if len(text) < 40 and not re.search(r"\d", text) else None
    return bool(found and not _OTHER_SENSE.search(text[: found.start()]))


def checked_rating(value: float, best: float | None, quote: str) -> Rating | None:
    """A rating, if the value fits the scale. An unstated scale is the smallest usual one that fits."""
    best = best or next((scale for scale in (5.0, 10.0) if value <= scale), 100.0)
    if not (0 <= value <= best and 1 < best <= 1000):
        return None
    return Rating(value, best, quote=" ".join(quote.split())[:120])


def from_grade(grade: float, quote: str) -> Rating | None:
    """A school grade, turned round so that more is better."""
    return checked_rating(round(max(1.0, 6 - grade), 2), 5, quote)


def _grade_in(text: str) -> Rating | None:
    """A shop's "Sehr gut 4,8" is no grade, so the word must fit the number."""
    found = _GRADE.search(text)
    if found is None:
        return None
    grade = _number(found[1] or found[2])
    word = re.search(_GRADE_WORD, found[0].lower())
    fits = word is None or -1.0 <= grade - _GRADE_LIMITS[word[0]] <= 0.1
    return from_grade(grade, text) if fits else None


def _speaks_of_rating(found: re.Match[str]) -> bool:
    text = found.string
    if _OTHER_SENSE.search(re.sub(_LABEL, "", text[: found.start()][-30:], flags=re.I)):
        return False
    if found["unit"] or found["after"] or _HAS_LABEL.search(text):
        return True
    alone = len(text.strip(" ().")) <= len(found[0])
    precise = not found["value"].isdigit()
    if found["joint"] == "/":  # "3/4" is a size.
        return found["best"] != "4" and (precise or alone)
    return precise or (alone and found["joint"].lower().startswith("out"))


def _glyph_rating(text: str) -> Rating | None:
    runs = _GLYPHS.findall(text)
    if len(runs) != 1:
        return None
    empty = sum(map(runs[0].count, "☆✩"))
    half = sum(map(runs[0].count, "½⯪⯨"))
    full = sum(map(runs[0].count, "★⭐✭"))
    # Two rows of five full stars are a fill drawn over a background; one star, or stars against a word, an ornament.
    touches_word = text.partition(runs[0])[2][:1].isalpha() and not runs[0].endswith(" ")
    if full + half + empty < 2 or (not empty and (full > 5 or touches_word)):
        return None
    return checked_rating(full + half / 2, max(5, full + half + empty), text)


def _digits(found: re.Match[str]) -> str:
    if found[3]:
        return "5" if found[3].lower() == "five" else "10"
    return f"{NUMBER_WORDS[found[1].casefold()]}{'.5' if found[2] else ''}"


def _number(digits: str) -> float:
    return float(read_number(digits.removesuffix("½"), small=True) or 0) + (0.5 if digits.endswith("½") else 0)
