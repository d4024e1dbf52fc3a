"""What shows that two titles are not one product, and what shows that they are."""

from dataclasses import dataclass
from math import isclose

from big.classifier import lexicon
from big.classifier.codes import Code
from big.classifier.title import Title, parse
from big.classifier.tokens import Kind

_ROUNDING = 0.03  # 1 TB and 1024 GB, or 6 ft and 1.8 m, are one size.
_PART_NUMBER = 7  # Characters. A code this long belongs to one product.
_CHIP_WORDS = lexicon.CHIP_FAMILIES | lexicon.CHIP_CARRIERS | {"i3", "i5", "i7", "i9"}
_PLATFORMS = frozenset(lexicon.PLATFORMS)
_PRICE_GAP = 4.0  # No shop sells one product at a quarter of another's price, even used.


@dataclass(slots=True)
class Profile:
    """One offer or review title, prepared for comparison."""

    name: str
    title: Title
    maker: str  # The stated brand's first word, or else the title's; empty when the title starts with no name.
    letters: str  # Brand and title without spaces, so that "Cyber Shot" is found in "Cybershot".
    own_words: frozenset[str]  # The name's words, without those that every product of its category has.
    details: frozenset[str]  # The same of the whole title.
    editions: frozenset[str]
    platforms: frozenset[str]
    parts: frozenset[str]  # What kind of accessory it is, if any.
    models: list[Code]  # The codes that name this very product, unlike a chip's or a bare "2".
    price: float | None

    def has(self, word: str) -> bool:
        return word in self.title.words or (len(word) > 3 and word in self.letters)


def profile(name: str, brand: str | None, price: float | None, common: frozenset[str]) -> Profile:
    title = parse(name)
    brand_words = parse(brand).name_words if brand else []
    own_words = [word for word in title.name_words if word not in common and word not in lexicon.EDITIONS]
    leading = title.name_words[:1] if own_words[:1] == title.name_words[:1] else own_words[:1]
    return Profile(
        name=name,
        title=title,
        maker=next(iter(brand_words or leading), ""),
        letters="".join(brand_words + title.texts),
        own_words=frozenset(own_words),
        details=frozenset([token.text for token in title.tokens if token.kind is Kind.WORD]) - common,
        editions=title.editions,
        platforms=frozenset(lexicon.PLATFORMS[word] for word in title.words & _PLATFORMS),
        parts=_parts(title, common),
        models=_models(title),
        price=price,
    )


def _parts(title: Title, common: frozenset[str]) -> frozenset[str]:
    """Accessory nouns in the name, unless they only describe the category's noun, as in "filter coffee machine"."""
    found: set[str] = set()
    if lexicon.PARTS.keys().isdisjoint(title.name_words):
        return frozenset()
    for at, token in enumerate(title.tokens[: title.name_end]):
        if token.kind is Kind.MEASURE and title.name_codes and title.target_start == len(title.tokens):
            break
        if token.text in common:
            found.clear()
        elif title.is_part_at(at):
            found.add(lexicon.PARTS[token.text])
    return frozenset(found)


def _models(title: Title) -> list[Code]:
    """Outside the name, a short code is usually a component's."""
    shared_chip = not title.words.isdisjoint(_CHIP_WORDS)
    return [
        code
        for code in title.codes
        if code.prefix not in lexicon.CHIP_FAMILIES and (not code.is_bare or len(code.number) > 3)
        if code.size >= (_PART_NUMBER if shared_chip or (title.name_codes and code.place >= title.name_end) else 3)
    ]


def conflict(one: Profile, other: Profile) -> bool:
    """Whether the titles themselves rule out that these are one product."""
    a, b = one.title, other.title
    return (
        a.extras != b.extras
        or a.trims != b.trims
        or one.editions != other.editions
        or _other_codes(a, b)
        or _other_sizes(a, b)
        or (one.parts != other.parts and _other_kind(one, other))
        or bool(one.platforms and other.platforms and one.platforms != other.platforms)
        or _other_targets(a, b)
    )


def other_maker(one: Profile, other: Profile) -> bool:
    if not one.maker or not other.maker or one.maker == other.maker:
        return False
    return not (other.has(one.maker) or one.has(other.maker) or _abbreviates(one, other) or _abbreviates(other, one))


def far_in_price(one: Profile, other: Profile) -> bool:
    if not one.price or not other.price:
        return False
    return max(one.price, other.price) > _PRICE_GAP * min(one.price, other.price)


def same_model(one: Profile, other: Profile) -> bool:
    return any(code.is_among(other.models) for code in one.models)


def lacks(profile: Profile, words: frozenset[str]) -> bool:
    return not all(map(profile.has, words - profile.title.words))


def _abbreviates(short: Profile, long: Profile) -> bool:
    """WD is Western Digital."""
    return len(short.maker) == 2 and short.maker == "".join(word[0] for word in long.title.name_words[:2])


def _other_codes(a: Title, b: Title) -> bool:
    only_a = [code for code in a.codes if not code.is_among(b.codes)]
    only_b = [code for code in b.codes if not code.is_among(a.codes)]
    if not only_a and not only_b:
        return False
    named_a = [code for code in only_a if code.place < a.name_end]
    named_b = [code for code in only_b if code.place < b.name_end]
    if named_a and named_b:
        return True
    if any(code.size <= 3 for code in named_a + named_b):
        return True  # "Buds 2" is not "Buds", though a long part number may be left out.
    if (named_a or named_b) and only_a and only_b and len(only_a) == len(a.codes):
        return True
    # An M2 inside is not an M3. Each colour has its own part number, but one colour has only one.
    return any(
        x.prefix == y.prefix != "" and (a.colours == b.colours or (x.number != y.number and x.size < _PART_NUMBER))
        for x in only_a
        for y in only_b
    )


def _other_sizes(a: Title, b: Title) -> bool:
    for quantity in a.measures.keys() & b.measures.keys():
        fewer, more = sorted((a.measures[quantity], b.measures[quantity]), key=len)
        tolerance = 0 if quantity == "year" else _ROUNDING
        if not all(any(isclose(x, y, rel_tol=tolerance) for y in more) for x in fewer):
            return True
    return a.measures.get("count", {1}) != b.measures.get("count", {1})


def _other_kind(one: Profile, other: Profile) -> bool:
    def is_not(profile: Profile, parts: frozenset[str]) -> bool:
        head = profile.title.tokens[: profile.title.name_end]
        return bool(parts) and parts.isdisjoint(lexicon.PARTS.get(token.text) for token in head)

    return is_not(one, other.parts) or is_not(other, one.parts)


def _other_targets(a: Title, b: Title) -> bool:
    """A filter for the XK-410 is neither the XK-410 nor a filter for the XK-411."""
    if a.target_codes and b.target_codes:
        return not any(code.is_among(b.target_codes) for code in a.target_codes) or _targets(a) != _targets(b)
    return any(
        code.is_among(y.codes) and not code.is_among(x.codes) for x, y in ((a, b), (b, a)) for code in x.target_codes
    )


def _targets(title: Title) -> tuple[list[str], frozenset[str]]:
    """The maker and the trims of what it is for."""
    words = [token.text for token in title.tokens[title.target_start :] if token.kind is Kind.WORD]
    return words[:1], frozenset(words).intersection(lexicon.TRIMS)
