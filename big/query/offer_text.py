"""A title or description, with the amounts and kinds of product that it names."""

import re
from bisect import bisect_right
from functools import cached_property

from big.classifier.lexicon import FOR, WITH
from big.query import lexicon
from big.query.amounts import Amount, find_amounts
from big.query.lexicon import Kind
from big.query.text import BREAK, Span, Text, key_of

_NEGATIONS = frozenset(("no", "not", "non", "without", "ohne", "kein", "keine", "sans", "sin", "senza", "lacks"))
_FOR = FOR - {"fit", "compatible"} | {"suit"}
# Before these, a noun is not what is sold: "battery life", "fan support".
_NOT_SOLD = frozenset(("life", "powered", "operated", "included", "support", "slot", "free", "ready", "mode", "less"))
# After these, it is not either: "dual band", "3 fans", "aluminium case".
_DESCRIBES = frozenset(("dual", "tri", "triple", "single", "no", "aluminium", "aluminum", "titanium", "metal", "vesa"))


class OfferText(Text):
    @cached_property
    def amounts(self) -> list[Amount]:
        return find_amounts(self)

    @cached_property
    def _amount_atoms(self) -> frozenset[int]:
        spans = ((self.atom_at(amount.start), self.atom_at(amount.end - 1)) for amount in self.amounts)
        return frozenset(index for first, last in spans for index in range(first, last + 1))

    def atom_at(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def is_amount(self, index: int) -> bool:
        return index in self._amount_atoms

    def mentions(self, phrase: str) -> list[Span]:
        """Where the phrase stands, or another that means or implies it."""
        return sorted({span for key in lexicon.keys_for(phrase) for span in self.find(key)})

    def is_denied(self, span: Span) -> bool:
        before = [self.atom(span.first - 1)]
        if before[0] in ("support", "have", "include", "a", "an", "with", "in", "built"):
            before += [self.atom(span.first - 2), self.atom(span.first - 3)]
        after = self.atoms[span.end : span.end + 2]
        is_row = self.gap(span.end).strip() == ":"
        return (
            not _NEGATIONS.isdisjoint(before)
            or after in (["not", "included"], ["not", "supported"], ["sold", "separately"])
            or (is_row and after[0] in ("no", "none", "nein", "non", "false"))
            or (self.gap(span.end) == "-" and after[0] == "free")
        )

    @cached_property
    def own_end(self) -> int:
        """The atom at which the text turns to what the product is for."""
        for index, atom in enumerate(self.atoms):
            is_phrase = atom in ("compatible", "fit") and (self.atom(index + 1) in ("with", "for", "to") or index == 0)
            if atom in _FOR or is_phrase:
                return index
        return len(self.atoms)

    @cached_property
    def head_end(self) -> int:
        """The atom at which the product's name ends and its details begin."""
        for index in range(2, self.own_end):
            atom = self.atoms[index]
            is_with = (
                atom in WITH and self.gap(index) == " " and not self.is_amount(index) and self.atom(index + 1) != "w"
            )
            if (
                (atom == BREAK and not self.is_aside(index))
                or is_with
                or (atom == "plus" and self.folded[self.starts[index] - 1 :][:2] == " +")
            ):
                return index
        return self.own_end

    @cached_property
    def _asides(self) -> list[tuple[int, int]]:
        return [match.span() for match in re.finditer(r"[(\[][^()\[\],]{0,24}[)\]]", self.folded)]

    def is_aside(self, index: int) -> bool:
        """In short brackets, which do not end a name: "Define 7 (Black) Gaming Case"."""
        return any(start <= self.starts[index] < end for start, end in self._asides)

    @cached_property
    def nouns(self) -> list[tuple[Span, Kind]]:
        return [
            (span, kind)
            for span, kind in self.scan(lexicon.kinds())
            if self.atom(span.end) not in _NOT_SOLD
            and (self.atom(span.first - 1) not in _DESCRIBES or kind.role == "product" and kind.names[0] != "fan")
            and (self.gap(span.first) or span.first == 0)
            and self.gap(span.end)
        ]

    @cached_property
    def lines(self) -> list[tuple[Span, Kind]]:
        return self.scan(lexicon.product_lines())

    @cached_property
    def features(self) -> list[tuple[Span, lexicon.Feature]]:
        return self.scan(lexicon.features())

    @property
    def sells_part(self) -> bool:
        """A cable or a drive has one version of its interface, where a computer has many."""
        return any(
            kind.role in ("component", "accessory") for span, kind in self.nouns[:1] if span.first < self.head_end
        )

    def names_kind(self, index: int) -> bool:
        return any(span.first <= index < span.end for span, _ in self.nouns)

    @cached_property
    def maker(self) -> lexicon.Feature | None:
        """The first known brand in the product's own name."""
        found = Text(self.raw[: self.ends[min(4, self.own_end) - 1]]).scan(lexicon.brands()) if self.own_end else []
        return found[0][1] if found else None

    def has(self, phrase: str) -> bool:
        return bool(self.find(key_of(phrase)))
