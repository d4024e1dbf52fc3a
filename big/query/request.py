"""Plain words to a product and what is asked of it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from big.model.query import TAGS, Requirement, Superlative, Tag, Target
from big.query import lexicon
from big.query.clauses import NAMING, Wishes, read_clause, written
from big.query.limits import take_price_limit, take_stars
from big.query.targets import read_targets
from big.query.text import key_of
from big.query.tokens import Token, tokenise

_OPENERS = ("with", "supports", "fits", "for", "from", "not", "story")
_JOINTS = ("and", "or", "break")
_CONTENT = (*NAMING, "amount", "version")


class Request(Struct, kw_only=True):
    product: str
    targets: tuple[Target, ...]
    requirements: tuple[Requirement, ...]
    preferences: tuple[str, ...]
    superlative: Superlative | None
    accept: frozenset[Tag]
    every_offer: bool
    max_price: str | None  # These three are text, as for the options of the same names.
    min_quality: str | None
    weights: str


class _Clause(NamedTuple):
    role: str
    joint: str  # The role of the token that ended the clause before.
    tokens: list[Token]


def read_request(words: str, required: Sequence[str] = ()) -> Request:
    """`required` holds further requirements, each in its own words."""
    rest, max_price = take_price_limit(words)
    rest, stars = take_stars(rest)
    tokens = _join_ranges(tokenise(rest))
    said = {role: [t.meaning for t in tokens if t.role == role] for role in ("weights", "accept", "every")}
    accepted = " ".join(
        token.meaning
        for before, token in zip([None, *tokens], tokens, strict=False)
        if token.role == "accept" and not (before and before.role == "not")
    ).split()
    head, tail = _split_head([token for token in tokens if token.role not in said])
    wishes = Wishes()
    targets = read_targets(head, wishes)
    _read_clauses(tail, wishes)
    if not any(target.noun or target.name or target.brand for target in targets):
        targets = [_literal_target(head, rest or words, wishes)]
    for text in required:
        wishes.requirements += read_requirement(text, wishes)
    if any(lexicon.purposes().get(key_of(wish)) is lexicon.purposes()["student"] for wish in wishes.preferences):
        accepted.append("academic")
    return Request(
        product=_product(head, targets),
        targets=tuple(targets),
        requirements=tuple({replace(each, text=""): each for each in wishes.requirements}.values()),
        preferences=tuple(dict.fromkeys(wishes.preferences)),
        superlative=wishes.superlative,
        accept=frozenset(tag for tag in TAGS if tag in accepted),
        every_offer=bool(said["every"]),
        max_price=max_price,
        min_quality=stars,
        weights=said["weights"][0] if said["weights"] else "price=30,quality=70",
    )


def read_requirement(text: str, wishes: Wishes | None = None) -> list[Requirement]:
    """A requirement that was stated as one is never softened: what is not understood must be found as it stands."""
    own = Wishes()
    _read_clauses(_join_ranges(tokenise(text)), own)
    if wishes and own.superlative:
        wishes.superlative = own.superlative
    requirements = own.requirements + [Requirement(text=wish, words=(wish,)) for wish in own.preferences]
    if len(requirements) == 1:
        return [replace(requirements[0], text=text)]
    return requirements or ([] if own.superlative else [Requirement(text=text, words=(text,))])


def _join_ranges(tokens: list[Token]) -> list[Token]:
    """Makes "between 2 and 3 m" and "from 2 to 3 m" read as "2 to 3 m"."""
    for opener, low, joint in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if opener.role in ("between", "from") and low.role in ("number", "amount") and joint.role in ("and", "to"):
            opener.role, joint.role, joint.text = "with", "to", "to"
    return tokens


def _split_head(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """The tokens that name the product, and the clauses around them."""
    start = next(
        (at for at, token in enumerate(tokens) if token.role in (*_CONTENT, "superlative", "comparison", "not")), 0
    )
    negations = []
    head: list[Token] = []
    at = start
    while at < len(tokens):
        token, following = tokens[at], tokens[at + 1 : at + 2]
        has_product = any(other.role in ("word", "kind", "number", "brand") for other in head)
        if token.role == "not" and following and (not has_product or token.key == "non"):
            negations += [Token("break", ",", 0, 0), token, *following]
            at += 1
        elif token.role == "break" and has_product and _lists_models(head, tokens[at + 1 :]):
            head.append(Token("and", ",", token.start, token.end))
        elif (
            has_product
            and (token.role == "break" or token.role in _OPENERS)
            and not _inside_name(head, token, following)
        ):
            break
        elif token.role == "comparison" and any(other.role == "kind" for other in head):
            # "RAM clocking higher than...": the property goes with its comparison.
            at -= head[-1].role == "property"
            head = head[:-1] if head[-1].role == "property" else head
            break
        else:
            head.append(token)
        at += 1
    return head, tokens[at:] + negations


def _lists_models(head: Sequence[Token], rest: Sequence[Token]) -> bool:
    """As in "A15, A25 and A35"."""
    is_model = [
        token.role in ("word", "number") and any(map(str.isdigit, token.text)) for token in (head[-1], *rest[:1])
    ]
    return is_model == [True, True] and any(token.role in ("and", "or") for token in rest[1:6])


def _inside_name(head: Sequence[Token], token: Token, following: Sequence[Token]) -> bool:
    """As in "Call of Duty"."""
    neighbours = [head[-1], *following]
    return token.key == "of" and all(
        other.role in ("word", "filler") and (other.text[0].isupper() or other.key == "the") for other in neighbours
    )


def _clauses(tokens: Sequence[Token]) -> list[_Clause]:
    clauses = [_Clause("with", "", [])]
    for at, token in enumerate(tokens):
        current = clauses[-1]
        is_empty = not any(other.role in (*_CONTENT, "superlative") for other in current.tokens)
        continues = token.role == "with" and token.key in ("of", "in") and not is_empty and current.role != "for"
        if (
            token.key in ("of", "in")
            and continues
            and not (tokens[at + 1 : at + 2] and tokens[at + 1].role == "feature")
        ):
            current.tokens.append(token)  # "16 GB of RAM", "a length of 3 m".
        elif token.role in _OPENERS or token.role in _JOINTS:
            role = token.role if token.role in _OPENERS else "with" if token.role == "break" else current.role
            if current.role == "story" and not (is_empty and token.key in ("my", "our")):
                role = "story"
            if is_empty and (
                current.role == "not"
                or token.key in ("my", "our")
                or role == "with"
                and current.role != "with"
                and token.role != "break"
            ):
                role = current.role
            if is_empty:
                clauses.pop()
            clauses.append(_Clause(role, current.joint if is_empty else token.role, []))
        else:
            current.tokens.append(token)
    return clauses


def _read_clauses(tokens: Sequence[Token], wishes: Wishes) -> None:
    last_count = 0
    for clause in _clauses(tokens):
        before = len(wishes.requirements)
        read_clause(clause.tokens, clause.role, wishes)
        added = wishes.requirements[before:]
        if clause.role == "not":
            wishes.requirements[before:] = [replace(each, text=f"not {each.text}", negated=True) for each in added]
        elif clause.joint == "or" and len(added) == 1 and last_count:
            left = wishes.requirements[before - 1]
            options = (*(left.options or (left,)), added[0])
            either = Requirement(text=f"{left.text} or {added[0].text}", form="either", options=options)
            wishes.requirements[before - 1 :] = [either]
        last_count = len(added)


def _literal_target(head: Sequence[Token], words: str, wishes: Wishes) -> Target:
    """Where no word names a product, the request is looked for as it stands."""
    maker = next((each for each in wishes.requirements if each.form == "brand"), None)
    text = written([token for token in head if token.role in _CONTENT]) or words
    if maker:
        wishes.requirements.remove(maker)
        return Target(text=text, brand=maker.words[0])
    return Target(text=text, name=tuple(word for word in text.split() if key_of(word)))


def _product(head: Sequence[Token], targets: Sequence[Target]) -> str:
    kept = [token for token in head if token.role in _CONTENT and token.role != "purpose"]
    if len(targets) > 1 or not kept:
        return " and ".join(target.text for target in targets)
    name = targets[0].name
    return written([token for token in head if token in kept or token.text in name])
