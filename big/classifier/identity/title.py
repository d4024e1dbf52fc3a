"""The anatomy of a title: what it names, what that is for, and what comes with it."""

import re
from functools import lru_cache
from itertools import dropwhile, pairwise, takewhile

from msgspec import Struct

from big.classifier.identity import codes, lexicon
from big.classifier.identity.codes import Code
from big.classifier.identity.tokens import LONGEST_TITLE, Token, tokenise

_SITE_OR_LABEL = re.compile(r"^\s*(?:[\w-]+(?:\.[a-z]{2,8}){1,2}|(?:[\w-]+ )?(?:review|test|tested)|avis)\s*:", re.I)
_VERDICT = re.compile(
    r"(?<=\w)[\s:–-]+(?:(?:long-term |hands-on )?reviews?\b(?! of)|im test\b|test:|testbericht\b).*", re.I
)
_ORDINAL = re.compile(r"(?:gen|mk|mark)(\d)|(\d\d?)(?:st|nd|rd|th)(?:gen\w*)?")
_TIMES = re.compile(r"\b\d+ ?x$")
_YEARS = frozenset(map(str, range(1990, 2050)))
# Each with the first place where it counts: a comma after the first word only follows the brand.
_NAME_ENDS = {"for": 0, "with": 1, "break": 2, "plus": 2}
_SUFFIX_LETTERS = 3  # A word this short may be the end of the code before it: "SD780 IS".
_NOTHING: frozenset[str] = frozenset()
_TELLING = ("word", "code", "measure")
_BUNDLE_MARKS = lexicon.BUNDLE | lexicon.KIT | {"+"}
_TRIM_NAMES = lexicon.TRIMS | lexicon.NUMERALS
_CONTINUATIONS = lexicon.GENERATION.union(_TRIM_NAMES)  # Words that belong to the model beside them.
_COLOURS = frozenset(lexicon.COLOURS.values())
_EDITIONS = frozenset(lexicon.EDITIONS)
_FOR_A_PURPOSE = lexicon.word_set("for fur fuer pour para voor")
_WIDEST_STOP = 11  # "F4" beside a focal length is an aperture.
_EXTRAS = lexicon.word_set("card sd sdhc lens game controller mouse earbud bud").union(lexicon.PARTS, lexicon.BUNDLE)


class Title(Struct, gc=False):
    tokens: list[Token]  # Without leading sales talk, and without a bundle's extras.
    extras: frozenset[str]  # What makes it a bundle; empty for a product alone.
    name_end: int  # The name runs up to the first comma, bracket, "with" or "for".
    target_start: int  # Where "for ..." starts; past the end when there is none.
    texts: list[str]  # Of the tokens.
    words: frozenset[str]
    name_words: list[str] = []  # The first is usually the brand.
    name_codes: list[Code] = []
    codes: list[Code] = []  # Those of the name, then part numbers and components.
    target_codes: list[Code] = []
    trims: set[str] = set()  # Pro, Max, II...
    measures: dict[str, set[float]] = {}

    @property
    def model_start(self) -> int:
        return self.name_codes[0].place if self.name_codes else self.name_end

    @property
    def colours(self) -> frozenset[str]:
        return self.words & _COLOURS

    @property
    def editions(self) -> frozenset[str]:
        found = frozenset(map(lexicon.EDITIONS.__getitem__, self.words & _EDITIONS))
        if self.words.isdisjoint(lexicon.EDITION_PHRASES):
            return found
        return found.union(
            word for word, noun in pairwise(self.texts) if word in lexicon.EDITION_PHRASES.get(noun, _NOTHING)
        )

    def is_part_at(self, at: int) -> bool:
        """Whether that word names an accessory, unlike those in "dual band" and "battery included"."""
        return (
            self.texts[at] in lexicon.PARTS
            and lexicon.BEFORE_FEATURE.isdisjoint(self.texts[at - 1 : at])
            and lexicon.AFTER_FEATURE.isdisjoint(self.texts[at + 1 : at + 2])
        )


@lru_cache(maxsize=1 << 12)
def parse(title: str) -> Title:
    """The result is shared between callers, who must not change it."""
    parsed = outline(title)
    _read_tokens(parsed)
    return parsed


def outline(title: str) -> Title:
    """The quicker half of `parse`: it leaves the fields from `name_words` on empty."""
    tokens = tokenise(_without_framing(title[:LONGEST_TITLE]))
    if tokens and _is_preamble(tokens[0]):
        tokens = list(dropwhile(_is_preamble, tokens))
    extras = _NOTHING
    texts = [token.text for token in tokens]
    if not _BUNDLE_MARKS.isdisjoint(texts):
        end = _bundle_start(tokens, texts)
        extras = frozenset(token.text for token in tokens[end:] if token.kind in _TELLING)
        del tokens[end:], texts[end:]
    target_start = name_end = len(tokens)
    for at, token in enumerate(tokens):
        if (kind := token.kind) in _NAME_ENDS:
            if at < name_end and at >= _NAME_ENDS[kind]:
                name_end = at
            if kind == "for" and not _is_a_purpose(tokens, at):
                target_start = at
                break
    return Title(tokens, extras, name_end, target_start, texts, frozenset(texts))


def _is_a_purpose(tokens: list[Token], at: int) -> bool:
    """In "Purifier for Large Rooms, AP-849" the code is the product's own. In "Filter for Acme, AP-849" it is not."""
    clause = list(takewhile(lambda token: token.kind not in ("break", "with"), tokens[at:]))
    return (
        tokens[at].text in _FOR_A_PURPOSE
        and at + len(clause) < len(tokens)
        and all(token.kind != "code" for token in clause)
        and tokens[at - 1].text not in lexicon.PARTS
        and lexicon.SPARE.isdisjoint(token.text for token in tokens)
    )


def _without_framing(title: str) -> str:
    if ":" in title:
        title = _SITE_OR_LABEL.sub("", title)
    lower = title.lower()
    return _VERDICT.sub("", title) if "review" in lower or "test" in lower else title


def _is_preamble(token: Token) -> bool:
    return token.kind in ("filler", "break", "plus") or token.text in _YEARS


def _bundle_start(tokens: list[Token], texts: list[str]) -> int:
    """Past the end, for a product alone: a "first aid kit" and "8 GB + 256 GB" are no bundles."""
    for at in range(1, len(texts)):
        if (
            texts[at] in lexicon.BUNDLE
            or (texts[at] in lexicon.KIT and texts[at - 1] in lexicon.KIT_KINDS)
            or (texts[at] == "+" and at > 1 and not _EXTRAS.isdisjoint(texts[at + 1 : at + 6]))
        ):
            return next((i for i in range(at, 1, -1) if texts[i] in ("+", "plus") or tokens[i].kind == "with"), at)
    return len(texts)


def _read_tokens(title: Title) -> None:
    described = False  # Once a measure follows the model, "ultra" and "mini" are only adjectives.
    name_end = title.name_end
    for at, token in enumerate(title.tokens):
        kind = token.kind
        if kind == "word":
            if at >= name_end:
                continue
            text = token.text
            if text[-1] == "+":
                title.trims.add("plus")
                text = text[:-1]
            if text in _TRIM_NAMES and at > 0 and not described and not _starts_phrase(title.texts, at):
                title.trims.add(_TRIM_NAMES[text])
            elif text not in lexicon.GENERATION:
                title.name_words.append(text)
        elif kind == "code":
            _read_code(title, at)
        elif kind == "measure":
            described = described or bool(title.name_codes)
            if token.quantity and not _is_one_of_several(title, at):
                title.measures.setdefault(token.quantity, set()).add(token.amount)
    if "body" in title.words and title.name_codes:
        title.measures.setdefault("lens", {0.0})  # So that "body only" differs from "with 18-55mm".


def _starts_phrase(texts: list[str], at: int) -> bool:
    return not lexicon.NO_TRIM_BEFORE.get(texts[at], _NOTHING).isdisjoint(texts[at + 1 : at + 2])


def _is_one_of_several(title: Title, at: int) -> bool:
    """A kit of "32GB (2 x 16GB)" is not the 16 GB one."""
    return title.tokens[at].quantity in title.measures and bool(
        _TIMES.search(" ".join(title.texts[max(at - 2, 0) : at]))
    )


def _read_code(title: Title, at: int) -> None:
    tokens = title.tokens
    written, text = tokens[at].written, tokens[at].text
    before = tokens[at - 1] if at else None
    previous = before.text if before else ""
    whole = previous + text if previous in lexicon.GENERATION else text
    if ordinal := _ORDINAL.fullmatch(whole):
        if not title.words & {"usb", "intel", "pcie", "nvme"}:  # Their generations are not the product's.
            title.trims.add(ordinal[1] or ordinal[2])
        return
    prefix, number, suffix = codes.split(text)
    if not prefix and previous in lexicon.STANDARDS and at > 1 and len(number.partition(".")[0]) < 3:
        if at < title.name_end and number.count(".") < 2 and sum(token.kind == "code" for token in tokens) == 1:
            title.measures[previous] = {float(number)}  # Nothing else tells a "WiFi 6" router from its successor.
        return
    if "hepa" in title.texts[at - 1 : at + 2] and prefix in ("", "h") and len(number) == 2:
        return
    if text in _YEARS:
        title.measures.setdefault("year", set()).add(float(text))
        return
    if prefix == "f" and float(number.partition(".")[0]) <= _WIDEST_STOP and previous.endswith(("metres", "lens")):
        title.measures.setdefault("aperture", set()).add(float(number.partition(".")[0]))
        return
    in_name = at < title.name_end
    if before and not prefix and at > 1 and len(previous) <= 3 and before.kind == "word":
        if in_name and title.name_words[-1:] == [previous]:
            prefix, written = title.name_words.pop(), f"{before.written} {written}"
        elif not in_name and before.written.isupper() and len(number) > 1:
            prefix, written = previous, f"{before.written} {written}"
    trim = "plus" if suffix.endswith("+") else _TRIM_NAMES.get(suffix)
    trims = _trims_beside(title.texts, at)
    if trim:
        suffix = suffix[:-1] if suffix.endswith("+") else ""
        trims |= {trim}
        if in_name:
            title.trims.add(trim)
    following = tokens[at + 1].text if at + 1 < len(tokens) and tokens[at + 1].kind == "word" else ""
    colours = title.colours if suffix else _NOTHING
    short_word = following if len(following) <= _SUFFIX_LETTERS else ""
    spellings = codes.spellings(suffix, short_word, colours, len(prefix) >= codes.FAMILY_LETTERS)
    code = Code(written, at, prefix, number, suffix, spellings, trims, previous)
    if at > title.target_start:
        title.target_codes.append(code)
    elif in_name:
        title.name_codes.append(code)
        title.codes.append(code)
    elif not code.is_bare or len(number) >= 3:
        title.codes.append(code)
    elif following and number.isdecimal():
        title.measures.setdefault(following, set()).add(float(number))  # "3 fans" and "6 fans".


def _trims_beside(texts: list[str], at: int) -> frozenset[str]:
    if _CONTINUATIONS.isdisjoint(texts[max(at - 1, 0) : at + 2]):
        return _NOTHING
    before = [texts[at - 1]] if at > 1 and texts[at - 1] in lexicon.TRIMS else []
    places = range(at + 1, min(at + 4, len(texts)))
    after = takewhile(lambda place: texts[place] in _CONTINUATIONS and not _starts_phrase(texts, place), places)
    beside = [*before, *map(texts.__getitem__, after)]
    return frozenset([_TRIM_NAMES[word] for word in beside if word in _TRIM_NAMES])


def model_codes(title: str) -> list[str]:
    """The title's own model codes and part numbers, as written; not those of what it is an accessory for."""
    found = (code.written for code in parse(title).codes if not code.is_bare or len(code.number) >= 3)
    return list(dict.fromkeys(found))


def short_name(title: str) -> str:
    """Brand and model: what a person would type to look up reviews."""
    parsed = parse(title)
    name = parsed.tokens[: parsed.name_end]
    if not parsed.name_codes:
        words = [token.written for token in name if token.kind == "word" or token.text == "series"]
        if len(words) < 2:
            words = [token.written for token in parsed.tokens if token.kind in _TELLING]
        part_numbers = model_codes(title)[:1]
        return " ".join(words[:1] + part_numbers if part_numbers else words[:5]) or title[:80].strip()
    code = parsed.name_codes[0]
    line = [token for token in name[: code.place] if token.kind == "word"]
    is_distinct = len(code.prefix) > 1 and code.prefix not in lexicon.CHIP_FAMILIES and " " not in code.written
    rest = takewhile(
        lambda token: token.text in _CONTINUATIONS or (token.kind == "code" and not is_distinct), name[code.place + 1 :]
    )
    return " ".join(token.written for token in [*(line[:1] if is_distinct else line), name[code.place], *rest])
