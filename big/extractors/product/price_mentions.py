"""The amounts of money on a page, each with what its surroundings say of it."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from msgspec import field

from big.extractors.page.cues import CUES, NEVER, PER, SECOND_BEST, TAX, cues_after, cues_before
from big.extractors.page.layout import Layout
from big.extractors.page.prices import Price, find_prices
from big.extractors.page.sections import has_own_link
from big.extractors.product.alternatives import adds_tax, cues_by_contrast
from big.extractors.product.captions import Span, words_after, words_before
from big.extractors.product.split_amounts import amount_spans, amount_text
from big.text.currencies import CODES, SIGNS, SYMBOLS

_WORD_BESIDE_DIGIT = re.compile(r"[0-9٠-٩۰-۹](?!\d)\s*+(?:[,.:][-–]|\.?([^\W\d]\.[^\W\d]|[^\W\d]{1,6}+(?!\w)))")
_SPELLINGS = {spelling for sign in SIGNS for spelling in (sign, sign.upper(), sign.title())}
_SIGN_WORDS = (_SPELLINGS | CODES) - {"ft", "FT", "din", "DIN", "r"}
_REVERSED_SIGN_WORDS = frozenset(word[::-1] for word in _SIGN_WORDS)
_BARE_NUMBER = re.compile(r"\d[\d.,'’\s]{0,12}\*?")
_LARGER_QUANTITY = re.compile(r"(?:[2-9]|\d{2,4}) ?(?:\+|[-–] ?\d{1,4})")
_REDUCED = re.compile(
    r"(?:now|today|sale|special|deal|jetzt|heute|maintenant|ahora|ora|nu)(?: (?:only|price|nur|voor))?:?", re.IGNORECASE
)
_FREE = frozenset({"free", "gratis", "kostenlos", "gratuit"})
_RANGE_WORDS = ("-", "–", "—", "~", "to", "bis", "à", "a", "tot")
_ELSEWHERE = frozenset({"related", "aside", "menu", "basket", "review"})


class PriceMention(Span, kw_only=True):
    amount: Decimal
    sign: str | None
    before: str = ""  # The words on its row, or in its caption.
    after: str = ""
    cues: set[str] = field(default_factory=set)
    marks: set[str] = field(default_factory=set)  # Of the innermost elements.
    branch: set[str] = field(default_factory=set)  # Of every element that holds it but not the title.
    depth: int = 0  # Of the smallest element that holds both it and the title.
    is_elsewhere: bool = False  # It seems to belong to another product, or to the page's frame.
    is_ruled_out: bool = False  # It is struck out, or its words say that it is no price.
    is_possible: bool = False  # Neither of those, nor hidden.
    is_plain: bool = False  # Possible, and with no condition attached.


def lines_with_money(layout: Layout) -> list[int]:
    """A quick sieve over the whole page: the lines that have a currency sign."""
    text = layout.text
    offsets = [found.start() for sign in SYMBOLS if sign in text for found in re.finditer(re.escape(sign), text)]
    # Looking for words costs more, and a page that is full of symbols has no need of them.
    if len(offsets) < 12:
        text = text[:60_000]
        after, before = _WORD_BESIDE_DIGIT.finditer(text), _WORD_BESIDE_DIGIT.finditer(text[::-1])
        offsets += [found.start() for found in after if found[1] is None or found[1] in _SIGN_WORDS]
        offsets += [len(text) - 1 - found.start() for found in before if found[1] in _REVERSED_SIGN_WORDS]
    return sorted({layout.line_at(offset) for offset in offsets})


def find_price_mentions(layout: Layout, lines: list[int], marked: set[Decimal]) -> list[PriceMention]:
    """The amounts on these lines and those near the title that the sieve has missed, in page order."""
    found = [
        _mention(layout, price, start)
        for start, end in amount_spans(layout, lines)
        for price in find_prices(amount_text(layout, start, min(end, start + 600)))[:8]
    ]
    found += _missed_prices(layout, {line for s in found for line in range(s.line, s.last_line + 1)}, marked)
    found.sort(key=lambda mention: mention.start)
    neighbours: list[PriceMention | None] = [None, *found, None]
    for previous, mention, following in zip(neighbours, found, neighbours[2:], strict=False):
        mention.before = words_before(layout, mention, previous)
        mention.after = words_after(layout, mention, following)
    for mention, following in pairwise(found):
        if not mention.after and following.before.startswith("/") and following.line == mention.last_line + 1:
            mention.after = following.before
    contrasts = cues_by_contrast(layout, [mention.line for mention in found])
    for previous, mention, following, cues in zip(neighbours, found, neighbours[2:], contrasts, strict=False):
        _read_words(mention, previous, following, layout.box(mention.line).block == layout.box(layout.title).block)
        mention.cues |= cues
        _read_elements(layout, mention)
    for mention in _compare_amounts(found):
        _judge(layout, mention)
    return found


def _mention(layout: Layout, price: Price, offset: int) -> PriceMention:
    start, end = offset + price.start, offset + price.end
    return PriceMention(
        layout.line_at(start), layout.line_at(end - 1), start, end, amount=price.amount, sign=price.sign
    )


def _missed_prices(layout: Layout, covered: set[int], marked: set[Decimal]) -> list[PriceMention]:
    """Some shops write the currency as a word, and some draw it with a font, a picture or a style sheet."""
    found = []
    # Where the sieve has found an amount right after the title, only the lines before it can have been missed.
    last = min((line for line in covered if 0 < line - layout.title < 50), default=layout.title + 50)
    for line in range(max(1, layout.title - 10), min(len(layout.lines), last + 4)):
        text = layout.lines[line]
        if text.lower() in _FREE and _is_called_price(layout, line) and covered.isdisjoint(range(layout.title, line)):
            found.append(_mention(layout, Price(Decimal(0), None, 0, len(text)), layout.starts[line]))
        if line in covered or len(text) > 24 or not (text[:1].isdecimal() or text[-1:].isdecimal()):
            continue
        is_bare = _BARE_NUMBER.fullmatch(text)
        start, end = layout.starts[line], amount_spans(layout, [line])[0][1] if is_bare else layout.starts[line + 1]
        for price in find_prices(layout.text[start:end], bare=bool(is_bare))[:1]:
            if price.sign or price.amount in marked or _is_called_price(layout, line):
                found.append(mention := _mention(layout, price, start))
                covered.add(mention.last_line)
    return found


def _is_called_price(layout: Layout, line: int) -> bool:
    label = layout.lines[line - 1][-30:]
    return (label.endswith(":") and CUES.first(label) == "current") or "price" in layout.close_marks(line, 2)


def _read_words(
    this: PriceMention, previous: PriceMention | None, following: PriceMention | None, is_in_title: bool
) -> None:
    leading = cues_before(this.before) if this.before else set()
    trailing = cues_after(this.after) if this.after else set()
    if leading and previous and previous.after == this.before:
        # What the amount before has taken as its own does not describe this one: "£10 ex VAT £12".
        leading -= previous.cues & cues_after(previous.after) - trailing
    if trailing and following and following.before == this.after:
        # Words between two amounts on a row mostly introduce the second: "$8 Save $2", "Net: $8 Gross: $9".
        if this.after.endswith(":"):
            trailing &= PER
        elif not this.after.endswith((",", ".", ";", " or")):
            trailing &= PER | TAX
    this.cues = leading | trailing
    if previous and previous.after == this.before and this.before.startswith("/"):
        this.cues = this.cues - PER | (
            {"extra"} if re.search(r" and | plus |\+", this.before) else set()
        )  # "$19 / month and a $49 fee".
    if _is_range(previous, this) or _is_range(this, following):
        this.cues = this.cues - {"threshold"} | {"range"}
    if "each" in this.cues and any(_is_pack_of(other, this) for other in (previous, following)):
        this.cues.add("unit")
    if this.before in ("-", "−") and not (previous and previous.after) and not is_in_title:
        this.cues.add("saving")
    if _LARGER_QUANTITY.fullmatch(this.before):
        this.cues.add("bulk")
    elif this.before == "+" or this.before.endswith((" +", "(+")):
        this.cues.add("extra")


def _compare_amounts(found: list[PriceMention]) -> Iterator[PriceMention]:
    """Corrects the cues that only another amount explains, and gives the mentions that it changes."""
    for first, second in pairwise(s for s in found if s.is_plain):
        if second.line - first.last_line > 3 or first.sign != second.sign:
            continue
        net, gross = sorted((first, second), key=lambda s: s.amount)
        if "with tax" in gross.cues and not net.cues and adds_tax(net.amount, gross.amount):
            net.cues.add("without tax")
            yield net
        elif not first.cues and first.amount / 3 < second.amount < first.amount and _REDUCED.fullmatch(second.before):
            first.cues.add("old")
            yield first
    # Beside nothing but monthly payments, the "retail price" is what buys the thing outright.
    if not any(s.is_plain for s in found) and any(s.cues & {"month", "instalment"} for s in found):
        for outright in (s for s in found if "retail" in s.before.lower()):
            outright.cues.discard("old")
            yield outright


def _is_range(low: PriceMention | None, high: PriceMention | None) -> bool:
    return bool(low and high and low.after == high.before and high.before in _RANGE_WORDS and low.amount < high.amount)


def _is_pack_of(pack: PriceMention | None, piece: PriceMention) -> bool:
    return bool(pack and abs(pack.line - piece.line) <= 3 and pack.amount >= 2 * piece.amount - 1)


def _read_elements(layout: Layout, this: PriceMention) -> None:
    this.marks = layout.close_marks(this.line, 3) | layout.close_marks(this.last_line, 1)
    this.branch = layout.branch_marks(this.line)
    this.depth = layout.shared_depth(this.line, layout.title)
    if "unselected" in this.branch:
        this.cues.add("unselected")
    this.is_elsewhere = not _ELSEWHERE.isdisjoint(this.branch) or has_own_link(layout, this.line)
    _judge(layout, this)


def _judge(layout: Layout, this: PriceMention) -> None:
    is_placeholder = not this.amount and layout.lines[this.line].lower() not in _FREE
    this.is_ruled_out = is_placeholder or "struck" in this.marks or not NEVER.isdisjoint(this.cues)
    this.is_possible = not (this.is_ruled_out or this.is_elsewhere or "hidden" in this.branch)
    this.is_plain = this.is_possible and SECOND_BEST.isdisjoint(this.cues)
