"""Searches sent to the commonest addresses while a site's home page, which names the real one, is on its way.

A reply is used only if the site then asks for that very request, so a wrong guess changes no answer.
"""

import asyncio
from collections import defaultdict
from urllib.parse import urljoin, urlsplit

from big.agent.execution.readers import Fetch
from big.agent.execution.source_states import SourceState
from big.model.exchange import Reply, Request
from big.retrieval.fetcher import Fetcher
from big.retrieval.robots import ROBOTS_PATH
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
        self._replies: dict[Request, Reply] = {}

    async def send(self, request: Request, words: str, source_state: SourceState, fetch: Fetch) -> None:
        """A site that limits its searches, or the pace of requests, gets no guess."""
        source, fetcher = source_state.source, self._fetcher
        async with self._under_way[request]:
            guesses = likely_searches(source, words)
            await fetch(Request(url=urljoin(request.url, ROBOTS_PATH)), source.terms)
            pace, is_allowed = fetcher.pace(request.url), all(fetcher.allows(guess.url) for guess in guesses)
            if not (guesses and is_allowed) or pace.interval or pace.lanes <= len(guesses):
                return
            reply = await fetch(request, source.terms)
            # An error or a redirect may only mean that the home page's cookie was missing.
            if isinstance(reply, Reply) and reply.status == 200 and reply.url == request.url:
                self._replies[request] = reply

    async def take(self, request: Request) -> Reply | None:
        if request not in self._under_way:
            return None
        async with self._under_way.pop(request):
            return self._replies.pop(request, None)
