"""What a run left unread, in words."""

from collections.abc import Iterator

from big.agent.assessor.search_record import Search
from big.agent.execution.run import Run
from big.model.answer import Ending

NAMED_SITES = 3


def unread_results(run: Run, ending: Ending) -> Iterator[str]:
    """A note for each shop whose unread results may hold a rival."""
    for url, by_words in run.reasoning.assessor.searches.by_source.items():
        source_state = run.source_states[url]
        searches = [search for search in by_words.values() if _leaves_rivals(search, run.query.every_offer)]
        if source_state.spec.role != "shop" or not searches:
            continue
        most = max((search.total or 0) - search.rows for search in searches)
        amount = f"About {most:,} more results" if most > 1 else "More results"
        is_late = ending == "deadline" and not all(search.is_cut for search in searches)
        remedy = " More time reads more (--time)." * is_late
        yield f"{amount} from {source_state.spec.name or source_state.host} were not read.{remedy}"


def _leaves_rivals(search: Search, wants_all: bool) -> bool:
    if search.is_cut or not search.pages or search.is_recalled:
        return search.is_cut
    # Pages are guessed ahead, and those behind an empty one do not exist.
    end = min((number for number, (rows, _) in search.pages.items() if not rows), default=search.addressed)
    unread = [number for number in range(1, end + 1) if number not in search.pages]
    if not unread or (search.total is not None and search.rows >= search.total):
        return False
    return wants_all or sum(map(search.relevant_rows, unread)) >= 1


def closed_sites(run: Run) -> Iterator[str]:
    """The sellers and reviewers that a catalogue or a search engine pointed to, and whose pages could not be read."""
    closed = [f"{site} ({why})" for state in run.source_states.values() for site, why in state.closed_sites.items()]
    if closed := list(dict.fromkeys(closed)):
        others = f", and {len(closed) - NAMED_SITES} more" * (len(closed) > NAMED_SITES)
        yield f"Some pages could not be read: {', '.join(closed[:NAMED_SITES])}{others}."
