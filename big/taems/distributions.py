"""Discrete distributions, as plain tuples of (value, probability)."""

from collections.abc import Iterable

Distribution = tuple[tuple[float, float], ...]

ZERO: Distribution = ((0.0, 1.0),)
# Sums of floats that differ by less than this are the same value.
TOLERANCE = 1e-9


def certain(value: float) -> Distribution:
    return ((value, 1.0),)


def mean(distribution: Distribution) -> float:
    total = 0.0
    for value, probability in distribution:
        total += value * probability
    return total


def highest(distribution: Distribution) -> float:
    return max(value for value, probability in distribution if probability)


def lowest(distribution: Distribution) -> float:
    return min(value for value, probability in distribution if probability)


def at_most(distribution: Distribution, bound: float) -> float:
    """The probability of a value no higher than `bound`."""
    return sum(probability for value, probability in distribution if value <= bound + TOLERANCE)


def at_least(distribution: Distribution, bound: float) -> float:
    """The probability of a value no lower than `bound`."""
    return sum(probability for value, probability in distribution if value >= bound - TOLERANCE)


def mixture(parts: Iterable[tuple[Distribution, float]]) -> Distribution:
    """Distributions, each with its weight, as one."""
    merged: dict[float, float] = {}
    for distribution, weight in parts:
        for value, probability in distribution:
            merged[value] = merged.get(value, 0.0) + probability * weight
    return tuple(sorted(point for point in merged.items() if point[1]))
