"""Draws offers and appraisals from fetched documents."""

from collections.abc import Mapping
from decimal import Decimal

from msgspec.structs import replace

from big.agent.execution.source_states import SourceState
from big.agent.knowledge.appraisals import Appraisals
from big.agent.knowledge.candidates import Candidates
from big.agent.knowledge.identity import Identity
from big.agent.knowledge.judging import Judging
from big.blackboard.board import Blackboard
from big.blackboard.patterns import Pattern
from big.classifier.match.evidence import Evidence
from big.extractors.page.prices import find_prices
from big.extractors.product.not_price_words import INSTALMENT
from big.model.facts import Description, Document, Mention, stricter
from big.model.page import Offer, Variant
from big.model.source import Lead
from big.text.words import fold

# A quick reading with at least this belief in its price needs no deeper one.
SURE_PRICE = 0.8
_LEAST_PAYMENTS = Decimal("1.9")  # Two, less their rounding.
_PRICE_FIELDS = ("price", "currency", "currency_sign", "recurs")
_ROW_FIELDS = (
    "name",
    "brand",
    "availability",
    "sku",
    "gtin",
    "mpn",
    "condition",
    "delivery",
    "ships_to",
    "seller",
    "note",
)


class Interpretation:
    pattern = Pattern(("document",))

    def __init__(
        self,
        board: Blackboard,
        source_states: Mapping[str, SourceState],
        judging: Judging,
        identity: Identity,
        candidates: Candidates,
        appraisals: Appraisals,
    ) -> None:
        self._board, self._source_states, self._judging = board, source_states, judging
        self._identity, self._candidates, self._appraisals = identity, candidates, appraisals

    def consider(self, documents: list[Document]) -> None:
        for document in documents:
            self._read(document)

    def _read(self, document: Document) -> None:
        page, source_state = document.page, self._source_states[document.source]
        description = next(
            (fact for fact in self._board.evidence_of(document.id) if isinstance(fact, Description)), None
        )
        if page.kind == "other":
            return
        if source_state.spec.role != "reviews" and page.kind == "product" and page.offers:
            products = self._offer(document, description)
            if not products:
                return
        elif source_state.spec.role == "shop":
            candidate = self._board.offer_at(document.url)
            if page.kind == "listing" or not (candidate and candidate.product):
                return
            products = [candidate.product]
            if page.kind == "review" and candidate.total is None:
                self._candidates.withdraw(document.url, "a review, not an offer")
        else:
            products = self._reviewed(document, description)
        rating = page.rating or (page.offers[0].rating if page.kind == "product" and page.offers else None)
        self._appraisals.post(document.url, products, rating, page.reviews, document, source_state, from_page=True)

    def _offer(self, document: Document, description: Description | None) -> list[str]:
        page, keep = document.page, document.keep
        offer = replace(page.offers[0], url=document.url)
        confirmed = _is_settled(offer, document)
        lead = description.lead if description else None
        # What a source forbids storing must not creep into what its seller says, unless nothing else will do.
        is_apart = description is not None and description.keep is not None and description.keep != keep
        if description and lead and (offer.price is None or not offer.name or not is_apart):
            row = replace(lead.offer or Offer(), name=lead.title)
            row_is_old = description.recalled and not document.recalled
            if offer.name and not _is_same_name(offer.name, lead.title):
                # After a redirect, or at another price, it is another product. Otherwise a heading was misread.
                is_other = page.url != document.url or row.price not in (None, offer.price)
                row, offer = (Offer(), offer) if is_other else (row, replace(offer, name=None))
            offer = _merged(offer, Offer(name=row.name) if row_is_old else row, prefer_page=lead.hearsay)
            confirmed |= document.level == "hqhd" and offer.price is not None and not lead.hearsay
            confirmed &= not _awaits_variants(offer, lead)
            keep = stricter(keep, description.keep)
        else:
            lead = None
        shown = Evidence.of(
            offer.name or page.title,
            page.description or (lead.snippet if lead else ""),
            [*self._candidates.chosen(offer), *page.specifications, *(lead.specifications if lead else ())],
            offer.brand,
            is_whole=True,
        )
        judgement = self._judging.of_page(document.url, shown, document.judged, offer.price)
        candidate = self._candidates.post(
            offer,
            judgement,
            document,
            description=description.id if description else None,
            confirmed=confirmed,
            keep=keep,
        )
        return [candidate.product] if candidate.product else []

    def _reviewed(self, document: Document, description: Description | None) -> list[str]:
        """Empty for a round-up, whose reviews each name their own product."""
        if len({review.subject for review in document.page.reviews if review.subject}) > 1:
            return []
        if description:
            facts = self._board.drawn_from(description.id)
            if mentioned := [fact.product for fact in facts if isinstance(fact, Mention) and fact.product]:
                return list(dict.fromkeys(mentioned + self._identity.known(description.lead.title)))
        return self._identity.of_review(document.page.title, document) if document.page.title else []


def _is_settled(offer: Offer, document: Document) -> bool:
    """The quickest reading sees neither variants nor delivery, so it settles nothing."""
    is_sure = offer.beliefs.get("price", 0) >= SURE_PRICE and offer.availability is not None
    has_price = offer.price is not None or bool(offer.not_a_price) or any(each.price for each in offer.variants)
    return has_price and (document.level == "hqhd" or (document.level == "mqmd" and is_sure))


def _awaits_variants(offer: Offer, lead: Lead) -> bool:
    """Its page does not give each variant's price, and its shop's API will."""
    is_promised = any(request.purpose.startswith("variants") for request in lead.details)
    return is_promised and not any(variant.price for variant in offer.variants)


def _merged(page: Offer, row: Offer, *, prefer_page: bool) -> Offer:
    """The page's offer, with its gaps filled from the row, and the likelier price where the two differ."""
    if _is_instalment_of(page, row.price):
        page = replace(page, not_a_price=None)
    taken = [name for name in _ROW_FIELDS if getattr(page, name) is None and getattr(row, name) is not None]
    taken += ["variants"] * (
        bool(row.variants) and not all(each.availability for each in page.variants or [Variant(options=())])
    )
    beliefs = dict(page.beliefs)
    on_page, in_row = page.beliefs.get("price", 0), row.beliefs.get("price", SURE_PRICE)
    if row.price is not None and row.price == page.price:
        beliefs["price"] = round(1 - (1 - on_page) * (1 - in_row), 4)
        taken += ["currency"] * (page.currency is None)
    elif (
        row.price is not None
        and not page.not_a_price
        and (page.price is None or (on_page < 0.5 < in_row and not prefer_page))
    ):
        taken += _PRICE_FIELDS
    return replace(
        page,
        **{name: getattr(row, name) for name in taken},
        beliefs=beliefs | {name: row.beliefs[name] for name in taken if name in row.beliefs},
        evidence=page.evidence | {name: row.evidence[name] for name in taken if name in row.evidence},
    )


def _is_instalment_of(page: Offer, price: Decimal | None) -> bool:
    """A page whose price is drawn by a script may still show the instalments of the price in its row."""
    if page.not_a_price != INSTALMENT or price is None:
        return False
    shown = find_prices(page.evidence["not_a_price"].quote) if "not_a_price" in page.evidence else []
    return bool(shown) and price >= _LEAST_PAYMENTS * shown[0].amount


def _is_same_name(on_page: str, in_row: str) -> bool:
    """A row's title may be cut short, but a name that shares little with it is some other heading."""
    row_words = set(fold(in_row).split())
    return 2 * len(row_words & set(fold(on_page).split())) >= len(row_words)
