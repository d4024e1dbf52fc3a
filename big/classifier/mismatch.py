"""Why a title that shares a query's words is still not what was asked for."""

from typing import Literal

from big.classifier import lexicon
from big.classifier.title import Title, parse
from big.classifier.tokens import Kind

Mismatch = Literal["accessory", "bundle", "another model"]


def mismatch(query: str, title: str) -> Mismatch | None:
    """None does not mean that the title is relevant: it may be about something else altogether."""
    asked, offered = parse(query), parse(title)
    if asked.words.isdisjoint(offered.words) and not asked.codes:
        return None
    if _is_accessory(asked, offered):
        return "accessory"
    if _is_another_model(asked, offered):
        return "another model"
    if offered.extras and not asked.extras and asked.words.isdisjoint(lexicon.KIT | lexicon.BUNDLE | offered.extras):
        return "bundle"
    return None


def _is_accessory(asked: Title, offered: Title) -> bool:
    if not asked.name_words and not asked.name_codes:
        return False
    wanted = {lexicon.PARTS[word] for word in asked.name_words[-1:] if word in lexicon.PARTS}
    if asked.target_start < len(asked.tokens) or not asked.words.isdisjoint(lexicon.SPARE):
        wanted |= {lexicon.PARTS[word] for word in asked.name_words if word in lexicon.PARTS}
    before_for = [token.text for token in offered.tokens[: offered.target_start]]
    if wanted and not wanted.isdisjoint(map(lexicon.PARTS.get, before_for)):
        return False
    return _is_for(asked, offered, before_for) or _ends_in_part(asked, offered)


def _is_for(asked: Title, offered: Title, before_for: list[str]) -> bool:
    """What was asked for is named only after "for": true of accessories that no list holds."""
    if len(before_for) == len(offered.tokens):
        return False
    if any(code.is_among(offered.target_codes) and not code.is_among(offered.codes) for code in asked.name_codes):
        return bool(before_for) and (not asked.name_words or asked.tokens[asked.name_end - 1].text not in before_for)
    noun = asked.name_words[-1] if asked.name_words else ""
    return bool(before_for) and noun in offered.words and noun not in before_for


def _ends_in_part(asked: Title, offered: Title) -> bool:
    """The last noun of a name says what it is: a "kettle filter" is a filter, and a "filter kettle" a kettle."""
    numbers = {code.number for code in asked.codes}
    has_target = offered.target_start < len(offered.tokens)
    is_part = seen = False
    previous = ""
    for at, token in enumerate(offered.tokens[: offered.name_end]):
        if token.text in asked.words or (token.kind is Kind.CODE and any(n in token.text for n in numbers)):
            seen = True
            # "Hülle Galaxy S24" and "Replacement Filter Kettle" put the part first.
            is_part = is_part and _leads(offered, asked)
        elif token.kind is Kind.MEASURE and seen and not has_target:
            break  # What follows describes it: "Watch 45mm Aluminium Case".
        elif token.text in lexicon.PARTS and previous not in lexicon.FEATURE_BEFORE:
            following = offered.tokens[at + 1 : min(at + 2, offered.name_end)]
            is_part = is_part or not (following and following[0].text in ("included", "life", "powered", "operated"))
        previous = token.text
    return is_part and (seen or has_target)


def _leads(offered: Title, asked: Title) -> bool:
    first = offered.tokens[0].text
    return first in lexicon.SPARE or (first in lexicon.PARTS and bool(asked.codes))


def _is_another_model(asked: Title, offered: Title) -> bool:
    wanted = [
        code for code in asked.codes + asked.target_codes if not code.is_bare or asked.tokens[0].text != code.number
    ]
    present = offered.codes + offered.target_codes
    if not wanted:
        return False
    matched = [code for code in wanted if code.is_among(present)]
    rivals = [code for code in present if not code.is_among(wanted)]
    if not matched:
        return any(code.is_bare == rival.is_bare for code in wanted for rival in rivals)
    if asked.target_codes or offered.target_codes:
        return False
    if len(wanted) > 1 and not asked.words.isdisjoint(("and", "or", ",")):
        return not offered.trims <= asked.trims
    return asked.trims != offered.trims or (len(matched) < len(wanted) and bool(rivals))
