"""The first plan's options. They need no evidence, and so none of the imports that weighing it does."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from big.agent.execution.actions import Action, Option
from big.agent.execution.head_start import likely_searches
from big.agent.execution.source_states import SourceState
from big.decision.uncertainty import Uncertainty
from big.model.facts import Results
from big.model.query import Query
from big.model.recall import Recall
from big.query.phrasing import Phrase, next_phrases

FIRST_SEARCH = 1.0  # Without one there is no answer at all.
FIRST_REVIEW_SEARCH = 0.2
# Within such a deadline, the wait for a home page costs more than a request or two that may be wasted.
HURRIED_SECONDS, HEAD_START_SHARE = 10.0, 0.02


def opening_options(source_states: Iterable[SourceState], query: Query, recall: Recall) -> Iterator[Option]:
    searches = [reading for reading in recall.readings if isinstance(reading, Results)]
    searched = {results.source for results in searches}
    current = {results.source for results in searches if results.seen >= recall.current_since and not results.about}
    for source_state in source_states:
        is_for_reviews = source_state.spec.role == "reviews"
        if source_state.fee > query.cost.amount or (
            is_for_reviews and query.price_weight == 1 and query.min_quality is None
        ):
            continue
        value = source_state.promise * (FIRST_REVIEW_SEARCH if is_for_reviews else FIRST_SEARCH)
        # A shop's first page is read even where it is remembered, since it may have a new rival.
        if source_state.spec.url in (searched if is_for_reviews else current) or source_state.fee:
            # The assessor will weigh its first search against the fee, or against what is remembered.
            yield Option(
                label=f"Discover-{source_state.number}",
                action=Action(kind="discover", source=source_state.spec.url),
                host=source_state.host,
                value=value,
                uncertainty=Uncertainty.UNSEARCHED,
                why="find the source's search",
            )
        else:
            phrase = next_phrases(query, [], [], source_state.source.language)[0]
            option = search_option(source_state, 1, round_up_phrase(source_state, query) or phrase, value)
            option.action = replace(option.action, revalidate=source_state.spec.url in searched)
            yield option
            if query.seconds <= HURRIED_SECONDS:
                yield from _head_starts(source_state, option)


def _head_starts(source_state: SourceState, search: Option) -> Iterator[Option]:
    words = search.action.words
    for place, request in enumerate(likely_searches(source_state.source, words), start=1):
        yield Option(
            label=f"Head-start-{source_state.number}-{place}",
            action=Action(kind="discover", source=source_state.spec.url, request=request, words=words),
            host=source_state.host,
            value=search.value * HEAD_START_SHARE,
            uncertainty=Uncertainty.UNSEARCHED,
            why="time is short: try a usual search address beside the home page, if robots.txt allows",
        )


def round_up_phrase(source_state: SourceState, query: Query) -> Phrase | None:
    """A search engine is first asked what testers recommend, unless only the price counts."""
    if source_state.spec.role != "web" or (query.price_weight == 1 and query.min_quality is None):
        return None
    limit = f" under {query.max_price.amount.normalize():f} {query.max_price.currency}" if query.max_price else ""
    return Phrase(f"best {query.product}{limit}", 0.95, "round-ups name the products to look for")


def search_option(source_state: SourceState, place: int, phrase: Phrase, value: float) -> Option:
    return Option(
        label=f"Search-{source_state.number}-{place}",
        action=Action(kind="search", source=source_state.spec.url, words=phrase.words),
        host=source_state.host,
        value=value,
        uncertainty=sought(source_state) if place > 1 else Uncertainty.UNSEARCHED,
        why=f"search for “{phrase.words}”: {phrase.why}",
        fee=float(source_state.fee),
    )


def sought(source_state: SourceState) -> Uncertainty:
    return Uncertainty.NO_REVIEW if source_state.spec.role == "reviews" else Uncertainty.UNSEEN_RIVALS
