"""The searches that look for rivals: how each has gone, and what its next page or another phrase is worth."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from big.agent.assessor.opening import round_up_phrase, search_option, sought
from big.agent.assessor.situation import Situation
from big.agent.execution.actions import Action, Option
from big.agent.execution.long_pages import is_rest_of_a_page
from big.agent.execution.source_states import SourceState, origin_of
from big.blackboard.board import Blackboard
from big.blackboard.patterns import Pattern
from big.decision.value import FOLLOW_THROUGH, SETTLING
from big.model.exchange import Request
from big.model.facts import Candidate, Mention, Results
from big.model.query import Query
from big.query.phrasing import Attempt, Phrase, next_phrases

USUAL_ROWS = 20
ROWS_OF_A_NEW_PHRASE = 4  # The relevant rows that a phrase adds, if it adds any.
PAGE_DECAY = 0.93  # Of relevance from one page of results to the next.
BARREN_DECAY = 0.15  # Of hope, with each page that has nothing relevant.
SHORT_PAGES = 4
# A site that ranks by any of the words has shown what it has; other words seldom add to it.
RANKED_PHRASE_SHARE = 0.03
GOOD_TITLES = 30
WEB_SEARCHES = 3  # An engine's allowance is better spent on products by name.
UNCOUNTED_SHARE = 0.7  # Thought to be unread, of a search that states no total.
RELEVANT = 0.3  # Low, since a row's words alone seldom make it sure.


class Row(NamedTuple):
    """What a relevant row of results led to."""

    product: str | None
    is_priced: bool
    is_fit: bool  # It fails no requirement.
    is_rated: bool = False


class Shown(NamedTuple):
    """The shares of a source's rows that show a price, and a rating, so that their pages need not be read for it."""

    price: float
    rating: float


@dataclass(slots=True)
class Search:
    words: str
    asked: int = 1  # Pages that were requested.
    waiting: list[tuple[int, Request]] = field(default_factory=list)
    addressed: int = 1  # Pages whose address is known.
    pages: dict[int, tuple[int, float]] = field(default_factory=dict)  # By number: rows, and the relevant share.
    listed: dict[int, list[str]] = field(default_factory=dict)  # By page number: the rows' addresses.
    first_listed: list[str] = field(default_factory=list)  # Those that no earlier search gave.
    suggestion: str | None = None
    total: int | None = None
    rows: int = 0
    relevant: int = 0
    fit: int = 0
    fresh: int = 0  # Relevant rows that no earlier search of this source gave.
    priced: int = 0
    rated: int = 0
    is_cut: bool = False  # It has more results than its source will give.
    has_failed: bool = False  # A page that failed still counts as unseen.
    ran_dry: bool = False  # Its relevant rows came first, and others filled the pages.
    is_recalled: bool = False  # Its unread pages count as unseen, but their source no longer knows their addresses.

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

    def count(self, row_at: Callable[[str], Row | None]) -> None:
        """It is done again when the judge changes its mind about a row."""
        self.rows = self.relevant = self.priced = self.rated = self.fit = 0
        self.ran_dry = False
        for number, urls in self.listed.items():
            rows = [row_at(url) for url in urls]
            relevant = [row for row in rows if row]
            share = sum(1 if row.is_fit else 0.3 for row in relevant) / max(1, len(rows))
            # Where all the relevant rows are at the head of a page, it is ranked, and the rest is chaff.
            reach = max((place for place, row in enumerate(rows, start=1) if row), default=0)
            goes_on = min(1.0, 2 * (reach / len(rows)) ** len(relevant)) if relevant else 1.0
            self.pages[number] = (len(rows), share * goes_on)
            self.ran_dry |= goes_on < 0.2 and number < self.addressed
            self.rows += len(rows)
            self.relevant += len(relevant)
            self.fit += sum(row.is_fit for row in relevant)
            self.priced += sum(row.is_priced for row in relevant)
            self.rated += sum(row.is_rated for row in relevant)
        self.fresh = sum(row_at(url) is not None for url in self.first_listed)

    @property
    def unread_share(self) -> float:
        if not self.pages:
            return 1.0
        if not (self.waiting or self.is_cut):
            return 1 - len(self.pages) / self.addressed if self.has_failed else 0.0
        return max(0.0, 1 - self.asked * self.page_size / self.total) if self.total else UNCOUNTED_SHARE


class Searches:
    pattern = Pattern(("results", "offer"))

    def __init__(self, board: Blackboard, source_states: Mapping[str, SourceState], query: Query) -> None:
        self._board, self._source_states, self._query = board, source_states, query
        self.by_source: dict[str, dict[str, Search]] = defaultdict(dict)
        self.suggested: list[str] = []  # Phrases from a language model.
        self._listed: dict[str, list[Search]] = {}  # By the address of a row.
        self._is_relevant: dict[str, bool] = {}  # As each row was last counted.
        self._products: set[str] = set()
        self._novelty: dict[str, float] = {}  # By source: the share of its latest rows that were new products.
        self._good_titles: dict[str, str] = {}  # By address.
        self._phrases: dict[str, list[Phrase]] = {}

    def consider(self, facts: list[Results | Candidate]) -> None:
        changed = [search for fact in facts if isinstance(fact, Candidate) for search in self._note_offer(fact)]
        for search in {id(search): search for search in changed}.values():
            search.count(self.row_at)
            self._phrases.clear()
        for fact in facts:
            if isinstance(fact, Results) and not fact.about:
                self._note_page(fact)

    def started(self, action: Action) -> None:
        searches = self.by_source[action.source]
        self._phrases.pop(action.source, None)
        if action.request is None:
            searches.setdefault(action.words, Search(action.words))
        elif search := searches.get(action.words):
            search.waiting = [page for page in search.waiting if page[0] != action.number]
            search.asked += 1

    def failed(self, action: Action) -> None:
        if search := self.by_source[action.source].get(action.words):
            search.has_failed = True
        self._phrases.pop(action.source, None)

    def _note_offer(self, candidate: Candidate) -> list[Search]:
        """Returns the searches whose counts it changes."""
        url, is_relevant = candidate.offer.url, _is_relevant(candidate)
        was_relevant, self._is_relevant[url] = self._is_relevant.get(url, is_relevant), is_relevant
        is_good = candidate.product and _is_fit(candidate) and candidate.relevance > 0.7
        if is_good and len(self._good_titles) < GOOD_TITLES:
            self._good_titles.setdefault(url, candidate.offer.name or "")
        return self._listed.get(url, []) if is_relevant != was_relevant else []

    def row_at(self, url: str) -> Row | None:
        """None for a row that is not relevant."""
        description = self._board.description_at(url)
        if (candidate := self._board.offer_at(url)) and _is_relevant(candidate):
            is_rated = bool(description and description.lead.offer and description.lead.offer.rating)
            return Row(candidate.product, candidate.offer.price is not None, _is_fit(candidate), is_rated)
        following = self._board.drawn_from(description.id) if description else []
        return next((Row(fact.product, True, True) for fact in following if isinstance(fact, Mention)), None)

    def _note_page(self, results: Results) -> None:
        searches = self.by_source[results.source]
        search = searches.setdefault(results.words, Search(results.words))
        if search.is_recalled and not results.recalled:
            if self._listed.keys() >= set(results.urls):  # Its first page has no news, so the rest is trusted too.
                return
            search = searches[results.words] = Search(results.words)
        search.listed[results.number] = results.urls
        search.suggestion = search.suggestion or results.suggestion
        search.total = results.total if results.total is not None else search.total
        search.waiting += enumerate(results.further, start=search.addressed + 1)
        search.addressed += len(results.further)
        search.is_cut |= results.is_cut
        new_urls = [url for url in results.urls if url not in self._listed]
        search.first_listed += new_urls
        for url in results.urls:
            self._listed.setdefault(url, []).append(search)
        search.count(self.row_at)
        if results.recalled:
            search.is_recalled, search.asked = True, len(search.pages)
            search.waiting = [page for page in search.waiting if page[0] not in search.pages]
        fresh = [row for url in new_urls if (row := self.row_at(url))]
        if self._source_states[results.source].spec.role != "reviews":
            new = len({row.product for row in fresh} - self._products)
            before = self._novelty.get(results.source, 1.0)
            self._novelty[results.source] = (new + 10 * before) / (len(fresh) + 10)
            self._products |= {row.product for row in fresh if row.product and row.is_priced}
        self._phrases.clear()

    def suggestions(self) -> list[str]:
        """The shops' own spellings of the request."""
        searches = (search for by_words in self.by_source.values() for search in by_words.values())
        return [search.suggestion for search in searches if search.suggestion]

    def unread_share(self, source_state: SourceState) -> float:
        """Of the source's results for the product. All is unread until a search has found some."""
        searches = [search for search in self.by_source[source_state.spec.url].values() if search.relevant]
        return max((search.unread_share for search in searches), default=1.0)

    def shown(self, source_state: SourceState) -> Shown:
        searches = self.by_source[source_state.spec.url].values()
        rows = sum(search.relevant for search in searches) + 1
        return Shown(sum(search.priced for search in searches) / rows, sum(search.rated for search in searches) / rows)

    def _row_worth(self, situation: Situation, source_state: SourceState, review_row: float) -> float:
        if source_state.spec.role == "reviews":
            return review_row
        information, novelty = situation.information, self._novelty.get(source_state.spec.url, 1.0)
        worth = novelty * information.stranger + (1 - novelty) * information.familiar
        if source_state.spec.role == "shop":
            of_rating = review_row + novelty * max(0.0, information.rated_stranger - information.stranger)
            worth += self.shown(source_state).rating * of_rating
        return worth

    def options(self, situation: Situation, source_state: SourceState, review_row: float) -> Iterator[Option]:
        """`review_row` is what one more row is worth for the rating of a contender that it shows or leads to."""
        stranger, row = situation.information.stranger, self._row_worth(situation, source_state, review_row)
        for place, search in enumerate(self.by_source[source_state.spec.url].values(), start=1):
            priced = (search.priced + 1) / (search.relevant + 1)
            for number, request in search.waiting[: 0 if search.is_recalled else situation.wanted(source_state.host)]:
                value = search.relevant_rows(number) * row * (priced + (1 - priced) * FOLLOW_THROUGH)
                is_at_hand = is_rest_of_a_page(request)
                yield Option(
                    label=f"Search-{source_state.number}-{place}-page-{number}",
                    action=Action(
                        kind="search", source=source_state.spec.url, request=request, words=search.words, number=number
                    ),
                    host="" if is_at_hand else origin_of(request.url),
                    value=max(value, is_at_hand * SETTLING / number),
                    uncertainty=sought(source_state),
                    why=f"read page {number} of the results for “{search.words}”",
                    fee=float(request.fee),
                )
        tried = len(self.by_source[source_state.spec.url])
        is_ranked = len(self._query.sought) == 1 and any(
            s.ran_dry for s in self.by_source[source_state.spec.url].values()
        )
        for place, phrase in enumerate(self._next_phrases(source_state), start=tried + 1):
            is_variation = tried and not phrase.is_whole
            rows = ROWS_OF_A_NEW_PHRASE * (RANKED_PHRASE_SHARE if is_ranked else 1) if is_variation else USUAL_ROWS
            value = (
                source_state.promise
                * phrase.promise
                * rows
                * (review_row if source_state.spec.role == "reviews" else stranger)
            )
            yield search_option(source_state, place, phrase, value)

    def _next_phrases(self, source_state: SourceState) -> list[Phrase]:
        source, searches = source_state.spec.url, self.by_source[source_state.spec.url]
        if source_state.spec.role == "reviews" and searches:  # From here on, contenders are looked up by name.
            return []
        if not searches and (first := round_up_phrase(source_state, self._query)):
            return [first]
        has_found = any(search.relevant for search in searches.values())
        if source_state.spec.role == "web" and has_found and len(searches) >= WEB_SEARCHES:
            return []
        if source not in self._phrases:
            tried = [
                Attempt(
                    search.words,
                    search.rows if search.is_answered else None,
                    search.total,
                    search.relevant,
                    search.fresh,
                    search.suggestion,
                )
                for search in searches.values()
            ]
            titles, language = list(self._good_titles.values()), source_state.source.language
            self._phrases[source] = next_phrases(self._query, tried, titles, language)
        suggested = [Phrase(words, 0.5, "suggested by the language model") for words in self.suggested]
        return [phrase for phrase in self._phrases[source] + suggested if phrase.words not in searches]


def _is_relevant(candidate: Candidate) -> bool:
    return candidate.product is not None and candidate.relevance >= RELEVANT


def _is_fit(candidate: Candidate) -> bool:
    return all(check.met is not False for check in candidate.checks)
