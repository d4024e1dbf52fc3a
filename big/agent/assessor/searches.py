"""The searches that look for rivals: what the next page of each, or another phrase, is worth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from big.agent.assessor.opening import round_up_phrase, search_option, sought
from big.agent.assessor.search_record import USUAL_ROWS, Row, Search
from big.agent.assessor.situation import Situation
from big.agent.execution.actions import Action, Option
from big.agent.execution.long_pages import is_rest_of_a_page
from big.agent.execution.source_states import SourceState, origin_of
from big.blackboard.board import Blackboard
from big.blackboard.patterns import Pattern
from big.decision.value import FOLLOW_THROUGH, SETTLING
from big.model.facts import Candidate, Mention, Results
from big.model.page import Offer
from big.model.query import Query
from big.query.phrasing import Attempt, Phrase, next_phrases

ROWS_OF_A_NEW_PHRASE = 4  # The relevant rows that a phrase adds, if it adds any.
# A site that ranks by any of the words has shown what it has; other words seldom add to it.
RANKED_PHRASE_SHARE = 0.03
GOOD_TITLES = 30
WEB_SEARCHES = 3  # An engine's allowance is better spent on products by name.
RELEVANT = 0.3  # Low, since a row's words alone seldom make it sure.


class Shown(NamedTuple):
    """The shares of a source's rows that show a price, and a rating, so that their pages need not be read for it."""

    price: float
    rating: float


class Searches:
    pattern = Pattern(("results", "offer"))

    def __init__(self, board: Blackboard, source_states: Mapping[str, SourceState], query: Query) -> None:
        self._board, self._source_states, self._query = board, source_states, query
        self.by_source: dict[str, dict[str, Search]] = defaultdict(dict)
        self.suggested: list[str] = []  # Phrases from a language model.
        self._listed: dict[str, list[tuple[Search, int]]] = {}  # By the address of a row: the pages that have it.
        self._verdicts: dict[str, tuple[bool, bool]] = {}  # Whether each row was relevant, and fit, when last counted.
        self._products: set[str] = set()
        self._novelty: dict[str, float] = {}  # By source: the share of its latest rows that were new products.
        self._good_titles: dict[str, str] = {}  # By address.
        self._phrases: dict[str, list[Phrase]] = {}

    def consider(self, facts: list[Results | Candidate]) -> None:
        changed = [page for fact in facts if isinstance(fact, Candidate) for page in self._note_offer(fact)]
        for search, number in dict.fromkeys(changed):
            search.count(number, self.row_at)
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

    def _note_offer(self, candidate: Candidate) -> list[tuple[Search, int]]:
        """Returns the pages whose counts it changes."""
        url, verdict = candidate.offer.url, (_is_relevant(candidate), _is_fit(candidate))
        before, self._verdicts[url] = self._verdicts.get(url, verdict), verdict
        is_good = candidate.product and _is_fit(candidate) and candidate.relevance > 0.7
        if is_good and len(self._good_titles) < GOOD_TITLES:
            self._good_titles.setdefault(url, candidate.offer.name or "")
        return self._listed.get(url, []) if verdict != before else []

    def row_at(self, url: str) -> Row | None:
        """None for a row that is not relevant."""
        description = self._board.description_at(url)
        if (candidate := self._board.offer_at(url)) and _is_relevant(candidate):
            shown = (description and description.lead.offer) or Offer()  # Its page may have added to the candidate.
            return Row(candidate.product, shown.price is not None, _is_fit(candidate), bool(shown.rating))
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
        search.first_listed.setdefault(results.number, []).extend(new_urls)
        for url in results.urls:
            self._listed.setdefault(url, []).append((search, results.number))
        search.count(results.number, self.row_at)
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
        return Shown(
            sum(search.priced for search in searches) / rows,
            sum(search.rated for search in searches) / rows,
        )

    def _worth_of_a_row(self, situation: Situation, source_state: SourceState, rating_row: float) -> float:
        if source_state.spec.role == "reviews":
            return rating_row
        information, novelty = situation.information, self._novelty.get(source_state.spec.url, 1.0)
        worth = novelty * information.stranger + (1 - novelty) * information.familiar
        if source_state.spec.role == "shop":
            of_rating = rating_row + novelty * max(0.0, information.rated_stranger - information.stranger)
            worth += self.shown(source_state).rating * of_rating
        return worth

    def options(self, situation: Situation, source_state: SourceState, rating_row: float) -> Iterator[Option]:
        """`rating_row` is what one more row is worth for the rating of a contender that it shows or leads to."""
        stranger, row = situation.information.stranger, self._worth_of_a_row(situation, source_state, rating_row)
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
                * (rating_row if source_state.spec.role == "reviews" else stranger)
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
