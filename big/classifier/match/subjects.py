"""Tells when a title has the name that was asked for, and by its grammar sells something else."""

import re

from big.classifier.identity import lexicon
from big.classifier.identity.title import Title, outline, parse
from big.classifier.match.kinds import kind_in, kind_meant
from big.classifier.match.model_names import ModelName
from big.classifier.match.small_words import SMALL_WORDS, content_terms
from big.model.query import Query
from big.text.words import fold, singular, terms

_ALONE = re.compile(r"((?:\w+ )?\w+) only\b|\b(?:just|only) (?:the|a) (\w+(?: \w+)?)|\bnur (?:die |der |das )?(\w+)")
_PAPERS = lexicon.word_set(
    "box packaging rulebook rule instruction booklet insert manual poster label door piece token"
)
_ENDS_IN_PAPERS = re.compile(
    r"(?: [-–]|:) (?:(?:instructions?|owner's|user) (?:manual|book\w*)|instructions|booklet|rulebook)(?:, no |$)"
)
_EMPTY = re.compile(r"\bempty (?:\w+ )?(?:bottle|tin|jar|can|case|cartridge|container|tube)s?\b")
# What is sold without its extras is still the thing.
_BARE_FORMS = lexicon.word_set("body tool unit console machine device head handset skin phone tablet camera frame")
_TRIMS = lexicon.TRIMS.keys() | {"nano", "micro", "go"}
_ADD_ON = re.compile(
    r"\b(?:dlc|expansion|add-? ?on|erweiterung|soundtrack|ost|art ?book|strategy guide|(?:season|battle) pass|pass$"
    r"|(?:skin|costume|map|character|coin|booster|upgrade|content|weapon) pack)s?\b"
)
_GAME = lexicon.word_set("game video board card software")
_COMES_WITH = re.compile(r"\+|&|\b(?:with|and|incl\w*|plus|mit|edition|bundle|collection|complete|all)\b")
_CHIP = re.compile(r"\b(?:(rtx|gtx|radeon|rx|arc)|ryzen|core (?:i[3579]|ultra)|i[3579](?=[ -]\d{4}))\b")
_A_CHIP_ALONE = re.compile(r"\b(?:processor|prozessor|cpu|(?:graphics|video) card|grafikkarte|radeon graphics)\b")
_COMPUTER = re.compile(r"\b(?:laptop|notebook|(?:gaming|desktop|mini|tower) (?:pc|computer|desktop)|workstation pc)\b")


def is_a_title(product: str) -> bool:
    """Of a game, a book or a model: several capitalised words that end in no kind of product."""
    words = [word for word in product.split() if word not in SMALL_WORDS]
    return len(words) > 1 and not any(map(str.islower, words)) and not kind_in(words, at_end=True)


def _chip_kinds(text: str) -> set[str]:
    return {"graphics" if found[1] else "processor" for found in _CHIP.finditer(text)}


class Subject:
    def __init__(self, query: Query) -> None:
        request, product = query.described, query.product
        self._asked, self._name = set(terms(request)), set(content_terms(product))
        self._kind, self._codes = kind_meant(product), ModelName(product).codes
        self._is_a_name = bool(query.names or self._codes) or is_a_title(product)
        self._nouns = {singular(word) for word in product.split() if word.isalpha() and word.islower()} - SMALL_WORDS
        proper = [fold(word) for word in product.split() if not word.islower()]
        self._with_a_trim = re.compile(rf"\b{re.escape(proper[-1])}\b ?(\w*)") if len(proper) > 1 else None
        self._may_have_add_ons = self._is_a_name and self._nouns <= _GAME and not _ADD_ON.search(fold(request))
        self._is_a_chip = len(_chip_kinds(fold(request))) == 1 and not _COMPUTER.search(fold(request))

    def has_another_trim(self, title: str) -> bool | None:
        """As an "Acme Yeti Nano" has for an "Acme Yeti". None for a title without the name."""
        found = self._with_a_trim.search(fold(title)) if self._with_a_trim else None
        return found and found[1] in _TRIMS and singular(found[1]) not in self._asked

    def is_other(self, title: str) -> bool:
        text = fold(title)
        if self._is_a_piece(text) or (self._codes and " for " in text and self._is_made_for_it(parse(title))):
            return True
        if not self._name <= set(terms(text)):
            return False
        if _ENDS_IN_PAPERS.search(text) and self._asked.isdisjoint(_PAPERS):
            return True
        if (empty := _EMPTY.search(text)) and self._asked.isdisjoint(terms(empty[0])) and self._is_a_name:
            return True
        return self._is_an_add_on(text) or self._holds_the_chip(text) or self._only_mentions_it(outline(title))

    def _is_a_piece(self, text: str) -> bool:
        """As in "Kettle, lid only"."""
        for found in _ALONE.finditer(text) if "only" in text or "just" in text or "nur " in text else ():
            words = found[found.lastindex or 1].split()
            nouns = {singular(word) for word in (words[-1:] if found[1] else words)} - _BARE_FORMS
            is_a_thing = nouns & _PAPERS or nouns & lexicon.PARTS.keys() or (nouns and kind_in(words, at_end=True))
            is_a_remark = words[0].isdecimal() or words[0] in ("damaged", "dented", "open", "opened", "one")
            if (
                is_a_thing
                and not is_a_remark
                and nouns.isdisjoint(self._asked)
                and not re.search(r"\b(?:for|in|with|fits)\b", text)
            ):
                return True
        return False

    def _is_made_for_it(self, title: Title) -> bool:
        """The model stands only after "for", and the request does not name what stands before."""
        is_target = all(code.is_among(title.target_codes) and not code.is_among(title.codes) for code in self._codes)
        return (
            is_target
            and bool(self._nouns)
            and self._nouns.isdisjoint(title.texts[: title.target_start])
            and self._asked.isdisjoint(lexicon.FOR | lexicon.PARTS.keys())
        )

    def _is_an_add_on(self, text: str) -> bool:
        """To a game or a film. "Game + Soundtrack" holds the game."""
        found = _ADD_ON.search(text) if self._may_have_add_ons else None
        return found is not None and self._name <= set(terms(text[: found.start()])) and not _COMES_WITH.search(text)

    def _holds_the_chip(self, text: str) -> bool:
        if not self._is_a_chip or (self._kind and self._kind.kind.english[0] not in ("graphics card", "processor")):
            return False
        if _A_CHIP_ALONE.search(text) and not re.search(r"\b(?:ssd|laptop|notebook)\b", text):
            return False
        has_both = len(_chip_kinds(text)) > 1
        return has_both or bool(_COMPUTER.search(text.partition(" for ")[0]))

    def _only_mentions_it(self, title: Title) -> bool:
        """As a game does its console, a part its machine, or a guitar its pickup."""
        own = [token.text for token in title.tokens[: title.name_end] if token.kind == "word"]
        is_apart = self._asked.isdisjoint(terms(" ".join(title.texts[: title.name_end])))
        if not (self._is_a_name and is_apart and len(self._name) > 1 < len(own)):
            return False
        joint = title.texts[title.name_end] if title.name_end < len(title.texts) else None
        if joint in (None, ":"):  # It is among a bundle's extras, or follows the name of a series.
            return False
        named = kind_in(own)
        if named and self._kind and named.kind is self._kind.kind:
            return False
        # Of "Wireless Headphones - Acme X200" nothing says that it is not the X200.
        return title.tokens[title.name_end].kind in ("for", "with") or bool(self._nouns) or (not named and joint != ",")
