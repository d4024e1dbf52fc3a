"""Reads amounts, counts, versions and superlatives. Each `take_` adds to the wishes and returns the other tokens."""

from collections.abc import Sequence

from msgspec.structs import replace

from big.model.query import Requirement, Superlative
from big.query.language import lexicon
from big.query.parsing.tokens import NAMING, PADDING, Token, written
from big.query.parsing.wishes import Wishes, either_required, words_required

_ABOUT = 0.1  # How far from "about 2 m" a value may be.
_HOUR = 3600


def take_superlative(tokens: list[Token], wishes: Wishes) -> list[Token]:
    word = next((token for token in tokens if token.role == "superlative"), None)
    if word is None:
        return tokens
    sign, _, implied = word.meaning.partition(" ")
    following = [token for token in tokens[tokens.index(word) + 1 :] if token.role not in ("filler", "generic")]
    # In "the fastest RAM", RAM is the product, and in "the laptop with the most RAM" a property.
    is_product = bool(implied) and word is tokens[0] and [token.role for token in following[:1]] == ["kind"]
    named = [token for token in following[:1] if token.as_property and not is_product]
    if named or implied:
        wishes.superlative = Superlative(text=written([word, *named]), of=written(named) or implied, most=sign == "+")
    return [token for token in tokens if token is not word and token not in named]


def take_numbers(
    tokens: list[Token], wishes: Wishes, *, as_room: bool = False, is_name: bool = False, noun: Token | None = None
) -> list[Token]:
    """Amounts, versions and graded features. With `as_room`, an amount is what must fit.

    `is_name` says that the tokens name the product, and `noun` is the one that says what it is.
    """
    taken: list[Token] = []
    for at, token in enumerate(tokens):
        if token in taken or not (token.role in ("amount", "version") or token.is_graded):
            continue
        sign, implied, used = _comparison(tokens, at)
        prefix = ""
        if token.role == "version":
            version = Requirement(text="", form="version", words=(token.meaning,))
            requirement = _bounded(version, sign or (">=" if token.text.endswith("+") else ""), token.number)
        elif token.role == "amount":
            subject = _subject(tokens, at, [*taken, *([noun] if noun else [])])
            subject = subject or ([] if is_name else _unknown_subject(tokens, taken))
            prefix = "supports " if as_room and not sign else ""
            requirement, other_end = _amount(tokens, at, ">=" if prefix else sign, written(subject) or implied)
            used += subject + other_end
        elif sign:
            requirement = _grades(token, sign)
        else:
            continue
        wishes.requirements.append(replace(requirement, text=prefix + written([token, *used])))
        taken += [token, *used]
    return [token for token in tokens if token not in taken]


def _comparison(tokens: Sequence[Token], at: int) -> tuple[str, str, list[Token]]:
    """The sign that governs a number, the property that the sign implies, and its token."""
    for side, role in ((tokens[:at][::-1], "comparison"), (tokens[at + 1 :], "afterthought")):
        for token in side:
            if token.role == role:
                sign, _, implied = token.meaning.partition(" ")
                return sign, implied, [token]
            if token.role not in (*PADDING, "feature") and not token.as_property:
                break
    return "", "", []


def _subject(tokens: Sequence[Token], at: int, taken: Sequence[Token]) -> list[Token]:
    """The property that an amount is of: the next one, or else the one before."""
    dimension = tokens[at].amounts[0].unit.dimension
    for side in (tokens[at + 1 :], tokens[:at][::-1]):
        for token in side:
            if (entry := token.as_property) and token not in taken and not entry.counted:
                unit = lexicon.unit_named(entry.unit)
                if unit is None or unit.dimension == dimension:
                    return [token]
            if token.role not in (*PADDING, "comparison", "afterthought", "version"):
                break
    return []


def _unknown_subject(tokens: Sequence[Token], taken: Sequence[Token]) -> list[Token]:
    """The one other word of a clause, as in "a range of 30 km"."""
    words = [token for token in tokens if token.role in ("word", "property") and token not in taken]
    return (
        words
        if len(words) == 1 and words[0].text.isalpha() and not words[0].is_line and not words[0].as_property
        else []
    )


def _amount(tokens: Sequence[Token], at: int, sign: str, of: str) -> tuple[Requirement, list[Token]]:
    """The requirement, and the tokens of a range's other end."""
    *others, amount = tokens[at].amounts
    of = amount.of or of
    requirement = Requirement(text="", form="amount", words=(of,) if of else (), unit=amount.unit.name)
    before, after = list(tokens[max(0, at - 2) : at]), list(tokens[at + 1 : at + 3])
    if others and not amount.of:
        return replace(requirement, least=others[0].number, most=amount.number), []
    if [token.role for token in before] == ["number", "to"]:
        return replace(requirement, least=before[0].number, most=amount.number), before
    if [token.role for token in after] == ["to", "amount"]:
        return replace(requirement, least=amount.number, most=after[1].amounts[0].value / amount.unit.size), after
    # Nobody minds more battery life or warranty than they asked for.
    is_floor = amount.or_more or (amount.unit.dimension == "duration" and amount.unit.size >= _HOUR)
    return _bounded(requirement, sign or (">=" if is_floor else ""), amount.number), []


def _bounded(requirement: Requirement, sign: str, number: float) -> Requirement:
    if sign == "~":
        return replace(requirement, least=number * (1 - _ABOUT), most=number * (1 + _ABOUT))
    least, most = None if sign.startswith("<") else number, None if sign.startswith(">") else number
    return replace(requirement, least=least, most=most, strict=sign in ("<", ">"))


def _grades(token: Token, sign: str) -> Requirement:
    """Makes "at least 1440p" a choice of 1440p, 4K and so on."""
    asked = lexicon.features()[token.key]
    grades = [feature for feature in dict.fromkeys(lexicon.features().values()) if feature.group == asked.group]
    at = grades.index(asked)
    chosen = {">": grades[at + 1 :], ">=": grades[at:], "<": grades[:at], "<=": grades[: at + 1]}.get(sign) or [asked]
    return either_required(*(words_required(grade.names[0]) for grade in chosen))


def take_counts(tokens: list[Token], wishes: Wishes, *, known_only: bool = False) -> list[Token]:
    """Such as "at least two HDMI ports". With `known_only`, of things that are known to be counted."""
    taken: list[Token] = []
    for at, token in enumerate(tokens):
        things = _things(tokens[at + 1 :]) if token.role == "number" and token not in taken else []
        entry = things[0].as_property if things else None
        ends_name = token.is_line or (at > 0 and tokens[at - 1].role == "word" and token.text[0].isdigit())
        if not things or not ((entry and entry.counted) or not (known_only or ends_name)):
            continue
        things = things[:1] if known_only else things
        sign, _, used = _comparison([other for other in tokens if other not in things], at)
        named = [thing for thing in things if thing.role in ("version", "feature")]
        subject = (named or [thing for thing in things if thing.role != "generic"] or things)[-1]
        count = Requirement(text=written([token, *things, *used]), form="count", words=(subject.text,))
        # Two HDMI ports are among three, but a 24-port switch is no 8-port one.
        is_floor = bool(named) or token.text.endswith("+")
        wishes.requirements.append(_bounded(count, sign or (">=" if is_floor else ""), token.number))
        taken += [token, *things, *used]
    return [token for token in tokens if token not in taken]


def _things(following: Sequence[Token]) -> list[Token]:
    things = []
    for token in [token for token in following if token.role != "afterthought"][:3]:
        if token.role == "number" or token.role not in (*NAMING, "version", "generic"):
            break
        things.append(token)
    return things
