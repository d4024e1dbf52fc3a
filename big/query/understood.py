"""How a request was understood, for a person to check."""

from big.model.query import Query, Target


def understood(query: Query) -> list[str]:
    """Lines of "label: value". They hold the user's text as it is."""
    parts = {
        "Product": " or ".join(_named(target) for target in query.sought),
        "Must have": "; ".join(requirement.text for requirement in query.requirements),
        "Only": query.superlative.text if query.superlative else "",
        "Preferred": "; ".join(query.preferences),
        "Among": f"the {query.price_half} half" if query.price_half else "",
        "Price": f"at most {query.max_price}" if query.max_price else "",
        "Quality": f"at least {1 + 4 * query.min_quality:.1f} stars" if query.min_quality else "",
        "Accepted": ", ".join(sorted(query.accept)),
    }
    return [f"{label}: {value}" for label, value in parts.items() if value]


def _named(target: Target) -> str:
    return " ".join(filter(None, (target.brand, *target.name, *(trait.text for trait in target.traits), target.noun)))
