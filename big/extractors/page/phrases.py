"""Finds labelled phrases in short texts. Hundreds of them cost no more than a few, and nothing to compile."""

import re
from collections.abc import Iterator, Mapping

from big.text.words import WORD_OR_SIGN, wording

_UNSPACED = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
_KEY_LENGTH = 4
OPENING = 3


class Phrases:
    """Built from each label's phrases, separated by commas. "#" is any number, and a final "*" any ending.

    The longest phrase at a word wins and uses its words up, so "not in stock" is never also "in stock".
    """

    def __init__(self, labelled: Mapping[str, str]) -> None:
        self._by_start: dict[str, list[tuple[str, int, str]]] = {}
        self._unspaced: list[tuple[str, str]] = []
        listed = [(phrase.strip(), label) for label, phrases in labelled.items() for phrase in phrases.split(",")]
        for phrase, label in sorted(listed, key=lambda entry: -len(entry[0])):
            if _UNSPACED.search(phrase):
                self._unspaced.append((phrase, label))
            elif words := wording(phrase.replace("#", "0")):
                spelling = " ".join(words) + ("" if phrase.endswith("*") else " ")
                self._by_start.setdefault(words[0][:_KEY_LENGTH], []).append((spelling, len(words), label))
        self._spellings = {key: tuple(entry[0] for entry in entries) for key, entries in self._by_start.items()}
        # The first letters of each phrase as it is written, for sifting many lines before any is split into words.
        self.openings = frozenset(phrase[:OPENING].lower() for phrase, _ in listed)

    def find(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each phrase's label, with the numbers of words before and after it."""
        words, by_start = wording(text), self._by_start
        free = 0
        for index, word in enumerate(words):
            if (key := word[:_KEY_LENGTH]) in by_start and index >= free:
                rest = " ".join(words[index : index + 8]) + " "
                if not rest.startswith(self._spellings[key]):
                    continue
                for spelling, length, label in by_start[key]:
                    if rest.startswith(spelling):
                        free = index + length
                        yield label, index, len(words) - free
                        break
        if not text.isascii() and _UNSPACED.search(text):
            for phrase, label in self._unspaced:
                if phrase in text:
                    before, _, after = text.partition(phrase)
                    text = f"{before} {after}"
                    yield label, len(before.strip()) // 2, len(after.strip()) // 2

    def first(self, text: str) -> str | None:
        return next(self.find(text), (None,))[0]

    def opens(self, text: str) -> str | None:
        """The label of the phrase with which a text begins."""
        first = WORD_OR_SIGN.search(text.lower())
        is_known = first and (first[1] or "#")[:_KEY_LENGTH] in self._by_start
        if not is_known and (text.isascii() or not _UNSPACED.search(text)):
            return None
        label, before, _ = next(self.find(text), (None, 0, 0))
        return None if before else label

    def labels(self, text: str) -> set[str]:
        return {label for label, _, _ in self.find(text)}
