"""Turns an offer and its judgement into a candidate on the blackboard, and keeps its price up to date."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from msgspec.structs import replace

from big.agent.execution.source_states import origin_of
from big.agent.knowledge.identity import Identity
from big.agent.knowledge.shops import Shops
from big.blackboard.board import Blackboard
from big.blackboard.patterns import Pattern
from big.classifier.match.judge import Judgement
from big.decision.prices.bases import Contents, contents_of
from big.decision.prices.variants import Picked, pack_meets, pick_variant
from big.decision.terms import apply_terms
from big.extractors.product.condition import flaw_in, tags_in
from big.memory.home import home
from big.model.addresses import plain_address
from big.model.facts import Candidate, Description, Document, Fact
from big.model.page import CORRECTED, Evidence, Offer
from big.model.query import Check, Query, Tag
from big.model.recall import Corrections
from big.model.source import Lead

UNWANTED = "you said it is not what you asked for"
NO_WAY_TO_BUY = "its page has no way to buy it"
PAGE_GONE = "its page is gone"


class Candidates:
    pattern = Pattern(("document",))

    def __init__(self, board: Blackboard, query: Query, identity: Identity, corrections: Corrections) -> None:
        self._board, self._query, self._identity = board, query, identity
        self._unwanted = set(map(plain_address, corrections.unwanted))
        self._wanted = {plain_address(url): overruled for url, overruled in corrections.wanted.items()}
        self._corrections = replace(
            corrections, prices={plain_address(url): misreading for url, misreading in corrections.prices.items()}
        )
        self.shops = Shops(query.currency)
        self._priced: dict[str, set[str]] = defaultdict(set)  # For each shop, the offers that its terms bear on.

    def consider(self, documents: list[Document]) -> None:
        for document in documents:
            is_news = self.shops.learn_ordering(document)
            if (document.page.delivery and self.shops.learn_terms(document)) or is_news:
                self._price_again(document.url, document)
            if document.page.kind == "product" and document.page.offers and document.page.offers[0].variants:
                self._follow_variant(document)

    def _follow_variant(self, document: Document) -> None:
        """A variant whose price is only on a page of its own becomes a row, so that the page may be read."""
        offer = pick_variant(replace(document.page.offers[0], url=document.url), self._query).offer
        if offer.price is None and offer.variant_url and not self._board.description_at(offer.variant_url):
            lead = Lead(url=offer.variant_url, title=f"{offer.name}, {offer.variant}")
            row = Description(
                id=self._board.new_id("description"), source=document.source, seen=document.seen, keep=document.keep,
                recalled=document.recalled, lead=lead,
            )  # fmt: skip
            self._board.post(row)

    def chosen(self, offer: Offer) -> list[tuple[str, str]]:
        """The variant that the request picks, as specifications for the judge."""
        return pick_variant(offer, self._query).specifications

    def post(
        self, offer: Offer, judgement: Judgement, origin: Fact, *, description: str | None, confirmed: bool,
        keep: float | None,
    ) -> Candidate:  # fmt: skip
        if self.shops.learn_prices(offer):
            self._price_again(offer.url, origin)
        picked, text = pick_variant(offer, self._query), _text_of(origin)
        offer = self._corrected(self.shops.with_currency(picked.offer))
        earlier, name = self._board.offer_at(offer.url), offer.name or ""
        contents = {} if judgement.reason else contents_of(name, offer.variant, offer.pack)
        checks = [_completed(check, picked, contents, confirmed) for check in judgement.checks]
        # The network reads the text, so it doubts an offer whose variant or pack meets what the text does not.
        is_completed = any(new.met and not old.met for old, new in zip(judgement.checks, checks, strict=True))
        candidate = Candidate(
            id=earlier.id if earlier else self._board.new_id("offer"),
            source=origin.source,
            seen=origin.seen,
            keep=keep,
            recalled=origin.recalled,
            offer=offer,
            description=description,
            relevance=round(judgement.relevance, 4),
            suitability=1.0 if is_completed else round(judgement.suitability, 4),
            judged=judgement.level,
            fit=judgement.fit,
            measure=judgement.measure,
            checks=checks,
            contents=contents,
            tags=sorted(tags_in(name, text) | _tags_of(offer)),
            reason=UNWANTED if plain_address(offer.url) in self._unwanted else judgement.reason,
            confirmed=confirmed and not origin.recalled,
        )
        if overruled := self._wanted.get(plain_address(offer.url)):
            candidate.reason, candidate.relevance, candidate.suitability, candidate.judged = None, 1.0, 1.0, "hqhd"
            candidate.checks = [
                Check(text=check.text, met=True, quote="you said so")
                if not check.met and check.text in overruled.requirements
                else check
                for check in candidate.checks
            ]
        if not candidate.reason:
            candidate.product = self._identity.of_offer(candidate, origin)
            flaw = flaw_in(name, text)
            candidate.flaw = picked.refusal or (flaw if flaw != flaw_in(self._query.words) else None)
        self._settle(candidate, origin)
        return candidate

    def _settle(self, candidate: Candidate, origin: Fact) -> None:
        url, query = candidate.offer.url, self._query
        overruled = self._wanted.get(plain_address(url))
        query = replace(query, accept=query.accept.union(overruled.tags)) if overruled else query
        candidate.offer = self.shops.with_tax(candidate.offer, is_row=not candidate.confirmed)
        apply_terms(candidate, self.shops.terms_at(url), query, _convert)
        if self.shops.is_withdrawn(candidate.offer) and "out-of-stock" not in query.accept:
            candidate.reason = candidate.reason or NO_WAY_TO_BUY
        if overruled and candidate.reason in overruled.reasons and candidate.total is not None:
            candidate.reason = None
        priced = self._priced[origin_of(url)]
        (priced.add if candidate.product else priced.discard)(url)
        self._board.post(candidate, [origin.id])

    def _price_again(self, url: str, cause: Fact) -> None:
        """Every offer of this page's shop, now that more is known of it."""
        for earlier in filter(None, map(self._board.offer_at, sorted(self._priced[origin_of(url)]))):
            offer = earlier.offer
            if offer.is_currency_guessed:
                offer = replace(offer, currency=None, is_currency_guessed=False)
            offer = self.shops.with_currency(offer)
            self._settle(replace(earlier, offer=offer, reason=None, total=None, rate_date=None), cause)

    def withdraw(self, url: str, reason: str) -> None:
        if earlier := self._board.offer_at(url):
            self._priced[origin_of(url)].discard(url)
            self._board.post(replace(earlier, reason=reason, confirmed=True))

    def _corrected(self, offer: Offer) -> Offer:
        price = self._corrections.price_of(plain_address(offer.url), offer.price)
        if price is None:
            return offer
        return replace(
            offer,
            price=price,
            highest_price=None,
            not_a_price=None,
            currency=offer.currency or self._query.currency,
            beliefs=offer.beliefs | {"price": 1.0},
            evidence=offer.evidence | {"price": Evidence(str(price), extractor=CORRECTED)},
        )


def _completed(check: Check, picked: Picked, contents: Contents, confirmed: bool) -> Check:
    """A requirement that asks for no more than the chosen variant or the whole pack is met, whatever the text says."""
    if not check.met and picked.meets(check.text):
        quote = ", ".join(f"{name}: {value}" for name, value in picked.specifications)
        check = Check(text=check.text, met=True, quote=quote)
    elif not check.met and pack_meets(check.text, contents):
        check = Check(text=check.text, met=True, quote=picked.offer.pack or picked.offer.name)
    elif check.met is False and not confirmed and picked.offer.highest_price:
        check = Check(text=check.text, met=None)  # Its row describes one variant of several.
    return check if check.url or check.met is None else replace(check, url=picked.offer.url)


def _text_of(origin: Fact) -> str:
    if isinstance(origin, Document):
        conditions = (f"Condition: {value}" for name, value in origin.page.specifications if name == "Condition")
        return "\n".join([*conditions, origin.page.description])
    return origin.lead.snippet if isinstance(origin, Description) else ""


def _tags_of(offer: Offer) -> set[Tag]:
    tags: set[Tag] = {"out-of-stock"} if offer.availability == "OutOfStock" else set()
    if offer.condition and offer.condition != "new":
        tags.add(offer.condition)
    return tags


def _convert(amount: Decimal, held: str, wanted: str) -> tuple[Decimal, date] | None:
    from big.sources.rates import convert  # Late: most runs meet one currency.

    return convert(amount, held, wanted, home())
