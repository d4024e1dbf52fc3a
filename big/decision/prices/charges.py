"""What is added to an offer's price for this buyer, and whether it is delivered to them at all."""

from decimal import Decimal

from msgspec.structs import replace

from big.model.delivery import Charges, DeliveryRate, DeliveryTerms, rate_for
from big.model.page import Offer
from big.model.query import Query
from big.text.countries import country_currencies
from big.text.regions import ABROAD

# Each country's standard rate of VAT, in percent, in 2026.
_VAT = {
    country: Decimal(rate)
    for rate, countries in {
        "5": "AE", "8.1": "CH", "9": "SG", "10": "AU JP KR", "15": "NZ ZA", "16": "MX", "17": "LU", "18": "IN MT",
        "19": "DE CY", "20": "AT BG FR GB TR", "21": "BE CZ ES LT LV NL RO", "22": "IT SI", "23": "IE PL PT SK",
        "24": "EE GR IS", "25": "DK HR NO SE", "25.5": "FI", "27": "HU",
    }.items()
    for country in countries.split()
}  # fmt: skip
NO_TERMS = DeliveryTerms()


def charges_of(offer: Offer, shop: DeliveryTerms, query: Query) -> Charges:
    """The offer's own terms of delivery come before the shop's."""
    own, price = offer.delivery_terms or NO_TERMS, offer.price or Decimal(0)
    rates = _rates_for_buyer(own.rates, offer, shop, query)
    if not own.rates and offer.delivery is not None:
        rates = [DeliveryRate(fee=offer.delivery)]
    usual = [] if own.is_exception else _rates_for_buyer(shop.rates, offer, shop, query)
    # A page often repeats the shop's fee by the price, and leaves the threshold to the banner.
    if rate_for(rates, price) is None or {rate.fee for rate in rates} <= {
        rate.fee for rate in usual if rate.fee or rates[0].least
    }:
        rates += usual
    tax = _tax(offer, shop, query)
    rates = [_beside_net_prices(rate, 1 + tax / price) for rate in rates] if tax else rates
    alone, smallest = rate_for(rates, price), rate_for(rates, Decimal(0))
    limits = sorted({limit for rate in rates for limit in (rate.least, rate.below) if limit})
    extra = own.surcharge or 0
    return Charges(
        delivery=alone.fee + extra if alone else own.surcharge,
        quote=alone.quote if alone else "",
        fee=smallest.fee + extra if smallest else None,
        free_from=next((limit for limit in limits if (rate := rate_for(rates, limit)) and not rate.fee + extra), None),
        minimum_order=own.minimum_order or shop.minimum_order,
        tax=tax,
    )


def _beside_net_prices(rate: DeliveryRate, with_tax: Decimal) -> DeliveryRate:
    """Its bounds are compared with prices before tax, and its fee is paid with tax."""
    if rate.has_tax:
        return replace(
            rate, least=round(rate.least / with_tax, 2), below=rate.below and round(rate.below / with_tax, 2)
        )
    return rate if rate.has_tax is None else replace(rate, fee=round(rate.fee * with_tax, 2))


def is_delivered(offer: Offer, shop: DeliveryTerms, query: Query) -> bool:
    """Unless the shop says otherwise."""
    terms = (offer.delivery_terms or NO_TERMS) | shop
    has_rate = any(query.country in rate.countries for rate in shop.rates)
    if query.country in terms.refused or (offer.ships_to and query.country not in offer.ships_to):
        return False
    for stated in ((offer.delivery_terms or NO_TERMS).ships_to, () if has_rate else shop.ships_to):
        if stated and query.country not in stated:
            return False
    return not terms.is_domestic or _home(offer, shop, query.country) == query.country


def _home(offer: Offer, shop: DeliveryTerms, guess: str) -> str | None:
    """The shop's country: the first of the possible ones that pays in the offer's currency."""
    named = [rate.countries[0] for rate in shop.rates if len(rate.countries) == 1 and offer.currency == "EUR"]
    possible = [shop.country or "", *named[:1], guess, (offer.currency or "")[:2]]
    return next((each for each in possible if country_currencies().get(each, "") == offer.currency), None)


def _rates_for_buyer(
    rates: tuple[DeliveryRate, ...], offer: Offer, shop: DeliveryTerms, query: Query
) -> list[DeliveryRate]:
    rates = tuple(rate for rate in rates if rate.currency in (None, offer.currency))
    if not rates:
        return []
    country, home = query.country, _home(offer, shop, query.country)
    # Someone who compares in the shop's currency, and not in their own, buys in its country.
    # That is, unless they gave a country (the US is only the default) for which the shop states a fee.
    is_served = country != "US" and any(country in rate.countries for rate in rates)
    if query.currency == offer.currency != country_currencies()[country] and not is_served:
        country = home or country
    named = [rate for rate in rates if country in rate.countries]
    narrowest = min((len(rate.countries) for rate in named), default=0)
    named = [rate for rate in named if len(rate.countries) <= max(narrowest, 9)]
    general = [rate for rate in rates if not rate.countries]
    abroad = [rate for rate in rates if ABROAD in rate.countries]
    if home == country or (home is None and query.currency == offer.currency):
        return named + general or [rate for rate in abroad if "world" in rate.quote.lower()]
    is_same_market = offer.currency == country_currencies()[country] and len(general) == len(rates)
    return named or abroad or (general if is_same_market or country in shop.ships_to else [])


def _tax(offer: Offer, shop: DeliveryTerms, query: Query) -> Decimal | None:
    """At the page's own rate; else at the buyer's country's, or the shop's where they pay in different currencies."""
    if offer.tax_included is not False or not offer.price:
        return None
    is_local = country_currencies()[query.country] == offer.currency
    rate = offer.tax_rate or _VAT.get(query.country if is_local else _home(offer, shop, query.country) or query.country)
    return rate and round(offer.price * rate / 100, 2)
