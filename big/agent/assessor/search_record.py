"""How one search has gone: what its pages held, and so what the unread ones may."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from big.model.exchange import Request

USUAL_ROWS = 20
PAGE_DECAY = 0.93  # Of relevance from one page of results to the next.
BARREN_DECAY = 0.15  # Of hope, with each page that has nothing relevant.
SHORT_PAGES = 4
UNCOUNTED_SHARE = 0.7  # Thought to be unread, of a search that states no total.


class Row(NamedTuple):
    """What a relevant row of results led to."""

    product: str | None
    is_priced: bool
    is_fit: bool  # It fails no requirement.
    is_rated: bool = False


class Tally(NamedTuple):
    """Of one page: its relevant rows, and those of them that are fresh, priced and rated."""

    relevant: int
    fresh: int
    priced: int
    rated: int
    is_dry: bool


@dataclass(slots=True, eq=False)
class Search:
    words: str
    asked: int = 1  # Pages that were requested.
    waiting: list[tuple[int, Request]] = field(default_factory=list)
    addressed: int = 1  # Pages whose address is known.
    pages: dict[int, tuple[int, float]] = field(default_factory=dict)  # By number: rows, and the relevant share.
    listed: dict[int, list[str]] = field(default_factory=dict)  # By page number: the rows' addresses.
    first_listed: dict[int, list[str]] = field(default_factory=dict)  # Those that no earlier search gave.
    suggestion: str | None = None
    total: int | None = None
    is_cut: bool = False  # It has more results than its source will give.
    has_failed: bool = False  # A page that failed still counts as unseen.
    is_recalled: bool = False  # Its unread pages count as unseen, but their source no longer knows their addresses.
    _tallies: dict[int, Tally] = field(default_factory=dict)  # By page number.

    @property
    def is_answered(self) -> bool:
        return bool(self.pages) or self.has_failed

    @property
    def page_size(self) -> int:
        return max((rows for rows, _ in self.pages.values()), default=0) or USUAL_ROWS

    def relevant_rows(self, number: int) -> float:
        """Expected on a page that has not been read. Results are usually ranked, so the last pages read tell most."""
        read = sorted(self.pages)
        last, (_, share) = read[-1], self.pages[read[-1]]
        if not share:
            barren = next((n for n, page in enumerate(reversed(read)) if self.pages[page][1]), len(read))
            # A short list may be in any order; a long one is ranked, or else too vague to be worth reading.
            share = BARREN_DECAY ** (barren + self.ran_dry) / self.page_size * min(1, SHORT_PAGES / self.addressed) ** 2
        fresh = (self.fresh + 1) / (self.relevant + 1)
        return self.page_size * share * fresh * PAGE_DECAY ** max(0, number - last - 1)

    def count(self, number: int, row_at: Callable[[str], Row | None]) -> None:
        """One page. It is done again when the judge changes its mind about a row."""
        rows = [row_at(url) for url in self.listed[number]]
        relevant = [row for row in rows if row]
        share = sum(1 if row.is_fit else 0.3 for row in relevant) / max(1, len(rows))
        # Where all the relevant rows are at the head of a page, it is ranked, and the rest is chaff.
        reach = max((place for place, row in enumerate(rows, start=1) if row), default=0)
        goes_on = min(1.0, 2 * (reach / len(rows)) ** len(relevant)) if relevant else 1.0
        self.pages[number] = (len(rows), share * goes_on)
        self._tallies[number] = Tally(
            relevant=len(relevant),
            fresh=sum(row_at(url) is not None for url in self.first_listed[number]),
            priced=sum(row.is_priced for row in relevant),
            rated=sum(row.is_rated for row in relevant),
            is_dry=goes_on < 0.2,
        )

    @property
    def rows(self) -> int:
        return sum(rows for rows, _ in self.pages.values())

    @property
    def relevant(self) -> int:
        return sum(tally.relevant for tally in self._tallies.values())

    @property
    def fresh(self) -> int:
        """Relevant rows that no earlier search of this source gave."""
        return sum(tally.fresh for tally in self._tallies.values())

    @property
    def priced(self) -> int:
        return sum(tally.priced for tally in self._tallies.values())

    @property
    def rated(self) -> int:
        return sum(tally.rated for tally in self._tallies.values())

    @property
    def ran_dry(self) -> bool:
        """Its relevant rows came first, and others filled the pages."""
        return any(tally.is_dry and number < self.addressed for number, tally in self._tallies.items())

    @property
    def unread_share(self) -> float:
        if not self.pages:
            return 1.0
        if not (self.waiting or self.is_cut):
            return 1 - len(self.pages) / self.addressed if self.has_failed else 0.0
        return max(0.0, 1 - self.asked * self.page_size / self.total) if self.total else UNCOUNTED_SHARE
