"""Reads requirements, preferences and superlatives from the tokens of one clause."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from big.model.query import Requirement, Superlative
from big.query import lexicon
from big.query.tokens import Token, is_graded

NAMING = ("word", "kind", "feature", "brand", "property", "purpose", "number")
_ABOUT = 0.1  # How far from "about 2 m" a value may be.


@dataclass
class Wishes:
    requirements: list[Requirement] = field(default_factory=list)
    preferences: list[str] = field(default_factory=list)
    superlative: Superlative | None = None


def written(tokens: Sequence[Token]) -> str:
    in_order = sorted(tokens, key=lambda token: token.start)
    return " ".join(token.text for token in in_order)


def take_superlative(tokens: list[Token], wishes: Wishes) -> list[Token]:
    """Returns the other tokens."""
    at = next((index for index, token in enumerate(tokens) if token.role == "superlative"), None)
    if at is None:
        return tokens
    sign, _, of = tokens[at].meaning.partition(" ")
    rest = [token for token in tokens[at + 1 :] if token.role not in ("filler", "generic")]
    is_only_noun = len([token for token in tokens if token.role == "kind"]) == 1 and rest[:1] and rest[0].role == "kind"
    named = rest[:1] if rest and rest[0].is_property and not (is_only_noun and of) else []
    if named or of:
        wishes.superlative = Superlative(text=written([tokens[at], *named]), of=written(named) or of, most=sign == "+")
    return [token for token in tokens if token is not tokens[at] and token not in named]


def take_numbers(
    tokens: list[Token], wishes: Wishes, *, at_least: bool = False, keep: Token | None = None
) -> list[Token]:
    """Amounts, versions and graded features. Returns the other tokens, of which `keep` is one."""
    taken: list[Token] = []
    for at, token in enumerate(tokens):
        if token in taken or not (token.role in ("amount", "version") or is_graded(token)):
            continue
        sign, of, used = _comparison(tokens, at)
        if token.role == "amount":
            subject = _subject(tokens, at, [*taken, *([keep] if keep else [])])
            used += subject
            requirement = _amount(tokens, at, sign or (">=" if at_least else ""), written(subject) or of, used)
        elif token.role == "version":
            sign = sign or (">=" if token.text.endswith("+") else "")
            requirement = _bounded(Requirement(text="", form="version", words=(token.meaning,)), sign, token.number)
        elif sign:
            requirement = _grades(token, sign)
        else:
            continue
        text = written([token, *used])
        wishes.requirements.append(
            replace(requirement, text=f"room for {text}" if at_least and not sign and token.role == "amount" else text)
        )
        taken += [token, *used]
    return [token for token in tokens if token not in taken]


def _comparison(tokens: Sequence[Token], at: int) -> tuple[str, str, list[Token]]:
    """The sign that governs a number, the property that it implies, and its token."""
    for side, role in ((tokens[:at][::-1], "comparison"), (tokens[at + 1 :], "afterthought")):
        for token in side:
            if token.role == role:
                sign, _, of = token.meaning.partition(" ")
                return sign, of, [token]
            if token.role not in ("filler", "generic", "with") and not token.is_property:
                break
    return "", "", []


def _subject(tokens: Sequence[Token], at: int, taken: Sequence[Token]) -> list[Token]:
    """The property that an amount is of: the next one, or else the one before."""
    dimension = tokens[at].amounts[0].unit.dimension
    for side in (tokens[at + 1 :], tokens[:at][::-1]):
        for token in side:
            if token.is_property and token not in taken:
                entry = lexicon.properties()[token.key]
                unit = lexicon.unit_named(entry.unit)
                if not entry.counted and (unit is None or unit.dimension == dimension):
                    return [token]
            if token.role not in ("filler", "generic", "with", "comparison", "afterthought", "version"):
                break
    return []


def _amount(tokens: Sequence[Token], at: int, sign: str, of: str, used: list[Token]) -> Requirement:
    """Adds to `used` the tokens of a range's other end."""
    amounts = tokens[at].amounts
    amount = amounts[-1]
    requirement = Requirement(text="", form="amount", words=(of,) if of else (), unit=amount.unit.name)
    if len(amounts) == 2 and amount.of:
        return _bounded(replace(requirement, words=(amount.of,)), sign, amount.number)
    low = amounts[0].number if len(amounts) > 1 else None
    if at >= 2 and tokens[at - 1].role == "to" and tokens[at - 2].role == "number":
        low = tokens[at - 2].number
        used += tokens[at - 2 : at]
    elif [token.role for token in tokens[at + 1 : at + 3]] == ["to", "amount"]:
        used += tokens[at + 1 : at + 3]
        return replace(requirement, least=amount.number, most=tokens[at + 2].amounts[0].value / amount.unit.size)
    if low is not None:
        return replace(requirement, least=low, most=amount.number)
    or_more = amount.or_more or (at + 1 < len(tokens) and tokens[at + 1].text == "+")
    # Nobody minds more of these than they asked for.
    is_floor = of and amount.unit.dimension == "duration" and amount.unit.size >= 3600
    return _bounded(requirement, sign or (">=" if or_more or is_floor else ""), amount.number)


def _bounded(requirement: Requirement, sign: str, number: float) -> Requirement:
    if sign == "~":
        return replace(requirement, least=number * (1 - _ABOUT), most=number * (1 + _ABOUT))
    least, most = None if sign.startswith("<") else number, None if sign.startswith(">") else number
    return replace(requirement, least=least, most=most, strict=sign in ("<", ">"))


def _grades(token: Token, sign: str) -> Requirement:
    """ "At least 1440p" is 1440p or 4K or 5K..."""
    asked = lexicon.features()[token.key]
    grades = [feature for feature in dict.fromkeys(lexicon.features().values()) if feature.group == asked.group]
    at = grades.index(asked)
    chosen = {">": grades[at + 1 :], ">=": grades[at:], "<": grades[:at], "<=": grades[: at + 1]}.get(sign) or [asked]
    options = tuple(Requirement(text=grade.names[0], words=grade.names[:1]) for grade in chosen)
    return Requirement(text="", form="either", options=options)


def take_count(tokens: list[Token], wishes: Wishes, *, counted_only: bool = False) -> list[Token]:
    """A number of things: "8 DDR5 slots", "at least two HDMI ports". With `counted_only`, "Ryzen 9" stays a name."""
    for at, token in enumerate(tokens):
        things = []
        for following in tokens[at + 1 : at + (2 if counted_only else 4)] if token.role == "number" else ():
            if following.role not in (*NAMING, "version", "generic") or following.role == "number":
                break
            things.append(following)
        entry = lexicon.properties().get(things[0].key) if things else None
        follows_name = at > 0 and tokens[at - 1].role == "word" and not token.text[0].isalpha()
        if not things or not (entry.counted if entry else False) and (counted_only or follows_name):
            continue
        sign, _, used = _comparison(tokens, at)
        used += [other for other in tokens[at + 1 + len(things) :][:1] if other.role == "afterthought"]
        sign = sign or next((other.meaning for other in used), "")
        named = [thing for thing in things if thing.role in ("version", "feature")]
        subject = (named or [thing for thing in things if thing.role != "generic"] or things)[-1]
        # Two HDMI ports are among three, but an 8-port switch is no 24-port one.
        count = Requirement(text=written([token, *things, *used]), form="count", words=(subject.text,))
        wishes.requirements.append(_bounded(count, sign or (">=" if named else ""), token.number))
        return take_count(
            [other for other in tokens if other not in (token, *things, *used)], wishes, counted_only=counted_only
        )
    return tokens


def read_clause(tokens: list[Token], role: str, wishes: Wishes) -> None:
    """`role` is that of the word that opens the clause."""
    if role in ("fits", "for") and _names_a_product(tokens, role):
        words = [token for token in tokens if token.role in (*NAMING, "version", "amount") or token.key == "sery"]
        wishes.requirements.append(
            Requirement(text=f"for {written(words)}", form="fits", words=tuple(t.text for t in words))
        )
        return
    tokens = take_superlative(tokens, wishes)
    before = len(wishes.requirements)
    if role == "story":
        # Of a tale, only what is surely about the product counts.
        connectors = [t for t in tokens if t.role == "feature" and lexicon.features()[t.key].group == "connector"]
        wishes.requirements += [Requirement(text=token.text, words=(token.text,)) for token in connectors]
        wishes.preferences += [token.text for token in tokens if token.role == "purpose"]
        return
    tokens = take_count(tokens, wishes, counted_only=role == "for")
    tokens = take_numbers(tokens, wishes, at_least=role in ("supports", "fits", "for"))
    has_number = len(wishes.requirements) > before
    if role == "for":
        _read_purpose(tokens, wishes)
    elif role == "from" and (maker := [token for token in tokens if token.role in NAMING]):
        wishes.requirements.append(Requirement(text=f"by {written(maker)}", form="brand", words=(written(maker),)))
    else:
        _read_words([t for t in tokens if not (has_number and t.role in ("kind", "property"))], role, wishes)


def _names_a_product(tokens: Sequence[Token], role: str) -> bool:
    if any(token.role == "brand" or token.meaning == "line" for token in tokens):
        return True
    words = [token for token in tokens if token.role == "word"]
    return any(role == "fits" or any(map(str.isdigit, word.text)) for word in words)


def _read_purpose(tokens: Sequence[Token], wishes: Wishes) -> None:
    platforms = ("mac", "windows", "linux", "android", "ios")
    purposes = [token for token in tokens if token.role in NAMING and token.key in lexicon.purposes()]
    for token in tokens:
        feature = lexicon.features().get(token.key) if token.role == "feature" else None
        if feature and token not in purposes and (feature.names[0] in platforms or feature.group):
            wishes.requirements.append(Requirement(text=token.text, words=(token.text,)))
            return
    wishes.preferences += [token.text for token in purposes] or filter(
        None, [written([t for t in tokens if t.role in NAMING])]
    )


def _read_words(tokens: Sequence[Token], role: str, wishes: Wishes) -> None:
    if role != "not":
        wishes.preferences += [token.text for token in tokens if token.role == "purpose"]
        tokens = [token for token in tokens if token.role != "purpose"]
    named = [token for token in tokens if token.role in NAMING]
    # The noun adds nothing to "OLED display" or "Ryzen 7 processor", nor does the maker to its own line.
    essential = [token for token in named if not _is_carrier(token)] or named
    if any(token.role == "word" for token in essential):
        essential = [
            token
            for token in essential
            if token.role != "brand" or len(essential) == 2 and not any(t.meaning == "line" for t in essential)
        ]
    if all(token.role in ("feature", "brand") for token in essential):
        wishes.requirements += [Requirement(text=token.text, words=(token.text,)) for token in essential]
    else:
        wishes.requirements.append(Requirement(text=written(named), words=tuple(token.text for token in essential)))


def _is_carrier(token: Token) -> bool:
    kind = lexicon.kinds().get(token.key) if token.role == "kind" else None
    return token.key in ("display", "screen", "resolution", "graphic") or (
        kind is not None and kind.role == "component"
    )
