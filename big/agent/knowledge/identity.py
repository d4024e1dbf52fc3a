"""Gives each offer and review its product on the blackboard."""

from big.blackboard.board import Blackboard
from big.classifier.identity import Linker
from big.model.facts import Fact, Product
from big.model.page import Offer
from big.model.query import Query
from big.model.recall import Corrections

MAX_VARIANTS = 6


class Identity:
    def __init__(self, board: Blackboard, query: Query, corrections: Corrections) -> None:
        self._board = board
        self._linker = Linker(query.product, same=corrections.same, different=corrections.different)
        self._by_offer_name: dict[str, str] = {}

    def of_offer(self, offer: Offer, origin: Fact) -> str:
        name = offer.name or ""
        price = float(offer.price) if offer.price and offer.condition in (None, "new") else None
        number = self._linker.add(
            f"{offer.url} {name}", name, brand=offer.brand, gtin=offer.gtin, mpn=offer.mpn, price=price
        )
        product = self._by_offer_name[name] = self._posted(number, name, origin)
        return product

    def of_review(self, title: str, origin: Fact) -> list[str]:
        """A review may come before any offer, so a title that fits no product starts one."""
        return self.known(title) or [self._posted(self._linker.add(title, title), title, origin)]

    def known(self, name: str) -> list[str]:
        if name in self._by_offer_name:
            return [self._by_offer_name[name]]
        return [f"product:{number}" for number in self._linker.find_all(name)[:MAX_VARIANTS]]

    def _posted(self, number: int, name: str, origin: Fact) -> str:
        product = f"product:{number}"
        if product not in self._board:
            self._board.post(Product(id=product, name=name, source=origin.source, seen=origin.seen, keep=origin.keep))
        return product
