"""The name that a .ttaems file gives to each of the 22 numbers of the criteria."""

_ASPECTS = ("quality", "cost", "duration")

# Keyword: (bank, field of the bank).
CRITERIA_FIELDS = {
    **{f"goodness_{aspect}_slider": ("goodness", aspect) for aspect in _ASPECTS},
    **{f"threshold_{aspect}_slider": ("thresholds", aspect) for aspect in _ASPECTS},
    "quality_threshold": ("threshold_values", "quality"),
    "cost_limit": ("threshold_values", "cost"),
    "duration_limit": ("threshold_values", "duration"),
    **{f"uncertainty_{aspect}_slider": ("certainty", aspect) for aspect in _ASPECTS},
    **{f"threshold_certainty_{aspect}_slider": ("certainty_thresholds", aspect) for aspect in _ASPECTS},
    **{f"{aspect}_certainty_threshold": ("certainty_threshold_values", aspect) for aspect in _ASPECTS},
    "meta_goodness_slider": ("meta", "goodness"),
    "meta_threshold_slider": ("meta", "thresholds"),
    "meta_uncertainty_slider": ("meta", "certainty"),
    "meta_uncertainty_threshold_slider": ("meta", "certainty_thresholds"),
}
