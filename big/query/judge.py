"""Is this offer what was asked for?"""

from collections.abc import Sequence

from msgspec import Struct

from big.classifier import topic
from big.model.query import TAGS, Check, Query, Tag, Target
from big.query import lexicon, ranking, sold
from big.query.checks import Evidence, check
from big.query.identify import OFF_TOPIC, Identifier, Verdict
from big.query.offer_text import OfferText
from big.query.tags import tags_in

# Characters that are read of each. What follows says little of the product.
MAX_TITLE = 400
MAX_TEXT = 8000
_NOTHING = OfferText("")
# A row that the words do not settle is dropped unread only where the learned model gives it less.
_HOPELESS = 0.03


class Judgement(Struct, frozen=True, kw_only=True):
    relevance: float  # The probability that it is the kind of product or the model asked for, requirements aside.
    reason: str | None = None  # Why it is to be dropped: "accessory", "bundle", "another model" or "off topic".
    checks: list[Check] = []
    tags: frozenset[Tag] = frozenset()
    fit: float = 0.5  # How well it suits the purposes and soft adjectives, from 0 to 1.
    measure: float | None = None  # For a superlative: the higher, the better.


class Judge:
    def __init__(self, query: Query) -> None:
        self.query = query
        targets = query.targets or (Target(text=query.product, name=tuple(query.product.split())),)
        self._identifiers = [Identifier(target) for target in targets]
        self._preferences = [ranking.Preference(words) for words in query.preferences]

    def judge(self, titles: Sequence[str], snippets: Sequence[str] | None = None) -> list[Judgement]:
        """Judges rows of search results. One that its words do not settle gets a middling relevance."""
        offers = [
            Evidence(
                OfferText(title[:MAX_TITLE]), _NOTHING, OfferText(snippet[:MAX_TEXT]) if snippet else _NOTHING, False
            )
            for title, snippet in zip(titles, snippets or [""] * len(titles), strict=True)
        ]
        found = [self._identify(offer, "") for offer in offers]
        unsettled = [at for at, (verdict, _) in enumerate(found) if verdict.is_open]
        learned = topic.relevance(self.query.product, [offers[at].title.raw for at in unsettled]) if unsettled else []
        for at, chance in zip(unsettled, learned, strict=True):
            verdict, identifier = found[at]
            found[at] = Verdict(verdict.relevance * (0.6 + 0.4 * chance)), identifier
        return [self._judgement(offer, *each) for offer, each in zip(offers, found, strict=True)]

    def judge_page(
        self,
        title: str,
        *,
        url: str,
        description: str = "",
        specifications: Sequence[tuple[str, str]] = (),
        brand: str | None = None,
        condition: str | None = None,
    ) -> Judgement:
        """Judges an offer by all that its page says. `condition` is "new", "used" or "refurbished"."""
        category = next((value for name, value in specifications if name.lower().startswith("categor")), "")
        rows = [f"{name}: {value}" for name, value in specifications if value is not category]
        table = OfferText("\n".join([f"Brand: {brand}", *rows] if brand else rows)[:MAX_TEXT])
        offer = Evidence(OfferText(title[:MAX_TITLE]), table, OfferText(description[:MAX_TEXT]), True)
        stated = frozenset(tag for tag in TAGS if tag == condition)
        return self._judgement(offer, *self._identify(offer, category[:MAX_TITLE]), url=url, stated=stated)

    def _identify(self, offer: Evidence, category: str) -> tuple[Verdict, Identifier]:
        verdicts = ((identifier.identify(offer, category), identifier) for identifier in self._identifiers)
        return max(verdicts, key=lambda each: each[0].relevance)

    def _judgement(
        self,
        offer: Evidence,
        verdict: Verdict,
        identifier: Identifier,
        url: str | None = None,
        stated: frozenset[Tag] = frozenset(),
    ) -> Judgement:
        if verdict.reason:
            return Judgement(relevance=verdict.relevance, reason=verdict.reason)
        findings = [(requirement.text, check(requirement, offer)) for requirement in self.query.requirements]
        suits = [preference.suits(offer) for preference in self._preferences]
        kind = identifier.kind or sold.kind_in_name(offer.title)
        is_software = kind is None or kind.is_a(lexicon.kinds()["software"])
        superlative = self.query.superlative
        if superlative and superlative.of == "fit":
            measure = float(suits.count(True)) if offer.is_whole or None not in suits else None
        else:
            measure = ranking.measure(superlative, offer, kind, identifier.target.name) if superlative else None
        return Judgement(
            relevance=verdict.relevance,
            checks=[
                Check(text=text, met=met, quote=quote, url=url if quote else None) for text, (met, quote) in findings
            ],
            tags=stated
            | tags_in(
                offer.title.raw, f"{offer.specifications.raw}\n{offer.description.raw}".strip(), is_software=is_software
            ),
            fit=0.5 + (suits.count(True) - suits.count(False)) / (2 * len(suits)) if suits else 0.5,
            measure=measure,
        )
