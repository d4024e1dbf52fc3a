"""The ways that chance can fall, as columns of numbers: every joint outcome if they are few, else a sample."""

from collections.abc import Hashable, Mapping, Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from big.taems.distributions import Distribution

Column = NDArray[np.float64]

MAX_POINTS = 200
# Sums that differ only by rounding are one value.
DIGITS = 9


class Scenarios:
    """`chances` gives, for each independent event, the probabilities of its alternatives."""

    def __init__(self, chances: Mapping[Hashable, Sequence[float]], max_exact: int, samples: int) -> None:
        uncertain = {event: np.array(shares) / sum(shares) for event, shares in chances.items() if len(shares) > 1}
        joint = prod(len(shares) for shares in uncertain.values())
        self.exact = joint <= max_exact
        self.count = joint if self.exact else samples
        self.weights = np.ones(self.count) if self.exact else np.full(samples, 1 / samples)
        self._picks: dict[Hashable, NDArray[np.intp]] = {}
        random = np.random.default_rng(0)
        # One sample from each equal slice of probability: a sum's mean is then nearly exact.
        slices = (np.arange(self.count) + 0.5) / self.count
        stride = 1
        for event, shares in uncertain.items():
            if self.exact:
                self._picks[event] = np.arange(joint) // stride % len(shares)
                self.weights *= shares[self._picks[event]]
                stride *= len(shares)
            else:
                self._picks[event] = random.permutation(np.searchsorted(np.cumsum(shares), slices))

    def values(self, event: Hashable, alternatives: Sequence[float]) -> Column:
        """In each scenario, the value that belongs to the event's alternative."""
        if event not in self._picks:
            return np.full(self.count, float(alternatives[0]))
        return np.array(alternatives, dtype=float)[self._picks[event]]

    def distribution(self, column: Column, max_points: int = MAX_POINTS) -> Distribution:
        """Past `max_points`, neighbours are merged in a way that keeps the mean and both extremes."""
        low, high = column.min(), column.max()
        if low == high:
            return ((round(float(low), DIGITS), 1.0),)
        values, groups = np.unique(column.round(DIGITS), return_inverse=True)
        shares = np.bincount(groups, self.weights)
        if len(values) > max_points:
            groups = np.concatenate(([0], 1 + np.arange(len(values) - 2) * (max_points - 2) // (len(values) - 2)))
            groups = np.append(groups, max_points - 1)
            moments, shares = np.bincount(groups, values * shares), np.bincount(groups, shares)
            values = moments / shares
        return tuple(zip(values.tolist(), shares.tolist(), strict=True))
