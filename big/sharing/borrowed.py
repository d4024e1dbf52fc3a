"""Uses peers' wrappers on a site for which the user has none, and only where BIG's own extractors find nothing."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from big.memory.shared import received_wrappers
from big.memory.store import opened, store_path
from big.memory.wrappers import site_of
from big.model.errors import BadInput
from big.model.page import Offer, Page

if TYPE_CHECKING:
    from big.extractors.teaching.wrapper import Wrapper

BELIEF = 0.45  # The most that is put in what they read: a row of results overrules it, and a watch does not act on it.
MAX_WRAPPERS = 6  # Of one site.
PATIENCE_SECONDS = 0.05


class Borrowed:
    def __init__(self) -> None:
        self._by_site: dict[str, list[tuple[str, Wrapper]]] = {}

    def fill_in(self, html: str, page: Page) -> Page:
        """They are never repaired, and never saved among the user's own."""
        if page.trouble or page.kind == "review" or _has_price(page) or not (wrappers := self._wrappers(page.url)):
            return page
        from big.extractors.reader import read_page
        from big.extractors.teaching.upkeep import use_wrappers

        if _has_price(read_page(html, page.url)):  # This was only a quick reading, and a deeper one will follow.
            return page
        for peer, wrapper in wrappers:
            read = use_wrappers([wrapper], html, page).page
            if _has_price(read):
                own = {offer.url: offer for offer in page.offers}
                offers = [_doubted(offer, own.get(offer.url, Offer()), peer) for offer in read.offers]
                return replace(page, kind=read.kind, offers=offers)
        return page

    def _wrappers(self, url: str) -> "list[tuple[str, Wrapper]]":
        if (site := site_of(url)) not in self._by_site:
            self._by_site[site] = _load(site) if store_path().is_file() else []
        return self._by_site[site]


def _has_price(page: Page) -> bool:
    return any(offer.price is not None for offer in page.offers)


def _load(site: str) -> "list[tuple[str, Wrapper]]":
    try:
        with opened(patience=PATIENCE_SECONDS) as db:
            items = received_wrappers(db, site, MAX_WRAPPERS)
    except BadInput:  # The run reports trouble with the store once, at its end.
        return []
    if not items:
        return []
    from big.extractors.teaching.wrapper import Wrapper

    return [(peer, Wrapper.from_json(item.file)) for peer, item in items]


def _doubted(offer: Offer, own: Offer, peer: str) -> Offer:
    """The extractors' offer, with only its gaps filled."""
    gaps = [
        name
        for name in ("name", "price", "currency", "currency_sign", "availability")
        if getattr(own, name) is None and getattr(offer, name) is not None
    ]
    reader = f"the wrapper of the peer {peer}"
    return replace(
        own,
        url=offer.url,
        note=own.note or f"read with {reader}",
        **{name: getattr(offer, name) for name in gaps},
        beliefs=own.beliefs | {name: min(BELIEF, offer.beliefs[name]) for name in gaps if name in offer.beliefs},
        evidence=own.evidence
        | {name: replace(offer.evidence[name], extractor=reader) for name in gaps if name in offer.evidence},
    )
