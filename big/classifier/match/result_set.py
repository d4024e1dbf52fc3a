"""What a page of results says of each of its rows, beside the row's own words."""

from collections.abc import Sequence
from math import inf, log

from big.classifier.identity.lexicon import FOR, PARTS
from big.classifier.match.kinds import kind_in
from big.classifier.match.model_names import ModelName
from big.classifier.match.shipped import settings
from big.classifier.match.subjects import is_a_title
from big.model.query import Query
from big.text.words import terms

# A shop ranks what it takes for the thing first. No labelled set keeps its ranks, so this weight is set, not fitted.
RANK_WEIGHT = 0.55
_NEUTRAL_RANK, _DEEPEST_RANK = 6, 40
UNLISTED = RANK_WEIGHT * log(_NEUTRAL_RANK / _DEEPEST_RANK)  # Of an offer that only a page's sidebar shows.
_FEW, _MANY = 8, 80  # Results. To be first of a few says nothing.
_LEAST_TOLD = 0.4
_FEWEST_PRICES = 3
_SURENESS = 3
_AS_SURE, _SAME_PRICE = 0.08, 0.2
_SURE, _USUAL_SPREAD, _DOUBT, _MOST_DOUBT = 0.8, 2.5, 6.0, 6.5
_NEAR_A_DOLLAR = ("USD", "EUR", "GBP", "CHF", "CAD", "AUD")


def of_rank(rank: int, total: int, told: float) -> float:
    """In log-odds. The first row has rank 1. `told` is the share of the request's words that the search had."""
    choice = min(1.0, log(max(total, _FEW) / _FEW) / log(_MANY / _FEW))
    return choice * (UNLISTED + max(told, _LEAST_TOLD) * RANK_WEIGHT * log(_DEEPEST_RANK / min(rank, _DEEPEST_RANK)))


def listed_price(query: Query) -> float | None:
    """What the kind usually costs, in a currency that is worth about a dollar, unless the user expects to pay less."""
    named = kind_in(words := query.product.split())
    if not named or named.end < len(words) or query.currency not in _NEAR_A_DOLLAR:
        return None
    return min(named.kind.dollars, float(query.max_price.amount) if query.max_price else inf) or None


def usual_price(rows: Sequence[tuple[float, float]], listed: float | None) -> float | None:
    """Of the thing itself, from each row's price and relevance. Where no row is sure, the listed price decides."""
    weighed = [(price, relevance**_SURENESS) for price, relevance in rows if price > 0]
    if len(weighed) < _FEWEST_PRICES:
        return None
    weighed = sorted([*weighed, (listed, 1.0)] if listed else weighed)
    left = sum(weight for _, weight in weighed) / 2
    return next((price for price, weight in weighed if (left := left - weight) <= 0), None)


def cheapness(price: float, usual: float) -> float:
    """How far a price is below half the usual one, as a logarithm. Parts are cheap, but so are bargains."""
    return min(2.0, max(0.0, log(usual / 2 / price))) if price > 0 else 0.0


def of_price(price: float, usual: float | None) -> float:
    """In log-odds."""
    return settings().weights.cheapness * cheapness(price, usual) if usual else 0.0


def is_one_product(query: Query) -> bool:
    """A maker's model, or a title, sells at much the same price everywhere. A kind, or a case for a model, does not."""
    is_an_extra = not (PARTS.keys() | FOR).isdisjoint(terms(query.described))
    return not is_an_extra and (is_a_title(query.product) or bool(query.names and ModelName(query.product).codes))


def of_price_of_one_product(price: float, rows: Sequence[tuple[float, float]]) -> float:
    """In log-odds. What bears its name at a fraction of its price is made for it, as a manual or an add-on is."""
    least = max([_SURE, *(relevance - _AS_SURE for _, relevance in rows)])
    sure = [other for other, relevance in rows if relevance > least]
    if sum(abs(log(other / price)) < _SAME_PRICE for other in sure) > 2:  # Offers of one thing lie close together.
        return 0.0
    dearest = max(sure, default=price)
    return -min(_MOST_DOUBT, _DOUBT * max(0.0, log(dearest / _USUAL_SPREAD / price)))
