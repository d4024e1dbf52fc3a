"""A growing table whose rows are set one at a time and read as whole columns."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Columns:
    def __init__(self, **types: type) -> None:
        self._cells = np.zeros(64, dtype=list(types.items()))
        self.rows: dict[Hashable, int] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self._cells[column][: len(self.rows)]

    def put(self, key: Hashable, *values: object) -> int:
        """Set the row of this key, adding it if it is new, and give its number."""
        row = self.rows.setdefault(key, len(self.rows))
        if row == len(self._cells):
            self._cells = np.concatenate([self._cells, np.zeros_like(self._cells)])
        self._cells[row] = values
        return row


def sums(groups: Indices, values: NDArray[Any], size: int) -> Floats:
    return np.bincount(groups, values, size).astype(np.float64, copy=False)
