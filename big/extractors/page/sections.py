"""Which parts of a page are about other products, and which part of its frame is in truth the buy box."""

import re

from selectolax.lexbor import LexborNode

from big.extractors.page.cues import CUES
from big.extractors.page.layout import Box, Layout
from big.extractors.page.phrases import Phrases

_HEADINGS = Phrases(
    {
        "related": """related, similar, you may also, you might also, you may like, you might like, customers also,
            customers who, people also, others also, other shoppers, other customers, other products, other items,
            shoppers also, also bought, also viewed, also consider, frequently bought, often bought,
            recommended for you, recommended products, we recommend, recently viewed, goes well with, goes with,
            pairs well, pair it with, complete the, complete your, more from, more like, best sellers, bestsellers,
            top sellers, popular products, featured products, sponsored, accessories, alternatives, consider these,
            compare with, try these, other sellers, more buying choices, andere anbieter, autres vendeurs, ähnliche,
            kunden kauften, kunden die, das könnte, wird oft, zubehör, passend*, zuletzt angesehen,
            produits similaires, vous aimerez, vous pourriez, produits associés, accessoires, les clients ont,
            productos relacionados, productos similares, también te, prodotti correlati, prodotti simili, potrebbe*,
            spesso comprati, gerelateerde, vergelijkbare, anderen bekeken, podobne, похожие, с этим товаром"""
    }
)
_NOT_A_NAME = re.compile(
    r"^(?:see|learn|more|view|find|check|read|write|ask|click|how|why|size|share|join|mehr|voir|en savoir|ver|meer)\b"
    r"|review|rating|stars|bewertung|avis\b|comentari|opini|recensi|reseñ|beoordel|avalia|отзыв"
    r"|details|wish|info|policy|return|^\d+ \w+$"
)
_TERMS = frozenset({"delivery", "free delivery", "plus delivery", "buy", "instalment", "with tax", "coupon", "others"})
_INCLUDED = re.compile(r"inclu|enthalten|lieferumfang", re.IGNORECASE)  # "Accessories included"
_BYLINES = (" by", " by:", " von", " par", " por", " da", " door")  # What follows is a seller or a maker.
_FRAME = frozenset({"aside", "menu", "basket", "review"})
_HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def opens_other_products(heading: str) -> bool:
    return bool(_HEADINGS.opens(heading))


def mark_related_sections(layout: Layout, first: int, last: int) -> None:
    """Marks what stands under a heading such as "You may also like", for the headings between two lines."""
    headings = [line for line, text in layout.opening_with(_HEADINGS, first, last + 1) if _HEADINGS.opens(text)]
    for line in headings[:8]:
        box = layout.box(line)
        if line == layout.title or box.is_linked or _INCLUDED.search(layout.lines[line]):
            continue
        is_heading = box.tag in _HEADING_TAGS or not layout.close_marks(line, 2).isdisjoint({"heading", "bold", "name"})
        if is_heading or layout.lines[line].count(" ") > 1 or layout.lines[line].lower() == "sponsored":
            for section in _governed(layout, line, is_heading):
                layout.marks(section).add("related")


def _governed(layout: Layout, heading: int, is_heading: bool) -> list[Box]:
    """The element that a heading opens; or, where that also holds the title, the elements up to the next heading."""
    if heading + 1 == len(layout.lines):
        return []
    depth = layout.shared_depth(heading, heading + 1)
    chain = [box for box in layout.box(heading).lineage() if box.depth >= depth]
    if not chain[-1].holds_title and (heading == 0 or layout.shared_depth(heading - 1, heading) < depth):
        return [chain[-1]]
    following: list[Box] = []
    node = chain[-2].node.next if len(chain) > 1 and is_heading else None
    while node is not None and len(following) < 8 and node.tag not in ("h1", chain[-2].tag if len(following) else ""):
        if node.is_element_node:
            if (box := layout.box_of(node)).holds_title:
                break
            following.append(box)
        node = node.next
    return following


def adopt_buy_box(layout: Layout, line: int) -> None:
    """Makes a sidebar, a bar or a "basket" the product's own, for holding its buy button or its name."""
    for box in layout.box(line).lineage():
        if box.holds_title:
            break
        layout.marks(box).difference_update(_FRAME)


def has_own_link(layout: Layout, line: int) -> bool:
    """Whether a line is closer to a link with a name of its own than to the title, as on a product's card."""
    least_tie = max(layout.shared_depth(line, layout.title) + 1, layout.box(line).depth - 9)
    for step, reach in ((-1, 7), (+1, 3)):
        for other in range(line + step, line + step * (reach + 1), step):
            if not 0 <= other < len(layout.lines):
                break
            text = layout.lines[other]
            if len(text) < 8 or " " not in text:
                continue
            if (tie := layout.shared_depth(other, line)) < least_tie:
                break
            if layout.box(other).is_linked and _is_name(text) and not layout.lines[other - 1].endswith(_BYLINES):
                is_adjacent = abs(other - line) == 1 and text.count(" ") > 1 and not text[1:].islower()
                if is_adjacent or _is_card(layout, line, tie):
                    return True
    return False


def _is_card(layout: Layout, line: int, depth: int) -> bool:
    """Whether the element at this depth around a line is small, or one of a row. A buy box has links too."""
    beyond = [other for other in (line - 5, line + 5) if 0 <= other < len(layout.lines)]
    if all(layout.shared_depth(line, other) < depth for other in beyond):
        return True
    for box in layout.box(line).lineage():
        if box.holds_title or box.depth < depth - 3:
            break
        if box.depth <= depth and any(_is_twin(box.node, side) for side in ("next", "prev")):
            return True
    return False


def _is_twin(node: LexborNode, side: str) -> bool:
    other = getattr(node, side)
    while other is not None and not other.is_element_node:
        other = getattr(other, side)
    if other is None or other.tag != node.tag:
        return False
    classes = [(element.attrs.get("class") or "").split()[:1] for element in (node, other)]
    return classes[0] == classes[1] and (bool(classes[0]) or node.tag in ("li", "article"))


def _is_name(text: str) -> bool:
    if _NOT_A_NAME.search(text[:60].lower()):
        return False
    return len(text) > 45 or not any(label in _TERMS or before == 0 for label, before, _ in CUES.find(text))
