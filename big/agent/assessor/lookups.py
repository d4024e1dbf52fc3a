"""Looks contenders up by name: for their reviews, and for offers that a shop's unread pages may hold."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from big.agent.assessor.channels import Channels
from big.agent.assessor.searches import Searches
from big.agent.assessor.situation import Situation
from big.agent.execution.actions import Action, Option, Sequel
from big.agent.execution.source_states import Mean, SourceState
from big.agent.knowledge.identity import Identity
from big.blackboard.patterns import Pattern
from big.classifier.identity.linker import model_codes, short_name
from big.decision.dossiers import Dossier, Dossiers
from big.decision.uncertainty import Uncertainty
from big.model.facts import Appraisal, Candidate, Mention, Results, stricter
from big.model.query import Query

BATCH = 12  # Names in one search, until a site has shown that it finds pages with any of the words.
LARGEST_BATCH = 30
TRIAL_BATCH = 4  # Fewer would not show whether it does.
PLANNED_READINGS = 3  # Of those that one look-up enables.
PAID_READINGS = 8  # Money is planned for the whole run, so more of those that cost some are.
LATER_READING_SHARE = 0.25  # By the time that the rest are reached, most will have lost their point.
STILL_WANTED = 0.5  # A reading comes a round after its look-up, when the contenders may be others.
# A site may review a product without the words that were searched for.
MISSED_BY_SEARCH = 0.1
RESPELLING_CHANCE = 0.25
_CODE_BREAK = re.compile(r"(?<=[^\W\d_])-?(?=\d)")


@dataclass
class Desk:
    """What one source has been asked, and how it answers."""

    batches: bool | None
    found: set[str] = field(default_factory=set)
    tried: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    asking: set[str] = field(default_factory=set)
    coverage: Mean = field(default_factory=lambda: Mean(0.55, weight=4, memory=60))
    page_size: int = BATCH
    largest: int = LARGEST_BATCH
    count: int = 0
    in_rows: float = 0.0  # The share of a look-up's worth that its rows bring, with no page read.
    is_batching: bool = False  # Its latest look-ups asked for several products at once.
    worths: list[float] = field(default_factory=list)  # Of looking each contender up, the best first.


class Lookups:
    pattern = Pattern(("results", "offer", "mention", "review"))

    def __init__(
        self, source_states: Mapping[str, SourceState], query: Query, dossiers: Dossiers, identity: Identity,
        searches: Searches, channels: Channels,
    ) -> None:  # fmt: skip
        self._query, self._dossiers, self._identity = query, dossiers, identity
        self._searches, self._channels = searches, channels
        # An API that ranks by meaning, or a search engine, blurs several names into one.
        self.desks = {
            source: Desk(False if source_state.source.terms.api else source_state.history.batches)
            for source, source_state in source_states.items()
        }

    def consider(self, facts: list[Results | Candidate | Mention | Appraisal]) -> None:
        for fact in facts:
            if not isinstance(fact, Results) and fact.product and fact.source in self.desks:
                self.desks[fact.source].found.add(fact.product)
        for fact in facts:
            if isinstance(fact, Results) and fact.about:
                self._answered(self.desks[fact.source], fact)

    def started(self, action: Action) -> None:
        desk = self.desks[action.source]
        desk.asking.update(self._products(action.about))
        desk.count += 1

    def failed(self, action: Action) -> None:
        desk = self.desks[action.source]
        for product in self._products(action.about):
            desk.asking.discard(product)
            desk.tried[product] += 1

    def _products(self, names: list[str] | tuple[str, ...]) -> list[str]:
        return [product for name in names for product in self._identity.named(name)]

    def _answered(self, desk: Desk, results: Results) -> None:
        asked = self._products(results.about)
        desk.asking.difference_update(asked)
        hits = sum(product in desk.found for product in asked) if results.urls else 0
        desk.page_size = max(desk.page_size, len(results.urls))
        if desk.batches and not results.urls and len(results.about) > TRIAL_BATCH:  # It refuses so many words.
            desk.largest = len(results.about) // 2
            return
        if len(results.about) > 1 and not desk.batches:
            if hits > 1:
                desk.batches = True
            elif not results.urls or len(asked) >= 2 * TRIAL_BATCH:
                desk.batches = False
                return
        for product in asked:
            if not desk.tried[product]:
                desk.coverage.add(product in desk.found)
            # A site that finds any word has tried every spelling already.
            desk.tried[product] += 2 if desk.batches else 1

    def assess(self, situation: Situation, source_state: SourceState) -> tuple[list[Option], float]:
        """The look-ups, and what one row of the source's ordinary results is worth for a contender's rating."""
        desk, information = self.desks[source_state.spec.url], situation.information
        if not len(information.front):
            desk.worths = []
            return [], information.stranger / 100
        channel, unread = self._channels.own(source_state), self._searches.unread_share(source_state)
        contenders = [self._dossiers.all[index] for index in information.front]
        chances = np.array([self._chance(desk, dossier) for dossier in contenders])
        ratings = information.rating(information.front, channel.error(situation.scoreboard)) * channel.rating_rate.value
        if is_shop := source_state.spec.role == "shop":
            ratings, savings = ratings * chances * unread, information.front_savings * chances * unread
            values, shown = ratings + savings, self._searches.shown(source_state)
            desk.in_rows = float((ratings.sum() * shown.rating + savings.sum() * shown.price) / (values.sum() or 1))
        else:
            introductions = information.introduction[information.front] * (not source_state.fee)
            values = (ratings + introductions) * chances * max(unread, MISSED_BY_SEARCH)
        order = np.argsort(-values, kind="stable")
        ranked = [(contenders[at], float(values[at])) for at in order if values[at] > 0]
        desk.worths = [value for _, value in ranked]
        row = (
            float(ratings.sum()) / self._unread_rows(source_state)
            if is_shop
            else self._worth_of_a_review_row(source_state)
        )
        return list(self._options(situation, source_state, desk, ranked)), row

    def with_paid_readings(self, search: Option, source_state: SourceState) -> Option:
        """A page of a paid review site's results is worth only the readings that it leads to, and they cost too."""
        desk, row = self.desks[source_state.spec.url], self._worth_of_a_review_row(source_state)
        shown = min(1.0, search.value / row / self._unread_rows(source_state)) if row and not desk.is_batching else 0.0
        places = [int((number + 0.5) / shown) for number in range(PAID_READINGS)] if shown else []
        fee = _expected_fee(source_state, desk)
        enables = tuple(Sequel(desk.worths[place], fee) for place in places if place < len(desk.worths))
        return replace(search, value=enables[0].value / 100 if enables else 0.0, enables=enables, can_wait=True)

    def _chance(self, desk: Desk, dossier: Dossier) -> float:
        if dossier.id in desk.found or dossier.id in desk.asking:
            return 0.0
        tries = desk.tried.get(dossier.id, 0)
        return desk.coverage.value * (
            1.0 if not tries else RESPELLING_CHANCE if tries == 1 and self._spellings(dossier)[1:] else 0.0
        )

    def _worth_of_a_review_row(self, source_state: SourceState) -> float:
        """A free site's list also serves the contenders to come. A paid one's is weighed with its readings."""
        requests = 1 + PLANNED_READINGS * bool(source_state.fee)
        return _realised(self.desks[source_state.spec.url].worths) / requests / self._unread_rows(source_state)

    def _unread_rows(self, source_state: SourceState) -> float:
        searches = self._searches.by_source[source_state.spec.url].values()
        unread = [(search.total or 6 * search.page_size) * search.unread_share for search in searches]
        return max(BATCH, max(unread, default=len(self._dossiers.all)))

    def _options(
        self, situation: Situation, source_state: SourceState, desk: Desk, ranked: list[tuple[Dossier, float]]
    ) -> Iterator[Option]:
        groups: list[list[tuple[Dossier, float]]] = []
        size = BATCH
        if desk.batches:  # As many as will have their pages on the first page of results.
            size = max(TRIAL_BATCH, min(desk.largest, round(0.8 * desk.page_size / max(desk.coverage.value, 0.1))))
        coded = [entry for entry in ranked[: 2 * size] if model_codes(entry[0].name)]
        # What one paid batch finds may leave no need for another, and a trial of one may fail.
        if desk.batches is not False and source_state.fee:
            if desk.asking:
                return
            coded = coded[:size]
        if desk.batches or (desk.batches is None and len(coded) >= TRIAL_BATCH):
            groups = [coded[start : start + size] for start in range(0, len(coded), size)]
        taken = {dossier.id for group in groups for dossier, _ in group}
        singles = [[entry] for entry in ranked[: situation.wanted(source_state.host)] if entry[0].id not in taken]
        if groups and source_state.fee:
            singles = [single for single in singles if not model_codes(single[0][0].name)]
        desk.is_batching = bool(groups)
        fee = _expected_fee(source_state, desk)
        planned = PAID_READINGS if fee else PLANNED_READINGS
        for place, group in enumerate(groups + singles, start=desk.count + 1):
            dossiers, at_once = [dossier for dossier, _ in group], desk.in_rows * sum(value for _, value in group)
            values = [value * (1 - desk.in_rows) * STILL_WANTED for _, value in group]
            is_shop, keep = source_state.spec.role == "shop", stricter(*(dossier.keep for dossier in dossiers))
            names = ", ".join(short_name(dossier.name) for dossier in dossiers)
            yield Option(
                label=f"Look-up-{source_state.number}-{place}",
                action=Action(
                    kind="look up", source=source_state.spec.url, words=self._words(source_state, desk, dossiers),
                    about=tuple(dossier.name for dossier in dossiers), keep=keep,
                ),
                host=source_state.host,
                value=at_once + max(LATER_READING_SHARE * sum(values[planned:]), values[0] / 100),
                enables=tuple(Sequel(value, fee) for value in values[:planned]),
                uncertainty=Uncertainty.UNSEEN_RIVALS if is_shop else Uncertainty.NO_REVIEW,
                why=f"find {'other offers' if is_shop else 'reviews'} of {names}",
                fee=float(source_state.fee),
                products=tuple(dossier.id for dossier in dossiers),
                can_wait=True,
            )  # fmt: skip

    def _words(self, source_state: SourceState, desk: Desk, dossiers: list[Dossier]) -> str:
        if len(dossiers) > 1:
            return " ".join([self._query.product, *(model_codes(dossier.name)[0] for dossier in dossiers)])
        spellings = self._spellings(dossiers[0])
        spelling = spellings[min(desk.tried.get(dossiers[0].id, 0), len(spellings) - 1)]
        return f"{spelling} review" if source_state.spec.role == "web" else spelling

    def _spellings(self, dossier: Dossier) -> list[str]:
        """Shops write one code as XK410 and as XK-410. With a space, most searches find both."""
        name = short_name(dossier.name)
        written = {
            code
            for candidate in self._dossiers.candidates_of(dossier)
            for code in model_codes(candidate.offer.name or "")[:1]
        }
        spaced = _CODE_BREAK.sub(" ", name)
        return list(dict.fromkeys([spaced, name] if len(written) > 1 or "-" in name else [name, spaced]))


def _expected_fee(source_state: SourceState, desk: Desk) -> float:
    """Of reading a contender's page, which the source may not have."""
    return float(source_state.spec.cost.amount) * desk.coverage.value


def _realised(values: list[float]) -> float:
    return sum(values[:PLANNED_READINGS]) + LATER_READING_SHARE * sum(values[PLANNED_READINGS:])
