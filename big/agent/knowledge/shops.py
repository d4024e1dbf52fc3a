"""What each shop's pages say of the whole shop: its currency, its tax and its terms of delivery."""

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
        self._before_tax: set[str] = set()
        self._currencies: dict[str, Counter[str]] = defaultdict(Counter)  # How many of its offers state each.

    def terms_at(self, url: str) -> DeliveryTerms:
        return self._terms.get(origin_of(url), NO_TERMS)

    def learn_terms(self, document: Document) -> bool:
        """Whether the page said anything new."""
        known = self.terms_at(document.url)
        self._terms[origin_of(document.url)] = known | (document.page.delivery or NO_TERMS)
        return replace(self.terms_at(document.url), page=known.page, country=known.country) != known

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
