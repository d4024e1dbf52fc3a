"""What the networks are asked about an offer. Several wordings of one question err less than any one of them."""

import re
from collections.abc import Iterable
from statistics import fmean
from string import punctuation
from typing import Literal

from big.classifier.match.kinds import is_unknown, kind_named, other_names, whole_name
from big.classifier.match.network import Verdicts, is_english, second_opinion, verdicts
from big.classifier.match.spelling import respaced, respelled
from big.model.query import Query, Requirement
from big.text.words import mentions

Sort = Literal["bare", "plain", "sentence", "specified", "need", "foreign"]
SUREST = 10.0  # Log-odds. A verdict beyond this is a freak of the network, and no surer.
MOST_LIFT = 4.0  # Log-odds that a description may add to a title that names the kind.
_CODE = re.compile(r"(?<!\S)[A-Z]{1,4}-?\d{1,5}[A-Z]{0,2}(?: |$)| [A-Z]{2,4}-?\d{3,5}[A-Z]{0,2}(?=,)")
_LEAST_BACKGROUND = 4  # Words.


class Questions:
    def __init__(self, query: Query) -> None:
        is_several = len(query.targets) > 1
        self._is_need = not mentions(query.described, query.product) and not is_several
        unspecified: Sort = "bare" if kind_named(query.described) else "sentence" if _has_background(query) else "plain"
        self._sort: Sort = "need" if self._is_need else "specified" if query.requirements else unspecified
        self._wholes = [target.text for target in query.targets] if is_several else [query.described]
        self.names = list(query.kinds) if self._is_need and query.kinds else [target.text for target in query.sought]
        self.synonyms = [name for each in self.names for name in other_names(each)]
        self._in_english = query.kinds[:1]
        self._asked = query.described.lower()
        self._names_no_maker = not query.names and not any(map(_has_capital, query.requirements))
        named = whole_name(query.described)
        self._is_foreign = named.language != "en" if named else not is_english(query.described.split())
        self._answers: dict[tuple[str, str], Verdicts] = {}

    def __len__(self) -> int:
        return len({*self._wholes, *self.names})

    def about(self, offered: str) -> tuple[Sort, list[float]]:
        """Log-odds that it is the kind asked for, that it is all that was asked, and that it is the named product."""
        offered = self._bared(offered)
        wholes, names = self._wordings(offered)
        whole, named = self._best(wholes, offered), self._best(names, offered).is_kind
        if whole.is_english or self._is_need:
            most = self._most_by_title(names, offered) if max(named, whole.is_kind) > -MOST_LIFT else SUREST
            return self._sort, _bounded(whole.is_kind, whole.is_exact, named, most=most)
        listed = [self.verdict(name, offered).is_kind for name in self._in_english]
        return "foreign", _bounded(whole.is_kind, whole.is_exact, fmean([named, *listed]))

    def second_opinion(self, offered: str) -> float:
        """The multilingual network was pretrained on other texts, so it makes other mistakes in English too."""
        offered = self._bared(offered)
        return fmean(
            max(second_opinion(*_spelt_alike(asked, offered)).is_kind for asked in wordings)
            for wordings in self._wordings(offered)
        )

    def verdict(self, asked: str, offered: str) -> Verdicts:
        if (asked, offered) not in self._answers:
            read = second_opinion if self._is_foreign and asked not in self._in_english else verdicts
            self._answers[asked, offered] = read(*_spelt_alike(asked, offered))
        return self._answers[asked, offered]

    def _most_by_title(self, names: list[str], offered: str) -> float:
        """Sales talk makes an accessory read like the product, though its title says what it is."""
        title, _, rest = offered.partition(" | ")
        return self._best(names, title).is_kind + MOST_LIFT if rest and self._names_the_kind(title) else SUREST

    def _names_the_kind(self, text: str) -> bool:
        return any(mentions(text, name) for name in (*self.names, *self.synonyms))

    def _bared(self, offered: str) -> str:
        """Where a title names the kind, a code or a strange maker that nobody asked for only unsettles the network."""
        title, bar, rest = offered.partition(" | ")
        if not self._names_the_kind(title):
            return offered
        maker, _, others = title.partition(" ")
        maker = maker.strip(punctuation)
        if self._names_no_maker and maker.istitle() and maker.lower() not in self._asked and is_unknown(maker):
            title = others if self._names_the_kind(others) else title
        return (title if any(map(str.isdigit, self._asked)) else _CODE.sub("", title).rstrip()) + bar + rest

    def _wordings(self, offered: str) -> tuple[list[str], list[str]]:
        """The whole request and the product's name. Where the offer has another name for the kind, so have they."""
        used = [name for name in self.synonyms if mentions(offered, name)]
        if not used or any(mentions(offered, name) for name in self.names):
            return self._wholes, self.names
        name = max(used, key=len)
        return [whole.replace(self.names[0], name) for whole in self._wholes], [name]

    def _best(self, wordings: Iterable[str], offered: str) -> Verdicts:
        return max(self.verdict(asked, offered) for asked in wordings)


def _has_background(query: Query) -> bool:
    """Words that no offer need have."""
    return not query.preferences and len(query.described.split()) - len(query.product.split()) >= _LEAST_BACKGROUND


def _has_capital(requirement: Requirement) -> bool:
    return requirement.text != requirement.text.lower()


def _bounded(*log_odds: float, most: float = SUREST) -> list[float]:
    return [max(-SUREST, min(SUREST, most, each)) for each in log_odds]


def _spelt_alike(asked: str, offered: str) -> tuple[str, str]:
    return respelled(asked, offered), respaced(asked, offered)
