"""The first plan's options. They need no evidence, and so none of the imports that weighing it does."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from big.agent.actions import Action, Option
from big.agent.outlets import Outlet
from big.decision.uncertainty import Uncertainty
from big.model.facts import Results
from big.model.query import Query
from big.model.recall import Recall
from big.query.phrasing import Phrase, next_phrases

FIRST_SEARCH = 1.0  # Without one there is no answer at all.
FIRST_REVIEW_SEARCH = 0.2


def opening_options(outlets: Iterable[Outlet], query: Query, recall: Recall) -> Iterator[Option]:
    phrase = next_phrases(query, [], [])[0]
    searched = {reading.source for reading in recall.readings if isinstance(reading, Results)}
    for outlet in outlets:
        is_for_reviews = outlet.spec.role == "reviews"
        if outlet.fee > query.cost.amount or (is_for_reviews and query.price_weight == 1 and query.min_quality is None):
            continue
        value = outlet.promise * (FIRST_REVIEW_SEARCH if is_for_reviews else FIRST_SEARCH)
        # A shop's first page is read even where it is remembered, since it may have a new rival.
        if (is_for_reviews and outlet.spec.url in searched) or outlet.fee:
            # The assessor will weigh its first search against the fee, or against what is remembered.
            yield Option(
                label=f"Discover-{outlet.number}",
                action=Action(kind="discover", source=outlet.spec.url),
                host=outlet.host,
                value=value,
                uncertainty=Uncertainty.UNSEARCHED,
                why="find the source's search",
            )
        else:
            option = search_option(outlet, 1, phrase, value)
            option.action = replace(option.action, revalidate=outlet.spec.url in searched)
            yield option


def search_option(outlet: Outlet, place: int, phrase: Phrase, value: float) -> Option:
    return Option(
        label=f"Search-{outlet.number}-{place}",
        action=Action(kind="search", source=outlet.spec.url, words=phrase.words),
        host=outlet.host,
        value=value,
        uncertainty=sought(outlet) if place > 1 else Uncertainty.UNSEARCHED,
        why=f"search for “{phrase.words}”: {phrase.why}",
        fee=float(outlet.fee),
    )


def sought(outlet: Outlet) -> Uncertainty:
    return Uncertainty.NO_REVIEW if outlet.spec.role == "reviews" else Uncertainty.UNSEEN_RIVALS
