"""Finds, and leaves out, resources whose bounds cannot be meant as they are written."""

from collections.abc import Collection

from msgspec.structs import replace

from big.taems.distributions import lowest
from big.taems.model import Structure


def unsound_resources(structure: Structure) -> dict[str, str]:
    """The reason, by label. Old files give a capacity as `depleted_at`, or list uses that nothing was to enforce."""
    refilled = {use.resource for use in structure.uses if use.produces}
    limiting = {effect.source for effect in structure.effects if effect.kind == "limits"}
    resources = {resource.label: resource for resource in structure.resources if resource.label not in refilled}
    shortest = {method.label: min(lowest(each.duration) for each in method.outcomes) for method in structure.methods}
    reasons: dict[str, str] = {}
    for use in structure.uses:
        resource = resources.get(use.resource)
        if resource is None or resource.label in reasons:
            continue
        amount = lowest(use.amount) * (shortest[use.method] if use.per_time_unit and resource.consumable else 1)
        if not resource.consumable and not resource.depleted_at <= resource.state <= resource.overloaded_at:
            reasons[resource.label] = "it starts outside its bounds, and no method brings it back"
        elif resource.label not in limiting and resource.state - amount < resource.depleted_at:
            reasons[resource.label] = f"{use.method} alone takes more than it has, and no limits effect says what then"
    return reasons


def without_resources(structure: Structure, labels: Collection[str]) -> Structure:
    return replace(
        structure,
        resources=tuple(resource for resource in structure.resources if resource.label not in labels),
        uses=tuple(use for use in structure.uses if use.resource not in labels),
        effects=tuple(effect for effect in structure.effects if effect.kind != "limits" or effect.source not in labels),
    )
