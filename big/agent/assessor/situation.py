"""What every part of the assessor works from at one moment."""

from collections.abc import Callable
from dataclasses import dataclass

from big.decision.standing import Standing
from big.decision.value import Prospects


@dataclass(frozen=True, slots=True)
class Situation:
    standing: Standing
    prospects: Prospects
    wanted: Callable[[str], int]  # How many options will keep a host busy until the next plan.
