"""What a run did: its sources, its evidence and its bill. This much of an answer needs no decision maker."""

from collections.abc import Collection
from typing import get_args

from big.agent.outlets import Outlet
from big.agent.research import Research
from big.model.answer import Answer, DecisionConfidence, DecisionQuality, Ending, SourceStatus, Spent
from big.model.money import Money
from big.model.source import Trust
from big.query.understood import understood


def skipped_outlets(research: Research, unaffordable: Collection[str]) -> list[Outlet]:
    cap = research.query.cost.amount
    return [o for url, o in research.outlets.items() if (url in unaffordable or o.fee > cap) and not o.cost]


def account(research: Research, run: str, ending: Ending, skipped: Collection[Outlet] = ()) -> Answer:
    """An answer without products."""
    query, ledger, documents = research.query, research.means.ledger, research.documents
    by_trust = {trust: documents[trust] for trust in get_args(Trust)}
    seconds = round(research.elapsed(), 2)
    return Answer(
        run=run,
        query=query,
        understood=understood(query),
        products=[],
        excluded=[],
        ceiling=None,
        upsets=[],
        decision_quality=DecisionQuality(products=0, coverage=documents.total(), information_quality=by_trust),
        decision_confidence=DecisionConfidence(),
        sources=[
            SourceStatus(url=url, status=_status(outlet, outlet in skipped), requests=outlet.requests, cost=outlet.cost)
            for url, outlet in research.outlets.items()
        ],
        spent=Spent(seconds=seconds, cost=ledger.spent, currency=query.cost.currency, requests=ledger.requests),
        ending=ending,
        notes=[],
    )


def _status(outlet: Outlet, is_skipped: bool) -> str:
    if outlet.source.trouble:
        return outlet.source.trouble
    if outlet.troubles:
        (trouble, _), count = outlet.troubles.most_common(1)[0], outlet.troubles.total()
        return f"{trouble} (trouble with {count} of {outlet.requests} requests)" if count > 1 else trouble
    if is_skipped:
        return f"skipped: it charges {Money(outlet.fee, outlet.spec.cost.currency)} a request"
    if outlet.answered or (outlet.is_discovered and outlet.requests and not outlet.is_searched):
        return "ok"
    return "no reply before the deadline" if outlet.requests else "not needed"
