"""Tries a field's rules on more of the site, and drops the weak ones."""

from msgspec import structs
from selectolax.lexbor import LexborNode

from big.extractors.teaching.candidates import score, sort_of
from big.extractors.teaching.formats import Key
from big.extractors.teaching.locating import follow
from big.extractors.teaching.parts import MAX_PLACES, Field, Place, Rule
from big.extractors.teaching.voting import read_field, read_place

# A page or a row, with the field's value there if the user gave it.
Trial = tuple[LexborNode, Key | None]

MAX_RULES = 12
WEAKEST = 0.2
CREDIBLE = 0.35
SUREST = 0.97
# The first estimate counts as so many trials, and a wrong value as so many misses.
PRIOR_TRIALS = 2
WRONG_WEIGHT = 1.5
MISS_WEIGHT = 0.5


def tried(field: Field, trials: list[Trial]) -> Field:
    """The field with each rule's robustness and each place's trust revised by how they fared."""
    if len(trials) < 2:
        return field
    field = _without_fixtures(field, [scope for scope, _ in trials])
    # Where the user gave no value, the rules' common verdict stands in for it.
    verdicts = [(scope, key if key is not None else _verdict(field, scope)) for scope, key in trials]
    known = [(scope, key) for scope, key in verdicts if key is not None]
    places = [_revised_place(place, field, known) for place in field.places]
    places = sorted((place for place in places if place.rules and place.trust >= WEAKEST), key=lambda p: -p.trust)
    return structs.replace(field, places=tuple(places)) if places else field


def pruned(field: Field) -> Field:
    """The field with the best rules of each sort, so that what breaks one is unlikely to break the others."""
    return structs.replace(
        field, places=tuple(structs.replace(place, rules=_varied(place.rules)) for place in field.places[:MAX_PLACES])
    )


def _varied(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    best: dict[object, Rule] = {}
    for rule in sorted(rules, key=lambda rule: (rule.chosen, score(rule)), reverse=True):
        best.setdefault(rule if rule.chosen else sort_of(rule), rule)
    return tuple(best.values())[:MAX_RULES]


def _verdict(field: Field, scope: LexborNode) -> Key | None:
    found = read_field(field, scope)
    return found.key if found else None


def _without_fixtures(field: Field, scopes: list[LexborNode]) -> Field:
    """Drops a place that says the same on every page, as a menu does, if a credible one varies."""
    seen = [[found.key for scope in scopes if (found := read_place(place, field, scope))] for place in field.places]
    if not any(
        len(set(keys)) > 1 and place.trust >= CREDIBLE and not place.words
        for place, keys in zip(field.places, seen, strict=True)
    ):
        return field
    places = [place for place, keys in zip(field.places, seen, strict=True) if len(keys) < 3 or len(set(keys)) > 1]
    places[0] = structs.replace(places[0], trust=field.places[0].trust)
    return structs.replace(field, places=tuple(places))


def _revised_place(place: Place, field: Field, known: list[tuple[LexborNode, Key]]) -> Place:
    hits = [[follow(rule, place, field, scope) for scope, _ in known] for rule in place.rules]
    # A page on which no rule finds the value has another layout, and says little about any one rule.
    present = [any(hit and hit.key == key for hit in column) for (_, key), *column in zip(known, *hits, strict=True)]
    rules = []
    for rule, row in zip(place.rules, hits, strict=True):
        outcomes = [
            hit.key == key if hit else None
            for hit, (_, key), here in zip(row, known, present, strict=True)
            if hit or here
        ]
        robustness = _revised(rule.robustness, outcomes)
        if rule.chosen or robustness >= WEAKEST:
            rules.append(structs.replace(rule, robustness=robustness))
    place = structs.replace(place, rules=tuple(sorted(rules, key=score, reverse=True)))
    findings = [(read_place(place, field, scope), key) for scope, key in known]
    return structs.replace(place, trust=_revised(place.trust, [found.key == key for found, key in findings if found]))


def _revised(chance: float, outcomes: list[bool | None]) -> float:
    """An outcome is right, wrong, or None where nothing was found. The example itself proves nothing."""
    right, wrong, missed = max(0, outcomes.count(True) - 1), outcomes.count(False), outcomes.count(None)
    trials = PRIOR_TRIALS + right + WRONG_WEIGHT * wrong + MISS_WEIGHT * missed
    return max(0.01, round((PRIOR_TRIALS * chance + SUREST * right) / trials, 2))
