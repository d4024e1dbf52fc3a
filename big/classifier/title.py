"""The anatomy of a title: what it names, what that is for, and what comes with it."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile

from big.classifier import codes, lexicon
from big.classifier.codes import Code
from big.classifier.tokens import LONGEST_TITLE, Kind, Token, tokenise

_SITE_OR_LABEL = re.compile(r"^\s*(?:[\w-]+(?:\.[a-z]{2,3}){1,2}|(?:[\w-]+ )?(?:review|test|tested)|avis)\s*:", re.I)
_VERDICT = re.compile(
    r"(?<=\w)[\s:–-]+(?:(?:long-term |hands-on )?reviews?\b(?! of)|im test\b|test:|testbericht\b).*", re.I
)
_ORDINAL = re.compile(r"(?:gen|mk|mark)(\d+)|(\d+)(?:st|nd|rd|th)(?:gen\w*)?")
_YEAR = re.compile(r"20[0-4]\d|199\d")
_ENDS_NAME = (Kind.BREAK, Kind.WITH, Kind.FOR, Kind.PLUS)
_TRIM_NAMES = lexicon.TRIMS | lexicon.NUMERALS
_COLOURS = frozenset(lexicon.COLOURS.values())
_EDITIONS = frozenset(lexicon.EDITIONS)
_EXTRAS = frozenset(lexicon.PARTS) | {
    "card",
    "sd",
    "sdhc",
    "lens",
    "game",
    "controller",
    "mouse",
    "earbud",
    "bud",
    "bundle",
}


@dataclass(slots=True)
class Title:
    tokens: list[Token]  # Without leading sales talk, and without a bundle's extras.
    extras: frozenset[str]  # What makes it a bundle; empty for a product alone.
    name_end: int  # The name runs up to the first comma, bracket, "with" or "for".
    target_start: int  # Where "for ..." starts; past the end when there is none.
    texts: list[str]  # Of the tokens.
    words: frozenset[str]
    name_words: list[str] = field(default_factory=list)  # The first is usually the brand.
    name_codes: list[Code] = field(default_factory=list)
    codes: list[Code] = field(default_factory=list)  # Those of the name, then part numbers and components.
    target_codes: list[Code] = field(default_factory=list)
    trims: set[str] = field(default_factory=set)  # Pro, Max, II...
    measures: dict[str, set[float]] = field(default_factory=dict)

    @property
    def colours(self) -> frozenset[str]:
        return self.words & _COLOURS

    @property
    def editions(self) -> frozenset[str]:
        return frozenset(map(lexicon.EDITIONS.__getitem__, self.words & _EDITIONS))

    def is_part_at(self, at: int) -> bool:
        """Whether that word names an accessory, unlike those in "dual band" and "battery included"."""
        return (
            self.texts[at] in lexicon.PARTS
            and lexicon.BEFORE_FEATURE.isdisjoint(self.texts[at - 1 : at])
            and lexicon.AFTER_FEATURE.isdisjoint(self.texts[at + 1 : at + 2])
        )


@lru_cache(maxsize=1 << 14)
def parse(title: str) -> Title:
    """The result is shared between callers, who must not change it."""
    tokens = tokenise(_without_framing(title[:LONGEST_TITLE]))
    start = next((at for at, token in enumerate(tokens) if _can_start_name(token)), 0)
    tokens, extras = _split_bundle(tokens[start:])
    kinds = [token.kind for token in tokens]
    # A comma after the first word only follows the brand.
    ends = (at for at, kind in enumerate(kinds) if kind in _ENDS_NAME and (at > 1 or kind is Kind.WITH))
    name_end = next(ends, len(tokens))
    target_start = kinds.index(Kind.FOR) if Kind.FOR in kinds else len(tokens)
    texts = [token.text for token in tokens]
    parsed = Title(tokens, extras, min(name_end, target_start), target_start, texts, frozenset(texts))
    _read_tokens(parsed)
    return parsed


def _without_framing(title: str) -> str:
    if ":" in title:
        title = _SITE_OR_LABEL.sub("", title)
    lower = title.lower()
    return _VERDICT.sub("", title) if "review" in lower or "test" in lower else title


def _can_start_name(token: Token) -> bool:
    return token.kind not in (Kind.FILLER, Kind.BREAK, Kind.PLUS) and not _YEAR.fullmatch(token.text)


def _split_bundle(tokens: list[Token]) -> tuple[list[Token], frozenset[str]]:
    texts = [token.text for token in tokens]
    marks = [at for at, text in enumerate(texts) if text in lexicon.BUNDLE or text in lexicon.KIT or text == "+"]
    for at in marks:
        if texts[at] == "+":
            is_bundle = at > 1 and not _EXTRAS.isdisjoint(texts[at + 1 : at + 6])
        else:
            is_bundle = at > 0 and (texts[at] in lexicon.BUNDLE or texts[at - 1] in lexicon.KIT_KINDS)
        if is_bundle:
            joints = (i for i in range(at, 1, -1) if tokens[i].kind in (Kind.PLUS, Kind.WITH) or texts[i] == "plus")
            cut = next(joints, at)
            extras = (t.text for t in tokens[cut:] if t.kind in (Kind.WORD, Kind.CODE, Kind.MEASURE))
            return tokens[:cut], frozenset(extras)
    return tokens, frozenset()


def _read_tokens(title: Title) -> None:
    described = False  # Once a measure follows the name's words, "ultra" and "mini" are only adjectives.
    for at, token in enumerate(title.tokens):
        if token.kind is Kind.WORD:
            if at < title.name_end:
                _read_name_word(title, token.text, may_be_trim=at > 0 and not described)
        elif token.kind is Kind.CODE:
            _read_code(title, at)
        elif token.kind is Kind.MEASURE:
            described = described or bool(title.name_codes)
            if token.quantity:
                title.measures.setdefault(token.quantity, set()).add(token.amount)
    if "body" in title.words and title.name_codes:
        title.measures.setdefault("lens", {0.0})


def _read_name_word(title: Title, word: str, *, may_be_trim: bool) -> None:
    if word.endswith("+"):
        title.trims.add("plus")
        word = word[:-1]
    if may_be_trim and word in _TRIM_NAMES:
        title.trims.add(_TRIM_NAMES[word])
    elif word not in lexicon.GENERATION:
        title.name_words.append(word)


def _read_code(title: Title, at: int) -> None:
    tokens = title.tokens
    written, text = tokens[at].written, tokens[at].text
    before = tokens[at - 1] if at else None
    previous = before.text if before else ""
    if ordinal := _ORDINAL.fullmatch(previous + text if previous in lexicon.GENERATION else text):
        if not title.words & {"usb", "intel", "pcie", "nvme"}:  # Their generations are not the product's.
            title.trims.add(ordinal[1] or ordinal[2])
        return
    prefix, number, suffix = codes.split(text)
    if not prefix and previous in lexicon.STANDARDS and at > 1 and len(number.partition(".")[0]) < 3:
        return
    if _YEAR.fullmatch(text):
        title.measures.setdefault("year", set()).add(float(text))
        return
    in_name = at < title.name_end
    if before and not prefix and at > 1 and len(previous) <= 3 and title.name_words[-1:] == [previous] and in_name:
        prefix, written = title.name_words.pop(), f"{before.written} {written}"
    trim = "plus" if suffix.endswith("+") else _TRIM_NAMES.get(suffix)
    trims = _trims_beside(title.texts, at)
    if trim:
        suffix = suffix[:-1] if suffix.endswith("+") else ""
        trims |= {trim}
        if in_name:
            title.trims.add(trim)
    following = tokens[at + 1].text if at + 1 < len(tokens) and tokens[at + 1].kind is Kind.WORD else ""
    colours = title.colours if suffix else ()
    code = Code(written, at, prefix, number, suffix, codes.spellings(prefix, suffix, following, colours), trims)
    if at > title.target_start:
        title.target_codes.append(code)
    elif in_name:
        title.name_codes.append(code)
        title.codes.append(code)
    elif not code.is_bare or len(number) >= 3:
        title.codes.append(code)


def _trims_beside(texts: list[str], at: int) -> frozenset[str]:
    before = [texts[at - 1]] if at > 1 and texts[at - 1] in lexicon.TRIMS else []
    beside = [*before, *takewhile(_continues_model, texts[at + 1 : at + 4])]
    return frozenset([_TRIM_NAMES[word] for word in beside if word in _TRIM_NAMES])


def model_codes(title: str) -> list[str]:
    """The title's own model codes and part numbers, as written; not those of what it is an accessory for."""
    found = (code.written for code in parse(title).codes if not code.is_bare or len(code.number) >= 3)
    return list(dict.fromkeys(found))


def short_name(title: str) -> str:
    """Brand and model: what a person would type to look up reviews."""
    parsed = parse(title)
    name = parsed.tokens[: parsed.name_end]
    last_code = next((at for at, token in enumerate(name) if token.kind is Kind.CODE), None)
    if last_code is None:
        words = [token.written for token in name if token.kind is Kind.WORD]
        return " ".join(words[:2] + model_codes(title)[:1] if model_codes(title) else words[:5]) or title[:80].strip()
    end = last_code + 1
    while end < len(name) and (name[end].kind is Kind.CODE or _continues_model(name[end].text)):
        end += 1
    kept = [token for token in name[:end] if token.kind in (Kind.WORD, Kind.CODE)]
    if len(parsed.name_codes) == 1 and len(parsed.name_codes[0].prefix) > 1 and name[last_code].text[0].isalpha():
        kept = kept[:1] + name[max(last_code, 1) : end]  # Such a code needs only its brand.
    return " ".join(token.written for token in kept)


def _continues_model(word: str) -> bool:
    return word in _TRIM_NAMES or word in lexicon.GENERATION
