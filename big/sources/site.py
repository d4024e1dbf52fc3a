"""Any site that is known only by its address: finds its search, and moves on when a route proves closed."""

from typing import Any

import msgspec

from big.model.exchange import Failure, Reply, Request
from big.model.query import Query
from big.model.source import Findings, SourceSpec, Terms
from big.sources.addresses import WORDS, origin
from big.sources.base import BaseSource
from big.sources.protocol import Settings
from big.sources.routes.route import Route, Signpost, follow

NO_SEARCH = f"no search found. Name its search address, such as https://shop.example/search?q={WORDS}"


class Site(BaseSource):
    def __init__(self, spec: SourceSpec, settings: Settings) -> None:
        super().__init__(spec, Terms(named=True))
        self._home_is_read = WORDS in spec.url  # A search address overrides discovery.
        self._origins = {origin(spec.url)}
        self._untried: list[Signpost] = []
        self._tried: list[Signpost] = []
        self._route: Route | None = None
        self._is_proven = False  # Whether the route has answered a search as it should.
        self._senders: dict[Request, Route] = {}
        if self._home_is_read:
            self._take([Signpost("search", spec.url)])

    def discovery(self) -> Request | None:
        if self._route:
            return self._route.discovery()
        return None if self._home_is_read else Request(url=self.spec.url)

    def discovered(self, request: Request, outcome: Reply | Failure) -> None:
        if self._route:
            self._route.discovered(request, outcome)
            if self._route.trouble:
                self._move_on(self._route.trouble)
            return
        self._home_is_read = True
        if isinstance(outcome, Failure):
            self.trouble = outcome.detail
        elif outcome.status >= 300:
            self.trouble = f"its home page answered with status {outcome.status}"
        else:
            from big.sources.signposts import signposts  # Late: the first request must not wait for a parser.

            self._origins.add(origin(outcome.url))
            self._take([post for post in signposts(outcome, self.spec.role) if origin(post.address) in self._origins])

    def search(self, words: str, query: Query) -> Request | None:
        if self._route is None or (request := self._route.search(words, query)) is None:
            return None
        self._senders[request] = self._route
        return request

    def read(self, request: Request, reply: Reply, query: Query) -> Findings:
        route = self._senders[request]
        findings = route.read(request, reply, query)
        self._origins.add(origin(reply.url))
        for lead in findings.leads:
            # A site's advertisements and affiliate links are not sources.
            lead.readable &= self.spec.role == "web" or origin(lead.url) in self._origins
            self._senders |= dict.fromkeys(lead.details, route)
        self._senders |= dict.fromkeys(findings.further, route)
        if route.trouble and self._leave(route, route.trouble):
            return Findings(again=True)
        self._is_proven |= route is self._route and bool(findings.leads)
        return findings

    def failed(self, request: Request, failure: Failure) -> bool:
        # Another route past a bot wall would be evasion, and a host that is down is down for every route.
        return failure.kind in ("robots", "server error", "redirects", "too large") and self._leave(
            self._senders[request], failure.detail
        )

    def learned(self) -> dict[str, Any]:
        if self._route is None or not self._is_proven:
            return {}
        return {"route": msgspec.to_builtins(self._tried[-1])}

    def remember(self, learned: dict[str, Any]) -> None:
        if "route" in learned and not self._home_is_read:
            signpost = msgspec.convert(learned["route"], Signpost)
            self._origins.add(origin(signpost.address))
            self._take([signpost])

    def _take(self, signposts: list[Signpost]) -> None:
        self._untried = [signpost for signpost in signposts if signpost not in self._tried]
        self._move_on(self.trouble or NO_SEARCH)

    def _leave(self, route: Route, why: str) -> bool:
        """Give up a route that has found nothing yet. True if the search should be made again."""
        if route is self._route:
            if self._is_proven or (self._home_is_read and not self._untried):
                return False
            self._move_on(why)
        return self.trouble is None

    def _move_on(self, why: str) -> None:
        self._route = None
        if self._untried:
            self._tried.append(self._untried.pop(0))
            self._route = follow(self._tried[-1], self.spec, self.terms)
        elif self._home_is_read:
            self.trouble = why
