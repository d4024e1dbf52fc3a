"""What a run takes from peers before it starts: offers to verify, and verdicts. It runs before the first request."""

import sqlite3
import time
from collections.abc import Iterator
from decimal import Decimal

from big.memory.ageing import DAY
from big.memory.settings import Settings, load_settings
from big.memory.shared import received, topic_keys
from big.memory.shared_items import SharedProduct
from big.memory.store import opened
from big.memory.terms import terms_of
from big.memory.wrappers import site_of
from big.model.facts import Description
from big.model.page import Offer, Rating, Review
from big.model.query import Query
from big.model.recall import PeerVerdict, Recall
from big.model.source import Lead, SourceSpec
from big.sources.addresses import origin

MAX_LEADS = 60  # Of one topic at one shop.
MAX_VERDICTS = 500  # Of one topic.
LEAD_BELIEF = 0.5
# A fact with a limit is neither reused nor shared, and lends nothing to the page that it leads to.
LEAD_KEEP = 30 * DAY


def heed_peers(db: sqlite3.Connection, recall: Recall, query: Query, sources: list[SourceSpec], ages: Settings) -> None:
    wanted, now = terms_of(query.product), time.time()
    known = {reading.lead.url for reading in recall.readings if isinstance(reading, Description)}
    peers, heard = set[str](), set[str]()
    leads: list[Description] = []
    for topic in topic_keys(db):
        if not (wanted >= terms_of(topic) or (wanted and wanted <= terms_of(topic))):
            continue
        for peer, shop, product in _on_own_shops(db, topic, sources, since=now - ages.review_days * DAY):
            if product.url not in known:
                known.add(product.url)
                peers.add(peer)
                lead = _lead(peer, product, (now - product.seen) / DAY, ages)
                leads.append(Description(id="", source=shop.url, seen=product.seen, keep=LEAD_KEEP, lead=lead))
        for peer, said in received(db, topic, "verdict", since=now - ages.review_days * DAY, limit=MAX_VERDICTS):
            if said.id in heard:  # Under another topic, or from another peer.
                continue
            heard.add(said.id)
            peers.add(peer)
            review = Review(
                url=said.url, subject=said.product, rating=Rating(said.quality, best=1), text=said.text,
                author=said.author, written=said.written,
            )  # fmt: skip
            recall.verdicts.append(PeerVerdict(peer, said.seen, review))
    if peers:
        recall.readings += leads
        taken = f"leads to verify: {len(leads)}, verdicts: {len(recall.verdicts)}"
        recall.notes.append(f"Took weaker evidence from {', '.join(sorted(peers))} ({taken}). --fresh leaves it out.")


def peer_verdicts(query: Query) -> list[PeerVerdict]:
    """As they stand now, for a stored run that is ranked again."""
    recall = Recall()
    with opened() as db:
        heed_peers(db, recall, query, [], load_settings())
    return recall.verdicts


def _on_own_shops(
    db: sqlite3.Connection, topic: str, sources: list[SourceSpec], since: float
) -> Iterator[tuple[str, SourceSpec, SharedProduct]]:
    """A peer's link is followed only to the very origin of a shop that this run searches anyway."""
    for shop in sources:
        if shop.kind == "site" and shop.role == "shop":
            for peer, product in received(db, topic, "product", since=since, limit=MAX_LEADS, site=site_of(shop.url)):
                if origin(product.url) == origin(shop.url):
                    yield peer, shop, product


def _lead(peer: str, product: SharedProduct, days: float, ages: Settings) -> Lead:
    offer = Offer(note=f"reported by the peer {peer}", beliefs={"name": LEAD_BELIEF})
    if days <= ages.price_days:
        offer.price, offer.currency, offer.beliefs["price"] = Decimal(product.price), product.currency, LEAD_BELIEF
    if days <= ages.stock_days:
        offer.availability = product.availability
    return Lead(url=product.url, title=product.name, offer=offer)
