"""The probability that two descriptions are of one product."""

from collections.abc import Iterable, Mapping

from big.classifier.title import parse

Description = Mapping[str, object]


def same_product(pairs: Iterable[tuple[Description, Description]]) -> list[float]:
    words = [(parse(str(left["name"])).words, parse(str(right["name"])).words) for left, right in pairs]
    return [len(left & right) / max(len(left | right), 1) for left, right in words]
