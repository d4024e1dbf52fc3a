"""Searches sent to the commonest addresses while a site's home page, which names the real one, is on its way.

A reply is used only if the home page then leads to that very request, so a wrong address changes no answer.
"""

import asyncio
from collections import defaultdict
from urllib.parse import urljoin, urlsplit

from big.agent.execution.readers import Fetch
from big.agent.execution.source_states import SourceState, origin_of
from big.model.exchange import Failure, Reply, Request
from big.retrieval.fetcher import Fetcher
from big.retrieval.robots import ROBOTS_PATH
from big.retrieval.transport import SETS_COOKIE
from big.sources.addresses import WORDS, filled
from big.sources.protocol import Source
from big.sources.site import Site

COMMONEST_SEARCHES = (f"/?s={WORDS}", f"/search?q={WORDS}")  # WordPress's, and that of most other sites.


def likely_searches(source: Source, words: str) -> list[Request]:
    """Only for a free site that the user named by its front door, and whose search is not known yet."""
    url = source.spec.url
    is_front_door = urlsplit(url)[2:] == ("/", "", "")
    is_unknown = isinstance(source, Site) and source.discovery() == Request(url=url)
    if not (is_unknown and is_front_door and source.terms.named) or source.spec.cost.amount:
        return []
    return [Request(url=filled(urljoin(url, search), words)) for search in COMMONEST_SEARCHES]


class HeadStart:
    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._under_way: defaultdict[Request, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._outcomes: dict[Request, Reply | Failure] = {}
        self._with_cookies: set[str] = set()  # Origins.

    async def send(self, request: Request, words: str, source_state: SourceState, fetch: Fetch) -> None:
        """Unless the site limits its searches or their pace, or another source there charges."""
        source, fetcher = source_state.source, self._fetcher
        async with self._under_way[request]:
            likely = likely_searches(source, words)
            await fetch(Request(url=urljoin(request.url, ROBOTS_PATH)), source.terms)
            pace, is_allowed = fetcher.pace(request.url), all(fetcher.allows(each.url) for each in likely)
            is_limited = pace.interval or pace.lanes <= len(likely) or fetcher.fee_at(request.url)
            if likely and is_allowed and not is_limited:
                outcome = await fetch(request, source.terms, is_tentative=True)
                # An error may pass, but a bot wall is not tried twice.
                if outcome.status == 200 if isinstance(outcome, Reply) else outcome.kind == "blocked":
                    self._outcomes[request] = outcome

    def discovered(self, request: Request, outcome: Reply | Failure) -> None:
        """A search without the cookie that the home page, or a redirect to it, sets may be answered differently."""
        if isinstance(outcome, Reply) and (SETS_COOKIE in outcome.headers or outcome.url != request.url):
            self._with_cookies.add(origin_of(request.url))

    async def take(self, request: Request) -> Reply | Failure | None:
        if request not in self._under_way or origin_of(request.url) in self._with_cookies:
            return None
        async with self._under_way.pop(request):
            return self._outcomes.pop(request, None)
