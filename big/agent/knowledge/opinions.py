"""Turns ratings and review texts into opinions of products."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from big.agent.knowledge.identity import Identity
from big.agent.outlets import Outlet
from big.blackboard.board import Blackboard
from big.classifier.reviews import Reading, read_reviews
from big.classifier.triage import Triage
from big.model.facts import Fact, Opinion
from big.model.page import Rating, Review
from big.model.recall import review_key

UNSTATED_VOTES = 3  # Behind an average that gives no count.
ARTICLE_VOTES = 3  # An editor's verdict that has to be read from the prose.
HALF_LIFE_YEARS = 8
LEAST_AGE_WEIGHT = 0.5
MAX_REVIEWS = 100  # Of one page.
QUOTE_LENGTH = 200
TEXT_LENGTH = 2000


class Opinions:
    def __init__(self, board: Blackboard, identity: Identity, triage: Triage, verdicts: Mapping[str, bool]) -> None:
        self._board, self._identity, self._triage, self._user_verdicts = board, identity, triage, verdicts
        self._average_ids: dict[tuple[str, str], str] = {}
        self._counted: set[tuple[str, int, str]] = set()

    def post(
        self, url: str, products: Sequence[str], rating: Rating | None, reviews: Sequence[Review], origin: Fact,
        outlet: Outlet, *, from_page: bool,
    ) -> None:  # fmt: skip
        """`products` are those that the page or row is about. A review that names another goes to that one."""
        site, trust = outlet.site_of(url) if from_page else (outlet.spec.url, outlet.spec.trust)
        opinion = partial(
            Opinion, site=site, trust=trust, source=origin.source, seen=origin.seen, keep=origin.keep,
            recalled=origin.recalled,
        )  # fmt: skip
        reviews = reviews[:MAX_REVIEWS]
        starred = sum(bool(review.rating) and not review.editorial for review in reviews)
        if rating and (rating.count == 0 or 0 < (rating.count or 0) <= starred):
            rating = None  # Every vote is here to be weighed by itself.
        if rating:
            is_verdict = (
                not rating.count and outlet.spec.role != "shop" and (not starred or any(r.editorial for r in reviews))
            )
            votes = None if is_verdict else float(rating.count or max(starred, UNSTATED_VOTES))
            quote = rating.quote or f"{rating.value:g}/{rating.best:g}"
            weight, reason = self._ruling(url, quote) or (
                _age_weight(reviews[0], origin) if is_verdict and reviews else 1.0,
                "",
            )
            for product in products:
                average = self._average_ids.setdefault((url, product), self._board.new_id("review"))
                fact = opinion(
                    id=average,
                    url=url,
                    product=product,
                    quality=round(rating.quality, 4),
                    votes=votes,
                    quote=quote,
                    weight=weight,
                    reason=reason,
                )
                self._board.post(fact, [origin.id])
        fresh = [review for number, review in enumerate(reviews) if self._is_new(review.url or url, number, review)]
        readings = read_reviews([_whole_text(review) for review in fresh]) if fresh else []
        for review, reading in zip(fresh, readings, strict=True):
            subjects = self._identity.of_review(review.subject, origin) if review.subject and not products else products
            fields = self._weighed(review, reading, url, origin, in_average=bool(rating and products))
            for product in subjects:
                self._board.post(opinion(id=self._board.new_id("review"), product=product, **fields), [origin.id])

    def _is_new(self, url: str, number: int, review: Review) -> bool:
        before = len(self._counted)
        self._counted.add((url, number, f"{review.subject} {review.text[:QUOTE_LENGTH]}"))
        return len(self._counted) > before

    def _ruling(self, url: str, quote: str) -> tuple[float, str] | None:
        kept = self._user_verdicts.get(review_key(url, quote))
        return None if kept is None else (float(kept), "you kept it" if kept else "you rejected it")

    def _weighed(
        self, review: Review, reading: Reading, page: str, origin: Fact, *, in_average: bool
    ) -> dict[str, Any]:
        url, text = review.url or page, _whole_text(review)
        quote = text[:QUOTE_LENGTH] or (review.rating.quote if review.rating else "")
        verdict = self._triage.weigh(review, reading)
        weight = verdict.weight * _age_weight(review, origin) * (1 if review.rating else reading.certainty)
        weight, reason = self._ruling(url, quote) or (weight, verdict.reason)
        votes = (None if review.rating else ARTICLE_VOTES) if review.editorial else 1
        return {
            "url": url,
            "quality": round(review.rating.quality if review.rating else reading.quality, 4),
            "votes": 0 if in_average else votes,
            "weight": round(weight, 3),
            "reason": reason,
            "quote": quote,
            "text": text[:TEXT_LENGTH] if len(text) > QUOTE_LENGTH else "",
            "author": review.author,
            "written": review.written,
            "place": review.place,
            "dimensions": reading.dimensions,
            "praise": next(iter(review.pros), reading.praise),
            "complaint": next(iter(review.cons), reading.complaint),
        }


def _whole_text(review: Review) -> str:
    return ". ".join(part.rstrip(".") for part in (review.title, review.text, *review.pros, *review.cons) if part)


def _age_weight(review: Review, origin: Fact) -> float:
    if review.written is None:
        return 1.0
    years = max(0, (datetime.fromtimestamp(origin.seen, UTC).date() - review.written).days) / 365
    return max(LEAST_AGE_WEIGHT, float(0.5 ** (years / HALF_LIFE_YEARS)))
