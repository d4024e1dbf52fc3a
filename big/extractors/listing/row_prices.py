"""The price to pay now in each row of a listing: a learned ranker of the row's amounts, and of "no price"."""

import math
import re
from bisect import bisect_right
from collections import Counter
from decimal import Decimal
from itertools import accumulate, islice, pairwise

from msgspec import Struct
from selectolax.lexbor import LexborNode

from big.extractors.listing.model import model
from big.extractors.listing.row_text import RowText
from big.extractors.page.cues import NEVER, SECOND_BEST, cues_after, cues_before
from big.extractors.page.document import BREAK, lineage
from big.extractors.page.model import Features, likeliest, score
from big.extractors.page.prices import Price, find_prices, parse_amount

MAX_PRICES = 12
SUREST = 0.97

_PLAIN_AMOUNT = re.compile(r"\d[\d., ]{0,12}[.,]\d\d")
_NUMBER = re.compile(r"\d[\d., ]{0,12}")
_SIGN_FIRST = re.compile(r"(?:[A-Z]{3}|[€£$]) ?\d")
_CENTS = re.compile(r"€\d\d")
_PERCENTAGE = re.compile(r"(?<![\d.,])(\d\d?)\s*%")
_WITHHELD = re.compile(r"(?:call|ask|log ?in) for pric|price (?:in cart|on request)|auf anfrage|sur demande", re.I)
_FREE = frozenset({"free", "gratis", "kostenlos", "gratuit"})
_RANGE_WORDS = frozenset({"-", "–", "—", "~", "to", "bis", "à"})
_ABOUT_THE_ITEM = frozenset({"week", "month", "year", "used", "refurbished"})  # "50 sold this month", "Used".
_NEVER = NEVER - {"old"}  # Many shops sell at the list price, and call it that.
_CONDITIONS = SECOND_BEST - {"from"}
_NO_PRICE = frozenset({"- deleted", "- ruled out by its words"})
_GOOD_MARKS = ("price", "current", "bold")
_BAD_MARKS = (
    "old",
    "saving",
    "unit",
    "instalment",
    "delivery",
    "member",
    "hidden",
    "option",
    "badge",
    "small",
)


class Amount(Struct, eq=False):
    price: Price
    node: LexborNode
    quote: str
    features: Features
    is_paired: bool = False  # Another amount stands right beside it.
    highest: Decimal | None = None  # Where it is the low end of a range.


def best_price(amounts: list[Amount]) -> tuple[Amount, float] | None:
    """The price, and the belief in it."""
    weights = model().price
    value, chance = likeliest(weights, options_of(amounts))
    same = (amount for amount in amounts if amount.price.amount == value)
    best = max(same, key=lambda amount: score(weights, amount.features), default=None)
    return (best, min(SUREST, round(chance, 2))) if best else None


def options_of(amounts: list[Amount]) -> list[tuple[Decimal | None, Features]]:
    possible = (amount for amount in amounts if _NO_PRICE.isdisjoint(amount.features))
    return [(None, {"no price": 1}), *((amount.price.amount, amount.features) for amount in possible)]


def possible_prices(rows: list[RowText], names: list[str]) -> list[list[Amount]]:
    """For each row, its amounts but for those in its name."""
    found = [_Amounts(row, name).read() for row, name in zip(rows, names, strict=True)]
    uses = Counter(value for amounts in found for value in {amount.price.amount for amount in amounts})
    signs = Counter(amount.price.sign for amounts in found for amount in amounts)
    for amounts in found:
        for amount in amounts:
            amount.features["- the same in most rows"] = (
                len(amounts) > 1 and uses[amount.price.amount] > 1 + len(rows) / 2
            )
            amount.features["- an unusual sign"] = signs[amount.price.sign] * 4 < max(signs.values())
    return found


class _Amounts:
    def __init__(self, row: RowText, name: str) -> None:
        self._row = row
        self._parts = [(text.replace(name, ""), node) for text, node in row.parts if len(text) < 12 or text not in name]
        for at, (text, node) in enumerate(self._parts[1:], start=1):
            if _CENTS.fullmatch(text) and self._parts[at - 1][0][-1:].isdigit() and next(lineage(node)).tag == "sup":
                self._parts[at] = f",{text[1:]} €", node  # "24" and a raised "€90".
        texts = [text for text, _ in self._parts[:1]]
        texts += [f"· {part[0]}" if _stands_apart(part, before) else part[0] for before, part in pairwise(self._parts)]
        self._starts = [0, *accumulate(len(text) + 1 for text in texts)]
        self._text = BREAK.join(texts)

    def read(self) -> list[Amount]:
        # "$0.00" holds the place of a price that is not told.
        prices = ([price for price in find_prices(self._text) if price.amount] or self._unsigned_prices())[:MAX_PRICES]
        edges = [None, *prices, None]
        amounts = [self._amount(*three) for three in zip(edges, prices, edges[2:], strict=False)]
        for low, high in pairwise(amounts):
            between = self._text[low.price.end : high.price.start].strip(f" ·{BREAK}")
            if between in _RANGE_WORDS and low.price.amount < high.price.amount:
                low.highest = high.price.amount
                high.features["- top of a range"] = 1
                low.features.pop("- ruled out by its words", None)
            elif not between or (len(between) < 25 and cues_before(between) & {"current", "from"}):
                _pair(*sorted((low, high), key=lambda amount: amount.price.amount))
        _compare(amounts, [int(number) for number in _PERCENTAGE.findall(self._text)[:4]])
        for amount in amounts if _WITHHELD.search(self._text) else ():
            amount.features["- the price is withheld"] = 1
        return amounts

    def _part_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def _is_caption(self, part: int, following: Price | None) -> bool:
        """Whether the text after an amount stands with it in a small element, and introduces no other."""
        if part + 1 >= len(self._parts):
            return False
        around = {element.mem_id for element in islice(lineage(self._parts[part][1]), 2)}

        def is_with_it(other: int) -> bool:
            return any(element.mem_id in around for element in islice(lineage(self._parts[other][1]), 2))

        return is_with_it(part + 1) and not (following and is_with_it(self._part_at(following.start)))

    def _unsigned_prices(self) -> list[Price]:
        prices = []
        for (text, node), start, end in zip(self._parts, self._starts, self._starts[1:], strict=False):
            if text.lower() in _FREE:
                prices.append(Price(Decimal(0), None, start, end - 1))
            elif _NUMBER.fullmatch(text) and self._is_price(text, node) and (amount := parse_amount(text)):
                prices.append(Price(amount, None, start, end - 1))
        return prices

    def _is_price(self, number: str, node: LexborNode) -> bool:
        """Whether a number with no sign is an amount, by its column, its class or an attribute that repeats it."""
        if "price" in self._row.marks(node, 1) or (_PLAIN_AMOUNT.fullmatch(number) and next(lineage(node)).tag == "td"):
            return True
        attributes = (pair for element in self._row.lineage(node) for pair in element.attributes.items())
        return any("price" in name and value == number for name, value in attributes)

    def _amount(self, previous: Price | None, price: Price, following: Price | None) -> Amount:
        part = self._part_at(price.start)
        earliest = previous.end if previous else 0
        own = self._text[max(earliest, self._starts[part]) : price.start].strip("· ")
        opening = self._starts[max(0, part - 1)]
        label = self._text[opening : price.start].strip(f" ·{BREAK}") if opening >= earliest else ""
        ending = self._starts[min(self._part_at(price.end - 1) + 2, len(self._parts))]
        after = self._text[price.end : min(following.start if following else ending, ending)]
        close, _, further = after.partition(BREAK)
        sure = (cues_before(own[-60:]) if own else set()) | (cues_after(close[:40]) if close.strip() else set())
        # The words of a neighbouring element may be about something else, so they only raise a doubt.
        loose = cues_before(label) - _ABOUT_THE_ITEM if 0 < len(label) < 25 else set()
        if not close.strip() and (further.lstrip("( ").startswith("/") or further[:1].islower()):
            loose |= cues_after(further[:40])
        elif not close.strip() and len(further) < 25 and self._is_caption(self._part_at(price.end - 1), following):
            loose |= cues_after(further) & _CONDITIONS - _ABOUT_THE_ITEM
        node = self._parts[part][1]
        marks, nearest = self._row.marks(node), self._row.marks(node, 2)
        letters = sum(map(str.isalpha, own + close))
        features = {
            "- ruled out by its words": bool(sure & _NEVER) or own.endswith("+"),
            "- a condition in its words": bool(sure & _CONDITIONS),
            "- ruled out by words nearby": bool(loose & _NEVER - sure),
            "- called old": "old" in sure | loose and bool(previous or following),
            "called old, and alone": "old" in sure | loose and not (previous or following),
            "- before words that rule out": not close.strip() and bool(cues_after(further[:40]) & NEVER),
            "- a condition in words nearby": bool(loose & _CONDITIONS - sure),
            "- called the regular price": "regular" in sure | loose,
            "+ called the price": bool((sure | loose) & {"current", "with tax"}),
            "- after a minus": own in ("-", "−") and not previous,
            "- among unknown words": letters > 2 and not sure,
            "- in prose": min(1.0, max(0, letters - 15) / 40),
            "- deleted": "deleted" in marks,
            "- struck": "struck" in marks,
            "- class: regular": "regular" in nearest,
            "- no sign": price.sign is None,
            **{f"+ class: {mark}": 1 for mark in _GOOD_MARKS if mark in nearest},
            **{f"- class: {mark}": 1 if mark in nearest else 0.5 for mark in _BAD_MARKS if mark in marks},
        }
        quote = " ".join(self._text[price.start : price.end].split()).removeprefix("· ")
        return Amount(price, node, quote, {name: float(value) for name, value in features.items() if value})


def _pair(low: Amount, high: Amount) -> None:
    """Of two amounts side by side, a style sheet usually strikes the higher."""
    low.is_paired = high.is_paired = True
    is_explained = any(name.startswith(("- ruled out", "- a condition", "- class")) for name in low.features)
    if low.price.amount < high.price.amount < 10 * low.price.amount and not is_explained:
        high.features["- the higher of a pair"] = 1


def _compare(amounts: list[Amount], percentages: list[int]) -> None:
    """Adds what a row's amounts say of each other."""
    counts = Counter(amount.price.amount for amount in amounts)
    if len(counts) < 2:
        for amount in amounts:
            amount.features["+ the only amount"] = 1
        return
    struck = {a.price.amount for a in amounts if "- struck" in a.features}
    doubted = ("- ruled out", "- called old", "- a condition", "- struck", "- top of", "- among unknown")
    plain = [a.price.amount for a in amounts if not any(name.startswith(doubted) for name in a.features)]
    for amount in amounts:
        value = amount.price.amount
        others = [other for other in counts if other != value]
        amount.features |= {
            "- later": math.log1p(list(counts).index(value)),
            "+ times seen": math.log(min(counts[value], 3)),
            "- struck elsewhere": value in struck,
            "+ below a struck amount": any(old / 5 < value < old for old in struck),
            "+ reduced by the stated percentage": any(
                abs(100 * (other - value) - cut * other) <= other for other in others for cut in percentages
            ),
            "- after a plain amount": bool(plain) and value != plain[0] and value in plain and not amount.is_paired,
            "- above a plain amount": any(value / 4 < other < value for other in plain),
            "- far below a plain amount": any(other > value * 6 for other in plain),
            "- the difference of two others": any(other + value in others for other in others if other > value),
        }


def _stands_apart(part: tuple[str, LexborNode], before: tuple[str, LexborNode]) -> bool:
    """Keeps the sign of "EUR 5" from a number before it, and a count of votes from being taken for cents."""
    if part[0][:1].isdigit() and before[0][-1:].isdigit():
        around = {element.mem_id for element in islice(lineage(before[1]), 3)}
        return not any(element.mem_id in around for element in islice(lineage(part[1]), 3))
    return bool(_SIGN_FIRST.match(part[0]))
