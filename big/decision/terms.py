"""An offer's terms against the user's: what it costs in their currency, and why it may be excluded."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal

from big.decision.prices.bases import Basis, pricing_of
from big.decision.prices.charges import charges_of, is_delivered
from big.extractors.product.not_price_words import BULK, RENT
from big.model.delivery import DeliveryTerms
from big.model.facts import Candidate
from big.model.money import Money
from big.model.query import Query

Converter = Callable[[Decimal, str, str], tuple[Decimal, date] | None]

NO_CURRENCY = "its currency is not stated"
PAYMENTS_A_YEAR = {"week": 52, "month": 12, "year": 1}
_WANTS_TO_RENT = re.compile(
    r"\b(?:rent\w*|hire|leas(?:e|ing)|miete\w*|louer|alquil\w+|noleggi\w+|huren)\b", re.IGNORECASE
)
_WANTS_MANY = re.compile(r"\b(?:bulk|wholesale|großhandel|en gros|por mayor)\b", re.IGNORECASE)
_COLLECTS = re.compile(r"\b(?:collect(?:ion)?|pick.?up|local|abhol\w+)\b", re.IGNORECASE)
_TAG_REASONS = {
    "used": "used",
    "refurbished": "refurbished",
    "upgrade": "upgrade",
    "academic": "academic",
    "out-of-stock": "out of stock",
}


def apply_terms(candidate: Candidate, shop: DeliveryTerms, query: Query, convert: Converter) -> None:
    """Fill in the candidate's charges and total and, if it does not qualify, the reason."""
    offer = candidate.offer
    wanted = {RENT: _WANTS_TO_RENT, BULK: _WANTS_MANY}.get(offer.not_a_price or "")
    if offer.not_a_price and not (wanted and wanted.search(query.words)):
        candidate.reason = candidate.reason or f"not a price: {offer.not_a_price}"
        return
    candidate.charges = charges_of(offer, shop, query)
    price_trouble = _compare_price(candidate, query, convert)
    candidate.reason = candidate.reason or _unfit(candidate, shop, query) or price_trouble


def _compare_price(candidate: Candidate, query: Query, convert: Converter) -> str | None:
    offer = candidate.offer
    if offer.price is None:
        return None
    total = offer.price * PAYMENTS_A_YEAR[offer.recurs or "year"]
    total += (candidate.charges.delivery or 0) + (candidate.charges.tax or 0)
    if total and offer.currency != query.currency:
        if offer.currency is None:
            return NO_CURRENCY if candidate.confirmed else None
        converted = convert(total, offer.currency, query.currency)
        if converted is None:
            return f"no exchange rate from {offer.currency} to {query.currency}"
        total, candidate.rate_date = round(converted[0], 2), converted[1]
    candidate.total = total
    if query.max_price and (pricing := pricing_of(query)).limits_unit_price:
        return _over_by_the_unit(candidate, pricing.bases, Money(query.max_price.amount, query.currency))
    if query.max_price and total > query.max_price.amount:
        return f"over {Money(query.max_price.amount, query.currency)}"
    if query.min_price and total < query.min_price.amount:
        return f"under {Money(query.min_price.amount, query.currency)}"
    return None


def _over_by_the_unit(candidate: Candidate, bases: tuple[Basis, ...], limit: Money) -> str | None:
    for basis in bases:
        if units := basis.units_in(candidate.contents):
            return (
                f"over {limit} per {basis.unit}"
                if round(float(candidate.total or 0) / units, 4) > float(limit.amount)
                else None
            )
    return "its size is not stated" if candidate.confirmed else None


def _unfit(candidate: Candidate, shop: DeliveryTerms, query: Query) -> str | None:
    if candidate.flaw:
        return candidate.flaw
    if failed := [check.text for check in candidate.checks if check.met is False]:
        return f"fails: {'; '.join(failed)}"
    if refused := [tag for tag in candidate.tags if tag not in query.accept]:
        return _TAG_REASONS[refused[0]]
    if (least := candidate.offer.minimum_quantity) and not _WANTS_MANY.search(query.words):
        return f"sold only {least:,} or more at a time"
    if (own := candidate.offer.delivery_terms) and own.must_be_collected and not _COLLECTS.search(query.words):
        return "it must be collected"
    if not is_delivered(candidate.offer, shop, query):
        return f"does not ship to {query.country}"
    return None
