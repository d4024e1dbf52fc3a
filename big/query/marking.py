"""Settles which words of a request name the product and which state requirements, from the network's chances."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import log

from big.classifier.identity.lexicon import NUMERALS, TRIMS
from big.classifier.match.kinds import kind_in
from big.classifier.match.small_words import SMALL_WORDS, content_terms
from big.text.units import find_amounts
from big.text.words import fold

BACKGROUND, PRODUCT, WISH_START, WISH_REST = range(4)
# A requirement of which the network is less sure than this only ranks, and excludes nothing.
FIRM = 0.7
# Log-odds, beside the network's: for each word of a listed name, and for a word of grammar at either end.
OF_A_LISTED_NAME, OF_A_LOOSE_END = 2.5, -4.0
LONGEST_PRODUCT, MOST_KEYWORDS = 14, 8  # Words.
EDGES = " ,.;:!?()[]"
RELATIVES = frozenset(("which", "that"))
JOINT = re.compile(r",? (?:and|or|&|vs\.?|versus|und|oder) |, ", re.IGNORECASE)


class Marking:
    def __init__(self, words: list[str], chances: list[list[float]], *, is_english: bool) -> None:
        self._words, self._chances = words[: len(chances)], chances
        self._plain = [fold(word.strip(EDGES)) for word in self._words]
        self._roles = list(map(_role, chances))
        joints = [at for at in range(1, len(chances) - 1) if self._joins_codes(at)]
        has_grammar = any(self._is_grammar(at) for at in range(len(chances)) if at not in joints)
        is_short = len(chances) <= (MOST_KEYWORDS if is_english else 1) and not any("," in word for word in words)
        if is_short and not has_grammar and (PRODUCT in self._roles or len(chances) <= 3):
            self.product = self._among_keywords(joints)
        else:
            self.product = self._in_a_sentence(joints)
        while self.product and (step := self._continuation(end := self.product[-1] + 1)):
            self.product += range(end, end + step)
        self._roles = [
            PRODUCT if at in self.product else BACKGROUND if role == PRODUCT else role
            for at, role in enumerate(self._roles)
        ]

    def wishes(self) -> list[list[int]]:
        """The places of each requirement's words. It goes on over a short gap, but not into a new clause."""
        wishes: list[list[int]] = []
        for at, role in enumerate(self._roles):
            since = range(wishes[-1][-1], at) if wishes else range(at + 3)
            is_near = len(since) <= 2 and all(self._roles[each] != PRODUCT and self._runs_on(each) for each in since)
            is_near = is_near and RELATIVES.isdisjoint(self._plain[since.start + 1 : at + 1])
            goes_on = role == WISH_REST or (role == WISH_START and self._plain[at] == "or")
            if is_near and role != PRODUCT and (goes_on or self._is_unfinished(wishes[-1], at)):
                wishes[-1] += range(since.start + 1, at + 1)
            elif role in (WISH_START, WISH_REST):
                wishes.append([at])
        return wishes

    def certainty(self, places: Sequence[int]) -> float:
        """That these words are a requirement. Those of grammar say little."""
        telling = [at for at in places if self._roles[at] != BACKGROUND and not self._is_grammar(at)] or places
        return sum(sum(self._chances[at][WISH_START:]) for at in telling) / len(telling)

    def _among_keywords(self, joints: list[int]) -> list[int]:
        """None of them is background."""
        places = range(len(self._roles))
        wished = {at for at in places if self.certainty([at]) >= FIRM and all(abs(at - joint) > 1 for joint in joints)}
        products = [{at - 1, at, at + 1} for at in places[1:-1] if self._is_times(at)]
        for first, *rest in map(sorted, filter(wished.intersection, [*self._amounts(), *products])):
            wished |= {first, *rest}
            self._roles[first : rest[-1] + 1] = [max(self._roles[first], WISH_START), *[WISH_REST] * len(rest)]
        return [at for at in places if at not in wished] or [*places]

    def _in_a_sentence(self, joints: list[int]) -> list[int]:
        """One stretch names the product."""
        odds = [log((each[PRODUCT] + 1e-3) / (1.001 - each[PRODUCT])) for each in self._chances]
        for joint in joints:
            odds[joint - 1 : joint + 2] = [max(each, 1.0) for each in odds[joint - 1 : joint + 2]]
        best, start, end = 0.0, 0, 0
        for last in range(1, len(odds) + 1):
            named = kind_in(self._words[max(0, last - 5) : last], at_end=True)
            for first in range(max(0, last - LONGEST_PRODUCT), last):
                total = sum(odds[first:last]) + OF_A_LOOSE_END * (self._is_grammar(first) + self._is_grammar(last - 1))
                if named and last - first >= named.end - named.start:
                    total += OF_A_LISTED_NAME * (named.end - named.start)
                if total > best and all(self._words[at][-1] not in ".;?!" for at in range(first, last - 1)):
                    best, start, end = total, first, last
        return [*range(start, end)]

    def _continuation(self, at: int) -> int:
        """How many more words belong to the name: a trim such as "Pro", or another model after "and"."""
        if at == len(self._roles):
            return 0
        plain, roles = self._plain[at], self._roles
        if JOINT.fullmatch(f" {plain} ") and at + 1 < len(roles):
            return 2 * (roles[at + 1] == PRODUCT or self._joins_codes(at))
        # After a kind's name, a code such as "E27" may be a requirement. After a maker's or a line's, it is the model.
        is_free = roles[at] in (BACKGROUND, PRODUCT) or not kind_in([self._words[each] for each in self.product])
        is_model = plain in TRIMS or plain in NUMERALS or (is_code(plain) and {at, at + 1} not in self._amounts())
        return int(is_free and is_model and self._runs_on(at - 1))

    def _is_unfinished(self, wish: list[int], at: int) -> bool:
        """It ends in a word of grammar, or in a number whose unit or noun this is."""
        last = wish[-1]
        is_bare_number = self._plain[last].isdigit() and len(content_terms(" ".join(self._plain[wish[0] : at]))) == 1
        return (
            last == at - 1
            and (self._is_grammar(last) or is_bare_number or self._is_times(last))
            and self._plain[last] != "only"
        )

    def _is_times(self, at: int) -> bool:
        """As in "2 x 10kg"."""
        return at > 0 and self._plain[at] in ("x", "×") and self._plain[at - 1].isdigit()

    def _amounts(self) -> list[set[int]]:
        """The places of each number that a space parts from its unit, and of that unit."""
        pairs = enumerate(map(" ".join, pairwise(self._plain)))
        return [{at, at + 1} for at, pair in pairs if any(" " in pair[a.start : a.end] for a in find_amounts(pair))]

    def _runs_on(self, at: int) -> bool:
        return self._words[at][-1] not in ",;.!?"

    def _is_grammar(self, at: int) -> bool:
        return re.split("['’]", self._plain[at])[0] in SMALL_WORDS

    def _joins_codes(self, at: int) -> bool:
        before, word, after = self._plain[at - 1 : at + 2]
        return bool(JOINT.fullmatch(f" {word} ")) and is_code(before) and is_code(after)


def is_code(word: str) -> bool:
    return any(map(str.isdigit, word)) and not find_amounts(word)


def _role(chances: Sequence[float]) -> int:
    background, product, start, rest = chances
    if start + rest > max(background, product):
        return WISH_START if start > rest else WISH_REST
    return PRODUCT if product > background else BACKGROUND
