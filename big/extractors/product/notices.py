"""What one sentence on a product's page says against buying it at the price shown, by a learned model of its words."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import pairwise
from pathlib import Path

import msgspec

from big.extractors.page.model import softmax
from big.extractors.page.prices import find_prices, has_sign
from big.text.words import fold, wording

MODEL_FILE = Path(__file__).with_name("notice_model.json")
_LONGEST = 130  # Characters.
_STEM = 6
AMOUNTS = {"price": "ownsum", "more": "moresum", "less": "lesssum"}  # The words that stand for them.
_SENTENCE_END = re.compile(r"(?<=\w\w[.!]) +(?=[A-Z])|\n")


class Model(msgspec.Struct):
    labels: list[str] = []
    bias: list[float] = []
    weights: dict[str, list[float]] = {}  # For each word or pair of words, one for each label.
    telling: dict[str, list[str]] = {}  # By word: the warnings that it may give. None is given without such a word.


@cache
def model() -> Model:
    return msgspec.json.decode(MODEL_FILE.read_bytes(), type=Model)


def sentences_of(text: str) -> Iterator[str]:
    return (sentence for sentence in _SENTENCE_END.split(text) if len(sentence) <= _LONGEST)


def warning_in(sentence: str, price: Decimal | None = None) -> tuple[str, float]:
    """The likeliest warning, such as "gone" or "deposit", and the chance of any. `price` is what the page shows."""
    learned, words = model(), stems(sentence)
    possible = {label for word in words for label in learned.telling.get(word, ())}
    if not possible:
        return "none", 0.0
    if has_sign(sentence):
        words = stems(with_placeholders(sentence, price))
    rows, scale = filter(None, map(learned.weights.get, phrases(words))), scale_of(words)
    odds = [bias + scale * sum(weights) for bias, *weights in zip(learned.bias, *rows, strict=True)]
    chances = {label: chance for label, chance in zip(learned.labels, softmax(odds), strict=True) if label in possible}
    return max(chances, key=chances.__getitem__), sum(chances.values())


def stems(text: str) -> list[str]:
    return [word[:_STEM] for word in wording(fold(text))]


def phrases(words: list[str]) -> set[str]:
    return {*words, *map(" ".join, pairwise(["^", *words, "$"]))}


def scale_of(words: list[str]) -> float:
    """So that a long sentence is not surer by its length alone."""
    return 1 / math.sqrt(len(words) + 3)


def with_placeholders(sentence: str, price: Decimal | None) -> str:
    for found in reversed(find_prices(sentence)):
        name = "price" if price in (None, found.amount) else "more" if found.amount > (price or 0) else "less"
        sentence = f"{sentence[: found.start]} {AMOUNTS[name]} {sentence[found.end :]}"
    return sentence
