"""The amounts of money on a page, each with what its surroundings say of it."""

import re
from decimal import Decimal

from msgspec import Struct

from big.extractors.cues import CUES, NEVER, SECOND_BEST, cues_after, cues_before
from big.extractors.currencies import CODES, SIGNS
from big.extractors.layout import Layout
from big.extractors.prices import SYMBOLS, Price, find_prices

_SYMBOL = re.compile(f"[{SYMBOLS}]")
_WORD_BESIDE_DIGIT = re.compile(r"[0-9](?![0-9])\s*+(?:[,.:][-–]|\.?([^\W\d]\.[^\W\d]|[^\W\d]{1,6}+(?!\w)))")
_SIGN_WORDS = (
    frozenset(
        spelling for sign in SIGNS for spelling in (sign, sign.upper(), sign.title()) if len(sign) > 1 or sign == "р"
    )
    - {"ft", "din", "DIN"}
    | CODES
    | {"R"}
)
_REVERSED_SIGN_WORDS = frozenset(word[::-1] for word in _SIGN_WORDS)
_BARE_NUMBER = re.compile(r"\d[\d.,'’\s]{0,12}\*?")
_PIECE_OF_PRICE = re.compile(r"[\d.,'’\s–-]{1,13}|\S{1,4}")
_REACH = 70  # Characters on either side that can describe an amount.
_NEIGHBOURS = 3  # Lines on either side.
_ELSEWHERE = frozenset({"related", "aside", "menu", "basket", "review"})


class Sighting(Struct):
    amount: Decimal
    sign: str | None
    line: int
    last_line: int
    start: int  # In the layout's text.
    end: int
    before: str = ""  # The words on its own row.
    after: str = ""
    cues: set[str] = set()
    loose_cues: set[str] = set()  # From the rows above and below, where they are nearer to it than to another amount.
    marks: set[str] = set()  # Of the innermost elements.
    branch: set[str] = set()  # Of every element that holds it but not the title.
    depth: int = 0  # Of the smallest element that holds both it and the title.
    has_own_link: bool = False  # It is closer to a link with a name of its own than to the title.

    @property
    def is_struck(self) -> bool:
        return "struck" in self.marks

    @property
    def is_elsewhere(self) -> bool:
        """It seems to belong to another product, or to the page's frame."""
        return self.has_own_link or not _ELSEWHERE.isdisjoint(self.branch)

    @property
    def is_ruled_out(self) -> bool:
        return not self.amount or self.is_struck or not NEVER.isdisjoint(self.cues)

    @property
    def is_possible(self) -> bool:
        return not (self.is_ruled_out or self.is_elsewhere or "hidden" in self.branch)

    @property
    def is_plain(self) -> bool:
        return self.is_possible and SECOND_BEST.isdisjoint(self.cues)


def lines_with_money(layout: Layout) -> list[int]:
    """A quick sieve over the whole page: the lines that have a currency sign."""
    text = layout.text
    offsets = [found.start() for found in _SYMBOL.finditer(text)]
    offsets += [found.start() for found in _WORD_BESIDE_DIGIT.finditer(text) if (found[1] or "R") in _SIGN_WORDS]
    offsets += [
        len(text) - 1 - found.start()
        for found in _WORD_BESIDE_DIGIT.finditer(text[::-1])
        if found[1] in _REVERSED_SIGN_WORDS
    ]
    return sorted({layout.line_at(offset) for offset in offsets})


def find_sightings(layout: Layout, lines: list[int], title_line: int, marked: set[Decimal]) -> list[Sighting]:
    """The amounts on these lines, and the signless numbers near the title that seem to be prices, in page order."""
    found = [
        _sighting(layout, price, start) for start, end in _spans(layout, lines) for price in _in(layout, start, end)
    ]
    covered = {line for sighting in found for line in range(sighting.line, sighting.last_line + 1)}
    found += _bare_prices(layout, title_line, covered, marked)
    found.sort(key=lambda sighting: sighting.start)
    for index, sighting in enumerate(found):
        previous = found[index - 1] if index else None
        following = found[index + 1] if index + 1 < len(found) else None
        _describe(layout, sighting, previous, following, title_line)
    return found


def _in(layout: Layout, start: int, end: int) -> list[Price]:
    return find_prices(layout.text[start : min(end, start + 600)])[:8]


def _spans(layout: Layout, lines: list[int]) -> list[tuple[int, int]]:
    """Each line with the scraps beside it: layouts put the sign, the units and the cents in nodes of their own."""
    spans: list[tuple[int, int]] = []
    for line in sorted(lines):
        first = last = line
        if len(layout.lines[line]) <= 16:
            while first > max(0, line - 3) and _is_scrap(layout, first - 1, line):
                first -= 1
        while last < min(len(layout.lines) - 1, line + 3) and _is_scrap(layout, last + 1, line):
            last += 1
        start, end = layout.starts[first], layout.starts[last + 1] - 1
        if spans and start < spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return spans


def _is_scrap(layout: Layout, line: int, of: int) -> bool:
    if not _PIECE_OF_PRICE.fullmatch(layout.lines[line]):
        return False
    box, other = layout.box(line), layout.box(of)
    if box.block is other.block and not (
        box is not other and "td" in (box.tag, other.tag) and len(layout.lines[of]) > 4
    ):
        return True
    whole = len(layout.lines[of]) <= 4 or "price" in layout.close_marks(line, 2)
    return whole and layout.shared_depth(line, of) >= max(box.depth, other.depth) - 2


def _sighting(layout: Layout, price: Price, offset: int) -> Sighting:
    start, end = offset + price.start, offset + price.end
    return Sighting(price.amount, price.sign, layout.line_at(start), layout.line_at(end - 1), start, end)


def _bare_prices(layout: Layout, title_line: int, covered: set[int], marked: set[Decimal]) -> list[Sighting]:
    """Some shops draw the currency sign with a font, a picture or a style sheet."""
    found = []
    for line in range(max(1, title_line - 10), min(len(layout.lines), title_line + 50)):
        if line in covered or not _BARE_NUMBER.fullmatch(layout.lines[line]):
            continue
        ((start, end),) = _spans(layout, [line])
        start = layout.starts[line]
        for price in find_prices(layout.text[start:end], bare=True)[:1]:
            is_labelled = len(label := layout.lines[line - 1]) < 20 and CUES.first(label) == "current"
            if price.amount in marked or is_labelled or "price" in layout.close_marks(line, 2):
                found.append(sighting := _sighting(layout, price, start))
                covered.add(sighting.last_line)
    return found


def _describe(
    layout: Layout, this: Sighting, previous: Sighting | None, following: Sighting | None, title: int
) -> None:
    this.marks = layout.close_marks(this.line, 3) | layout.close_marks(this.last_line, 1)
    this.branch = layout.branch_marks(this.line)
    this.depth = layout.shared_depth(this.line, title)
    this.before, above = _side(layout, this, previous, title, -1)
    this.after, below = _side(layout, this, following, title, +1)
    this.cues = cues_before(this.before) if this.before else set()
    if this.after:
        after = cues_after(this.after)
        # Words between two amounts on a row usually introduce the second: "$8 Save $2", "$8, or with code X $7".
        leads_on = following is not None and following.start - this.end <= len(this.after) + 3
        if leads_on and following and _belongs_to_next(layout, this, following):
            after &= {"unit", "month", "year", "week", "with tax", "without tax"}
        this.cues |= after
    if previous and previous.after and this.before.endswith(previous.after):
        # What the amount before has taken as its own does not describe this one: "£10 ex VAT £12".
        this.cues -= previous.cues & cues_after(previous.after) - cues_after(this.after)
    if this.before.endswith(("-", "−", "–")) and not this.before[:-1].strip() and not (previous and previous.after):
        this.cues.add("saving")
    if this.before.endswith("+"):
        this.cues.add("extra")
    this.loose_cues = (cues_before(above) if above else set()) | (cues_after(below) if below else set())
    this.has_own_link = _has_own_link(layout, this, title)


def _belongs_to_next(layout: Layout, this: Sighting, following: Sighting) -> bool:
    if this.after.endswith(":"):
        return True
    # "$8 with code X, $10 without": each amount is followed by its terms.
    trailing = layout.text[following.end : layout.starts[following.last_line + 1]].strip(" ).*\x1f")
    return not (trailing and not this.before and "," in this.after) and not this.after.endswith(("or", "."))


def _side(layout: Layout, this: Sighting, rival: Sighting | None, title: int, step: int) -> tuple[str, str]:
    """The text on one side of an amount: that on its own row, and that of the next row if no rival is nearer to it."""
    if step < 0:
        line, limit = this.line, max(rival.end if rival else 0, this.start - _REACH)
        rival_line = rival.last_line if rival else None
    else:
        line, limit = this.last_line, min(rival.start if rival else len(layout.text), this.end + _REACH)
        rival_line = rival.line if rival else None
    block = layout.box(line).block
    edge, loose = line, ""
    for other in range(line + step, line + step * (_NEIGHBOURS + 1), step):
        if not 0 <= other < len(layout.lines) or other == title:
            break
        is_near_rival = rival_line is not None and abs(rival_line - other) <= _NEIGHBOURS
        if rival_line is not None and is_near_rival and (rival_line - other) * step < 0:
            break
        tie = layout.shared_depth(line, other)
        rival_tie = layout.shared_depth(rival_line, other) if rival_line is not None and is_near_rival else -1
        if rival_tie > tie:
            break
        if layout.box(other).block is not block or _line_break_between(layout, other, step):
            text = layout.lines[other]
            is_label = step < 0 and text.endswith(":")
            if len(text) <= _REACH and other != rival_line and tie >= block.depth - 2:
                if (
                    is_label
                    or tie > max(this.depth, rival_tie)
                    and edge == line
                    and len(text) <= 30
                    and tie == block.depth - 1
                    and _is_pair(layout, line, other)
                ):
                    edge = other
                elif tie > rival_tie or step < 0:
                    loose = text
            break
        edge = other
    if step < 0:
        own = layout.text[max(limit, layout.starts[edge]) : this.start]
    else:
        own = layout.text[this.end : min(limit, layout.starts[edge + 1])]
    return " ".join(own.split()), loose


def _is_pair(layout: Layout, line: int, other: int) -> bool:
    """Whether two rows are all that their parent holds, as a caption and its amount are."""
    tie = layout.shared_depth(line, other)
    outside = (min(line, other) - 1, max(line, other) + 1)
    return all(not 0 <= index < len(layout.lines) or layout.shared_depth(line, index) < tie for index in outside)


def _line_break_between(layout: Layout, line: int, step: int) -> bool:
    """Whether a <br> parts a line from its neighbour, the one from which `step` led here."""
    node = layout.nodes[line]
    beside = node.next if step < 0 else node.prev
    if beside is None and (parent := node.parent) is not None:
        beside = parent.next if step < 0 else parent.prev
    if beside is not None and beside.is_empty_text_node:
        beside = beside.next if step < 0 else beside.prev
    if beside is not None and beside.tag == "br":
        return True
    near = layout.nodes[line - step]
    beside = near.prev if step < 0 else near.next
    return beside is not None and beside.tag == "br"


def _has_own_link(layout: Layout, this: Sighting, title: int) -> bool:
    for line in range(max(0, this.line - 5), min(len(layout.lines), this.last_line + 3)):
        text = layout.lines[line]
        if len(text) < 8 or " " not in text or line == title or line == this.line:
            continue
        box = layout.box(line)
        is_linked = box.tag == "a" or (box.parent and box.parent.tag == "a") or "link" in this.branch
        tie = layout.shared_depth(line, this.line) if is_linked else 0
        if tie > this.depth and tie >= layout.box(this.line).depth - 5 and "link" in layout.branch_marks(line):
            if _is_name(text):
                return True
    return False


def _is_name(text: str) -> bool:
    return not _NOT_A_NAME.search(text) and (len(text) > 40 or CUES.first(text) is None)


_NOT_A_NAME = re.compile(
    r"^(?:see|learn|more|view|find|check|read|write|ask|click|how|why|size|share|mehr|voir|en savoir|ver|más|meer)\b"
    r"|review|rating|bewertung|avis\b|details|wish|info|policy|return",
    re.IGNORECASE,
)
