"""A shop's or an offer's terms of delivery, as its pages state them."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

DELIVERY_PAGE = "delivery"  # The purpose of a request for a shop's page about delivery.


class DeliveryRate(Struct, frozen=True, kw_only=True, omit_defaults=True):
    fee: Decimal
    least: Decimal = Decimal(0)  # It is for orders of at least this much,
    below: Decimal | None = None  # and of less than this.
    countries: tuple[str, ...] = ()  # ISO 3166 codes, or "*" for anywhere abroad. Empty: the shop's own country.
    currency: str | None = None  # None: that of the shop's prices.
    has_tax: bool | None = None  # Whether its amounts include VAT. None: as the shop's prices do.
    quote: str = ""


class DeliveryTerms(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rates: tuple[DeliveryRate, ...] = ()
    minimum_order: Decimal | None = None
    surcharge: Decimal | None = None  # What this offer adds to the usual fee.
    ships_to: tuple[str, ...] = ()  # Empty where no limit is stated.
    refused: tuple[str, ...] = ()
    is_domestic: bool = False  # It delivers only in its own country.
    must_be_collected: bool = False
    is_exception: bool = False  # The shop's usual terms do not hold for this offer.
    country: str | None = None  # The shop's own, by its address or language.
    page: str | None = None  # The address of the shop's page about delivery.

    def __or__(self, other: "DeliveryTerms") -> "DeliveryTerms":
        """What both say together."""
        return DeliveryTerms(
            rates=tuple(dict.fromkeys(self.rates + other.rates)),
            minimum_order=self.minimum_order or other.minimum_order,
            surcharge=self.surcharge or other.surcharge,
            ships_to=tuple(dict.fromkeys(self.ships_to + other.ships_to)),
            refused=tuple(dict.fromkeys(self.refused + other.refused)),
            is_domestic=self.is_domestic or other.is_domestic,
            must_be_collected=self.must_be_collected or other.must_be_collected,
            is_exception=self.is_exception or other.is_exception,
            country=self.country or other.country,
            page=self.page or other.page,
        )


class Charges(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What is added to one offer's price for one buyer, in the offer's currency. None means unknown or nothing."""

    delivery: Decimal | None = None  # For this item alone.
    quote: str = ""  # Where that is stated.
    fee: Decimal | None = None  # For the smallest order.
    free_from: Decimal | None = None
    minimum_order: Decimal | None = None
    tax: Decimal | None = None


def rate_for(rates: Sequence[DeliveryRate], order: Decimal) -> DeliveryRate | None:
    """The cheapest for an order of this value. Where the only fee is for small orders, larger ones are free."""
    fitting = [rate for rate in rates if rate.least <= order and (rate.below is None or order < rate.below)]
    if not fitting and rates and all(rate.fee and rate.below and not rate.least for rate in rates):
        limits = {rate.below or order for rate in rates}
        return DeliveryRate(fee=Decimal(0), least=limits.pop(), quote=rates[0].quote) if len(limits) == 1 else None
    return min(fitting, key=lambda rate: rate.fee, default=None)
