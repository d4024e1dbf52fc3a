"""Is this offer what was asked for? Every caller gets its verdict here."""

import re
from collections.abc import Iterable
from math import inf, prod, tanh
from typing import NamedTuple

from msgspec import Struct

from big.classifier.match import superlatives
from big.classifier.match.by_words import coverage, is_called, kind_of_title, word_features
from big.classifier.match.evidence import Evidence
from big.classifier.match.kinds import kind_meant
from big.classifier.match.model_names import ModelName, Naming
from big.classifier.match.network import can_read
from big.classifier.match.questions import Questions, Sort
from big.classifier.match.requirements import Reader, Wish
from big.classifier.match.shipped import settings, weighed
from big.classifier.match.small_words import content_terms
from big.classifier.match.subjects import Subject
from big.model.page import Level
from big.model.query import Check, Query
from big.text.words import terms

# Below these an offer is dropped. A row gets more benefit of the doubt, since its page may tell another story.
HOPELESS_ROW, HOPELESS_PAGE = 0.03, 0.2
OFF_TOPIC = "off topic"
DOUBTFUL = 3.0  # Log-odds. Nearer to even than this, a page gets a second opinion.
SECONDS_A_CHARACTER = 1.2e-5  # Of one core, for the network.
_OPENING = 400  # Characters of a description.
_OF_NAMING: dict[Naming, float] = {"same": 2.0, "untold": 0.0, "unnamed": -5.0, "another model": -12.0, "bundle": -12.0}
# Sellers drop a maker or a line where the model's code says enough.
_OF_A_MISSING_NAME = {False: -3.0, True: -1.5}
_MODEL_ROW = re.compile(r"(?i)(?:model+(?: ?(?:number|no\.?|nummer))?|mpn): ")
_OF_ANOTHER_SUBJECT = -7.0
_OF_ITS_VERY_NAME = 1.8
_PREFERENCE: dict[bool | None, float] = {True: 1.0, None: 0.5, False: 0.0}


class Prior(NamedTuple):
    """What is known beside the offer's own words, in log-odds."""

    relevance: float = 0.0
    suitability: float = 0.0


_UNKNOWN = Prior()


class Judgement(Struct, frozen=True, kw_only=True):
    relevance: float  # The probability that it is the kind of product or the model asked for, requirements aside.
    suitability: float = 1.0  # If it is, that it also has what the request says outside its requirements.
    level: Level = "lqld"
    reason: str | None = None  # Why it is to be dropped: "another model", "bundle" or "off topic".
    checks: list[Check] = []
    fit: float = 0.5  # How well it suits the preferences, from 0 to 1.
    measure: float | None = None  # For a superlative: the higher, the better.

    @property
    def match(self) -> float:
        """The probability that it is all that was asked for."""
        return self.relevance * self.suitability * prod(check.chance for check in self.checks)


class Judge:
    def __init__(self, query: Query) -> None:
        self.query, self._weights = query, settings().weights
        self._wishes = [Wish(requirement.text, len(query.requirements)) for requirement in query.requirements]
        self._preferences = [Wish(text) for text in query.preferences]
        self.questions = Questions(query)
        self._models = [ModelName(target.text) for target in query.sought]
        self.subject = Subject(query)
        names = [*self.questions.names, *self.questions.synonyms]
        self._names = [terms(name) for name in dict.fromkeys(names)]
        self._kinds = {named.kind.english[0] for name in self.questions.names if (named := kind_meant(name))}
        self._telling = content_terms(query.described)
        checked = terms(" ".join(wish.text for wish in self._wishes))
        self._unchecked = [term for term in self._telling if term not in checked] or self._telling
        self.can_read = can_read(query.product)
        self._chances: dict[Evidence, float] = {}
        # An offer is judged again whenever something beside its own words is learned.
        self._odds: dict[tuple[Evidence, Level], tuple[float, float]] = {}
        self._checks: dict[tuple[Evidence, bool], list[Check]] = {}
        self._verbatim = re.compile(rf"(?i)(?<![\w-])(?<!faux )(?<!non )(?<!not ){re.escape(query.described)}(?![\w-])")

    def study(self, offers: Iterable[Evidence]) -> None:
        """Has the network read the offers, so that judging them takes no time. It may run on another thread."""
        for offer in offers:
            self.judge(offer, "mqmd")

    def judge(self, offer: Evidence, level: Level, prior: Prior = _UNKNOWN) -> Judgement:
        """At the level "lqld" only words are compared."""
        if reason := self._dropped_as(offer):
            return Judgement(relevance=0.0, level="hqhd", reason=reason)
        is_read = level != "lqld" and self.can_read
        if (offer, level) not in self._odds:
            self._odds[offer, level] = self._log_odds(offer, level)
        odds, of_suiting = self._odds[offer, level]
        if is_read:
            self._chances[offer] = _chance(odds)
        relevance = _chance(odds + prior.relevance)
        if relevance < (HOPELESS_PAGE if offer.is_whole and level == "hqhd" else HOPELESS_ROW):
            return Judgement(relevance=relevance, level=level, reason=OFF_TOPIC)
        return Judgement(
            relevance=relevance,
            suitability=_chance(of_suiting + prior.suitability),
            level=level,
            checks=self.checks(offer, level),
            fit=self._fit(offer, level),
            measure=self.measure(offer),
        )

    def recalled(self, offer: Evidence) -> float | None:
        """Its relevance by its own words, if the network has read them."""
        return self._chances.get(offer)

    def checks(self, offer: Evidence, level: Level) -> list[Check]:
        if (key := (offer, level == "lqld")) not in self._checks:
            self._checks[key] = [self._check(wish, offer, level) for wish in self._wishes]
        return [*self._checks[key]]

    def _check(self, wish: Wish, offer: Evidence, level: Level) -> Check:
        """A title that repeats the request word for word has all that those words ask for."""
        if wish.is_plain and wish.text in self.query.described and (said := self._verbatim.search(offer.title)):
            return Check(text=wish.text, met=True, quote=said[0], chance=1.0)
        met, quote, chance = wish.check(offer, self._reader(level))
        return Check(text=wish.text, met=met, quote=quote, chance=round(chance, 3))

    def measure(self, offer: Evidence) -> float | None:
        superlative = self.query.superlative
        return superlatives.measure(superlative, self.query.product, offer) if superlative else None

    def shared_words(self, text: str) -> float:
        """The share of the product's name that a text has."""
        return max(coverage(name, text) for name in self._names)

    def told_by(self, text: str) -> float:
        """The share of the whole request's telling words that a text has."""
        return coverage(self._telling, text)

    def seconds_for(self, offers: Iterable[Evidence]) -> float:
        """What `study` is expected to take. About half of the offers get as far as their requirements."""
        readings = len(self.questions) + len(self._wishes + self._preferences) / 2
        asked = len(self.query.described)
        return SECONDS_A_CHARACTER * readings * sum(asked + len(offer.summary) for offer in offers)

    def _naming(self, offer: Evidence) -> Naming:
        naming = max((model.naming(offer.title) for model in self._models), key=_OF_NAMING.__getitem__)
        stated = (row[found.end() :] for row in offer.specifications if (found := _MODEL_ROW.match(row)))
        is_rescued = naming == "unnamed" and any(m.naming(row) == "same" for row in stated for m in self._models)
        return "same" if is_rescued else naming

    def _dropped_as(self, offer: Evidence) -> str | None:
        naming = self._naming(offer)
        return naming if naming in ("another model", "bundle") else None

    def _missing_names(self, offer: Evidence) -> int:
        text = " ".join([offer.title, offer.category, *offer.specifications]) if self.query.names else ""
        return sum(coverage(terms(name), text) < 1 for name in self.query.names)

    def _log_odds(self, offer: Evidence, level: Level) -> tuple[float, float]:
        """Of its relevance, and of its suitability."""
        naming = self._naming(offer)
        named = _OF_NAMING[naming] + _OF_A_MISSING_NAME[naming == "same"] * self._missing_names(offer)
        named = min(named, _OF_ANOTHER_SUBJECT) if self.subject.is_other(offer.title) else named
        if not self.can_read:
            is_in_title = self.query.product.casefold() in offer.title.casefold()
            return 2.0 if is_in_title or coverage(self._names[0], offer.title) == 1 else -2.0, inf
        if level == "lqld":
            return named + weighed(word_features(self._names, offer), self._weights.by_words), inf
        sort, features = self.features(offer)
        odds = weighed(features, self._weights.by_network[sort])
        if offer.is_whole and level == "hqhd" and abs(odds + named) < DOUBTFUL and sort != "foreign":
            odds = weighed([odds, self.questions.second_opinion(offer.summary)], self._weights.second_opinion)
        if sort == "foreign" and is_called(self.query.product, offer.title):
            odds = max(odds, _OF_ITS_VERY_NAME)  # The network lacks many words of other languages.
        elif odds < DOUBTFUL and offer.description and is_called(self.query.product, offer.title):
            # A description that names only parts, as "A basket and a timer" does, makes the network think of spares.
            by_title = weighed(self.features(Evidence(offer.title))[1], self._weights.by_network[sort])
            odds = (odds + by_title) / 2 if by_title > DOUBTFUL else odds
        of_suiting = self._weights.suitability.get(sort) if naming != "same" or self._wishes else None
        if not of_suiting or self._is_settled(offer):
            return named + odds, inf
        return named + odds, weighed(self.suiting(offer), of_suiting)

    def _is_settled(self, offer: Evidence) -> bool:
        """It surely meets each requirement, and has all the request's other words."""
        if not self._wishes or self._lacking(offer):
            return False
        return all(check.chance == 1 for check in self.checks(offer, "mqmd"))

    def _lacking(self, offer: Evidence) -> float:
        return 1 - coverage(self._unchecked, f"{offer.summary} {offer.description[:_OPENING]}")

    def features(self, offer: Evidence) -> tuple[Sort, list[float]]:
        """What the weights apply to: the network's verdicts, the preferences, and the shared words."""
        sort, verdicts = self.questions.about(offer.summary)
        told = self.told_by(f"{offer.title} {offer.description[:_OPENING]}")
        kind = kind_of_title(offer.title)
        listed = [bool(kind and kind.english[0] in self._kinds), bool(kind and kind.english[0] not in self._kinds)]
        return sort, [*verdicts, told, self._fit(offer, "mqmd") - 0.5, *word_features(self._names, offer), *listed]

    def suiting(self, offer: Evidence) -> list[float]:
        """The features of its suitability. The verdicts count as far as its words and the checks leave a doubt."""
        is_kind, is_exact, _ = self.questions.about(offer.summary)[1]
        lacking, checks = self._lacking(offer), self.checks(offer, "mqmd")
        doubts = [lacking > 0, not all(check.met for check in checks), not all(check.chance == 1 for check in checks)]
        verdicts = [verdict * doubt for doubt in (True, *doubts) for verdict in (is_kind, is_exact)]
        return [*verdicts, *doubts, lacking, self._fit(offer, "mqmd")]

    def _fit(self, offer: Evidence, level: Level) -> float:
        suits = [_PREFERENCE[wish.check(offer, self._reader(level)).met] for wish in self._preferences]
        return sum(suits) / len(suits) if suits else 0.5

    def _reader(self, level: Level) -> Reader | None:
        return self.questions.verdict if level != "lqld" and self.can_read else None


def _chance(log_odds: float) -> float:
    return 0.5 + 0.5 * tanh(log_odds / 2)
