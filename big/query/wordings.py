"""The ways in which a person might type a request into a shop's search."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from big.classifier.words import singular
from big.model.query import Query, Requirement, Target
from big.query import lexicon, naming
from big.query.offer_text import OfferText
from big.query.text import key_of

_SYNONYMS = 3  # Of a kind or a feature; the lists put the common ones first.
_LINES = 3


class Phrase(Struct, frozen=True):
    words: str
    promise: float  # The probability that it finds qualifying offers not yet seen.
    why: str


def wordings(query: Query, target: Target) -> Iterator[Phrase]:
    """Each with its promise on a site of which nothing is known."""
    brand = target.brand or next((r.words[0] for r in query.requirements if r.form == "brand" and not r.negated), "")
    if any(map(naming.is_code, target.name)):
        yield from _of_model(target, brand)
    else:
        yield from _of_kind(query, target, brand)


def _phrase(promise: float, why: str, *words: str) -> Phrase:
    return Phrase(" ".join(dict.fromkeys(" ".join(words).split())), promise, why)


def _of_model(target: Target, brand: str) -> Iterator[Phrase]:
    name = " ".join(target.name)
    code = max(filter(naming.is_code, target.name), key=lambda word: sum(map(str.isdigit, word))).rstrip("+")
    code = re.sub(r"^[A-Za-z]{2,3}-(?=[A-Za-z]+\d)", "", code)
    is_distinct = len(code) >= 4 and not code.isdigit()
    # A bare number needs its line's name; any other short code, its maker.
    line = target.name[0] if (code.isdigit() or not brand) and not naming.is_code(target.name[0]) else brand
    yield _phrase(0.9, "as asked", brand, name)
    yield _phrase(0.7, "the model code", "" if is_distinct else line, code)
    spaced = re.sub(r"(?<=[A-Za-z]{2})-?(?=\d)|(?<=\d)-?(?=[A-Za-z]{2})|-", " ", code)
    joined = re.sub(r"-|(?<=\b[A-Za-z]{2}) (?=\d)|(?<=\b[A-Za-z]{3}) (?=\d)", "", name)
    plus = name.replace("+", " Plus") if "+" in name else re.sub(r" plus\b", "+", name, flags=re.IGNORECASE)
    yield _phrase(0.3, "respelled", brand, spaced)
    yield _phrase(0.3, "respelled", brand, joined)
    yield _phrase(0.4, "respelled", brand, plus)
    if brand:
        yield _phrase(0.1, "broader", brand, *(word for word in target.name if not naming.is_code(word)))


def _of_kind(query: Query, target: Target, brand: str) -> Iterator[Phrase]:
    kind = lexicon.kinds().get(key_of(target.noun))
    noun, name = _singular(target.noun), " ".join(target.name)
    wanted = [spellings for requirement in query.requirements if (spellings := _spellings(requirement))]
    narrowing = [spellings[0] for spellings in wanted]
    # Words typed with the noun are in most titles; those of later clauses are often in none.
    typed = [word for word in narrowing if word.lower() in query.product.lower()]
    yield _phrase(0.9, "as asked", brand, name, *typed, noun)
    if narrowing != typed:
        yield _phrase(0.8, "narrower", brand, name, *narrowing, noun)
    for preference in query.preferences[:2]:
        purpose = lexicon.purposes().get(key_of(preference))
        for word in dict.fromkeys((preference, *(purpose.names[:2] if purpose else ()))):
            yield _phrase(0.55 if word == preference else 0.3, "for the purpose", brand, name, *typed, word, noun)
    # Titles often leave the noun out, so whatever else narrows the search is tried without it.
    anchor = [brand, name] if brand or name else narrowing[:2]
    if noun and any(anchor):
        yield _phrase(0.6, "without the noun", *anchor, *(narrowing[:1] if brand and not name else ()))
    if brand and not name:
        yield _phrase(0.3, "the maker alone", brand)
    if name:
        yield _phrase(0.45, "broader", brand, target.name[0] if brand else _singular(target.name[-1]))
        yield _phrase(0.2, "without the maker", name)
    if typed:
        yield _phrase(0.3, "broader", brand, name, noun)
    for rank, synonym in enumerate(_synonyms(kind, noun) if kind and not name else ()):
        yield _phrase(0.5 * 0.8**rank, "another name", brand, *(typed or narrowing[:1] * (not brand)), synonym)
    for at, spellings in enumerate(wanted):
        for spelling in spellings[1:]:
            yield _phrase(0.3, "respelled", brand, name, *narrowing[:at], spelling, *narrowing[at + 1 :], noun)


def _singular(words: str) -> str:
    """A shop that looks for every word finds "cables" by "cable", and not the reverse."""
    before, _, last = words.rpartition(" ")
    short = last[:-1] if re.fullmatch(r"[A-Z]+s|[cg]pus|psus|tvs", last) else singular(last)
    return f"{before} {short}".strip()


def _synonyms(kind: lexicon.Kind, noun: str) -> list[str]:
    names = [name for name in kind.names[:_SYNONYMS] if key_of(name) != key_of(noun)]
    # "Case" finds every "PC case".
    shorter = [kind.broader] if kind.broader and kind.broader in noun.lower() else []
    narrower = [other.names[0] for other in dict.fromkeys(lexicon.kinds().values()) if other.broader == kind.names[0]]
    lines = [line for line in kind.lines if not naming.is_code(line) and "#" not in line][:_LINES]
    return [*shorter, *names, *narrower[:_SYNONYMS], *lines]


def _spellings(requirement: Requirement) -> list[str]:
    """How titles may write a requirement; nothing for one that no word can find."""
    words = " ".join(requirement.words)
    is_exact = requirement.least == requirement.most
    if requirement.negated:
        return []
    if requirement.form == "words":
        feature = lexicon.features().get(key_of(words))
        others = (
            [name for name in feature.names[:_SYNONYMS] if name.isascii()]
            if feature and feature.group != "colour"
            else []
        )
        return list(dict.fromkeys((_singular(words) if " " in words else words, *others)))
    if requirement.form == "fits":
        return [" ".join(word for word in words.split() if not word.isdigit() and word.lower() != "series")]
    if requirement.form == "version" and is_exact:
        return [f"{words}{requirement.least:g}", f"{words} {requirement.least:g}"]
    if requirement.form == "amount" and is_exact and requirement.unit not in ("in", "m", "l"):
        return [f"{requirement.least:g}{requirement.unit}", f"{requirement.least:g} {requirement.unit}"]
    return [words] if requirement.form == "count" and key_of(words) not in lexicon.properties() else []


def learned(query: Query, good_titles: Sequence[str]) -> Iterator[Phrase]:
    """Words that the good results share: a line's name, or what this shop calls the kind."""
    titles = [OfferText(title) for title in good_titles[:40]]
    counts = Counter(
        word
        for title in titles
        for word in {
            title.written(span).lower() for span, _ in title.nouns + title.lines if span.first < title.head_end
        }
    )
    brand = next((r.words[0] for r in query.requirements if r.form == "brand" and not r.negated), "")
    typed = [spellings[0] for requirement in query.requirements if (spellings := _spellings(requirement))][:1]
    if any(target.name for target in query.targets):
        from big.classifier.title import model_codes  # Late: the opening search must not wait for it.

        codes = Counter(code for title in good_titles[:40] for code in model_codes(title) if len(code) >= 8)
        yield from (_phrase(0.15, "a part number in good results", code) for code, _ in codes.most_common(1))
        return
    for word, count in counts.most_common(2):
        if count >= 2:
            yield _phrase(0.2 + 0.3 * count / len(titles), "common in good results", brand, *typed, word)
