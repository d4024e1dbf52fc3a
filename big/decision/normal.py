"""The normal distribution's functions, on arrays, without the cost of importing SciPy."""

import math

import numpy as np

from big.decision.columns import Floats

_Z = np.linspace(-8, 8, 3201)
_CDF = np.array([0.5 * math.erfc(-z / math.sqrt(2)) for z in _Z])
_EXCESS = np.maximum(_Z * _CDF + np.exp(-(_Z**2) / 2) / math.sqrt(2 * math.pi), 0)
_TINY = 1e-9


def chance_above(margin: Floats, deviation: Floats | float) -> Floats:
    """P(margin + noise > 0)."""
    return np.asarray(np.interp(margin / np.maximum(deviation, _TINY), _Z, _CDF))


def expected_excess(margin: Floats, deviation: Floats | float) -> Floats:
    """E[max(margin + noise, 0)]."""
    tail = np.interp(-np.abs(margin) / np.maximum(deviation, _TINY), _Z, _EXCESS)
    return np.asarray(np.maximum(margin, 0) + deviation * tail)


def knowledge_gradient(margin: Floats, variance: Floats, noise: Floats | float) -> Floats:
    """The expected rise in the best mean from one observation of a candidate that leads or trails by `margin`."""
    return expected_excess(-np.abs(margin), variance / np.sqrt(variance + noise + _TINY))
