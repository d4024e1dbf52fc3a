"""Many texts at once as arrays of word and phrase numbers, so that no Python loop runs for each word."""

import re
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from big.classifier.arrays import Integers
from big.classifier.words import fold

END = b"\1"  # Follows each text's last word.
UNKNOWN = 0
MARKS = (END, b".", b",", b"!", b"?")  # These take the numbers after UNKNOWN; words follow.
FIRST_WORD = len(MARKS) + 1
VOCABULARY_LIMIT = 1 << 15

_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789$*" + b"".join(MARKS) + bytes(range(128, 256))
_SPACED = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256))
_SYMBOLS = re.compile(r"[^\w\x00-\x7f]")
_NEGATIONS = b"not no never nothing cannot cant dont doesnt didnt isnt wasnt wont wouldnt couldnt hardly without"
_NEGATION_REACH = 4


def split(texts: Sequence[str]) -> list[bytes]:
    """The words and marks of all the texts, with END after each text."""
    plain = (text if text.isascii() else _SYMBOLS.sub(" ", fold(text)) for text in texts)
    joined = "".join([text.replace("\1", " ") + "\1" for text in plain]).encode().lower()
    joined = joined.replace(b" ' ", b"").translate(_SPACED, delete=b"'")
    for mark in (*MARKS, b"$"):
        joined = joined.replace(mark, b" " + mark + b" ")
    return joined.split()


class Words(NamedTuple):
    numbers: Integers
    owners: Integers  # The text that each word is in.


class Vocabulary:
    def __init__(self, words: Sequence[bytes]) -> None:
        """`words` come commonest first."""
        self._numbers = {word: number for number, word in enumerate((*MARKS, *words), start=1)}
        self._negates = np.zeros(VOCABULARY_LIMIT, dtype=bool)
        self._negates[[self._numbers[word] for word in _NEGATIONS.split() if word in self._numbers]] = True

    def number(self, texts: Sequence[str]) -> Words:
        words = split(texts)
        numbers = np.fromiter(map(self._numbers.get, words, repeat(UNKNOWN)), np.intp, len(words))
        ends = numbers == 1
        return Words(numbers, np.cumsum(ends) - ends)

    def phrases(self, numbers: Integers) -> Integers:
        """Two rows of 31-bit keys: each word, marked if it is negated, and each word with the one before."""
        at = np.arange(len(numbers))
        negation = np.maximum.accumulate(np.where(self._negates[numbers], at, -1))
        mark = np.maximum.accumulate(np.where((numbers > UNKNOWN) & (numbers < FIRST_WORD), at, -1))
        negated = (negation > mark) & (negation < at) & (at - negation <= _NEGATION_REACH)
        previous = np.concatenate(([1], numbers))[:-1]
        pairs = (previous + 2) * VOCABULARY_LIMIT + numbers
        return np.stack((numbers + negated * VOCABULARY_LIMIT, pairs))
