"""Is an offer the product that was asked for, requirements aside?"""

from typing import NamedTuple

from big.classifier.mismatch import mismatch
from big.model.query import Requirement, Target
from big.query import lexicon, naming, sold
from big.query.checks import Evidence, check
from big.query.lexicon import Kind
from big.query.offer_text import OfferText
from big.query.text import Span, key_of


class Verdict(NamedTuple):
    relevance: float
    reason: str | None = None
    is_open: bool = False  # The words do not settle it, so the learned model may lower the relevance.


SURE = Verdict(0.97)
LIKELY = Verdict(0.8)
UNTOLD = Verdict(0.45, is_open=True)  # Worth reading its page.
ACCESSORY = Verdict(0.02, "accessory")
BUNDLE = Verdict(0.05, "bundle")
ANOTHER_MODEL = Verdict(0.03, "another model")
OFF_TOPIC = Verdict(0.02, "off topic")


class Identifier:
    def __init__(self, target: Target) -> None:
        self.target = target
        lines = OfferText(f"{target.brand} {' '.join(target.name)}").lines
        self.kind: Kind | None = lexicon.kinds().get(key_of(target.noun)) or (lines[0][1] if lines else None)
        self._parts = naming.name_parts(target.name)
        self._atoms = frozenset(OfferText(target.text).atoms)
        self._last_code = max((at for at, part in enumerate(self._parts) if naming.is_code(part)), default=-1)
        self._is_model = self._last_code >= 0 or bool(target.brand and self._parts) or bool(lines)
        self._has_trim = any(key_of(word) in naming.TRIMS for word in target.name)
        self._brand = Requirement(text="", form="brand", words=(target.brand,))

    def identify(self, offer: Evidence, category: str) -> Verdict:
        verdict = self._by_name(offer) if self._parts or self.target.brand else SURE
        if verdict.reason:
            return verdict
        verdict = min(verdict, self._by_kind(offer, category, named=verdict), key=lambda each: each.relevance)
        if verdict.reason:
            return verdict
        if any(check(trait, offer._replace(description=OfferText(""))).met is False for trait in self.target.traits):
            return ANOTHER_MODEL
        if self._is_bundle(offer.title):
            return BUNDLE
        return OFF_TOPIC if verdict is UNTOLD and offer.is_whole else verdict

    def _by_name(self, offer: Evidence) -> Verdict:
        title = offer.title
        found = [naming.places(title, part) for part in self._parts]
        exact = [[s for s in spans if not self._continues(title, s, at)] for at, spans in enumerate(found)]
        has_brand = check(self._brand, offer).met if self.target.brand else True
        if has_brand is False:
            return ACCESSORY if found and all(found) and title.mentions(self.target.brand) else OFF_TOPIC
        if any(spans and not own for spans, own in zip(found, exact, strict=True)):
            return ANOTHER_MODEL
        missing = [at for at, spans in enumerate(exact) if not spans]
        naming_parts = [
            spans
            for at, spans in enumerate(exact)
            if spans and at >= min(self._last_code, len(exact) - 1) and (self._is_model or True)
        ]
        if naming_parts and all(spans[0].first > title.own_end for spans in naming_parts) and title.own_end:
            return ACCESSORY
        if not missing:
            return SURE if has_brand else LIKELY if self._is_distinct() else UNTOLD
        if self._last_code >= 0:
            return self._without(missing, exact, offer, has_brand=bool(has_brand))
        return self._from_page(missing, offer) if has_brand or not offer.is_whole else OFF_TOPIC

    def _continues(self, title: OfferText, span: Span, at: int) -> bool:
        if at < self._last_code and not naming.is_code(self._parts[at]) or not (self._last_code >= 0 or self._has_trim):
            return False
        return naming.continues(title, span, self._atoms, inside=at < len(self._parts) - 1)

    def _is_distinct(self) -> bool:
        """The name is too particular for another maker to share."""
        return sum(len(key_of(part)) for part in self._parts) >= 7

    def _without(self, missing: list[int], exact: list[list[Span]], offer: Evidence, *, has_brand: bool) -> Verdict:
        """A title that lacks some words of a model with a code."""
        title = offer.title
        codes = [at for at, part in enumerate(self._parts) if naming.is_code(part)]
        main = max(codes, key=lambda at: (sum(map(str.isdigit, self._parts[at])), -at))
        if main in missing:
            is_cut = title.raw.rstrip().endswith(("...", "…"))
            has_other_code = any(
                atom[0].isdigit() and not title.is_amount(at) for at, atom in enumerate(title.atoms[: title.head_end])
            )
            is_related = any(exact) or (has_brand and bool(self.target.brand))
            if is_related and (not has_other_code or is_cut and len(title.atoms) < 8):
                return self._from_page(missing, offer)
            return ANOTHER_MODEL if is_related else OFF_TOPIC
        if any(at > main for at in missing):
            return ANOTHER_MODEL
        # Sellers drop the line's name, as in "Canon SD980", but another word in its place is another line.
        before = title.atom(exact[main][0].first - 1)
        is_replaced = before.isalpha() and before not in self._atoms and not title.names_kind(exact[main][0].first - 1)
        is_bare_number = key_of(self._parts[main]).isdigit() or len(key_of(self._parts[main])) < 4
        if is_replaced and (is_bare_number or not has_brand) or (is_bare_number and not self.target.brand):
            return ANOTHER_MODEL
        return LIKELY if has_brand else UNTOLD

    def _from_page(self, missing: list[int], offer: Evidence) -> Verdict:
        """The title lacks some words. They count in the specifications, and early in the description."""
        opening = OfferText(offer.description.raw[:200]) if self._is_model else offer.description
        if all(
            naming.places(offer.specifications, self._parts[at]) or naming.places(opening, self._parts[at])
            for at in missing
        ):
            is_said_in_passing = self._is_model and len(missing) == len(self._parts) and naming.is_code(offer.title.raw)
            return Verdict(0.6) if not is_said_in_passing else ANOTHER_MODEL
        if self._is_model and self._last_code < 0 and (len(missing) == len(self._parts) or self._has_trim):
            return ANOTHER_MODEL if offer.is_whole or naming.is_code(offer.title.raw) or self._has_trim else UNTOLD
        return UNTOLD

    def _by_kind(self, offer: Evidence, category: str, named: Verdict) -> Verdict:
        title, wanted = offer.title, self.kind
        kind = sold.kind_in_name(title)
        if wanted is None:
            if mismatch(self.target.text, title.raw) == "accessory" and not self._leads(title):
                return ACCESSORY
            return SURE
        if kind and _serves(kind, wanted):
            return ACCESSORY if self._is_spare(title) else SURE
        if kind and not wanted.is_a(kind):
            if self._is_model and not self.target.noun and kind.role != "accessory" and self._leads(title):
                return LIKELY  # The line's name implied the wrong kind.
            is_near = self._is_model or any(other.is_a(wanted) for _, other in title.nouns + title.lines)
            return ACCESSORY if is_near and kind.role != "device" else OFF_TOPIC
        is_named = any(other.is_a(wanted) for span, other in title.nouns + title.lines if span.first > title.own_end)
        if is_named and not kind and title.own_end <= title.head_end:
            return ACCESSORY
        if self._is_model and self._last_code >= 0 and named.relevance > 0.5 and self._leads(title):
            return SURE
        return self._by_page(offer, category, kind)

    def _by_page(self, offer: Evidence, category: str, broader: Kind | None) -> Verdict:
        """The title's opening does not say what it is, or says only a `broader` kind."""
        wanted = self.kind
        assert wanted is not None
        detail = sold.kind_in_details(offer.title)
        filed = sold.kinds_in_category(category) if category else []
        described = sold.kinds_in_description(offer.description) if offer.description.atoms else []
        votes = 0.0
        if detail:
            votes += 2 if detail.is_a(wanted) else 0 if wanted.is_a(detail) else -0.5
        if filed:
            votes += (
                2 / len(filed)
                if any(kind.is_a(wanted) for kind in filed)
                else 0
                if any(map(wanted.is_a, filed))
                else -1.5
            )
        if described:
            is_named = [kind.is_a(wanted) for kind in described if not wanted.is_a(kind) or kind is wanted]
            votes += 2 if is_named[:1] == [True] else 0.5 if any(is_named) else -1 if is_named else 0
        if broader or (self._is_model and self._leads(offer.title)):
            votes += 0.5 + (offer.is_whole and not described and self._is_model)
        return LIKELY if votes >= 1 else UNTOLD

    def _leads(self, title: OfferText) -> bool:
        """The title opens with the name asked for, and no kind of accessory follows it closely."""
        spans = [span for part in self._parts for span in naming.places(title, part)[:1]]
        kind = sold.kind_in_name(title)
        is_accessory = kind is not None and kind.role == "accessory"
        return (
            bool(spans)
            and min(spans).first <= 4
            and max(spans).first < title.head_end + 3
            and not is_accessory
            and self._is_model
        )

    def _is_spare(self, title: OfferText) -> bool:
        """Its last noun is the one asked for, yet it is a part: "Replacement Lid Kettle"."""
        assert self.kind is not None
        return (
            self.kind.role != "accessory"
            and mismatch(self.target.text, title.raw) == "accessory"
            and title.own_end < len(title.atoms)
            and not any(kind.is_a(self.kind) for span, kind in title.nouns if span.first < title.own_end)
            and not self._leads(title)
        )

    def _is_bundle(self, title: OfferText) -> bool:
        return mismatch(self.target.text, title.raw) == "bundle"


def _serves(kind: Kind, wanted: Kind) -> bool:
    return kind.is_a(wanted)
