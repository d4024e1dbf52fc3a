"""Cuts a request into words and phrases, each with its role."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from big.classifier.words import singular
from big.query import lexicon
from big.query.amounts import Amount, find_amounts, number_in
from big.query.text import Text, fold, key_of

_WORD = re.compile(r"[,;:!?()]|\.(?!\S)|(?<!\S)[-–](?!\S)|[<>]=?|[≤≥]|(?:[^\s,;:!?()<>≤≥.]|\.(?=\S))+")
_SIGNS = {"<": "<", "<=": "<=", "≤": "<=", ">": ">", ">=": ">=", "≥": ">="}
_VERSION = re.compile(r"(\D+?)[ -]?(\d{1,4}(?:\.\d)?)(?:[ae]|\+)?")
_LONGEST_PHRASE = 4  # In words.
# What a comparison can be about.
_COMPARABLE = ("amount", "number", "version")


@dataclass
class Token:
    role: (
        str  # A heading of data/grammar.txt, or amount, version, kind, feature, brand, purpose, property, word, break.
    )
    text: str
    start: int
    end: int
    meaning: str = ""  # From the grammar; a number's digits; a version's standard.
    number: float = 0.0
    amounts: tuple[Amount, ...] = ()

    @property
    def key(self) -> str:
        return key_of(self.text)

    @property
    def is_property(self) -> bool:
        return self.role not in ("amount", "version") and self.key in lexicon.properties()


def tokenise(words: str) -> list[Token]:
    text = Text(words)
    by_start: dict[int, list[Amount]] = {}
    for amount in find_amounts(text):
        by_start.setdefault(amount.start, []).append(amount)
    tokens: list[Token] = []
    position = 0
    for start, amounts in by_start.items():
        if start >= position:
            tokens += _phrases(words, position, start)
            position = amounts[0].end
            tokens.append(Token("amount", words[start:position], start, position, amounts=tuple(amounts)))
    tokens += _phrases(words, position, len(words))
    _keep_product_lines(text, tokens)
    for index, token in enumerate(tokens):
        _settle(token, tokens[:index], tokens[index + 1 :])
    return tokens


def _phrases(words: str, start: int, end: int) -> Iterator[Token]:
    spans = [span for match in _WORD.finditer(words, start, end) for span in _parts(match)]
    index = 0
    while index < len(spans):
        for count in range(min(_LONGEST_PHRASE, len(spans) - index), 0, -1):
            first, last = spans[index][0], spans[index + count - 1][1]
            if token := _known(words[first:last], first, last):
                break
        else:
            token = Token("word", words[first:last].strip("\"“”'‘’"), first, last)
        if token.role != "word" or token.key:
            yield token
        index += count


def _parts(word: re.Match[str]) -> list[tuple[int, int]]:
    """Parts "8-port", "RGB-free" and "non-stick" where the whole is no known word."""
    compound = re.fullmatch(r"(\d{1,2}|dual|quad|octa|non)-([a-z]{3,})|(\w+)-(compatible|based|free)", word[0].lower())
    if not compound or _known(word[0], 0, 0):
        return [word.span()]
    hyphen = word.start() + word[0].index("-")
    return [(word.start(), hyphen), (hyphen + 1, word.end())]


def _known(phrase: str, start: int, end: int) -> Token | None:
    plain = fold(phrase).strip("\"'")
    if plain in _SIGNS:
        return Token("comparison", phrase, start, end, _SIGNS[plain])
    if plain in ("&", "+", "/"):
        return Token("or" if plain == "/" else "and", phrase, start, end)
    if re.search(r"[,;:!?()]|\.(?!\S)|(?<!\S)-(?!\S)", plain):
        return None if " " in plain else Token("break", phrase, start, end)
    if number := re.fullmatch(r"(\d{1,9}(?:\.\d+)?)(?: ?x)?", plain):
        if len(number[1]) < 3 or plain == number[1]:  # 5900X is a model.
            return Token("number", phrase, start, end, number=number_in(number[1]))
    spaced = plain.replace("-", " ")
    grammar = lexicon.grammar()
    if entry := grammar.get(plain) or grammar.get(spaced) or _padding(singular(spaced)):
        return Token(entry[0], phrase, start, end, entry[1], float(entry[1]) if entry[0] == "number" else 0.0)
    if (version := _VERSION.fullmatch(plain)) and key_of(version[1]) in lexicon.standards():
        return Token("version", phrase, start, end, version[1].strip(), float(version[2]))
    key = key_of(plain)
    if brand := lexicon.brands().get(key) or lexicon.brands().get(key_of(plain.removesuffix("'s"))):
        return Token("brand", next((n for n in brand.names if key.startswith(key_of(n))), phrase), start, end)
    tables = {
        "kind": lexicon.kinds(), "feature": lexicon.features(), "purpose": lexicon.purposes(),
        "property": lexicon.properties(),
    }  # fmt: skip
    return next((Token(role, phrase, start, end) for role, table in tables.items() if key in table), None)


def _padding(word: str) -> tuple[str, str] | None:
    entry = lexicon.grammar().get(word)
    return entry if entry and entry[0] in ("filler", "generic") else None


def _keep_product_lines(text: Text, tokens: list[Token]) -> None:
    """The words of "Nintendo Switch" and "Galaxy Watch" name a product, whatever they mean alone."""
    for span, _ in text.scan(lexicon.product_lines()):
        start, end = text.starts[span.first], text.ends[span.end - 1]
        for token in tokens:
            if token.start < end and token.end > start and token.role not in ("brand", "amount", "number"):
                token.role, token.meaning = "word", "line"


def _settle(token: Token, before: list[Token], after: list[Token]) -> None:
    """Gives a word the role that its neighbours allow."""
    previous = before[-1] if before else None
    follows_name = previous is not None and previous.role in ("word", "brand", "number")
    if token.role == "comparison":
        following = [other for other in after if other.role not in ("filler", "generic", "with")][:3]
        is_trim = token.key == "max" and follows_name
        if is_trim or not any(other.role in _COMPARABLE or is_graded(other) for other in following):
            token.role = "word" if is_trim else "filler"
    elif token.role in ("filler", "story", "every", "weights") and follows_name and " " not in token.text:
        assert previous is not None
        is_letter = token.key == "a" and previous.meaning == "line"
        if token.key == "one" or is_letter or (token.text[0].isupper() and token.key not in ("i", "im")):
            token.role = "word"
    elif token.role == "number" and token.text[0].isalpha() and not after:
        token.role = "word"
    elif token.key == "compatible" and token.role == "word":
        token.role = "generic"


def is_graded(token: Token) -> bool:
    feature = lexicon.features().get(token.key) if token.role == "feature" else None
    return feature is not None and feature.group.endswith("<")
