"""The score of an offer."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from big.decision.columns import Floats

Number = TypeVar("Number", float, "Floats")


def price_weight_for(wanted: float, ceiling: float | None) -> float:
    """Where everything is free there is no ceiling, and quality alone decides."""
    return wanted if ceiling else 0.0


def score(price: Number, quality: Number, price_weight: float, ceiling: float | None) -> Number:
    return price_weight * (1 - price / (ceiling or 1)) + (1 - price_weight) * quality


def after_risk(its_score: Number, risk: Number) -> Number:
    """An offer that turns out to be gone scores nothing. A risk never raises a score, even a negative one."""
    return its_score - risk * abs(its_score)
