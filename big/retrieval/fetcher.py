"""The way of every request: the deadline, and for each hop the address rule, robots.txt and the cache."""

import asyncio
import math
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from msgspec import structs
from yarl import URL

from big.model.exchange import Failure, Reply, Request
from big.model.source import Terms
from big.retrieval.addresses import is_private, origin, private_refusal, web_address
from big.retrieval.attempts import OUT_OF_TIME, Courier, Errand, OnAttempt
from big.retrieval.hosts import Host, Pace, now
from big.retrieval.ledger import Ledger
from big.retrieval.retries import judged
from big.retrieval.robots import ROBOTS_PATH, ROBOTS_PURPOSE, Robots
from big.retrieval.transport import Transport
from big.retrieval.unwanted import why_unwanted
from big.retrieval.walls import is_login_address, is_login_page

if TYPE_CHECKING:
    from big.retrieval.browser import Browser
    from big.retrieval.cache import Cache
    from big.retrieval.recorder import Recorder
    from big.retrieval.traffic import Traffic

MAX_REDIRECTS = 5
REDIRECT_STATUSES = (301, 302, 303, 307, 308)
UNATTENDED_INTERVAL_SECONDS = 1.0
FREE_PATHS = ("/", ROBOTS_PATH)

LOGIN_WALL = Failure("blocked", "blocked by a login page")


class Fetcher:
    def __init__(
        self,
        transport: Transport,
        ledger: Ledger,
        deadline: float = math.inf,
        cache: "Cache | None" = None,
        recorder: "Recorder | None" = None,
        unattended: bool = False,
        browser: "Browser | None" = None,
        traffic: "Traffic | None" = None,
    ) -> None:
        self.transport = transport
        self.ledger = ledger
        self._courier = Courier(transport, deadline, recorder)
        self._cache = None if recorder else cache  # A recording must hold every reply, with its latency and fee.
        self._recorder = recorder
        self._browser = browser
        self._traffic = traffic
        self._interval = UNATTENDED_INTERVAL_SECONDS if unattended else 0.0
        self._hosts: dict[str, Host] = {}
        self._named: set[str] = set()
        self._fees: dict[str, Decimal] = {}
        self._robots: dict[str, Robots] = {}
        self._robots_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._downloads: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._timers: dict[asyncio.Timeout, None] = {}  # Ordered, so that virtual time is deterministic.

    @property
    def deadline(self) -> float:
        """In loop time. A change reaches the fetches under way."""
        return self._courier.deadline

    @deadline.setter
    def deadline(self, when: float) -> None:
        self._courier.deadline = when
        for timer in self._timers:
            if not timer.expired():
                timer.reschedule(_finite(when))

    async def fetch(
        self,
        request: Request,
        terms: Terms,
        on_attempt: OnAttempt | None = None,
        *,
        ledger: Ledger | None = None,
        revalidate: bool = False,
        patience: float | None = None,
        is_tentative: bool = False,
    ) -> Reply | Failure:
        """Never raises for a fault of the network.

        `terms` are those of the request's own origin. `revalidate` asks the server even where the cache is fresh.
        `patience` is the seconds that one attempt may take, for calls that are slow by nature.
        `is_tentative` is for an address that may be wrong. It gets one attempt, without the cache or a redirect, and a
        bot wall there says nothing of the rest of the site.
        """
        address = web_address(request.url, or_news=terms.named and terms.api)
        if isinstance(address, Failure):
            return address
        if terms.named:
            self._named.add(origin(address))
        errand = Errand(origin(address), terms, ledger or self.ledger, on_attempt, revalidate, patience, is_tentative)
        timer = asyncio.timeout_at(_finite(self.deadline))
        try:
            async with timer:
                self._timers[timer] = None
                if address.path_qs == ROBOTS_PATH:
                    return (await self._robots_of(address, errand)).outcome
                if request.render and self._browser:
                    return await self._render(self._browser, request, errand)
                return await self._follow(request, errand)
        except TimeoutError:
            return OUT_OF_TIME
        finally:
            self._timers.pop(timer, None)

    def pace(self, url: str) -> Pace:
        address = web_address(url, or_news=True)
        return Pace(1, math.inf, 0.0) if isinstance(address, Failure) else self._host(address).pace

    def allows(self, url: str) -> bool:
        """By its site's robots.txt. False until that has been read."""
        address = web_address(url)
        robots = self._robots.get(origin(address)) if isinstance(address, URL) else None
        return isinstance(address, URL) and robots is not None and not robots.refusal(address)

    def pause(self, url: str, seconds: float) -> None:
        """Leave a host alone, as the body of its reply asked."""
        if isinstance(address := web_address(url, or_news=True), URL):
            self._host(address).pause(seconds)

    def bill(self, url: str, fee: Decimal) -> None:
        """Say what a page of this origin costs, so that a redirect to one is paid for too."""
        if fee and isinstance(address := web_address(url), URL):
            self._fees[origin(address)] = fee

    def fee_at(self, url: str) -> Decimal:
        address = web_address(url)
        return self._fees.get(origin(address), Decimal(0)) if isinstance(address, URL) else Decimal(0)

    async def close(self) -> None:
        if self._browser:
            await self._browser.close()
        await self.transport.close()
        if self._cache:
            self._cache.close()
        if self._traffic:
            self._traffic.close()

    async def _follow(self, request: Request, errand: Errand) -> Reply | Failure:
        for hop in range(MAX_REDIRECTS + 1):
            address = web_address(request.url, or_news=errand.terms.named and errand.terms.api and not hop)
            if isinstance(address, Failure):
                return address
            if hop and address.path_qs not in FREE_PATHS:
                request = structs.replace(request, fee=self._fees.get(origin(address), request.fee))
            terms = self._terms_at(address, errand)
            if not terms.named and is_private(address.raw_host or ""):
                return private_refusal(address)
            is_page = not terms.api and request.purpose != ROBOTS_PURPOSE
            if is_page and (harm := why_unwanted(request.url)):
                return Failure("refused", f"BIG follows no link that {harm}")
            if is_page and hop and is_login_address(address):
                return LOGIN_WALL
            if is_page and (refusal := (await self._robots_of(address, errand)).refusal(address)):
                return refusal
            outcome = await self._hop(request, terms, self._host(address), errand)
            if isinstance(outcome, Failure):
                return outcome
            if outcome.status not in REDIRECT_STATUSES or "location" not in outcome.headers or errand.is_tentative:
                return LOGIN_WALL if is_page and is_login_page(outcome) else outcome
            request = _redirected(request, address, outcome)
        return Failure("redirects", f"more than {MAX_REDIRECTS} redirects")

    def _terms_at(self, address: URL, errand: Errand) -> Terms:
        """A key and an API's privileges stay at their own origin. Limits on storage follow a redirect."""
        terms = errand.terms if origin(address) == errand.origin else Terms(keep_seconds=errand.terms.keep_seconds)
        return structs.replace(terms, named=origin(address) in self._named)

    async def _robots_of(self, address: URL, errand: Errand) -> Robots:
        site = origin(address)
        async with self._robots_locks[site]:
            if (robots := self._robots.get(site)) and robots.expires > now():
                return robots
            terms = structs.replace(self._terms_at(address, errand), secret=None, address_keys=(), keep_seconds=None)
            request = Request(url=site + ROBOTS_PATH, purpose=ROBOTS_PURPOSE)
            outcome = await self._follow(
                request, replace(errand, origin=site, terms=terms, patience=None, is_tentative=False)
            )
            robots = Robots(outcome, now())
            if isinstance(outcome, Reply) or outcome.kind != "refused":  # The user may yet name the origin.
                self._robots[site] = robots
            self._host(address).restrict(interval=robots.crawl_delay)
            return robots

    async def _hop(self, request: Request, terms: Terms, host: Host, errand: Errand) -> Reply | Failure:
        if errand.is_tentative or not self._cache or not self._cache.covers(request, terms):
            return await self._courier.deliver(request, terms, host, errand)
        # Runs that want one page at the same moment wait for a single download.
        async with self._downloads.setdefault(request.url, asyncio.Lock()):
            stored = self._cache.find(request, terms)
            if stored and stored.fresh and not errand.revalidate:
                return stored.reply
            asked = structs.replace(request, headers=request.headers + stored.validators) if stored else request
            outcome = await self._courier.deliver(asked, terms, host, errand)
            if isinstance(outcome, Failure):
                return outcome
            if stored and outcome.status == 304:
                outcome = stored.renewed(outcome)
            if not is_login_page(outcome):
                self._cache.keep(request, terms, outcome)
            return outcome

    async def _render(self, browser: "Browser", request: Request, errand: Errand) -> Reply | Failure:
        """The browser has no network of its own: the page and all that it asks for come through `_follow`."""

        async def fetch_part(part: Request) -> Reply | Failure:
            address = web_address(part.url)
            billed = isinstance(address, URL) and origin(address) == errand.origin
            return await self._follow(structs.replace(part, fee=request.fee) if billed else part, errand)

        if browser.trouble:
            return Failure("refused", browser.trouble)
        started = now()
        outcome = await self._follow(structs.replace(request, render=False), errand)
        if isinstance(outcome, Reply) and outcome.status == 200:
            outcome = judged(await browser.render(outcome, fetch_part))
        if self._recorder:
            self._recorder.write(request, errand.terms, outcome, now() - started)
        return outcome

    def _host(self, address: URL) -> Host:
        name = address.host_port_subcomponent or ""  # The same for http and https.
        if name not in self._hosts:
            self._hosts[name] = Host(name, self._interval, self._traffic)
        return self._hosts[name]


def _redirected(request: Request, address: URL, reply: Reply) -> Request:
    location = reply.headers["location"]
    with suppress(ValueError):  # The next hop refuses a malformed one.
        location = str(address.join(URL(location)))
    if reply.status in (307, 308):
        return structs.replace(request, url=location)
    headers = tuple((name, value) for name, value in request.headers if name.lower() != "content-type")
    return structs.replace(request, url=location, method="GET", body=None, headers=headers)


def _finite(when: float) -> float | None:
    return when if math.isfinite(when) else None
