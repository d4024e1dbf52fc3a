"""What a client wants of a schedule: the five slider banks of Design-to-Criteria."""

from big.taems.model import Record


class Aspects(Record, frozen=True):
    """One number for each thing that a schedule is judged by."""

    quality: float = 0.0
    cost: float = 0.0
    duration: float = 0.0


class Meta(Record, frozen=True):
    """The weights of the other four banks."""

    goodness: float = 1.0
    thresholds: float = 0.0
    certainty: float = 0.0
    certainty_thresholds: float = 0.0


class Criteria(Record, frozen=True):
    """Soft wishes: they rate schedules and forbid none. Sliders count in proportion to their bank's sum."""

    goodness: Aspects = Aspects(quality=1.0)
    thresholds: Aspects = Aspects()
    threshold_values: Aspects = Aspects()
    certainty: Aspects = Aspects()
    certainty_thresholds: Aspects = Aspects()
    certainty_threshold_values: Aspects = Aspects()
    meta: Meta = Meta()
    label: str = "criteria"


BEST_QUALITY = Criteria()
