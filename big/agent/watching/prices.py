"""Moves an offer's last good values on by a new reading, unless that reading is in doubt."""

from dataclasses import dataclass
from decimal import Decimal

from big.agent.knowledge.reading import SURE_PRICE
from big.memory.watch_mail import expiry
from big.memory.watch_memo import Memo, Quote, Track
from big.model.facts import Listing

SURE_STOCK = 0.7
LEAP = 3  # A price that changes by this factor is more often a misreading, or an accessory's, than a sale.


@dataclass(frozen=True)
class Sighting:
    """A reading that can be believed, with what was known before it."""

    listing: Listing
    track: Track
    was: Decimal | None
    is_restocked: bool

    @property
    def total(self) -> Decimal | None:
        return self.track.quote.total if self.track.quote else None

    @property
    def qualifies(self) -> bool:
        listing = self.listing
        return listing.confirmed and not listing.reason and all(check.met for check in listing.checks)


def track_of(listing: Listing, memo: Memo) -> Track:
    offer = listing.offer
    track = memo.offers.setdefault(offer.url, Track(name=offer.name or "", source=listing.source, seen=listing.seen))
    track.expires = expiry(listing) or track.expires
    return track


def sight(listing: Listing, memo: Memo) -> Sighting | None:
    offer, known = listing.offer, memo.offers.get(listing.offer.url)
    is_stock_sure = offer.availability is not None and offer.beliefs.get("availability", 1.0) >= SURE_STOCK
    quote = _quote(listing, known)
    if listing.confirmed and quote is None:
        return None
    # Only a row can be unconfirmed and have a price, and it does not overrule what the page has said.
    if not listing.confirmed and (not is_stock_sure or (offer.price is not None and known and known.in_stock)):
        return None
    track = track_of(listing, memo)
    was, was_sold_out = track.quote.total if track.quote else None, track.in_stock is False
    if quote and was and _leaps(was, quote.total) and quote.total != track.suspect:
        track.suspect = quote.total
        return None
    track.name, track.source, track.seen = offer.name or track.name, listing.source, listing.seen
    track.quote, track.suspect = quote or track.quote, None
    if is_stock_sure:
        track.in_stock = offer.availability == "InStock"
    return Sighting(listing, track, was, is_restocked=was_sold_out and bool(track.in_stock))


def _quote(listing: Listing, known: Track | None) -> Quote | None:
    offer, last = listing.offer, known.quote if known else None
    if not listing.confirmed or offer.price is None or listing.total is None:
        return None
    if offer.beliefs.get("price", 1.0) < SURE_PRICE:
        return None
    # A new exchange rate, or a delivery charge that went unread this time, is no change of price.
    if (
        last
        and (last.price, last.currency) == (offer.price, offer.currency)
        and offer.delivery in (None, last.delivery)
    ):
        return last
    return Quote(offer.price, offer.currency, offer.delivery, listing.total)


def _leaps(was: Decimal, total: Decimal) -> bool:
    return max(was, total) >= LEAP * min(was, total)
