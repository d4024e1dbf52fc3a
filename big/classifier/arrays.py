"""The shipped models: plain arrays, which `training/` rebuilds."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.intp]

MODELS = Path(__file__).with_name("models")


def load(name: str) -> Arrays:
    with np.load(MODELS / f"{name}.npz") as archive:
        return dict(archive)


def packed(name: str, weights: Floats) -> Arrays:
    """One byte for each weight, and a scale for each column."""
    scale = (np.abs(weights).max(axis=0) / 127).astype(np.float32)
    return {name: np.round(weights / scale).astype(np.int8), f"{name}_scale": scale}


def unpacked(arrays: Arrays, name: str) -> Floats:
    weights: Floats = arrays[name] * arrays[f"{name}_scale"]
    return weights


def probability(log_odds: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(log_odds / 2)  # The logistic function, in a form that cannot overflow.
    return chances
