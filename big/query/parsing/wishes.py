"""What has been understood of a request so far, besides its product."""

from dataclasses import dataclass, field

from big.model.query import Requirement, Superlative


@dataclass
class Wishes:
    requirements: list[Requirement] = field(default_factory=list)
    preferences: list[str] = field(default_factory=list)
    superlative: Superlative | None = None


def words_required(*words: str) -> Requirement:
    return Requirement(text=" ".join(words), words=words)


def brand_required(brand: str) -> Requirement:
    return Requirement(text=f"by {brand}", form="brand", words=(brand,))


def fit_required(*words: str) -> Requirement:
    return Requirement(text=f"for {' '.join(words)}", form="fits", words=words)


def either_required(*options: Requirement) -> Requirement:
    flat = tuple(inner for option in options for inner in (option.options if not option.negated else ()) or (option,))
    return Requirement(text=" or ".join(option.text for option in options), form="either", options=flat)
