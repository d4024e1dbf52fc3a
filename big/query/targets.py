"""Reads which products the opening words of a request name."""

import re
from collections.abc import Sequence

from big.classifier.lexicon import NUMERALS, TRIMS
from big.model.query import Requirement, Target
from big.query import lexicon
from big.query.clauses import NAMING, Wishes, take_count, take_numbers, take_superlative, written
from big.query.naming import WEAK_TRIMS
from big.query.text import Text, key_of
from big.query.tokens import Token

# A named model comes in several of these, so they must be confirmed.
_CHOICES = ("colour", "material", "connector", "plug ends", "wearer", "layout")


def read_targets(tokens: list[Token], wishes: Wishes) -> list[Target]:
    """Adds to `wishes` what the words ask of the product besides being it."""
    tokens = take_superlative(tokens, wishes)
    nouns = [token for token in tokens if token.role == "kind"]
    noun = next((token for token in reversed(nouns) if not token.is_property), nouns[-1] if nouns else None)
    tokens = take_numbers(take_count(tokens, wishes, counted_only=True), wishes, keep=noun)
    parts = _alternatives(_take_choices(tokens, wishes))
    if len(parts) == 1:
        return [_target(parts[0], wishes)]
    # What each of several must be is its own affair, unless all agree.
    own = [Wishes() for _ in parts]
    targets = [_target(part, each, in_full=True) for part, each in zip(parts, own, strict=True)]
    wishes.preferences += [preference for each in own for preference in each.preferences]
    wishes.requirements += [requirement for each in own for requirement in each.requirements]
    return targets


def _take_choices(tokens: list[Token], wishes: Wishes) -> list[Token]:
    """Takes "red or blue" and "Asus or MSI"."""
    for at in range(1, len(tokens) - 1):
        left, joint, right = tokens[at - 1 : at + 2]
        if joint.role == "or" and left.role == right.role in ("feature", "brand"):
            options = tuple(_trait(token) for token in (left, right))
            wishes.requirements.append(Requirement(text=written([left, joint, right]), form="either", options=options))
            return _take_choices(tokens[: at - 1] + tokens[at + 2 :], wishes)
    return tokens


def _alternatives(tokens: Sequence[Token]) -> list[list[Token]]:
    """Parts "Galaxy A25 and A35" into "Galaxy A25" and "Galaxy A35"."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.role in ("and", "or") and any(other.role in ("word", "number", "kind") for other in parts[-1]):
            parts.append([])
        elif token.role in NAMING or (token.role == "generic" and token.text[0].isupper() and parts[-1]):
            parts[-1].append(token)
    first, *others = [part for part in parts if part] or [[]]
    if others and others[-1][-1].role == "kind" and not any(token.role == "kind" for token in first):
        first, others = [*first, others[-1][-1]], [p if p[-1].role == "kind" else [*p, others[-1][-1]] for p in others]
    return [first, *(_shared_start(first, part) + part for part in others)]


def _shared_start(first: list[Token], part: list[Token]) -> list[Token]:
    if part[0].role in ("brand", "kind") or any(token.role == "brand" for token in part):
        return []
    shapes = [_shape(token) for token in first]
    for wanted in ([token.key for token in first], shapes):
        if (like := part[0].key if wanted is not shapes else _shape(part[0])) in wanted and like != "a":
            return first[: wanted.index(like)]
    if part[0].key in TRIMS:
        return [token for token in first if token.role != "kind" and token.key not in TRIMS]
    if any(map(str.isdigit, part[0].text)) and part[0].meaning != "line":
        return first[: next((at for at, shape in enumerate(shapes) if "0" in shape), 0)]
    return [token for token in first[:1] if token.role == "brand"]


def _shape(token: Token) -> str:
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", token.key))


def _target(tokens: list[Token], wishes: Wishes, *, in_full: bool = False) -> Target:
    text = written(tokens)
    noun = _noun(tokens)
    brand = next((token for token in tokens if token.role == "brand"), None)
    name = _name(tokens, noun, brand)
    if noun and (host := _host(tokens, noun, brand, name)):
        words = tuple(token.text for token in host)
        wishes.requirements.append(Requirement(text=f"for {written(host)}", form="fits", words=words))
        tokens, brand, name = [token for token in tokens if token not in host], None if brand in host else brand, []
    is_one_model = bool(name) and (noun is None or noun.key == key_of(noun.text + " x")[:-1])
    is_one_model = is_one_model and (brand is not None or any(map(str.isdigit, written(name))))
    traits = []
    for run in _runs([token for token in tokens if token is not noun and token not in name]):
        token = run[0]
        if token.role == "purpose":
            wishes.preferences.append(token.text)
        elif token is brand and (name or in_full) or token.role == "generic" or _repeats(token, noun):
            continue
        elif is_one_model and not (token.role == "feature" and lexicon.features()[token.key].group in _CHOICES):
            traits.append(_trait(*run))
        else:
            wishes.requirements.append(
                _trait(*run)
                if token is brand or token.role != "brand"
                else Requirement(text=token.text, words=(token.text,))
            )
    return Target(
        text=text,
        noun=noun.text if noun else "",
        brand=brand.text if brand and (name or in_full) else "",
        name=tuple(word for token in name for word in token.text.split()),
        traits=tuple(traits),
    )


def _noun(tokens: Sequence[Token]) -> Token | None:
    """The last kind that is named, unless a plain word makes it something else, as in "guitar pick"."""
    at = next((at for at in reversed(range(len(tokens))) if tokens[at].role == "kind"), None)
    if at is None:
        return None
    following = tokens[at + 1 :]
    is_compound = len(following) == 1 and following[0].role == "word" and following[0].text.isalpha()
    if (
        is_compound
        and following[0].meaning != "line"
        and following[0].text[0].islower() == tokens[at].text[0].islower()
    ):
        return None
    return tokens[at]


def _name(tokens: Sequence[Token], noun: Token | None, brand: Token | None) -> list[Token]:
    """The words that tell one model or line from another."""
    plain = [token for token in tokens if token.role in ("word", "number", "property")]
    if noun is None:
        plain = [token for token in tokens if token in plain or token.role == "kind"]
        if not plain and not brand:
            return [token for token in tokens if token.role in NAMING][-1:]
    capitalised = [token for token in plain if not token.text.islower()]
    is_name = any(token.meaning == "line" or token.key in TRIMS or any(map(str.isdigit, token.text)) for token in plain)
    if not plain or not (noun is None or is_name or len(capitalised) > (0 if brand else 1)):
        return []
    first, last = tokens.index(plain[0]), tokens.index(plain[-1])
    while last + 1 < len(tokens) and any(tokens[last + 1].key in trims for trims in (TRIMS, WEAK_TRIMS, NUMERALS)):
        last += 1
    return [token for token in tokens[first : last + 1] if token is not noun and token is not brand]


def _host(tokens: Sequence[Token], noun: Token, brand: Token | None, name: list[Token]) -> list[Token]:
    """In "iPhone 15 case", the phone."""
    start = next((at for at, token in enumerate(name) if token.meaning == "line"), None)
    if start is None or lexicon.kinds()[noun.key].role != "accessory":
        return []
    line = written([token for token in (brand, name[start]) if token])
    is_maker = brand and (
        name[start].key in map(key_of, lexicon.spellings(brand.text))
        or any(span.first == 0 for span, _ in Text(line).scan(lexicon.product_lines()))
    )
    return [brand, *name[start:]] if brand and is_maker else name[start:]


def _runs(tokens: Sequence[Token]) -> list[list[Token]]:
    """Plain words next to each other make one phrase; any other token stands alone."""
    runs: list[list[Token]] = []
    for token in tokens:
        last = runs[-1][-1] if runs else None
        if last and {last.role, token.role} <= {"word", "property"} and token.start == last.end + 1:
            runs[-1].append(token)
        else:
            runs.append([token])
    return runs


def _repeats(token: Token, noun: Token | None) -> bool:
    if noun is None or token.role != "kind":
        return False
    kind, other = lexicon.kinds()[noun.key], lexicon.kinds()[token.key]
    return kind.is_a(other)


def _trait(*tokens: Token) -> Requirement:
    words = tuple(token.text for token in tokens)
    if tokens[0].role == "brand":
        return Requirement(text=f"by {words[0]}", form="brand", words=words)
    return Requirement(text=" ".join(words), words=words)
