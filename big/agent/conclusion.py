"""The answer, from a run as it stands."""

from collections.abc import Collection
from decimal import Decimal
from statistics import fmean

from big.agent.advice import notes, scope, would_raise
from big.agent.mind import Mind
from big.agent.outlets import Outlet
from big.agent.research import Research
from big.decision.confidence import fit, odds
from big.decision.ranking import Ranking
from big.decision.rerank import upsets
from big.decision.standing import Standing
from big.model.answer import Answer, DecisionConfidence, DecisionQuality, Ending, RankedProduct, SourceStatus, Spent
from big.model.events import Progress
from big.model.money import Money
from big.query.understood import understood

# How much each field matters to the accuracy of a recommendation; any other counts 1.
FIELD_WEIGHTS = {"price": 4, "name": 3, "currency": 2, "availability": 2}


def conclude(research: Research, run: str, ending: Ending, unaffordable: Collection[str] = ()) -> Answer:
    query, means, mind = research.query, research.means, research.make_mind()
    standing = mind.final_standing()
    ranking = Ranking(standing, means.epoch + research.elapsed())
    skipped = [
        outlet
        for url, outlet in research.outlets.items()
        if (url in unaffordable or outlet.fee > query.cost.amount) and not outlet.cost
    ]
    statuses = [_status(outlet, outlet in skipped) for outlet in research.outlets.values()]
    answer = Answer(
        run=run,
        query=query,
        understood=understood(query),
        products=ranking.products,
        excluded=ranking.excluded,
        ceiling=round(Decimal(standing.ceiling), 4) if standing.ceiling else None,
        upsets=upsets(ranking.products, standing.price_weight, standing.ceiling),
        decision_quality=DecisionQuality(
            products=len(ranking.products),
            coverage=research.documents.total(),
            information_quality={trust: research.documents[trust] for trust in ("high", "medium", "low")},
        ),
        decision_confidence=confidence(mind, standing, ranking.products, ending, bool(skipped)),
        sources=statuses,
        spent=Spent(
            seconds=round(research.elapsed(), 2),
            cost=means.ledger.spent,
            currency=query.cost.currency,
            requests=means.ledger.requests,
        ),
        ending=ending,
        notes=[],
    )
    answer.notes = [*notes(answer, ranking.unconfirmed, skipped), *research.notices, *means.recall.notes]
    return answer


def confidence(
    mind: Mind, standing: Standing, products: list[RankedProduct], ending: Ending, has_skipped: bool
) -> DecisionConfidence:
    if not products:
        return DecisionConfidence()
    pick = products[0]
    index = standing.dossiers.of(pick.id).index
    chance = pick.offers[0].chance * pick.beliefs.get("price", 1.0)
    chances = odds(standing, index, pick.score, chance, mind.searches.unseen_products())
    threat = standing.dossiers.all[chances.threat].id if chances.threat is not None else None
    weights = [FIELD_WEIGHTS.get(name, 1) for name in pick.beliefs]
    return DecisionConfidence(
        accuracy=round(fmean(pick.beliefs.values(), weights), 3) if weights else 0.0,
        fit=round(fit(standing, pick.score), 3),
        confidence=round(chances.overall, 3),
        scope=scope(products),
        unseen_rivals=round(chances.unseen, 1),
        would_raise=would_raise(chances, products, threat, ending, has_skipped),
    )


def _status(outlet: Outlet, is_skipped: bool) -> SourceStatus:
    if outlet.source.trouble:
        status = outlet.source.trouble
    elif outlet.troubles:
        (trouble, _), count = outlet.troubles.most_common(1)[0], outlet.troubles.total()
        status = f"{trouble} ({count} of {outlet.requests} requests failed)" if count > 1 else trouble
    elif is_skipped:
        status = f"skipped: it charges {Money(outlet.fee, outlet.spec.cost.currency)} a request"
    elif outlet.answered:
        status = "ok"
    else:
        status = "no reply before the deadline" if outlet.requests else "not needed"
    return SourceStatus(url=outlet.spec.url, status=status, requests=outlet.requests, cost=outlet.cost)


def progress(research: Research, standing: Standing, deadline: float) -> Progress:
    query, ledger = research.query, research.means.ledger
    event = Progress(
        deadline=deadline,
        cost=Money(ledger.spent, query.cost.currency),
        requests=ledger.requests,
        documents=research.documents.total(),
        products=len(standing.leaders),
    )
    if len(standing.leaders):
        leader = int(standing.leaders[0])
        listing = standing.dossiers.listings[standing.best_offer[leader]]
        unseen = research.make_mind().searches.unseen_products()
        chances = odds(standing, leader, standing.score[leader], standing.chance[leader], unseen)
        event.leader, event.price = listing.offer.name, Money(listing.total or Decimal(0), query.currency)
        event.confidence, event.keep = round(float(chances.overall), 3), listing.keep
    return event
