"""Estimates how many products the unread results still hide, from how far the shops' lists overlap."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from big.agent.assessor.search_record import USUAL_ROWS
from big.agent.assessor.searches import Searches
from big.agent.execution.source_states import SourceState
from big.blackboard.patterns import Pattern
from big.model.facts import Results

UNKNOWN_PAGES = 2  # Thought to lie behind the last known page of a search that states no total.


class Unseen:
    pattern = Pattern(("results",))

    def __init__(self, source_states: Mapping[str, SourceState], searches: Searches) -> None:
        self._sellers = {url: state for url, state in source_states.items() if state.spec.role != "reviews"}
        self._searches = searches
        # By source, and only from searches: a look-up asks for what is known, and so is no fair sample.
        self._listed: dict[str, dict[str, str]] = defaultdict(dict)  # The product at each address.
        self._known: set[str] = set()

    def consider(self, pages: list[Results]) -> None:
        for results in pages:
            if results.source in self._sellers:
                rows = {url: self._searches.row_at(url) for url in results.urls}
                products = {url: row.product for url, row in rows.items() if row and row.product}
                self._known.update(products.values())
                if not results.about:
                    self._listed[results.source] |= products

    def products(self) -> float:
        samples, unread = [], []
        for url, state in self._sellers.items():
            samples.append(sample := set(self._listed[url].values()))
            unread.append(self._unread_rows(state) * (len(sample) + 1) / (len(self._listed[url]) + 1))
        return hidden_products(samples, unread, len(self._known))

    def _unread_rows(self, source_state: SourceState) -> float:
        searches = [search for search in self._searches.by_source[source_state.spec.url].values() if search.pages]
        rows = 0.0 if searches else USUAL_ROWS * source_state.promise
        for search in searches:
            goes_on = search.is_cut or (bool(search.waiting) and search.total is None)
            pages = search.addressed + UNKNOWN_PAGES * goes_on
            rows += sum(search.relevant_rows(n) for n in range(1, pages + 1) if n not in search.pages)
        return rows


def hidden_products(samples: Sequence[set[str]], unread: Sequence[float], known: int) -> float:
    """Capture and recapture: the more two shops' products overlap, the smaller the market that both draw on.

    Each shop has shown a sample of its products, and has `unread` more. `known` counts all that were seen anywhere.
    """
    ranges = [len(sample) + more for sample, more in zip(samples, unread, strict=True)]
    pairs = sum(len(one) * len(other) for one, other in combinations(samples, 2))
    shared = sum(math.comb(shops, 2) for shops in Counter(p for sample in samples for p in sample).values())
    market = max(known, *ranges, (pairs + sum(ranges)) / (shared + 1))
    unshown = (max(market - len(sample), 1e-9) for sample in samples)
    missed = math.prod(max(0.0, 1 - more / rest) for more, rest in zip(unread, unshown, strict=True))
    return (market - known) * (1 - missed)
