"""Past runs as cases: finds the one most like a new query."""

import sqlite3
from collections.abc import Collection, Set
from typing import NamedTuple

from msgspec import msgpack

from big.memory.runs import Setting
from big.memory.terms import terms_of
from big.model.query import Query

CANDIDATES = 60
MAX_TERMS = 30
# What is left of the products' likeness when all else differs, and what agreement on each of the rest gives back.
PRODUCT, REQUIREMENTS, PRICE_LIMIT, WEIGHTS = 0.6, 0.2, 0.1, 0.1


class Case(NamedTuple):
    number: int
    run: str
    setting: Setting
    bar: float  # What its marginal requests were worth; 0 if it was interrupted.
    similarity: float


def similarity(one: Query, other: Query) -> float:
    """From 0 to 1. Only the product's name can make two queries unlike; the rest can take away two fifths."""
    if (one.country, one.currency) != (other.country, other.currency):
        return 0.0
    limits = [float(query.max_price.amount) if query.max_price else 0.0 for query in (one, other)]
    rest = (
        REQUIREMENTS * _likeness(_demands(one), _demands(other))
        + PRICE_LIMIT * (min(limits) / max(limits) if max(limits) else 1.0)
        + WEIGHTS * (1 - abs(one.price_weight - other.price_weight))
    )
    return round(_likeness(terms_of(one.product), terms_of(other.product)) * (PRODUCT + rest), 4)


def _demands(query: Query) -> frozenset[str]:
    stated = [requirement.text for requirement in query.requirements] + list(query.preferences) + list(query.accept)
    return terms_of(" ".join([*stated, query.superlative.text if query.superlative else ""]))


def _likeness(one: Set[str], other: Set[str]) -> float:
    """Dice's measure where one only adds to the other, and Jaccard's, which is sterner, where each has its own."""
    if one == other:
        return 1.0
    if one <= other or other <= one:
        return 2 * len(one & other) / (len(one) + len(other))
    return len(one & other) / len(one | other)


def nearest_case(db: sqlite3.Connection, query: Query, sources: Collection[str]) -> Case | None:
    """Of the cases that share a source with this run, the most similar and then the newest."""
    terms = sorted(terms_of(query.product))[:MAX_TERMS]
    rows = db.execute(
        f"""SELECT number, id, setting, bar FROM runs JOIN cases ON run = number WHERE number IN (
            SELECT run FROM case_terms WHERE term IN ({", ".join("?" * len(terms))})
            GROUP BY run ORDER BY count(*) DESC, sum(share) DESC, run DESC LIMIT {CANDIDATES})""",
        terms,
    )
    cases = []
    for number, run, packed, bar in rows:
        setting = msgpack.decode(packed, type=Setting)
        if any(spec.url in sources for spec in setting.sources):
            cases.append(Case(number, run, setting, bar, similarity(query, setting.query)))
    return max(cases, key=lambda case: (case.similarity, case.number), default=None)


def save_case(db: sqlite3.Connection, run: int, query: Query, bar: float, supersedes: Case | None) -> None:
    """A run holds all that it recalled, so it replaces the case of the same query."""
    if supersedes:
        db.execute("DELETE FROM cases WHERE run = ?", (supersedes.number,))
    db.execute("INSERT INTO cases VALUES (?, ?)", (run, bar))
    terms = terms_of(query.product)
    db.executemany("INSERT INTO case_terms VALUES (?, ?, ?)", ((term, run, 1 / len(terms)) for term in terms))
