"""The answer, from a run as it stands."""

from collections.abc import Collection
from decimal import Decimal
from statistics import fmean

from big.agent.account import account, skipped_outlets
from big.agent.advice import notes, scope, would_raise
from big.agent.mind import Mind
from big.agent.research import Research
from big.decision.confidence import fit, odds
from big.decision.ranking import Ranking
from big.decision.rerank import upsets
from big.decision.standing import Standing
from big.model.answer import Answer, DecisionConfidence, Ending, RankedProduct
from big.model.events import Progress
from big.model.money import Money

# How much each field matters to the accuracy of a recommendation; any other counts 1.
FIELD_WEIGHTS = {"price": 4, "name": 3, "currency": 2, "availability": 2}


def conclude(research: Research, run: str, ending: Ending, unaffordable: Collection[str] = ()) -> Answer:
    mind, skipped = research.make_mind(), skipped_outlets(research, unaffordable)
    standing = mind.final_standing()
    ranking = Ranking(standing, research.means.epoch + research.elapsed())
    answer = account(research, run, ending, skipped)
    answer.products, answer.excluded = ranking.products, ranking.excluded
    answer.ceiling = round(Decimal(standing.ceiling), 4) if standing.ceiling else None
    answer.upsets = upsets(ranking.products, standing.price_weight, standing.ceiling)
    answer.decision_quality.products = len(ranking.products)
    answer.decision_confidence = confidence(mind, standing, ranking.products, ending, bool(skipped))
    answer.notes = [*notes(answer, ranking.unconfirmed, skipped), *research.notices, *research.means.recall.notes]
    return answer


def confidence(
    mind: Mind, standing: Standing, products: list[RankedProduct], ending: Ending, has_skipped: bool
) -> DecisionConfidence:
    if not products:
        return DecisionConfidence()
    pick = products[0]
    index = standing.dossiers.of(pick.id).index
    chance = pick.offers[0].chance * standing.above_floor[index] * pick.beliefs.get("price", 1.0)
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
        chance = standing.chance[leader] * listing.offer.beliefs.get("price", 1.0)
        chances = odds(standing, leader, standing.score[leader], chance, unseen)
        event.leader, event.price = listing.offer.name, Money(listing.total or Decimal(0), query.currency)
        event.confidence, event.keep = round(float(chances.overall), 3), listing.keep
    return event
