"""The choices that a page offers, one axis at a time, and the variants that they make together."""

from decimal import Decimal
from itertools import product
from math import prod

from msgspec import Struct

from big.model.page import Availability, Offer, Variant
from big.text.packs import pack_of
from big.text.words import words_of

MAX_VARIANTS = 300
# A choice of one of these changes the price, whether or not the page says how.
_PRICED_MEASURES = frozenset({"weight", "volume", "capacity", "piece"})


class Choice(Struct, kw_only=True):
    text: str
    value: str = ""  # What its control sends.
    price: Decimal | None = None
    surcharge: Decimal | None = None
    availability: Availability | None = None
    url: str = ""
    is_selected: bool = False


class Axis(Struct):
    name: str  # Such as "Size". It may be empty.
    choices: list[Choice]

    @property
    def is_priced(self) -> bool:
        return any(choice.price or choice.surcharge for choice in self.choices)


def fits(prices: list[Decimal | None], offer: Offer) -> bool:
    """Whether these can be the prices of this offer's variants, and not those of other things."""
    known = [price for price in prices if price]
    return bool(known) and (offer.price is None or min(known) <= offer.price <= max(known))


def distinct(axes: list[Axis]) -> list[Axis]:
    """Pages often show one axis twice, or a list of all combinations beside the single axes."""
    kept: list[Axis] = []
    for axis in sorted(axes, key=lambda axis: (not axis.is_priced, -len(axis.choices))):
        known = [set(words_of(choice.text)) for other in kept for choice in other.choices]
        if not all(any(set(words_of(choice.text)) <= words for words in known) for choice in axis.choices):
            kept.append(axis)
    return sorted(kept, key=axes.index)


def combined(axes: list[Axis], offer: Offer) -> list[Variant]:
    """Every combination of the choices."""
    kept: list[Axis] = []
    for axis in sorted(axes, key=lambda axis: not axis.is_priced):
        prices = [choice.price for choice in axis.choices]
        # The chosen option often leaves its price to the page.
        is_own = not any(prices) or not all(prices) or fits(prices, offer)
        if is_own and prod(len(each.choices) for each in (*kept, axis)) <= MAX_VARIANTS:
            kept.append(axis)
    kept.sort(key=axes.index)
    return [_variant(kept, choices, offer) for choices in product(*(axis.choices for axis in kept))] if kept else []


def _variant(axes: list[Axis], choices: tuple[Choice, ...], offer: Offer) -> Variant:
    pairs = list(zip(axes, choices, strict=True))
    stocks = {_stock(axis, choice, offer) for axis, choice in pairs}
    links = [choice.url for choice in choices if choice.url and not choice.is_selected]
    return Variant(
        options=tuple((axis.name, choice.text) for axis, choice in pairs),
        price=_price(pairs, offer),
        availability="OutOfStock" if "OutOfStock" in stocks else "InStock" if "InStock" in stocks else None,
        url=links[0] if links else "",
    )


def _stock(axis: Axis, choice: Choice, offer: Offer) -> Availability | None:
    """Where some choices are marked as gone the rest can be had, even if the page speaks of the one that is gone."""
    gone = [each for each in axis.choices if each.availability == "OutOfStock"]
    is_page_about_another = any(each.is_selected for each in gone)
    can_be_had = gone and (offer.availability != "OutOfStock" or is_page_about_another)
    return choice.availability or ("InStock" if can_be_had else None)


def _price(pairs: list[tuple[Axis, Choice]], offer: Offer) -> Decimal | None:
    own = {choice.price for _, choice in pairs if choice.price}
    if len(own) > 1:
        own.discard(offer.price or Decimal(0))
    base = own.pop() if len(own) == 1 else None if own else offer.price
    is_range = offer.highest_price is not None or offer.is_starting_price
    if base is None or any(_is_unstated(axis, choice) for axis, choice in pairs):
        return None
    if is_range and not any(axis.is_priced for axis, _ in pairs):
        return None
    return base + sum(choice.surcharge or 0 for _, choice in pairs)


def _is_unstated(axis: Axis, choice: Choice) -> bool:
    if choice.price or choice.is_selected or any(each.surcharge for each in axis.choices):
        return False
    return bool(choice.url or axis.is_priced or _PRICED_MEASURES & pack_of(choice.text).contents.keys())
