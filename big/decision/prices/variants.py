"""Picks the variant that a request asks for."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from math import inf, isclose
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from msgspec.structs import replace

from big.classifier.identity.lexicon import COLOURS, word_set
from big.classifier.match.bounds import sides_in
from big.decision.prices.bases import Contents, contents_of, pricing_of
from big.extractors.page.prices import find_prices
from big.extractors.product.condition import flaw_in, tags_in
from big.model.page import Evidence, Offer, Variant
from big.model.query import Query
from big.text.numbers import read_number
from big.text.packs import pack_of
from big.text.sizes import sizes_in
from big.text.units import find_amounts
from big.text.words import fold, singular, terms, words_of

_AT_LEAST = re.compile(r"(?:at least|min(?:imum|\.)?|over|more than|mindestens|ab|au moins|al menos|almeno) $")
_AT_MOST = re.compile(r"(?:at most|up to|max(?:imum|\.)?|under|less than|hochstens|bis(?: zu)?|jusqu'a|hasta) $")
_OR_MORE = re.compile(r" (?:or (?:more|larger|bigger|above)|oder mehr|ou plus|o mas)")
_DENIED = re.compile(r"\b(?:not|no|without|except|nicht|ohne|kein\w*|sans|pas|sin|senza) (?:in |a |the )?(\w+)")
_NUMBER = re.compile(
    r"(?:\b(eu|uk|us) ?(?:size )?|(?<![\w.,])(?:([wl])(?=\d\d\b))?)(\d{1,4}(?:[.,]5)?)(?![\d.,]?\d)(?: (eu|uk"
    r"|us)\b(?! ?\d))?"
)
_NAMED_SIZE = re.compile(
    r"\b(?:size|gro(?:ss|ß)e|gr\.|taille|talla|taglia|maat|rozmiar) (?:eu |uk |us )?(\d{1,2}(?:[.,]5)?)\b"
)
_EMPTY = frozenset("a an and the of in for with or size colour color pack only per mit und de en x".split())  # noqa: SIM905
_BOUNDS = word_set(
    "at least most more up to min minimum max maximum over under total bag bottle grosse farbe taille talla"
)
# Sold beside the product on its page, and not a version of it.
_NOT_THE_PRODUCT = re.compile(
    r"\b(?:sample|swatch|muster|probe|echantillon|muestra|deposit|rent|rental|hire|lease|spare|replacement|refill)\b"
)
_PART_ONLY = re.compile(r"\b(?:case|cover|lid|strap|cable|charger|box|bag|filter|remote|stand) only\b")


class Traits(NamedTuple):
    words: frozenset[str]
    sizes: frozenset[str]
    numbers: frozenset[tuple[str, Decimal]]  # Each with its system of sizes, such as "uk", and also without.
    amounts: tuple[tuple[str, float, bool], ...]  # Each dimension, value, and whether the unit is imperial.


class Wish(NamedTuple):
    text: str
    fits: Callable[[Traits], bool]


class Picked(NamedTuple):
    offer: Offer  # With the variant's price, stock and link.
    specifications: list[tuple[str, str]]  # What the choice adds to the page's own.
    wishes: list[str]  # The words of the request that it meets.
    refusal: str | None = None  # Such as "not sold in XL".

    def meets(self, requirement: str) -> bool:
        """Whether the choice is all that a requirement asks for."""
        wanted, met = traits_of(fold(requirement)), traits_of(" , ".join(self.wishes))
        rest = wanted.words - met.words - _BOUNDS - {word for name, _ in self.specifications for word in terms(name)}
        has_all = (
            wanted.sizes <= met.sizes and wanted.numbers <= met.numbers and set(wanted.amounts) <= set(met.amounts)
        )
        return bool(self.wishes) and any(wanted) and has_all and not rest


def pack_meets(requirement: str, contents: Contents) -> bool:
    """Whether a requirement asks only for a weight or volume, and the whole pack has it."""
    wanted = fold(requirement)
    amounts = tuple((measure, contents[measure], False) for measure in ("weight", "volume") if measure in contents)
    asked, wishes = traits_of(wanted), list(_amount_wishes(wanted))
    has_all = all(wish.fits(Traits(frozenset(), frozenset(), frozenset(), amounts)) for wish in wishes)
    return bool(wishes) and has_all and not (asked.words - _BOUNDS or asked.numbers or asked.sizes)


def pick_variant(offer: Offer, query: Query) -> Picked:
    """With several to choose from, the cheapest that can be had, and the range up to the dearest."""
    if not offer.variants:
        return Picked(offer, [], [])
    request = " , ".join([pricing_of(query).rest, *(fold(each.text) for each in query.requirements)])
    plain = replace(offer, variants=[])
    sold_out = [variant.availability == "OutOfStock" for variant in offer.variants]
    if offer.availability == "OutOfStock" and any(sold_out) and not all(sold_out):
        plain.availability = None  # The page's "sold out" is said of some variants only.
    host = urlsplit(offer.url).netloc
    variants = [
        variant if variant.url != offer.url and urlsplit(variant.url).netloc == host else replace(variant, url="")
        for variant in offer.variants
        if _is_the_product(variant, request, query)
    ]
    if not variants:
        return Picked(plain, [], [])
    traits = {variant: traits_of(variant.name) for variant in variants}
    wishes = list(_wishes(request, offer.name or "", list(traits.values())))
    met = {variant: [wish.text for wish in wishes if wish.fits(traits[variant])] for variant in variants}
    most = max(map(len, met.values()))
    if most < len(wishes) and not re.search(r"\b(?:or|oder|ou)\b", request):
        return Picked(plain, [], [], f"not sold in {' and '.join(dict.fromkeys(wish.text for wish in wishes))}")
    fitting = [variant for variant in variants if len(met[variant]) == most]
    if not wishes:
        addressed = {variant.name for variant in offer.variants if _is_addressed(variant, offer.url)}
        here = [variant for variant in fitting if not variant.url or _path(variant.url) == _path(offer.url)]
        fitting = [variant for variant in here if variant.name in addressed] or [v for v in here if v.price]
    if not fitting:
        return Picked(plain, [], [])
    return _best(
        plain,
        fitting,
        met[fitting[0]],
        query,
        is_narrowed=len(fitting) < len(variants) and (bool(wishes) or len(fitting) == 1),
    )


def _best(offer: Offer, fitting: list[Variant], wishes: list[str], query: Query, *, is_narrowed: bool) -> Picked:
    at_hand = [variant for variant in fitting if variant.availability != "OutOfStock"] or fitting
    priced = [variant for variant in at_hand if variant.price is not None]
    by_unit = _best_by_unit(offer, priced, query)
    best = by_unit or min(priced or at_hand, key=lambda variant: variant.price or 0)
    highest = None if by_unit else max((variant.price or 0 for variant in priced), default=0)
    is_range = highest and highest > (best.price or 0)
    chosen = replace(offer, availability=best.availability or offer.availability)
    if best.price is not None:
        chosen = replace(chosen, price=best.price, highest_price=highest if is_range else None, is_starting_price=False)
    elif not (offer.highest_price or offer.is_starting_price) or best.url:
        chosen = replace(chosen, price=None)
    if chosen.price != offer.price:
        quote = Evidence(f"{best.name}: {best.price}", extractor="variants")
        chosen = replace(chosen, evidence=offer.evidence | {"price": quote}, note=None)
        chosen.delivery = offer.delivery if offer.delivery_terms is None else None
    if best.price is not None and offer.price in (None, *(variant.price for variant in fitting)):
        chosen.beliefs = offer.beliefs | {"price": max(offer.beliefs.get("price", 0), 0.9)}
    if not (is_narrowed or is_range or by_unit or chosen.price != offer.price):
        return Picked(chosen, [(name or "Variant", value) for name, value in best.options if wishes], wishes)
    # Where any colour will do at this price, only the size is named.
    peers = [variant for variant in at_hand if variant.price == best.price]
    shared = [pair for pair in best.options if all(pair in peer.options for peer in peers)] or list(best.options)
    chosen.variant, chosen.variant_url = " / ".join(value for _, value in shared), best.url or None
    elsewhere = f"{chosen.variant} is on another page" if chosen.price is None and best.url else None
    return Picked(chosen, [(name or "Variant", value) for name, value in best.options], wishes, elsewhere)


def _best_by_unit(offer: Offer, priced: list[Variant], query: Query) -> Variant | None:
    pricing = pricing_of(query)
    limit = query.max_price.amount if query.max_price and not pricing.limits_unit_price else inf
    affordable = [variant for variant in priced if (variant.price or 0) <= limit]
    for basis in pricing.bases if pricing.is_asked or pricing.is_used_up else ():
        units = {each: basis.units_in(contents_of(offer.name or "", each.name, offer.pack)) for each in affordable}
        if len(set(filter(None, units.values()))) > 1:
            return min(filter(units.get, affordable), key=lambda each: float(each.price or 0) / (units[each] or 1))
    return None


def _is_the_product(variant: Variant, request: str, query: Query) -> bool:
    name = fold(variant.name)
    other = _NOT_THE_PRODUCT.search(name) or _PART_ONLY.search(name)
    return not (
        (other and other[0].split()[0] not in request) or flaw_in(name) or tags_in(name) - query.accept - {"upgrade"}
    )


def _path(url: str) -> str:
    return urlsplit(url).path.rstrip("/")


def _is_addressed(variant: Variant, url: str) -> bool:
    own = set(parse_qsl(urlsplit(variant.url).query))
    return bool(own) and own <= set(parse_qsl(urlsplit(url).query))


@lru_cache(maxsize=4096)
def traits_of(text: str) -> Traits:
    amounts, whole = find_amounts(text), pack_of(text).contents
    rest = fold(_without([(amount.start, amount.end) for amount in amounts], text))
    numbers = {
        (system, number)
        for found in _NUMBER.finditer(rest)
        for system in ("", found[1] or found[2] or found[4] or "")
        if (number := read_number(found[3]))
    }
    numbers |= {("", Decimal(f"{side:g}")) for sides, _ in sides_in(text) for side in sides}
    return Traits(
        words=frozenset(singular(word) for word in words_of(rest) if not sizes_in(word) and not word.isdecimal())
        - _EMPTY
        - {"extra"},
        sizes=frozenset(sizes_in(rest)),
        numbers=frozenset(numbers),
        amounts=tuple(
            (
                dimension,
                whole.get(dimension, amount.value) if dimension in ("weight", "volume") else amount.value,
                amount.unit.imperial,
            )
            for amount in amounts
            for dimension in [amount.unit.dimension]
        ),
    )


def _without(spans: list[tuple[int, int]], text: str) -> str:
    for start, end in reversed(spans):
        text = f"{text[:start]} , {text[end:]}"
    return text


def _wishes(request: str, name: str, offered: list[Traits]) -> Iterator[Wish]:
    """What the request says that bears on these variants."""
    request = _without([(price.start, price.end) for price in find_prices(request)], request)
    denied = {singular(word) for word in _DENIED.findall(request)}
    asked, named = traits_of(_DENIED.sub(" ", request)), traits_of(name)
    possible = [
        *_amount_wishes(request),
        *(Wish(f"not {word}", _lacks(word)) for word in sorted(denied) if any(word in each.words for each in offered)),
        *(_word_wish(word, offered) for word in sorted(asked.words) if word in COLOURS or word not in named.words),
    ]
    yield from (wish for wish in possible if any(map(wish.fits, offered)))
    # A size that is named outright is wanted even where no variant has it.
    for size in sorted(asked.sizes):
        is_outright = re.search(rf"\b(?:size \w+|{size.lower()}\b)", request) and any(each.sizes for each in offered)
        if is_outright or any(size in each.sizes for each in offered):
            yield Wish(size, lambda each, size=size: size in each.sizes)  # type: ignore[misc]
    outright = {read_number(number) for number in _NAMED_SIZE.findall(request)}
    systems = {system for each in offered for system, _ in each.numbers}
    for number in sorted({number for _, number in asked.numbers}):
        key = max((system, number) for system, each in asked.numbers if each == number and system in systems | {""})
        is_offered = any(key in each.numbers for each in offered) and ("", number) not in named.numbers
        if is_offered or (number in outright and systems):
            yield Wish(f"{key[0].upper() or 'size'} {number}", lambda each, key=key: key in each.numbers)  # type: ignore[misc]


def _lacks(word: str) -> Callable[[Traits], bool]:
    return lambda each: word not in each.words


def _word_wish(word: str, offered: list[Traits]) -> Wish:
    """ "Blue" is met by "Navy", and "schwarz" by "Black", where no variant has the word itself."""
    if word not in COLOURS or any(word in each.words for each in offered):
        return Wish(word, lambda each: word in each.words)
    family = COLOURS[word]
    return Wish(word, lambda each: any(COLOURS.get(own) == family and family in (word, own) for own in each.words))


def _amount_wishes(request: str) -> Iterator[Wish]:
    for amount, (dimension, value, is_imperial) in zip(find_amounts(request), traits_of(request).amounts, strict=True):
        before, written = request[: amount.start], request[amount.start : amount.end]
        is_least = _AT_LEAST.search(before) or _OR_MORE.match(request, amount.end) or "+" in written
        yield Wish(
            written, _has_amount(dimension, value, is_imperial, 1 if is_least else -1 if _AT_MOST.search(before) else 0)
        )


def _has_amount(dimension: str, value: float, is_imperial: bool, side: int) -> Callable[[Traits], bool]:
    """`side` is 1 for a least amount, -1 for a greatest, and 0 for an exact one."""
    return lambda each: any(
        isclose(own, value, rel_tol=0.03 if imperial != is_imperial or dimension == "capacity" else 0.002)
        or side * (own - value) > 0
        for kind, own, imperial in each.amounts
        if kind == dimension
    )
