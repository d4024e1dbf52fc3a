"""What each shop's pages say of the whole shop: its currency, tax, ordering and delivery."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from big.agent.execution.source_states import origin_of
from big.decision.prices.charges import NO_TERMS
from big.model.delivery import DeliveryTerms
from big.model.facts import Document
from big.model.page import Offer
from big.text.currencies import meanings

GUESSED_BELIEF, SHOPS_BELIEF = 0.7, 0.9


class Shops:
    def __init__(self, currency: str) -> None:
        self._wanted = currency
        self._terms: dict[str, DeliveryTerms] = {}
        self._taking_orders: set[str] = set()
        self._without_a_way: set[str] = set()  # The addresses of pages with no way to buy.
        self._before_tax: set[str] = set()
        self._currencies: dict[str, Counter[str]] = defaultdict(Counter)  # How many of its offers state each.

    def terms_at(self, url: str) -> DeliveryTerms:
        return self._terms.get(origin_of(url), NO_TERMS)

    def learn_terms(self, document: Document) -> bool:
        """Whether the page said anything new."""
        known = self.terms_at(document.url)
        self._terms[origin_of(document.url)] = known | (document.page.delivery or NO_TERMS)
        return replace(self.terms_at(document.url), page=known.page, country=known.country) != known

    def learn_ordering(self, document: Document) -> bool:
        """Whether the page is the first to show that the shop takes orders on its products' pages."""
        shop, has_way = origin_of(document.url), document.page.has_way_to_buy
        if has_way is False:
            self._without_a_way.add(document.url)
        else:
            self._without_a_way.discard(document.url)
        if is_news := bool(has_way) and shop not in self._taking_orders:
            self._taking_orders.add(shop)
        return is_news

    def is_withdrawn(self, offer: Offer) -> bool:
        """Its page is silent on stock, and lacks the button that the shop's other pages have."""
        is_silent = offer.availability is None and offer.url in self._without_a_way
        return is_silent and origin_of(offer.url) in self._taking_orders

    def learn_prices(self, offer: Offer) -> bool:
        """Whether it changes how the shop's other prices are read."""
        is_news = offer.tax_included is False and origin_of(offer.url) not in self._before_tax
        if is_news:
            self._before_tax.add(origin_of(offer.url))
        stated = self._currencies[origin_of(offer.url)]
        before = _usual(stated)
        stated.update([offer.currency] if offer.currency else [])
        return is_news or _usual(stated) != before

    def with_tax(self, offer: Offer, *, is_row: bool) -> Offer:
        """A row of results seldom repeats that the shop's prices are before tax."""
        is_net = is_row and offer.tax_included is None and origin_of(offer.url) in self._before_tax
        return replace(offer, tax_included=False) if is_net else offer

    def with_currency(self, offer: Offer) -> Offer:
        """A bare sign means what the shop's other pages state, or else the user's currency if that is written so."""
        if offer.currency or offer.price is None:
            return offer
        possible = meanings(offer.currency_sign).values() if offer.currency_sign else None
        known = _usual(self._currencies[origin_of(offer.url)])
        if known and (possible is None or known in possible):
            return replace(offer, currency=known, beliefs=offer.beliefs | {"currency": SHOPS_BELIEF})
        if possible and self._wanted in possible:
            return replace(
                offer,
                currency=self._wanted,
                is_currency_guessed=True,
                beliefs=offer.beliefs | {"currency": GUESSED_BELIEF},
            )
        return offer


def _usual(stated: Counter[str]) -> str | None:
    """A shop whose pages disagree has none."""
    return next((code for code, count in stated.most_common(1) if count > 2 * (stated.total() - count)), None)
