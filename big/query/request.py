"""Finds the product and the requirements in a request's words. The network marks them, and the words stay as typed."""

import re
from dataclasses import dataclass, field

from big.classifier.identity.lexicon import TRIMS
from big.classifier.match.bounds import sides_in
from big.classifier.match.kinds import guessed_kinds, is_in_a_name, is_unknown, kind_meant, kind_named
from big.classifier.match.small_words import DENIALS, SMALL_WORDS, content_terms
from big.query.marking import EDGES, FIRM, JOINT, Marking, is_code
from big.text.units import find_amounts
from big.text.words import fold

# Log-odds that a guess at the kind must pass: for a need, for a product that has a name, and below the best guess.
POOR_GUESS, GOOD_GUESS, CLOSE_GUESS = -4.0, 0.0, 2.0
MOST_GUESSES = 3


@dataclass
class Request:
    product: str
    targets: list[str]
    requirements: list[str] = field(default_factory=list)
    preferences: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)


def read_request(text: str) -> Request:
    if kind := kind_named(text):
        return Request(text, [text], kinds=[kind.english[0]])
    if len(choices := _alternatives(text)) > 1 and all(listed := [kind_named(each) for each in choices]):
        return Request(text, choices, kinds=[kind.english[0] for kind in listed if kind])
    from big.classifier.match.network import tag  # Late: a listed name needs no network.

    words = text.split()
    tagged = tag(words)
    marking = Marking(words, tagged.roles, is_english=tagged.is_english)
    request = Request("", [])
    for places in marking.wishes():
        wish = " ".join(words[at] for at in places).strip(EDGES)
        if not content_terms(wish):
            continue
        if places[0] and fold(words[places[0] - 1]) in DENIALS:  # Without its "no", it would ask for the opposite.
            wish = f"{words[places[0] - 1]} {wish}"
        elif listed_in := re.search(rf"(?i)\b(without|free from|free of) \w+, {re.escape(wish)}", text):
            wish = f"{listed_in[1]} {wish}" if re.search(" and | or ", wish) else wish  # "Without A, B or C".
        is_a_measure = f" a {wish} of " in f" {text}"  # As in "a pair of".
        is_firm = (marking.certainty(places) >= FIRM and not is_a_measure) or find_amounts(wish)
        (request.requirements if is_firm else request.preferences).append(wish)
    request.product = " ".join(words[at] for at in marking.product).strip(EDGES)
    if named := kind_meant(request.product):
        request.kinds = [named.kind.english[0]]
    elif not (tagged.is_english and is_unknown(request.product)):  # Nothing can be guessed from a bare name.
        least = POOR_GUESS if not request.product else GOOD_GUESS
        guesses = guessed_kinds(text, tagged.kinds)[:MOST_GUESSES]
        request.kinds = [kind.english[0] for kind, odds in guesses if odds > max(least, guesses[0][1] - CLOSE_GUESS)]
    request.product = request.product or next(iter(request.kinds), text)
    request.names = _proper_names(request.product, text) if tagged.is_english else []
    request.targets = _alternatives(request.product)
    stated = [request.product[each.start : each.end] for each in find_amounts(request.product)]
    stated = [quote for _, quote in sides_in(request.product) if re.match(r"\d\d? ?x", quote)] or stated
    stated = [
        amount for amount in stated if f"-{amount}" not in text and not re.search(rf"{re.escape(amount)}-\d", text)
    ]
    request.requirements = [wish for wish in request.requirements + stated if any(map(str.isalnum, wish))]
    return request


def _proper_names(product: str, text: str) -> list[str]:
    """Its capitalised words that name no kind. A capital that only begins the request counts on an unknown word."""
    words = [word.strip(EDGES) for word in product.split()]
    is_plain = text.startswith(product) and product[1:].islower() and not any(map(is_code, words))
    is_plain &= len(words) < 2 or not is_unknown(words[0]) or bool((named := kind_meant(product)) and not named.start)
    capitals = [word for word in words if word[:1].isupper() and word.isalpha() and len(word) > 2 and word in text]
    names = (word for word in capitals if not is_plain and not is_in_a_name(word))
    return [word for word in names if fold(word) not in SMALL_WORDS and fold(word) not in TRIMS]


def _alternatives(product: str) -> list[str]:
    """Each of "Pixel 8 and 8a" or "kettles or toasters", but a "keyboard and mouse" is one thing."""
    first, *others = parts = [part for part in JOINT.split(product) if part.strip()] or [product]
    if not others or kind_named(product):
        return [product]
    if all(any(map(is_code, part.split())) for part in parts):
        line = first.split()[: next(at for at, word in enumerate(first.split()) if is_code(word))]
        return [first, *(" ".join([*line, part]) if is_code(part.split()[0]) else part for part in others)]
    is_choice = " and " not in product or all(part.endswith("s") for part in parts)
    return parts if is_choice and all(map(kind_named, parts)) else [product]
