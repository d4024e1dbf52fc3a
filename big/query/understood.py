"""How a request was understood, for a person to check."""

from big.model.query import Query, Requirement, Target
from big.query.language import lexicon


def understood(query: Query) -> list[str]:
    """Lines of "label: value". They hold the user's text as it is."""
    sorts = [each for each in query.requirements if len(query.sought) == 1 and _is_sort(each, query.sought[0])]
    parts = {
        "Product": " or ".join(_named(target, sorts) for target in query.sought),
        "Must have": "; ".join(each.text for each in query.requirements if each not in sorts),
        "Only": query.superlative.text if query.superlative else "",
        "Preferred": "; ".join(query.preferences),
        "Among": f"the {query.price_half} half" if query.price_half else "",
        "Price": f"at most {query.max_price}" if query.max_price else "",
        "Quality": f"at least {1 + 4 * query.min_quality:.1f} stars" if query.min_quality else "",
        "Accepted": ", ".join(sorted(query.accept)),
    }
    return [f"{label}: {value}" for label, value in parts.items() if value]


def _is_sort(requirement: Requirement, target: Target) -> bool:
    """The "table" of "table saw" is checked like a requirement, but people think of it as part of the noun."""
    text = requirement.text
    is_compound = text == target.noun or (bool(target.noun) and f" {text} {target.noun}" in f" {target.text}")
    return (
        is_compound
        and requirement.form == "words"
        and text.replace(" ", "").isalpha()
        and not lexicon.feature_named(text)
    )


def _named(target: Target, sorts: list[Requirement]) -> str:
    modifiers = [each.text for each in (*target.traits, *sorts) if each.text != target.noun]
    return " ".join(filter(None, (target.brand, *target.name, *modifiers, target.noun)))
