"""Weighs what a field's rules and places find against each other."""

from msgspec import Struct
from selectolax.lexbor import LexborNode

from big.extractors.teaching.formats import MONEY_FORMATS, Key
from big.extractors.teaching.locating import Hit, follow
from big.extractors.teaching.parts import Field, Place

# Below this belief a value is withheld.
LEAST_BELIEF = 0.5
# At this belief no further rule is worth its time. A price has many look-alikes, so one rule settles it only
# under the label that it had in the example.
SETTLED = 0.85
SETTLED_FOR_MONEY = 0.92
# However many rules lead to it, a value that each of them has reason to doubt stays a guess.
MOST_FOR_DOUBTFUL = 0.45
# A rule that the user chose counts as this many of BIG's own.
CHOSEN_VOTES = 2
SAME_BEGINNING = 30  # In characters.


class Finding(Struct, frozen=True):
    text: str
    key: Key
    node: LexborNode
    belief: float
    intact: bool  # The first rule of the first place led to it, so the page is laid out as the example was.


class _Ballot:
    """Each vote is independent evidence for one value; the values exclude each other, and all may be wrong."""

    def __init__(self) -> None:
        self._doubts: dict[Key, float] = {}

    def add(self, key: Key, chance: float) -> None:
        self._doubts[key] = self._doubts.get(key, 1.0) * (1 - chance)

    def leader(self) -> tuple[Key, float]:
        odds = {key: 1 / max(doubt, 1e-12) - 1 for key, doubt in self._doubts.items()}
        key = max(odds, key=odds.__getitem__)
        return key, odds[key] / (1 + sum(odds.values()))


def read_field(field: Field, scope: LexborNode) -> Finding | None:
    """The field's value in a page or a row, or None when it is absent or in doubt."""
    ballot = _Ballot()
    firsts: dict[Key, tuple[Finding, bool]] = {}
    belief = 0.0
    for rank, place in enumerate(field.places):
        if found := read_place(place, field, scope):
            vote = next((earlier for earlier in firsts if _begin_alike(earlier, found.key)), found.key)
            firsts.setdefault(vote, (found, found.intact and rank == 0))
            ballot.add(vote, found.belief * place.trust)
            key, belief = ballot.leader()
            if belief >= _settled(field, place):
                break
    if belief < LEAST_BELIEF:
        return None
    found, intact = firsts[key]
    return Finding(found.text, key, found.node, belief, intact)


def _begin_alike(one: Key, other: Key) -> bool:
    """Places cut a long text at different lengths, which is no disagreement."""
    return isinstance(one, str) and isinstance(other, str) and one[:SAME_BEGINNING] == other[:SAME_BEGINNING]


def _settled(field: Field, place: Place) -> float:
    return SETTLED_FOR_MONEY if field.format in MONEY_FORMATS and not place.label else SETTLED


def read_place(place: Place, field: Field, scope: LexborNode) -> Finding | None:
    ballot = _Ballot()
    strongest: dict[Key, Hit] = {}
    first_key = None
    for rank, rule in enumerate(place.rules):
        if (hit := follow(rule, place, field, scope)) is None:
            continue
        if rank == 0:
            first_key = hit.key
        earlier = strongest.get(hit.key)
        if earlier and earlier.strength < 1 and hit.strength <= earlier.strength:
            continue  # Rules in doubt tend to share one mistake.
        if not earlier or hit.strength > earlier.strength:
            strongest[hit.key] = hit
        for _ in range(CHOSEN_VOTES if rule.chosen else 1):
            ballot.add(hit.key, rule.robustness * hit.strength)
        if ballot.leader()[1] * place.trust >= _settled(field, place):
            break
    if not strongest:
        return None
    key, belief = ballot.leader()
    hit = strongest[key]
    return Finding(
        hit.text, key, hit.node, belief if hit.strength == 1 else min(belief, MOST_FOR_DOUBTFUL), key == first_key
    )
