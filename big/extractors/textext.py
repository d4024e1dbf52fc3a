"""textext: a learned ranker of everything that could be the price, including that the page states none."""

import math
from collections import Counter, defaultdict
from decimal import Decimal

from big.extractors.cgrep import Choice, Scan
from big.extractors.cues import NEVER, SECOND_BEST
from big.extractors.model import Features, Weights, model, score, softmax
from big.extractors.sightings import Sighting

_OWN_MARKS = frozenset(
    {"price", "old", "regular", "current", "saving", "unit", "instalment", "delivery", "member", "bold", "heading"}
    | {"small", "spoken", "button", "option", "link"}
)
_BRANCH_MARKS = frozenset(
    {"hidden", "related", "aside", "menu", "header", "basket", "carousel", "card", "dialog", "review", "selected"}
)
_DOUBTFUL_MARKS = frozenset({"old", "saving", "unit", "instalment", "delivery", "member"})


def choose_price(scan: Scan) -> Choice:
    """The amount whose candidates together are the likeliest, with the calibrated probability that it is right."""
    options = candidates(scan)
    weights = model().price
    amount, chance = likeliest(weights, [(choice.amount, features) for choice, features in options])
    seen = [(choice.sighting, features) for choice, features in options if choice.sighting and choice.amount == amount]
    best = max(seen, key=lambda entry: (entry[0].is_possible, score(weights, entry[1])), default=None)
    return Choice(amount, best[0] if best else None, model().calibrated(chance))


def likeliest(weights: Weights, options: list[tuple[Decimal | None, Features]]) -> tuple[Decimal | None, float]:
    totals: dict[Decimal | None, float] = defaultdict(float)
    for (amount, _), chance in zip(options, softmax([score(weights, f) for _, f in options]), strict=True):
        totals[amount] += chance
    return max(totals.items(), key=lambda entry: entry[1])


def candidates(scan: Scan) -> list[tuple[Choice, Features]]:
    page = _Page(scan)
    options = [(Choice(None), page.features_of_no_price())]
    if scan.marked.price:
        options.append((Choice(scan.marked.price), page.features_of_markup()))
    return options + [(Choice(s.amount, s), page.features_of(s)) for s in scan.sightings if s.amount]


class _Page:
    """What each candidate is compared with."""

    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        sightings = scan.sightings
        self.possible = [s for s in sightings if s.is_possible]
        self.plain = [s for s in self.possible if s.is_plain]
        self.by_distance = list(dict.fromkeys(s.amount for s in sorted(self.plain, key=self._distance)))
        self.depths = sorted({s.depth for s in self.possible}, reverse=True)
        self.counts = Counter(s.amount for s in self.possible)
        self.struck = {s.amount for s in sightings if (s.is_struck or "old" in s.cues) and not s.is_elsewhere}
        self.marked = {variant.price for variant in scan.marked.variants}
        self.shapes: dict[tuple[object, ...], set[Decimal]] = defaultdict(set)
        for sighting in sightings:
            self.shapes[self._shape(sighting)].add(sighting.amount)
        stock = scan.stock(None)
        self.is_sold_out = bool(stock and stock.value == "OutOfStock")

    def features_of_no_price(self) -> Features:
        return {
            "none": 1,
            "none: sold out": self.is_sold_out,
            "none: buy button": self.scan.buy_button is not None,
            "none: marked price": self.scan.marked.price is not None,
        }

    def features_of_markup(self) -> Features:
        marked = self.scan.marked
        same = [s for s in self.scan.sightings if s.amount == marked.price]
        is_unseen = not same
        has_rival = any(self._distance(s) < 40 for s in self.plain)
        return {
            "markup": 1,
            "markup: from a script": marked.variants[0].product["@source"] == "state",
            "markup: chosen by address": marked.is_chosen,
            "markup: seen plainly": any(s.is_plain for s in same),
            "markup: seen only in doubt": not is_unseen and not any(s.is_plain for s in same) and has_rival,
            "markup: unseen, and a rival is seen": is_unseen and has_rival,
        }

    def features_of(self, this: Sighting) -> Features:
        features = self._context(this) | self._position(this) | self._agreement(this)
        return {name: float(value) for name, value in features.items() if value}

    def _context(self, this: Sighting) -> Features:
        is_second_best = not SECOND_BEST.isdisjoint(this.cues)
        has_plain_rival = any(s.amount != this.amount and abs(s.line - this.line) <= 25 for s in self.plain)
        features: Features = {
            "ruled out": this.is_ruled_out,
            "struck": this.is_struck,
            "elsewhere": this.is_elsewhere,
            "own link": this.has_own_link,
            "second best, with a plain rival": is_second_best and has_plain_rival,
            "second best, alone": is_second_best and not has_plain_rival,
            "doubt in the next row": not (NEVER | SECOND_BEST).isdisjoint(this.loose_cues - this.cues),
            "price label in the next row": "current" in this.loose_cues,
            "doubtful class": not _DOUBTFUL_MARKS.isdisjoint(this.marks),
            "no sign": this.sign is None,
            "alone on its row": not this.before and not this.after,
            "in prose": min(1.0, max(0, len(self.scan.layout.lines[this.line]) - 30) / 60),
        }
        features |= {f"cue: {cue}": 1 for cue in this.cues}
        features |= {f"class: {mark}": 1 for mark in this.marks & _OWN_MARKS}
        return features | {f"within: {mark}": 1 for mark in this.branch & _BRANCH_MARKS}

    def _position(self, this: Sighting) -> Features:
        scan, layout = self.scan, self.scan.layout
        rank = self.by_distance.index(this.amount) if this.is_plain else None
        features: Features = {
            "distance from title": math.log1p(self._distance(this)) / 2,
            "before title": this.line < scan.title,
            "levels up from title": math.log1p(layout.box(scan.title).depth - this.depth),
            "nearer blocks with a price": min(3, sum(depth > this.depth for depth in self.depths)) / 2,
            "nearest plain amount": rank == 0,
            "nearer plain amounts": math.log1p(rank or 0),
            "repeated shape": math.log(len(self.shapes[self._shape(this)])),
        }
        if (button := scan.buy_button) is not None:
            features["near buy button"] = 1 / (1 + abs(button - this.line) / 8)
            features["with buy button"] = layout.shared_depth(button, this.line) > this.depth
        return features

    def _agreement(self, this: Sighting) -> Features:
        beside = [s for s in self.scan.sightings if abs(s.line - this.line) <= 4 and s.amount != this.amount]
        beside = [s for s in beside if not s.is_elsewhere and "hidden" not in s.branch and s.sign == this.sign]
        # A sale shows a pair of amounts, often with nothing but a style sheet to say which is the old one.
        pair = [s.amount for s in beside if s.is_plain and this.amount / 3 < s.amount < this.amount * 3]
        is_marked = this.amount == self.scan.marked.price
        return {
            "is the marked price": is_marked and this.is_plain,
            "is the marked price, in doubt": is_marked and not this.is_plain,
            "is the chosen variant's price": is_marked and self.scan.marked.is_chosen and not this.is_ruled_out,
            "is a variant's price": not is_marked and this.amount in self.marked and this.is_plain,
            "times seen": math.log(self.counts[this.amount] or 1),
            "struck elsewhere": this.amount in self.struck and not this.is_struck,
            "below an old price": any(s.amount > this.amount and s.amount in self.struck for s in beside),
            "higher of a pair": len(set(pair)) == 1 and pair[0] < this.amount,
            "lower of a pair": len(set(pair)) == 1 and pair[0] > this.amount,
            "far below a plain rival": any(s.is_plain and s.amount > this.amount * 4 for s in beside),
        }

    def _distance(self, sighting: Sighting) -> int:
        return self.scan.distance(sighting.line)

    def _shape(self, sighting: Sighting) -> tuple[object, ...]:
        """The same for the prices of a row of product cards."""
        box = self.scan.layout.box(sighting.line)
        return box.tag, box.depth, sighting.depth, frozenset(sighting.branch)
