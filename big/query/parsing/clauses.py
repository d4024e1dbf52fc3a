"""Reads the clauses that follow a product's name: "with...", "for...", "from...", "without..."."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from big.model.query import Requirement
from big.query.language import lexicon
from big.query.language.text import is_code, key_of
from big.query.parsing.numbers import take_counts, take_numbers, take_superlative
from big.query.parsing.tokens import NAMING, OPENERS, Token, tokenise, written
from big.query.parsing.wishes import Wishes, brand_required, either_required, fit_required, words_required

CONTENT = (*NAMING, "amount", "version", "superlative")
_JOINTS = ("and", "or", "break")
_LONGEST_PHRASE = 3
# These add nothing to the word before them: "OLED display".
_CARRIERS = frozenset(map(key_of, ("display", "screen", "resolution", "graphics", "mount")))


class _Clause(NamedTuple):
    role: str  # One of OPENERS.
    is_choice: bool  # It follows "or".
    tokens: list[Token]

    @property
    def is_empty(self) -> bool:
        return not any(token.role in CONTENT for token in self.tokens)


def read_clauses(tokens: Sequence[Token], wishes: Wishes) -> None:
    has_previous = False
    for clause in _clauses(tokens):
        before = len(wishes.requirements)
        _read(clause.tokens, clause.role, wishes)
        added = wishes.requirements[before:]
        if clause.role == "not":
            wishes.requirements[before:] = [replace(each, text=f"not {each.text}", negated=True) for each in added]
        elif clause.is_choice and len(added) == 1 and has_previous:
            wishes.requirements[before - 1 :] = [either_required(*wishes.requirements[before - 1 :])]
        has_previous = bool(added)


def _clauses(tokens: Sequence[Token]) -> list[_Clause]:
    clauses = [_Clause("with", False, [])]
    for at, token in enumerate(tokens):
        current = clauses[-1]
        if token.key == "size" and current.role == "for":
            clauses.append(_Clause("with", False, [token]))
        elif token.role not in (*OPENERS, *_JOINTS) or _goes_on(current, token, tokens[at + 1 : at + 2]):
            current.tokens.append(token)
        elif current.is_empty:
            clauses[-1] = _Clause(_next_role(current, token), current.is_choice, current.tokens)
        else:
            clauses.append(_Clause(_next_role(current, token), token.role == "or", []))
    return [clause for clause in clauses if not clause.is_empty]


def _goes_on(clause: _Clause, token: Token, following: Sequence[Token]) -> bool:
    """As in "16 GB of RAM" and "for working with a laptop"."""
    if token.role != "with" or clause.is_empty:
        return False
    if clause.role == "for":
        follows_verb = clause.tokens[-1].key.endswith("ing") and clause.tokens[-1].key != "gaming"
        return follows_verb or token.key in ("of", "in")
    return token.key == "of" or (token.key == "in" and not any(other.role == "feature" for other in following))


def _next_role(clause: _Clause, token: Token) -> str:
    if clause.role == "story":
        return "story"
    if token.role == "break":
        return "with"
    # "Not from Asus", "for my iPhone" and "compatible with" keep the role of their first word.
    is_kept = clause.is_empty and (clause.role == "not" or token.role == "with" or token.key in ("my", "our"))
    return clause.role if is_kept or token.role in _JOINTS else token.role


def _read(tokens: list[Token], role: str, wishes: Wishes) -> None:
    if role == "story":
        _read_story(tokens, wishes)
    elif role in ("fits", "for") and _names_a_product(tokens, role):
        words = [token.text for token in tokens if token.role in CONTENT or token.key == key_of("series")]
        wishes.requirements.append(_fit(words))
    elif role == "fits" and all(token.role == "kind" for token in tokens if token.role in CONTENT):
        _read_purpose(tokens, wishes)  # "RAM that fits in a laptop" is RAM for a laptop.
    elif role == "from" and (maker := [token for token in tokens if token.role in NAMING]):
        wishes.requirements.append(brand_required(written(maker)))
    else:
        before = len(wishes.requirements)
        tokens = take_counts(take_superlative(tokens, wishes), wishes, known_only=role == "for")
        tokens = take_numbers(tokens, wishes, as_room=role in ("supports", "fits"))
        if role == "fits" or len(wishes.requirements) > before:  # "AM4 CPU socket" asks for no CPU.
            tokens = [token for token in tokens if token.role not in ("kind", "property")]
        if role == "for":
            _read_purpose(tokens, wishes)
        else:
            _read_words(tokens, wishes, is_denied=role == "not")


def _fit(words: Sequence[str]) -> Requirement:
    """A cooler's page names the socket, and seldom each processor."""
    named, by_socket = fit_required(*words), Wishes()
    take_numbers(tokenise(lexicon.socket_for(" ".join(words)) or ""), by_socket)
    return either_required(named, *by_socket.requirements) if by_socket.requirements else named


def _read_story(tokens: Sequence[Token], wishes: Wishes) -> None:
    """Of "so that I can..." only connectors and purposes are surely about the product."""
    connectors = [token for token in tokens if token.feature and token.feature.group == "connector"]
    wishes.requirements += [words_required(token.text) for token in connectors]
    wishes.preferences += [token.text for token in tokens if token.role == "purpose"]


def _names_a_product(tokens: Sequence[Token], role: str) -> bool:
    is_version = any(token.role == "version" for token in tokens)
    words = [token for token in tokens if token.role == "word" and (role == "fits" or is_code(token.text))]
    return not is_version and (bool(words) or any(token.role == "brand" or token.is_line for token in tokens))


def _read_purpose(tokens: Sequence[Token], wishes: Wishes) -> None:
    named = [token for token in tokens if token.role in NAMING]
    purposes = [token for token in named if token.key in lexicon.purposes()]
    firm = [token for token in named if token.feature and token not in purposes and token.feature.group]
    wishes.requirements += [words_required(token.text) for token in firm]
    if purposes:
        wishes.preferences += [token.text for token in purposes]
    elif named and not firm:
        wishes.preferences.append(written(named))


def _read_words(tokens: Sequence[Token], wishes: Wishes, *, is_denied: bool) -> None:
    soft = [token for token in tokens if token.role == "purpose" and not is_denied]
    wishes.preferences += [token.text for token in soft]
    named = [token for token in tokens if token.role in NAMING and token not in soft]
    # "Intel Core i7 processor" is met by "Core i7".
    essential = [token for token in named if not _is_carrier(token)] or named
    if any(token.is_line and token.role != "brand" for token in essential):
        essential = [token for token in essential if token.role != "brand"]
    if all(token.role in ("feature", "brand") for token in essential):
        wishes.requirements += [words_required(token.text) for token in essential]
    elif _is_sentence(essential) and not is_denied:
        # No seller repeats such a sentence.
        wishes.requirements += [words_required(token.text) for token in essential if token.role == "feature"]
        wishes.preferences += [token.text for token in essential if token.role != "feature" and len(token.text) > 3]
    else:
        wishes.requirements.append(replace(words_required(*(t.text for t in essential)), text=written(named)))


def _is_sentence(tokens: Sequence[Token]) -> bool:
    has_gap = any(following.start > token.end + 1 for token, following in pairwise(tokens))
    is_long = len(tokens) > _LONGEST_PHRASE or (has_gap and any(token.role == "feature" for token in tokens))
    return is_long and not any(token.role in ("word", "number") and is_code(token.text) for token in tokens)


def _is_carrier(token: Token) -> bool:
    return token.key in _CARRIERS or (token.role == "kind" and lexicon.kinds()[token.key].role == "component")
