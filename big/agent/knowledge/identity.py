"""Gives each offer and review its product on the blackboard."""

import re
from collections import defaultdict

from big.blackboard.board import Blackboard
from big.classifier.identity.linker import Linker
from big.model.addresses import plain_address
from big.model.facts import Candidate, Document, Fact, Product
from big.model.query import Query
from big.model.recall import Corrections

MAX_VARIANTS = 6
_BARCODES = ("ean", "upc", "gtin", "barcode")
_LICENCE = re.compile(
    r"\b(academic|student|teacher|education(al)?|edu|upgrade|update)( (edition|version|licen[cs]e))?\b", re.IGNORECASE
)


class Identity:
    def __init__(self, board: Blackboard, query: Query, corrections: Corrections) -> None:
        self._board = board
        self._linker = Linker(query.product, same=corrections.same, different=corrections.different)
        self._by_offer_name: dict[str, dict[str, None]] = defaultdict(dict)
        # The same program under another licence is another product to buy, but has the same reviews.
        self._licences: dict[int, dict[int, None]] = defaultdict(dict)

    def of_offer(self, candidate: Candidate, origin: Fact) -> str:
        offer, name = candidate.offer, candidate.offer.name or ""
        price = float(offer.price) if offer.price and not candidate.tags else None
        key = f"{plain_address(offer.url)} {name}"
        # One that fails its check digit is no GTIN, but two pages that state it still mean one product.
        stated = origin.page.specifications if isinstance(origin, Document) else []
        barcode = offer.gtin or next((value for label, value in stated if label.lower() in _BARCODES), None)
        number = self._linker.add(key, name, brand=offer.brand, gtin=barcode, mpn=offer.mpn, price=price)
        if {"academic", "upgrade"} & set(candidate.tags):
            plain = _LICENCE.sub("", name)
            self._licences[full := self._linker.add(plain, plain, brand=offer.brand)][number] = None
            self._posted(full, plain, origin)
        product = self._posted(number, name, origin)
        self._by_offer_name[name][product] = None
        return product

    def named(self, name: str) -> list[str]:
        """The products that have an offer of just this name. Two makers may use the same one."""
        return list(self._by_offer_name.get(name, ()))

    def of_review(self, title: str, origin: Fact) -> list[str]:
        """A review may come before any offer, so a title that fits no product starts one."""
        return self.known(title) or [self._posted(self._linker.add(title, title), title, origin)]

    def known(self, title: str) -> list[str]:
        """The products that a review with this title speaks of."""
        found = self._linker.find_all(title)[:MAX_VARIANTS]
        found += [edition for number in found for edition in self._licences.get(number, ())]
        return [f"product:{number}" for number in dict.fromkeys(found)]

    def _posted(self, number: int, name: str, origin: Fact) -> str:
        product = f"product:{number}"
        if product not in self._board:
            self._board.post(Product(id=product, name=name, source=origin.source, seen=origin.seen, keep=origin.keep))
        return product
