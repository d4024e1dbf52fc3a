"""Does an offer meet a requirement? Rules compare its numbers, and the network reads its words."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import exp
from typing import NamedTuple

from big.classifier.match.bounds import bounds_in, sides_in
from big.classifier.match.evidence import Evidence
from big.classifier.match.figures import compared
from big.classifier.match.inputs import DETAIL_CHARACTERS, offer_text, requirement_text
from big.classifier.match.model_names import ModelName
from big.classifier.match.network import Verdicts
from big.classifier.match.shipped import settings, weighed
from big.classifier.match.small_words import DENIALS, content_terms, denied_terms

Reader = Callable[[str, str], Verdicts]

UNSTATED = 0.4  # The chance that an offer meets a requirement of which it says nothing.
UNMENTIONED = 0.8  # The same for one such as "without RGB": sellers name what a product has.
_SURE_OF_MEETING = 0.5
_MISREADINGS = 0.35  # The most doubt that a failure may have, where it is the request's only requirement.
_MOST_PASSAGES = 2
_LONGEST_QUOTE = 120
_NOT_A_NAME = re.compile(r"[Nn]ot (?:by |from |an? |the )?[A-Z]")


class Finding(NamedTuple):
    met: bool | None = None
    quote: str | None = None
    chance: float = UNSTATED  # That it is truly met.


class Wish:
    def __init__(self, text: str, among: int = 1) -> None:
        """`among` counts the request's requirements. Long lists are parsed worse, and give more chances to err."""
        self._sure_of_failure = 1 - _MISREADINGS / among**2
        self.text, self._asked = text, requirement_text(text)
        self._denied = denied_terms(text)
        self._terms = self._denied or content_terms(text)
        self._bounds = bounds_in(text)
        self._sides = [numbers for numbers, _ in sides_in(text)]
        self._model = ModelName(text)
        # "No more than 2 kg" denies nothing, but "not 16 GB" does.
        if any(not bound.is_exact for bound in self._bounds):
            self._denied = []
        self._denies_a_name = bool(self._denied and _NOT_A_NAME.match(text))  # A seller states the maker and model.
        self.is_plain = not (self._bounds or self._sides or self._denied or self._model.codes)
        self._has_choice = " or " in text and not self._denied and all(bound.is_exact for bound in self._bounds)

    def check(self, offer: Evidence, verdicts: Reader | None) -> Finding:
        if finding := self._by_choice(offer) or self._by_numbers(offer):
            return finding
        literal = self._literal(offer)
        if literal and (literal.quote or "").lower().endswith(": no"):  # A row of specifications leaves no doubt.
            return literal
        if literal and literal.met and self._denied and literal.quote == _shortened(offer.title):  # Nor does "X-free".
            return literal
        if self._denies_a_name and offer.is_whole:
            return literal or Finding(True, None, 1.0)
        if verdicts is None:
            return self._or_silence(literal or Finding(), offer)
        features, passage = self.features(offer, verdicts)
        shares = [exp(weighed(features, weights)) for weights in settings().weights.requirement]
        met, failed = shares[0] / sum(shares), shares[1] / sum(shares)
        if any(bound.follows_label for bound in self._bounds) and not self._denied and not self._is_numbered(offer):
            met = 0.0  # The network takes any code for the one that was asked for.
        outcome = True if met >= _SURE_OF_MEETING else False if failed >= self._sure_of_failure else None
        if outcome is None:
            return self._or_silence(Finding(chance=met + UNSTATED * (1 - met - failed)), offer)
        quote = literal.quote if literal and literal.met == outcome else self._quote(offer, passage)
        # An offer that reads as meeting it is seldom wrong, so small differences of wording do not decide the pick.
        return Finding(outcome, quote, min(1.0, 0.55 + met / 2) if outcome else met)

    def features(self, offer: Evidence, verdicts: Reader) -> tuple[list[float], str]:
        """The network's verdicts on the passage that tells most, what the very words say, and that passage."""
        readings = [(verdicts(self._asked, offer_text(offer.title, "", each)), each) for each in self._passages(offer)]
        read, passage = max(readings, key=lambda each: max(each[0].met, each[0].failed) - each[0].left_open)
        literal = (self._literal(offer) or Finding()).met
        # Prose also names what a product resembles, replaces or goes with.
        is_stated = self._literal(replace(offer, description="", category="")) is not None
        by_words = [literal is True, literal is False, literal is None and bool(self._denied), literal and is_stated]
        return [read.met - read.left_open, read.failed - read.left_open, *map(bool, by_words)], passage

    def _is_numbered(self, offer: Evidence) -> bool:
        """It has the requirement's code, or a number of it beside one of its words."""
        numbers, words = (set(filter(test, self._terms)) for test in (str.isdigit, str.isalpha))
        return any(not numbers.isdisjoint(said) and not words.isdisjoint(said) for said in offer.statement_terms)

    def _or_silence(self, finding: Finding, offer: Evidence) -> Finding:
        if finding.met is None and self._denied:
            return Finding(True if offer.is_whole else None, None, max(finding.chance, UNMENTIONED))
        return finding

    def _by_choice(self, offer: Evidence) -> Finding | None:
        """An offer that comes in several sizes or colours meets a wish for any of them, whichever its title names."""
        if self._denied or not all(bound.is_exact for bound in self._bounds):
            return None
        wanted = set(self._terms)
        for choice in (each for each in offer.choices if not wanted.isdisjoint(each.statement_terms[0])):
            if (finding := self._by_numbers(choice) or self._literal(choice)) and finding.met:
                return Finding(True, choice.title, 1.0)
        return None

    def _by_numbers(self, offer: Evidence) -> Finding | None:
        if self._sides:
            stated = [each for text in offer.statements for each in sides_in(text)]
            quote = next((quote for numbers, quote in stated if numbers >= self._sides[0]), None)
            in_title = next((quote for _, quote in sides_in(offer.title)), None)
            return Finding(True, quote, 1.0) if quote else Finding(False, in_title, 0.0) if in_title else Finding()
        if self._has_choice or not self._bounds:
            return None
        # Of "240 mm radiators and 330 mm cards", an amount without its label could be either.
        are_alike = len({bound.unit and bound.unit.dimension for bound in self._bounds}) < len(self._bounds)
        outcomes = [compared(bound, offer, needs_label=are_alike) for bound in self._bounds]
        if failed := next((outcome for outcome in outcomes if outcome and outcome[0] == bool(self._denied)), None):
            return Finding(False, failed[1], 0.0)
        if first := all(outcomes) and outcomes[0]:
            is_neighbour = not self._bounds[0].unit and self._bounds[0].is_exact and not self._denied
            if is_neighbour and self._model.codes and self._model.naming(offer.title) == "another model":
                return None  # A case for the "15 Pro" may not fit the "15".
            return Finding(True, first[1], 1.0)
        is_measure = all(bound.unit for bound in self._bounds)
        return self._or_silence(self._literal(offer) or Finding(), offer) if is_measure else None

    def _literal(self, offer: Evidence) -> Finding | None:
        """Its very words, in one statement. Each of "no X", "X-free" and "X: no" denies X."""
        wanted = [term for term in self._terms if term != "free"]
        wants_none = bool(self._denied) or len(wanted) < len(self._terms)
        for text, said in zip(offer.statements, offer.statement_terms, strict=True) if wanted else ():
            if set(wanted) <= set(said) and not self._is_a_fraction_in(text):
                places = [said.index(term) for term in wanted]
                before, after = said[max(0, min(places) - 2) : min(places)], said[max(places) + 1 : max(places) + 2]
                is_free = before in (["free", "from"], ["free", "of"]) or after in (["free"], ["no"])
                is_denied = is_free or not DENIALS.isdisjoint(before)
                return Finding(is_denied == wants_none, _shortened(text), float(is_denied == wants_none))
        return None

    def _is_a_fraction_in(self, text: str) -> bool:
        """As the 5 of "5 m" is in "0.5 m"."""
        first = next(filter(str.isdecimal, self._terms), None) if self._bounds else None
        return first is not None and not re.search(rf"(?<!\d)(?<!\d[.,]){first}(?!\d)", text)

    def _passages(self, offer: Evidence) -> list[str]:
        """The statements that share most words with it, and then the first ones."""
        wanted = set(self._terms)
        places = sorted(range(1, len(offer.statements)), key=lambda at: -len(wanted & set(offer.statement_terms[at])))
        passages = [""]
        for text in (offer.statements[at] for at in places):
            if passages[-1] and len(passages[-1]) + len(text) > DETAIL_CHARACTERS:
                if len(passages) == _MOST_PASSAGES:
                    break
                passages.append("")
            passages[-1] = f"{passages[-1]} {text.rstrip('.')}.".lstrip()
        return passages

    def _quote(self, offer: Evidence, passage: str) -> str:
        """The network does not say where it read it, so this is the statement nearest in words, or all that it read."""
        shared = [len(set(self._terms) & set(said)) for said in offer.statement_terms]
        if max(shared):
            return _shortened(offer.statements[shared.index(max(shared))])
        return _shortened(f"{offer.title} … {passage}" if passage else offer.title, 2 * _LONGEST_QUOTE)


def _shortened(text: str, most: int = _LONGEST_QUOTE) -> str:
    return text if len(text) <= most else text[:most].rpartition(" ")[0]
