"""The listed kinds of product. They give other names and search words, and choose sources."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from big.classifier.identity.lexicon import FOR, WITH
from big.classifier.match.shipped import Kind, settings
from big.text.words import fold, singular, words_of

LANGUAGES = ("de", "fr", "es", "it", "nl", "pt", "pl")
_LONGEST_NAME = 5  # Words.
_LETTERS_FOR_SLIPS = (6, 11)  # The least for one slip, and for two.
_SHORTLIST = 12
_NEAR = 0.25  # A kind that is further than this from a request is no guess at it.
_USUAL = 0.6  # The nearness of a right guess.
_MEANING_WEIGHT = 10.0  # Of nearness, beside the log-odds that the kind is the thing.


class Named(NamedTuple):
    kind: Kind
    start: int  # Among the words that were searched.
    end: int
    language: str


def _key(words: Iterable[str]) -> str:
    return singular("".join(words))


@cache
def _index(is_english: bool) -> dict[str, tuple[Kind, str]]:
    index: dict[str, tuple[Kind, str]] = {}
    for kind in settings().kinds:
        names = ((name, "en") for name in kind.english) if is_english else zip(kind.foreign, LANGUAGES, strict=True)
        for name, language in names:
            index.setdefault(_key(words_of(name)), (kind, language))
    return index


def kind_in(words: list[str], *, at_end: bool = False) -> Named | None:
    """The listed name that ends last among the words, as long as it can be. English names come first."""
    folded = ["".join(words_of(word)) for word in words]
    ends = [len(words)] if at_end else range(len(words), 0, -1)
    spans = [(start, end) for end in ends for start in range(max(0, end - _LONGEST_NAME), end)]
    found: list[Named] = []
    for is_english in (True, False):
        index = _index(is_english)
        if span := next((span for span in spans if _key(folded[slice(*span)]) in index), None):
            kind, language = index[_key(folded[slice(*span)])]
            found.append(Named(kind, *span, language))
            if span == (0, len(words)):
                break
    return max(found, key=lambda named: named.end - named.start, default=None)


def whole_name(name: str) -> Named | None:
    """The listed name that these words are, with none to spare."""
    words = name.split()
    named = kind_in(words)
    return named if named and (named.start, named.end) == (0, len(words)) else None


def kind_named(name: str) -> Kind | None:
    return named.kind if (named := whole_name(name)) else None


@lru_cache(maxsize=256)
def kind_meant(name: str) -> Named | None:
    """The listed name in which a product's name ends, even with a slip or two."""
    words = name.split()
    named, index = kind_in(words, at_end=True), _index(True)
    if not (FOR | WITH).isdisjoint(map(fold, words)) or (named and named.language != "en"):
        return named if named and not named.start else None  # Its last noun is not what it is.
    for start in range(max(0, len(words) - _LONGEST_NAME), named.start if named else len(words)):
        key = _key(words_of(" ".join(words[start:])))
        slips = sum(len(key) >= least for least in _LETTERS_FOR_SLIPS)
        if slips and any(map(is_unknown, words[start:])):
            alike = [each for each in index if each[1:3] == key[1:3] or each[0] == key[0]]
            if nearest := process.extractOne(key, alike, scorer=DamerauLevenshtein.distance, score_cutoff=slips):
                return Named(index[nearest[0]][0], start, len(words), "en")
    return named


def other_names(name: str) -> list[str]:
    """The name with each English name of its kind in place of its own."""
    named = kind_meant(name)
    return [" ".join([*name.split()[: named.start], each]) for each in named.kind.english] if named else []


def is_unknown(word: str) -> bool:
    """To the English network and to the list, so that it may be a slip."""
    from big.classifier.match.network import network  # Late: a listed name needs no network.

    tokens, word = network().vocabulary.tokens, word.lower()
    return word.isalpha() and len(tokens(word)) > 1 < len(tokens(singular(word))) and not is_in_a_name(word)


@cache
def english_words() -> frozenset[str]:
    return frozenset(singular(word) for kind in settings().kinds for name in kind.english for word in words_of(name))


def is_in_a_name(word: str) -> bool:
    """Of any listed kind, in English."""
    return singular(fold(word)) in english_words() or word.lower().removesuffix("s") in english_words()


def ends_a_name(word: str) -> bool:
    """Of a listed kind, in this very form: "case" does, but "jean" does not."""
    return word.lower() in _last_words()


@cache
def _last_words() -> frozenset[str]:
    return frozenset(name.lower().split()[-1] for kind in settings().kinds for name in kind.english if " " in name)


def name_in(kind: Kind, language: str) -> str:
    return kind.foreign[LANGUAGES.index(language)] if language in LANGUAGES else kind.english[0]


def kinds_ending_in(word: str) -> list[Kind]:
    """What a bare noun that is no kind by itself may stand for, one from each department."""
    ending = " " + singular(fold(word))
    matching = (kind for kind in reversed(settings().kinds) if singular(kind.english[0].lower()).endswith(ending))
    return [*reversed({kind.department: kind for kind in matching}.values())]


def guessed_kinds(request: str, nearness: Iterable[float]) -> list[tuple[Kind, float]]:
    """The kinds that a request may mean, best first, each with its log-odds."""
    from big.classifier.match.network import verdicts  # Late: a listed name needs no network.

    ranked = sorted(zip(settings().kinds, nearness, strict=True), key=lambda each: -each[1])[:_SHORTLIST]
    near = [(kind, closeness) for kind, closeness in ranked if closeness >= _NEAR]
    scored = [
        (kind, verdicts(request, kind.english[0]).is_kind + _MEANING_WEIGHT * (closeness - _USUAL))
        for kind, closeness in near
    ]
    return sorted(scored, key=lambda each: -each[1])
