"""How surely an offer is the product that was asked for."""

from typing import NamedTuple


class Verdict(NamedTuple):
    relevance: float
    reason: str = ""  # Why it is not.
    doubt: str = ""  # What cannot be confirmed. Such an offer is listed only where no other is surely the product.


SURE = Verdict(0.97)
LIKELY = Verdict(0.8)
PLAUSIBLE = Verdict(0.6)
PERHAPS_A_PART = Verdict(0.55, doubt="the product itself, and no part for it")
PERHAPS_A_VARIANT = Verdict(0.55, doubt="that very model, and no variant of it")
UNTOLD = Verdict(0.45)  # Only its page can tell.
DOUBTFUL = Verdict(0.2)  # What is known speaks against it.
ACCESSORY = Verdict(0.02, "accessory")
BUNDLE = Verdict(0.05, "bundle")
ANOTHER_MODEL = Verdict(0.03, "another model")
OFF_TOPIC = Verdict(0.01, "off topic")
