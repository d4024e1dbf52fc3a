"""Lists what could be done next, and what each thing is worth. It only reads what the decision maker holds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal

import numpy as np

from big.agent.assessor.channels import Channels
from big.agent.assessor.delivery import DeliveryPages
from big.agent.assessor.documents import Documents
from big.agent.assessor.doubts import Doubts
from big.agent.assessor.lookups import Lookups
from big.agent.assessor.recommended import Recommended
from big.agent.assessor.searches import Searches
from big.agent.assessor.situation import Situation
from big.agent.assessor.unseen import Unseen
from big.agent.execution.actions import Action, Option, Outcome
from big.agent.execution.readers import PageReaders
from big.agent.execution.source_states import SourceState, origin_of
from big.agent.knowledge.sources import KnowledgeSources
from big.decision.dossiers import Dossiers
from big.decision.scoreboard import Scoreboard
from big.decision.uncertainty import Uncertainty
from big.decision.value import SETTLING, InformationValue
from big.text.words import mentions


class TaskAssessor:
    def __init__(
        self, knowledge: KnowledgeSources, dossiers: Dossiers, source_states: Mapping[str, SourceState],
        readers: PageReaders, fee_at: Callable[[str], Decimal],
    ) -> None:  # fmt: skip
        self._query, self._dossiers = dossiers.query, dossiers
        self._source_states, self._readers = source_states, readers
        self._channels = channels = Channels()
        self._has_rephrased = False
        self.documents = Documents(knowledge.board, source_states, dossiers, channels, readers, fee_at)
        self._delivery = DeliveryPages(knowledge.board, knowledge.shops, fee_at)
        self.searches = Searches(knowledge.board, source_states, self._query)
        self.lookups = Lookups(source_states, self._query, dossiers, knowledge.identity, self.searches, channels)
        self.doubts = Doubts(knowledge.board, dossiers, knowledge.judging, readers)
        self.recommended = Recommended(knowledge.board, source_states, dossiers, self.searches)
        self.unseen = Unseen(source_states, self.searches)
        knowledge.enlist(self.unseen, self.doubts, self.documents, self.searches, self.lookups, self.recommended)

    def started(self, action: Action) -> None:
        if action.kind == "search":
            self.searches.started(action)
        elif action.kind == "look up":
            self.lookups.started(action)
        self.documents.started(action)
        self.recommended.started(action)
        self.doubts.started(action)
        self._delivery.started(action)
        self._has_rephrased |= action.kind == "rephrase"

    def finished(self, action: Action, outcome: Outcome) -> None:
        self.recommended.finished(action)
        if action.kind in ("search", "look up") and not outcome.has_results:
            (self.searches if action.kind == "search" else self.lookups).failed(action)
            return
        self.searches.suggested += outcome.phrases
        self.documents.finished(action, outcome)

    @property
    def expects_ratings(self) -> bool:
        desks = self.lookups.desks.items()
        return any(desk.found for url, desk in desks if self._source_states[url].spec.role == "reviews")

    def options(
        self, scoreboard: Scoreboard, running: Iterable[Option], wanted: Callable[[str], int], rounds: float
    ) -> Iterator[Option]:
        awaited = np.zeros(scoreboard.size)
        for option in running:
            if option.precision:
                awaited[self._dossiers.of(option.products[0]).index] += option.precision
        situation = Situation(
            scoreboard, InformationValue(scoreboard, awaited, rounds, self._ratable(scoreboard)), wanted
        )
        yield from self.doubts.options(situation)
        yield from self.documents.options(situation)
        yield from self.recommended.options(situation)
        yield from self._delivery.options(situation)
        for source_state in self._source_states.values():
            if source_state.is_ready:
                lookups, rating_row = self.lookups.assess(situation, source_state)
                yield from lookups
                searches = self.searches.options(situation, source_state, rating_row)
                if source_state.spec.role == "reviews" and source_state.spec.cost.amount:
                    searches = (self.lookups.with_paid_readings(search, source_state) for search in searches)
                yield from searches
        yield from self._rephrasing(scoreboard)

    def _ratable(self, scoreboard: Scoreboard) -> float:
        """The chance that ratings can be had."""
        usable = [s for s in self._source_states.values() if not s.source.trouble and s.fee <= self._query.cost.amount]
        if len(scoreboard.ratings.value) or any(state.spec.role != "shop" for state in usable):
            return 1.0
        return max((channel.rating_rate.has_any for channel in self._channels.all), default=1.0)

    def _rephrasing(self, scoreboard: Scoreboard) -> Iterator[Option]:
        """A language model is asked for other words when the user's own name no product, or have found nothing."""
        searches = [search for by_words in self.searches.by_source.values() for search in by_words.values()]
        is_lost = searches and all(search.is_answered for search in searches) and not len(scoreboard.leaders)
        is_need = not mentions(self._query.words, self._query.product)
        if (model := self._readers.model) and (is_lost or is_need) and not self._has_rephrased:
            yield Option(
                label="Rephrase",
                action=Action(kind="rephrase", source=next(iter(self._source_states))),
                host=origin_of(model.url),
                value=SETTLING,
                uncertainty=Uncertainty.UNSEEN_RIVALS,
                why="ask the language model for other words",
                fee=float(model.phrases_request(self._query).fee),
            )
