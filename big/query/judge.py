"""Is this offer what was asked for?"""

import re
from collections.abc import Sequence

from msgspec import Struct

from big.model.query import Check, Query, Tag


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

    def judge(self, titles: Sequence[str], snippets: Sequence[str] | None = None) -> list[Judgement]:
        return [
            self._judge(title, snippet, None)
            for title, snippet in zip(titles, snippets or [""] * len(titles), strict=True)
        ]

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
        return self._judge(title, " ".join([description, *(" ".join(row) for row in specifications)]), url)

    def _judge(self, title: str, more: str, url: str | None) -> Judgement:
        text = f"{title} {more}".lower()
        if not all(word in text for word in self.query.product.lower().split()):
            return Judgement(relevance=0.05, reason="off topic")
        if re.search(r"\bfor\b", title.lower().partition(self.query.product.lower())[0]):
            return Judgement(relevance=0.05, reason="accessory")
        checks = [Check(text=r.text, met=r.text.lower() in text or None, url=url) for r in self.query.requirements]
        tags: list[Tag] = ["used", "refurbished", "upgrade", "academic"]
        return Judgement(relevance=0.95, checks=checks, tags=frozenset(tag for tag in tags if tag in title.lower()))
