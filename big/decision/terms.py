"""An offer's terms against the user's: what it costs in their currency, and why it may be excluded."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal

from big.model.facts import Listing
from big.model.money import Money
from big.model.query import Query

Converter = Callable[[Decimal, str, str], tuple[Decimal, date] | None]

NO_CURRENCY = "its currency is not stated"
PAYMENTS_A_YEAR = {"week": 52, "month": 12, "year": 1}
_TAG_REASONS = {
    "used": "used",
    "refurbished": "refurbished",
    "upgrade": "upgrade",
    "academic": "academic",
    "out-of-stock": "out of stock",
}


def apply_terms(listing: Listing, query: Query, convert: Converter) -> None:
    """Fill in the listing's total and, if it does not qualify, the reason."""
    price_trouble = _compare_price(listing, query, convert)
    listing.reason = listing.reason or _unfit(listing, query) or price_trouble


def _compare_price(listing: Listing, query: Query, convert: Converter) -> str | None:
    offer = listing.offer
    if offer.price is None:
        return None
    total = offer.price * PAYMENTS_A_YEAR[offer.recurs or "year"] + (offer.delivery or 0)
    if total and offer.currency != query.currency:
        if offer.currency is None:
            return NO_CURRENCY if listing.confirmed else None
        converted = convert(total, offer.currency, query.currency)
        if converted is None:
            return f"no exchange rate from {offer.currency} to {query.currency}"
        total, listing.rate_date = round(converted[0], 2), converted[1]
    listing.total = total
    if query.max_price and total > query.max_price.amount:
        return f"over {Money(query.max_price.amount, query.currency)}"
    return None


def _unfit(listing: Listing, query: Query) -> str | None:
    if failed := [check.text for check in listing.checks if check.met is False]:
        return f"fails: {'; '.join(failed)}"
    if refused := [tag for tag in listing.tags if tag not in query.accept]:
        return _TAG_REASONS[refused[0]]
    if listing.offer.ships_to and query.country not in listing.offer.ships_to:
        return f"does not ship to {query.country}"
    return None
