"""The fees, thresholds and destinations that a few sentences state."""

import re
from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from big.extractors.delivery import words
from big.extractors.page.prices import Price, find_prices
from big.model.delivery import DeliveryRate, DeliveryTerms
from big.text.regions import ABROAD, countries_in
from big.text.units import find_amounts
from big.text.words import fold_in_place

_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!zzgl)(?<!inkl)(?!(?<=\bkr)\. [a-z])(?<!inc)(?<!\bex)(?<!incl)(?<!excl)(?<!\bmin)"
    r"(?<!MwSt)[.!](?: |$)"
    r"| [|·•\u2600-\u27bf] |\n"
)
_CLAUSE_END = re.compile(
    r"[;()]|, | [-–—/] (?!\W?\d)| (?:and|or|but|und|oder|et|ou|y|e|en) (?!more|over|above|up\b|less|under|mehr|plus"
    r"|\W?\d)"
    r"| or (?=\W?\d)|(?<!\d)(?<![€£$]) ?(?=\+ ?\W?\d)| (?=\+ ?\W?\d|plus \W?\d|zzgl|otherwise|else\b|sonst|ansonsten"
    r"|sinon)"
)
_FEE_REACH = 60  # Characters between a fee and the word for delivery.
_BOUND_REACH = 24  # Between a threshold and the word for an order.
_LONGEST_QUOTE = 160


class _Clause(Struct):
    text: str
    fee: Decimal | None = None
    is_free: bool = False
    least: Decimal | None = None
    below: Decimal | None = None
    minimum: Decimal | None = None
    currency: str | None = None

    @property
    def is_bounded(self) -> bool:
        return self.least is not None or self.below is not None

    @property
    def is_rate(self) -> bool:
        return self.is_free or self.fee is not None


def terms_in(text: str, language: str, *, is_on_topic: bool = False, own_price: Decimal | None = None) -> DeliveryTerms:
    """`is_on_topic`: the text stands on a delivery page, so it need not use the word."""
    terms, was_on_topic = DeliveryTerms(), False
    for sentence in filter(None, _SENTENCE_END.split(text)):
        plain = fold_in_place(sentence)
        names_it = bool(words.DELIVERY.search(plain))
        follows = was_on_topic and any(each.search(plain) for each in (words.ORDER, words.FREE, words.OTHERWISE))
        goes_on = is_on_topic or follows
        clauses = list(_clauses(sentence, plain, goes_on, own_price))
        minimum = next((clause.minimum for clause in clauses if clause.minimum), None)
        rates = _rates(clauses, sentence, language) if names_it or goes_on else []
        terms |= DeliveryTerms(rates=tuple(_after_a_fee(terms.rates, rates)), minimum_order=minimum)
        if (names_it or words.SENDS.search(plain)) and (not rates or words.SHIPS_TO.match(plain)):
            for part in sentence.split("; "):
                terms |= _destinations(part, fold_in_place(part), language)
        was_on_topic |= names_it
    return terms


def _after_a_fee(earlier: tuple[DeliveryRate, ...], rates: list[DeliveryRate]) -> list[DeliveryRate]:
    """ "Everything else ships free" begins where the fee before it ends."""
    limit = next((rate.below for rate in reversed(earlier) if rate.fee), None)
    return [rate if rate.fee or rate.least or not limit else replace(rate, least=limit) for rate in rates]


def _clauses(sentence: str, plain: str, is_on_topic: bool, own_price: Decimal | None) -> Iterator[_Clause]:
    prices, start = find_prices(sentence), 0
    ends = [end for end in _CLAUSE_END.finditer(plain) if not any(p.start < end.start() < p.end for p in prices)]
    is_all_free = bool(words.FREE.search(plain))
    for end, following in [*(end.span() for end in ends), (len(plain), 0)]:
        clause = _Clause(plain[start:end])
        is_named = is_on_topic or bool(words.DELIVERY.search(plain[: end + 12]))
        clause.is_free = is_named and bool(words.FREE.search(clause.text)) and not _is_denied(clause.text)
        own = [price for price in prices if start <= price.start < end]
        for at, price in enumerate(own):
            before = plain[own[at - 1].end if at else start : price.start]
            after = plain[price.end : own[at + 1].start if at + 1 < len(own) else end]
            is_near = is_on_topic or words.DELIVERY.search(
                plain[max(0, price.start - _FEE_REACH) : price.end] + after[:24]
            )
            is_rate_per = re.match(
                r" ?(?:/|per |pro |par )(?!order|bestell|command|ship|deliver|parcel|paket|item)", after
            )
            may_be_fee = bool(is_near) and price.amount != own_price and not is_rate_per
            _place(clause, price, before, after, may_be_fee, is_all_free, is_last=at + 1 == len(own), is_first=not at)
        yield clause
        start = following


def _is_denied(clause: str) -> bool:
    return bool(words.NOT_FREE.search(re.sub(r"no (?:extra )?(?:charge|cost|minimum)", "", clause)))


def _place(
    clause: _Clause, price: Price, before: str, after: str, may_be_fee: bool, has_free: bool, *, is_last: bool,
    is_first: bool,
) -> None:  # fmt: skip
    """Decides whether an amount is a fee, a bound on the order, or the least order that is taken."""
    if re.search(r"(?:approx|circa|ca|etwa|environ)\W{0,3}$", before):
        return
    is_bare = has_free and not words.DELIVERY.search(clause.text)
    clause.currency = price.currency or clause.currency
    if words.MINIMUM.search(before) or words.MINIMUM.match(after.lstrip()):
        clause.least, clause.minimum = (price.amount, None) if has_free else (clause.least, price.amount)
    elif not is_last and words.RANGE.fullmatch(after):
        clause.least = price.amount
    elif (
        words.BELOW.search(before) or words.BELOW_AFTER.match(after) or (not is_first and words.RANGE.fullmatch(before))
    ):
        is_exclusive = re.search(r"under|below|less than|unter|moins|inferi|meno|sotto|onder|<", before)
        clause.below = price.amount + (0 if is_exclusive else Decimal("0.01"))
    elif (
        words.ABOVE.search(before)
        or words.ABOVE_AFTER.match(after)
        or (words.FROM.search(before) and (clause.is_free or is_bare or words.ORDER.search(before) or not is_last))
        or (is_last and clause.is_free and words.ORDER.search(before[-_BOUND_REACH:]))
    ):
        clause.least = price.amount
    elif may_be_fee and clause.fee is None and not (clause.is_free and words.FREE.search(after[:16])):
        clause.fee = price.amount


def _rates(clauses: list[_Clause], sentence: str, language: str) -> list[DeliveryRate]:
    _share_bounds(clauses)
    rates: list[DeliveryRate] = []
    countries: set[str] = set()
    preamble, start, plain = "", 0, fold_in_place(sentence)
    for clause in clauses:
        preamble += f" {clause.text}"
        if not clause.is_rate:
            continue
        # What comes after the last rate, such as "(Austria and Belgium)", belongs to it.
        is_last = not any(later.is_rate for later in clauses[clauses.index(clause) + 1 :])
        end = len(plain) if is_last else plain.index(clause.text, start) + len(clause.text)
        stretch, start = sentence[start:end], end
        context, preamble = preamble if rates or words.NOT_ORDINARY.search(preamble[:24]) else clause.text, ""
        countries = countries_in(words.EXCEPT.split(stretch)[0], language) or countries
        if words.OUTSIDE.search(clause.text):
            countries = {ABROAD}
        if _is_ordinary(clause, context):
            rate = DeliveryRate(
                fee=Decimal(0), countries=tuple(sorted(countries)), currency=clause.currency,
                quote=sentence.strip()[:_LONGEST_QUOTE],
                has_tax=True if words.WITH_TAX.search(plain) else False if words.WITHOUT_TAX.search(plain) else None,
            )  # fmt: skip
            rates += _rates_of(clause, rate)
    return rates


def _share_bounds(clauses: list[_Clause]) -> None:
    """ "For orders under $50, delivery is $5" and "Free delivery (orders over $50)" state the bound apart."""
    for at, clause in enumerate(clauses):
        if clause.is_bounded and not clause.is_rate:
            earlier = [each for each in clauses[:at] if each.is_rate and not each.is_bounded][-1:]
            later = [each for each in clauses[at:] if each.is_rate and not each.is_bounded][:1]
            for rate in sorted(earlier + later, key=lambda each: each.is_free != (clause.below is None))[:1]:
                rate.least, rate.below = clause.least, clause.below


def _is_ordinary(clause: _Clause, context: str) -> bool:
    context = re.sub(r"(?:&|and|\+) (?:free |easy )?(?:returns?|retour\w*|ruck\w+)", "", context)
    if words.NOT_ORDINARY.search(context) or any(a.unit.dimension == "weight" for a in find_amounts(context)):
        return False
    if clause.is_free:
        return clause.least is not None or clause.fee is not None or not words.SOME_ITEMS.search(context)
    return not words.FASTER.search(context) or "standard" in context


def _rates_of(clause: _Clause, free: DeliveryRate) -> list[DeliveryRate]:
    if clause.fee is None:
        return [replace(free, least=clause.least or Decimal(0), below=clause.below)]
    if clause.is_free and not clause.is_bounded:
        return [replace(free, fee=clause.fee)]
    if clause.is_free:
        limit = clause.least or clause.below or Decimal(0)
        return [replace(free, fee=clause.fee, below=limit), replace(free, least=limit)]
    return [replace(free, fee=clause.fee, least=clause.least or Decimal(0), below=clause.below)]


def _destinations(sentence: str, plain: str, language: str) -> DeliveryTerms:
    """ "We deliver only within Germany", "We do not ship to Canada", "No international shipping"."""
    is_limited, is_refused, but = words.ONLY.search(plain), words.REFUSAL.search(plain), words.EXCEPT.search(plain)
    is_aside = any(
        kind.search(plain) for kind in (words.FREE, words.FASTER, words.BULKY, words.NO_RULE, words.SOME_ITEMS)
    )
    if is_aside or not (is_limited or is_refused or but) or "return" in plain or sentence.endswith("?"):
        return DeliveryTerms()
    if but and not (is_limited or is_refused):
        return DeliveryTerms(refused=tuple(sorted(countries_in(sentence[but.end() :], language) - {ABROAD})))
    if is_limited and is_refused:  # "We ship within the UK only, and not to Ireland."
        sentence = sentence[: is_refused.start()] if is_limited.start() < is_refused.start() else sentence
    elif is_refused and (turn := re.search(r"\b(?:but|aber|mais|pero)\b", plain[: is_refused.start()])):
        sentence = sentence[turn.end() :]
    named = countries_in(sentence[: but.start()] if but and is_limited else sentence, language)
    countries = tuple(sorted(named - {ABROAD}))
    if is_limited or words.OUTSIDE.search(plain) or but:
        return DeliveryTerms(
            ships_to=countries, is_domestic=not countries and bool(re.search("domestic|inland", plain))
        )
    is_part = re.search(r"\b(?:parts?|some|certain|areas?|islands?|regions?|states? of)\b", plain)
    return DeliveryTerms(refused=() if is_part else countries, is_domestic=ABROAD in named)
