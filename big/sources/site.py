"""Any site that is known only by its address: finds its search, and moves on when a route proves closed."""

from datetime import date, timedelta
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import structs

from big.model.errors import BadInput
from big.model.exchange import Failure, Reply, Request
from big.model.query import Query
from big.model.source import Findings, Lead, SourceSpec, Terms
from big.sources.addresses import WORDS, origin
from big.sources.base import BaseSource
from big.sources.protocol import Settings, Source
from big.sources.routes.signpost import LISTS, RESULT_PAGES, Signpost, follow

if TYPE_CHECKING:
    from big.sources.proof import Trial

REMEMBERED_FOR = timedelta(days=30)  # Then a route is found afresh, and a site that refused BIG is asked again.
NAME_THE_SEARCH = f"Name its search address, such as https://shop.example/search?q={WORDS}"
NO_SEARCH = f"no search found. {NAME_THE_SEARCH}"
IGNORES_WORDS = "its search shows the same whatever the words"
NEEDS_JAVASCRIPT = "needs JavaScript"  # As the page readers say it.

_UNSTATED = ("guess", "linked", "sitemap", "page")  # That such a route is closed tells the user nothing.


class Memo(msgspec.Struct, omit_defaults=True):
    """What one run's discovery leaves for the next."""

    found: date
    route: Signpost | None = None
    notes: dict[str, Any] = {}  # The route's own.
    refusal: str | None = None
    language: str | None = None


class Site(BaseSource):
    def __init__(self, spec: SourceSpec, settings: Settings) -> None:
        super().__init__(spec, Terms())
        self._home_is_read = WORDS in spec.url  # A search address overrides discovery.
        self._origins = {origin(spec.url)}
        self._untried: list[Signpost] = []
        self._closed: dict[Signpost, str] = {}  # With the reason.
        self._signpost: Signpost | None = None
        self._route: Source | None = None
        self._is_proven = False  # Whether the route has answered a search as it should.
        self._senders: dict[Request, Source] = {}
        self._words: dict[Request, str] = {}  # Of the first pages of searches.
        self._trial: Trial | None = None
        self.is_strict = False  # Try each route on nonsense too, however sound its results look.
        self._memo = Memo(date.today())
        if self._home_is_read:
            self._take([Signpost("search", spec.url)])

    def discovery(self) -> Request | None:
        if self._route:
            return self._route.discovery()
        return None if self._home_is_read else Request(url=self.spec.url)

    def discovered(self, request: Request, outcome: Reply | Failure) -> None:
        if isinstance(outcome, Failure) and not self._route:
            self._give_up(outcome.detail, is_lasting=outcome.kind in ("blocked", "robots"))
        elif self._route:
            self._route.discovered(request, outcome)
            if self._route.trouble:
                self._leave(self._route, self._route.trouble)
        elif isinstance(outcome, Reply):
            self._read_home(outcome)

    def search(self, words: str, query: Query) -> Request | None:
        if self._route is None or (request := self._route.search(words, query)) is None:
            return None
        self._senders[request], self._words[request] = self._route, words
        return request

    def held(self, words: str, query: Query) -> list[Lead]:
        return self._confined(self._route.held(words, query)) if self._route else []

    def terms_for(self, request: Request) -> Terms:
        """The user named the site, and not whatever it redirects to."""
        is_own = origin(request.url) == origin(self.spec.url)
        return self.terms if is_own else structs.replace(self.terms, named=False, address_keys=())

    def read(self, request: Request, reply: Reply, query: Query) -> Findings:
        if request.purpose:  # A lead's details, which may be an earlier run's. Only this route gives any.
            return follow(Signpost("woocommerce", self.spec.url), self.spec).read(request, reply, query)
        route = self._senders[request]
        route.improve = self.improve
        findings = route.read(request, reply, query)
        trial = self._trial_of(request)
        is_nonsense = request not in self._words and trial is not None  # An error is a fair answer to that.
        if route.trouble and not (findings.leads or is_nonsense) and self._leave(route, route.trouble):
            return Findings(again=True)
        self._origins.add(origin(reply.url))
        self._confined(findings.leads)
        self._senders |= dict.fromkeys(findings.further, route)
        if trial:
            if (tried := trial.weigh(route, request, reply, self._words.get(request), findings, query)) is None:
                if trial.found_a_list and self._signpost and self._signpost.kind == "search" and not self.is_strict:
                    # It may be the whole catalogue, which a script narrows. That is better than nothing.
                    self._untried.append(Signpost("catalogue", self._signpost.address))
                return Findings(again=True) if self._leave(route, IGNORES_WORDS) else Findings()
            findings = tried
            self._senders |= dict.fromkeys(findings.further, route)
        # A reply that only points onward, as an index of sitemaps does, proves nothing yet.
        self._is_proven |= route is self._route and bool(findings.leads or not findings.further)
        if not findings.leads:
            findings.trouble = self.trouble or findings.trouble
        return findings

    def _trial_of(self, request: Request) -> "Trial | None":
        """The first results of a route are on trial, unless the user gave its address."""
        from big.sources.proof import Trial  # Late: the first request must not wait for a parser.

        self._trial = trial = self._trial or Trial(self.spec.url)
        if trial.awaits(request):
            return trial
        if self._is_proven or not self._signpost or self._senders[request] is not self._route:
            return None
        kind = self._signpost.kind
        trial.is_guess, trial.is_strict = kind == "guess", self.is_strict
        is_tried = kind not in LISTS if self.is_strict else kind in RESULT_PAGES and WORDS not in self.spec.url
        return trial if is_tried and request in self._words else None

    @property
    def has_search(self) -> bool:
        """False where all that is left is the named page, which is the same for any words."""
        return self._signpost is not None and self._signpost.kind != "page"

    def failed(self, request: Request, failure: Failure) -> bool:
        if (route := self._senders.get(request)) is None:
            return False  # One product's details say nothing of the route.
        if failure.kind == "robots" and route is self._route and self._signpost and self._signpost.kind in RESULT_PAGES:
            # The site has said that it does not want to be searched, so no other address is guessed.
            self._untried = [signpost for signpost in self._untried if signpost.kind != "guess"]
        # An error from a site's own search page is a passing fault; from a guessed API, a sign that it is not there.
        is_guess = self._signpost is not None and self._signpost.kind not in ("search", "opensearch", "rendered")
        is_absent = failure.kind in ("server error", "redirects", "too large") or "login" in failure.detail
        lacks_browser = request.render and failure.kind == "refused"
        if failure.kind == "robots" or lacks_browser or (is_guess and is_absent):
            return self._leave(route, failure.detail)
        if failure.kind == "blocked":  # Another route past a bot wall would be evasion.
            self._give_up(failure.detail, is_lasting=True)
        return False

    def learned(self) -> dict[str, Any]:
        if self._signpost and self._signpost.kind == "form":
            return {}  # Its hidden fields may hold a token that goes with this run's cookie.
        if self._route and (self._is_proven or self._signpost == self._memo.route):
            self._memo.route, self._memo.notes = self._signpost, self._route.learned()
        elif not self._memo.refusal:
            return {}
        learned: dict[str, Any] = msgspec.to_builtins(self._memo)
        return learned

    def remember(self, learned: dict[str, Any]) -> None:
        try:
            memo = msgspec.convert(learned, Memo)
        except msgspec.ValidationError:
            return  # Nothing was learned, or another version wrote it: discovery finds it again.
        if date.today() - memo.found > REMEMBERED_FOR:
            return
        if memo.refusal and not self.terms.named:  # A site that the user names is always tried.
            self._memo = memo
            self._give_up(f"skipped until {memo.found + REMEMBERED_FOR}: {memo.refusal}")
        elif memo.route and not memo.refusal and not self._home_is_read:
            self._memo, self.language = memo, memo.language or self.language
            self._origins.add(origin(memo.route.address))
            self._take([memo.route])
            if self._route:
                self._route.remember(memo.notes)

    def _read_home(self, home: Reply) -> None:
        from big.extractors.page.document import Document  # Late: the first request must not wait for a parser.
        from big.sources.proof import Look, Trial
        from big.sources.signposts import signposts

        self._home_is_read, self._memo = True, Memo(date.today())
        if home.status >= 300:
            self._give_up(f"its home page answered with status {home.status}", is_lasting=home.status == 403)
            return
        self._origins.add(origin(home.url))
        try:
            document = Document(home.text, home.url)
            self.language = self._memo.language = document.language or self.language
            self._trial = Trial(home.url, Look.of(document))
            posts = signposts(home, document, self.spec.role)
            self._take([post for post in posts if origin(post.address) in self._origins])
        except BadInput as error:
            self._give_up(f"its home page cannot be read: {error}")

    def _confined(self, leads: list[Lead]) -> list[Lead]:
        """A site's advertisements and affiliate links are not sources."""
        for lead in leads:
            lead.readable &= self.spec.role == "web" or origin(lead.url) in self._origins
        return leads

    def _leave(self, route: Source, why: str) -> bool:
        """Give up a route, unless it has worked before. True if the search should be made again."""
        if route is self._route and self._signpost:
            if self._is_proven:
                return False
            if not self._home_is_read:  # A remembered route may only have lacked the home page's cookie.
                self._take([])
                return True
            self._closed[self._signpost] = why
            needs_browser = self._signpost.kind in ("search", "guess") and why == NEEDS_JAVASCRIPT
            in_browser = [Signpost("rendered", self._signpost.address)] if needs_browser else []
            self._take(in_browser + self._untried)
        return self.trouble is None

    def _take(self, signposts: list[Signpost]) -> None:
        self._untried = [signpost for signpost in signposts if signpost not in self._closed]
        self._signpost = self._untried[0] if self._untried else None
        self._route = follow(self._signpost, self.spec) if self._signpost else None
        if self._route is None and self._home_is_read:
            searches = [why for signpost, why in self._closed.items() if signpost.kind not in _UNSTATED]
            self._give_up(searches[-1] if searches else NO_SEARCH, is_lasting=True)

    def _give_up(self, why: str, *, is_lasting: bool = False) -> None:
        self.trouble, self._route, self._home_is_read = why, None, True
        if is_lasting:
            self._memo = Memo(date.today(), refusal=why)
