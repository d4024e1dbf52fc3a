"""One hop, tried until it works: each attempt waits for a lane, is paid for, timed and reported."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from typing import TYPE_CHECKING

from msgspec import structs

from big.model.exchange import Failure, FailureKind, Reply, Request
from big.model.source import Terms
from big.retrieval.hosts import Host, now
from big.retrieval.ledger import Ledger
from big.retrieval.retries import BACKOFF, asked_pause, is_bare_refusal, judged
from big.retrieval.robots import ROBOTS_PURPOSE
from big.retrieval.transport import Transport

if TYPE_CHECKING:
    from big.retrieval.recorder import Recorder

OUT_OF_TIME = Failure("timeout", "no reply before the deadline")
RENDERING_PATIENCE_SECONDS = 60.0

OnAttempt = Callable[[str, int | FailureKind, float, Decimal], object]  # URL, status or failure, seconds, fee.


@dataclass(frozen=True, slots=True)
class Errand:
    """What stays the same through one fetch's hops and retries."""

    origin: str
    terms: Terms  # Those of `origin`.
    ledger: Ledger
    on_attempt: OnAttempt | None
    revalidate: bool
    patience: float | None
    is_tentative: bool = False


@dataclass(slots=True)
class Courier:
    transport: Transport
    deadline: float
    recorder: "Recorder | None"

    async def deliver(self, request: Request, terms: Terms, host: Host, errand: Errand) -> Reply | Failure:
        """Where time or money forbids a retry, the outcome is the last real failure."""
        host.restrict(lanes=terms.lanes, interval=terms.interval)
        patience = errand.patience or (RENDERING_PATIENCE_SECONDS if request.render else host.patience)
        for retries in count():
            outcome = await self._attempt(request, terms, host, errand, patience)
            delays = BACKOFF.get(outcome.kind, ()) if isinstance(outcome, Failure) else ()
            if retries >= len(delays) or errand.is_tentative or request.fee > errand.ledger.left:
                break
            if now() + max(delays[retries], host.pace.wait) >= self.deadline:
                break
            if isinstance(outcome, Failure) and outcome.kind == "timeout":
                patience *= 2
            await asyncio.sleep(delays[retries])
        return outcome

    async def _attempt(
        self, request: Request, terms: Terms, host: Host, errand: Errand, patience: float
    ) -> Reply | Failure:
        if refusal := await self._admit(request.fee, host, errand.ledger):
            return refusal
        started = now()
        outcome: Reply | Failure | None = None  # It stays so if the fetch is cancelled.
        try:
            async with asyncio.timeout(patience):
                outcome = await self.transport.send(request, terms)
        except TimeoutError:
            outcome = Failure("timeout", f"no complete reply from {host.name} within {patience:.0f} s")
        finally:
            seconds = now() - started
            if isinstance(outcome, Reply):  # Before the lane is free, or another run would take it.
                _heed(outcome, host, started)
            if outcome is None or (isinstance(outcome, Failure) and outcome.kind in ("timeout", "too large")):
                host.abandon()
            else:
                host.release()
            self._account(request, terms, outcome, seconds, errand)
        if isinstance(outcome, Reply):
            outcome = structs.replace(outcome, seconds=seconds)
        verdict = judged(outcome)
        if isinstance(verdict, Failure) and verdict.kind == "blocked" and not errand.is_tentative:
            host.wall = verdict
        elif _tells_latency(request, verdict):
            host.observe(seconds)
        return verdict

    async def _admit(self, fee: Decimal, host: Host, ledger: Ledger) -> Failure | None:
        """Take a lane and then the money, so that a fetch cancelled in the queue costs nothing."""
        over_budget = Failure("over budget", f"a request to {host.name} would pass the spending cap")
        if fee > ledger.left:
            return over_budget
        if refusal := await host.take(lambda: self.deadline):
            return refusal
        is_late = now() >= self.deadline
        if is_late or not ledger.reserve(fee):
            host.release()
            return OUT_OF_TIME if is_late else over_budget
        return None

    def _account(
        self, request: Request, terms: Terms, outcome: Reply | Failure | None, seconds: float, errand: Errand
    ) -> None:
        fee = request.fee
        # Only an error status is refunded: a request that got no answer may still have been served, and billed.
        if not terms.bills_failures and isinstance(outcome, Reply) and outcome.status >= 400:
            fee = Decimal(0)
            errand.ledger.settle(request.fee, fee)
        if self.recorder:
            self.recorder.write(request, terms, outcome, seconds)
        if errand.on_attempt:
            result = outcome.status if isinstance(outcome, Reply) else (outcome or OUT_OF_TIME).kind
            errand.on_attempt(request.url, result, seconds, fee)


def _heed(reply: Reply, host: Host, started: float) -> None:
    if is_bare_refusal(reply):
        host.note_refusal(started)
    elif reply.status < 400:
        host.note_service()
    host.pause(asked_pause(reply))


def _tells_latency(request: Request, outcome: Reply | Failure) -> bool:
    """A fast error page or a static robots.txt is no sign of how the host copes."""
    is_typical = outcome.status == 200 if isinstance(outcome, Reply) else outcome.kind == "timeout"
    return is_typical and request.purpose != ROBOTS_PURPOSE
