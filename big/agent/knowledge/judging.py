"""Puts each offer to the judge, at the level that a schedule has paid for, with what its results say of it."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from big.blackboard.board import Blackboard
from big.blackboard.patterns import Pattern
from big.classifier.match import result_set
from big.classifier.match.evidence import Evidence
from big.classifier.match.judge import OFF_TOPIC, Judge, Judgement, Prior
from big.classifier.match.requirements import UNSTATED
from big.model.facts import Candidate, Description, Results
from big.model.page import Level
from big.model.query import Check, Query
from big.text.packs import pack_of

ON_TOPIC = 0.5
NEIGHBOURS = 24
UNCOUNTED_PAGES = 4  # Thought to follow, where a search states no total.
NEWS = 0.3  # In log-odds. An offer that a later search ranks this much higher is weighed again.
RULING_ODDS = 4.0  # What a language model's yes or no adds to the log-odds.
SURE, OF_A_SIBLING = 0.9, -5.0


class Neighbour(NamedTuple):
    title: str
    price: float  # 0 if it shows none.
    relevance: float


class Judging:
    pattern = Pattern(("results",))

    def __init__(self, board: Blackboard, query: Query) -> None:
        self._board, self.judge = board, Judge(query)
        self._listed_price = result_set.listed_price(query)
        self._is_one = result_set.is_one_product(query)
        self.earlier: Mapping[str, Candidate] = {}  # By address: what the network made of it, for these same words.
        self._rows: dict[str, Evidence] = {}  # What the judge was last shown, by address.
        self._pages: dict[str, Evidence] = {}
        self._of_rank: dict[str, float] = {}  # The most that any search's ranking says for it, in log-odds.

    def consider(self, pages: list[Results]) -> None:
        for results in (results for results in pages if not results.about):
            size, told = len(results.urls), self.judge.told_by(results.words)
            total = results.total or size * (results.number + UNCOUNTED_PAGES * bool(results.further))
            for rank, url in enumerate(results.urls, start=(results.number - 1) * size + 1):
                odds, before = result_set.of_rank(rank, total, told), self._of_rank.get(url)
                self._of_rank[url] = odds if before is None else max(odds, before)
                if before is not None and odds > before + NEWS:
                    for reading in (self._board.description_at(url), self._board.document_at(url)):
                        if reading:
                            self._board.post(reading)

    def of_row(self, url: str, row: Evidence, level: Level) -> Judgement:
        self._rows[url] = row
        if level == "lqld" and url in self.earlier:
            return self._as_before(self.earlier[url], row)
        return self.judge.judge(row, level, self._prior(url))

    def of_page(self, url: str, page: Evidence, level: Level, price: Decimal | None) -> Judgement:
        """Short of the deepest level, the network's verdict on the row stands, and only rules read the page."""
        self._pages[url] = page
        if level == "lqld" and url in self.earlier:
            return self._as_before(self.earlier[url], page)
        if level != "mqmd" or url not in self._rows:
            return self.judge.judge(page, "hqhd" if level == "hqhd" else "lqld", self._prior(url, price))
        of_row = self.judge.judge(self._rows[url], level, self._prior(url, price))
        if of_row.reason:
            return of_row
        by_rules = self.judge.checks(page, "lqld")
        checks = [_joined(*both) for both in zip(of_row.checks, by_rules, strict=True)]
        return replace(of_row, checks=checks, measure=self.judge.measure(page))

    def _as_before(self, earlier: Candidate, shown: Evidence) -> Judgement:
        """Only a new requirement that rules cannot settle leaves the network anything to read."""
        if earlier.product is None:
            return Judgement(relevance=earlier.relevance, level=earlier.judged, reason=OFF_TOPIC)
        known = {check.text: check for check in earlier.checks}
        checks = [
            old if (old := known.get(new.text)) and (old.met is not None or new.met is None) else new
            for new in self.judge.checks(shown, "lqld")
        ]
        level = earlier.judged if all(check.text in known or check.met is not None for check in checks) else "lqld"
        return Judgement(
            relevance=earlier.relevance,
            suitability=earlier.suitability,
            level=level,
            checks=checks,
            fit=earlier.fit,
            measure=self.judge.measure(shown),
        )

    def is_on_topic(self, text: str) -> bool:
        """For an article, which need not be about one product."""
        return self.judge.shared_words(text) >= ON_TOPIC

    def shown(self, urls: Iterable[str]) -> list[Evidence]:
        """The most that is known of each."""
        return [self._pages.get(url) or self._rows.get(url) or Evidence("") for url in urls]

    def _prior(self, url: str, on_its_page: Decimal | None = None) -> Prior:
        description = self._board.description_at(url)
        if description is None:
            return Prior()
        results = self._board[description.results] if description.results else None
        odds = {None: 0.0, True: RULING_ODDS, False: -RULING_ODDS}[description.ruling]
        odds += self._of_rank.get(url, 0.0 if results else result_set.UNLISTED)
        if not isinstance(results, Results) or description.judged == "lqld":
            return Prior(odds, odds)
        neighbours = self._neighbours(results)
        # A row may show an instalment, or the least size.
        price = _price(description) and max(_price(description), float(on_its_page or 0))
        of_price = self._of_price(price, neighbours) if price else 0.0
        return Prior(odds + of_price + self._of_trim(description.lead.title, neighbours), odds)

    def _neighbours(self, results: Results) -> list[Neighbour]:
        """The first rows of the page that the network has read."""
        rows = filter(None, map(self._board.description_at, results.urls[:NEIGHBOURS]))
        shown = [(row, self._rows[row.lead.url]) for row in rows if row.judged != "lqld" and row.lead.url in self._rows]
        return [
            Neighbour(each.title, _price(row), chance) for row, each in shown if (chance := self.judge.recalled(each))
        ]

    def _of_price(self, price: float, neighbours: list[Neighbour]) -> float:
        usual = result_set.usual_price([(each.price, each.relevance) for each in neighbours], self._listed_price)
        singles = [each for each in neighbours if self._is_one and each.price and not pack_of(each.title).pieces]
        of_one = result_set.of_price_of_one_product(price, [(each.price, each.relevance) for each in singles])
        return min(result_set.of_price(price, usual), of_one)

    def _of_trim(self, title: str, neighbours: list[Neighbour]) -> float:
        """Where the name is sold without a trim, it is a model's. Otherwise it may be that of a line."""
        has_trim = self.judge.subject.has_another_trim
        is_sibling = has_trim(title) and any(
            each.relevance > SURE and has_trim(each.title) is False for each in neighbours
        )
        return OF_A_SIBLING if is_sibling else 0.0


def _joined(of_row: Check, of_page: Check) -> Check:
    """A page may sell a variant that its row does not show. Only the network can settle that."""
    if of_row.met is False and of_page.met:
        return Check(text=of_row.text, met=None, chance=UNSTATED)
    return of_page if of_row.met is None and of_page.met is not None else of_row


def _price(row: Description) -> float:
    return float(row.lead.offer.price or 0) if row.lead.offer else 0.0
