"""The quickest level: how likely a row is to be the thing, by the words that it shares with the request."""

import re
from functools import lru_cache

from rapidfuzz import fuzz, process

from big.classifier.identity.lexicon import PARTS
from big.classifier.identity.title import Title, outline
from big.classifier.match.evidence import Evidence
from big.classifier.match.kinds import kind_in
from big.classifier.match.shipped import Kind
from big.text.units import unit_named
from big.text.words import fold, terms

_SAME_SPELLING = 80  # Of 100. It forgives a slip or an inflection.
_SNIPPET = 200
_LONGEST_TRIM = 8  # Letters.


@lru_cache(maxsize=1 << 14)
def _is_among(term: str, others: frozenset[str]) -> bool:
    if term in others:
        return True
    return (
        len(term) > 4 and process.extractOne(term, others, scorer=fuzz.ratio, score_cutoff=_SAME_SPELLING) is not None
    )


@lru_cache(maxsize=1 << 12)
def _terms_in(text: str) -> tuple[frozenset[str], str]:
    present = terms(text)
    return frozenset(present), "".join(present)


def coverage(wanted: list[str], text: str) -> float:
    """The share of the wanted terms that the text has, however it spaces them."""
    known, unspaced = _terms_in(text)
    if not wanted or (len(joined := "".join(wanted)) > 5 and joined in unspaced):
        return float(bool(wanted))
    return sum(_is_among(term, known) for term in wanted) / len(wanted)


def word_features(names: list[list[str]], offer: Evidence) -> list[float]:
    """`names` holds the terms of each name by which the product may go."""
    shares = [coverage(name, offer.title) for name in names]
    share = max(shares)
    wanted, title = names[shares.index(share)], outline(offer.title)
    name = _name_in(title)
    noun = next((term for term in reversed(wanted) if term.isalpha()), "")
    is_in_name = _is_among(noun, frozenset(name))
    ends_name = bool(name) and _is_among(noun, frozenset(name[-1:]))
    is_only_target = not is_in_name and noun in title.texts[title.target_start :]
    elsewhere = coverage(wanted, f"{offer.category} {offer.description[:_SNIPPET]}") if share < 1 else 0.0
    parts = {PARTS[title.texts[at]] for at in range(title.name_end) if title.is_part_at(at)}
    is_a_part = bool(parts - {PARTS.get(term) for each in names for term in each})
    return [share, share == 1, is_in_name, ends_name, ends_name * share, is_only_target, elsewhere, is_a_part]


def is_called(name: str, title: str) -> bool:
    """The title has these very words among proper names and figures, and nothing that makes it a part or a toy."""
    rest, count = re.subn(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])", "", title.partition(",")[0])
    others = [word for word in rest.split() if word.isalpha() and len(word) > 1]
    are_names = all(not word.islower() and fold(word) not in PARTS for word in others if not unit_named(word))
    # German joins nouns, so a part is a long word after the name, or one that ends in a part.
    is_a_part = any(len(word) > _LONGEST_TRIM for word in others[1:] or others * title.lower().startswith(name.lower()))
    is_a_part |= any(fold(word).endswith(part) for word in others for part in PARTS if len(part) > 4)
    return bool(count) and are_names and not (is_a_part or kind_in(others))


def kind_of_title(title: str) -> Kind | None:
    """The listed kind in which its name ends."""
    named = kind_in(_name_in(outline(title)), at_end=True)
    return named.kind if named else None


def _name_in(title: Title) -> list[str]:
    return [token.text for token in title.tokens[: title.name_end] if token.kind == "word"]
