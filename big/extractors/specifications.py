"""What a page says of its product: the description, the category, and name and value pairs."""

import re
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborNode

from big.extractors import markup
from big.extractors.document import Document, lineage
from big.extractors.links import title_holders
from big.extractors.markup import Item
from big.extractors.passages import Line, lines_of
from big.extractors.prices import find_prices
from big.extractors.ratings import rating_in
from big.model.page import Level

Pair = tuple[str, str]

MAX_NAME = 60
MAX_VALUE = 400
MAX_PAIRS = 500
MAX_DESCRIPTION = 10_000

_PROPERTIES = ("color", "material", "size", "model", "weight", "width", "height", "depth", "operatingSystem")
_SPEC_PARTS = "[class*=spec i],[id*=spec i],[class*=attribute i],[class*=propert i],[class*=characteristic i],[class*=technical i]"
_SPEC_NAME = re.compile(r"spec(?!ial|t)|attribute|propert|characteristic|technical", re.I)
_DESCRIPTION_PARTS = (
    "[itemprop=description],[class*=description i],[id*=description i],[id*=feature i],[class*=beschreibung i]"
)
_DESCRIPTION_HEADING = re.compile(
    r"(?:product |produkt|item )?(?:description|details|overview|features|beschreibung|descripción|descrizione)\W*|about this \w+",
    re.I,
)
_NAMED_VALUE = re.compile(r"[\s•*·-]*([^\W\d][^:.!?]{0,45}?)\s*:\s+(\S.*)")
_NOT_A_PROPERTY = re.compile(
    r"\d stars?|(?:sub)?total|quantity|qty|share|tel|phone|e-?mail|fax|note|q|a|(?:mon|tues|wednes|thurs|fri|satur|sun)day.*|sort by",
    re.I,
)
_AWAY = re.compile(r"cookie|consent|related|recommend|mini-?cart|footer|size-?(?:chart|guide)|review|compar|menu", re.I)
_CRUMBS = "[class*=breadcrumb i],[id*=breadcrumb i],[aria-label*=breadcrumb i]"
_HOME = frozenset({"home", "homepage", "start", "startseite", "accueil", "inicio", "shop", "back"})


class Details:
    """Reads the parts of a page that describe its own product. `without` holds the other elements' `mem_id`."""

    def __init__(self, document: Document, own: list[Item], level: Level, without: set[int]) -> None:
        self._document, self._own, self._level = document, own, level
        self._holders = title_holders(document)
        self._without = without
        self._away: dict[int, bool] = dict.fromkeys(self._holders, False) | dict.fromkeys(without, True)

    def specifications(self, name: str) -> list[Pair]:
        pairs = [pair for item in self._own for pair in _marked_pairs(item)]
        if self._level != "lqld":
            pairs += islice(self._shown_pairs(), 4 * MAX_PAIRS)
        cleaned = ((label.strip(" :\u200e\u200f"), value.strip(" :\u200e\u200f")) for label, value in pairs)
        unique = list(dict.fromkeys(pair for pair in cleaned if _is_specification(*pair)))[:MAX_PAIRS]
        if not any(label.lower() == "category" for label, _ in unique) and (category := self._category(name)):
            unique.append(("Category", category))
        return unique

    def description(self) -> str:
        stated = next((text for item in self._own if (text := markup.text(item, "description"))), "")
        if "<" in stated:
            stated = _joined(lines_of([Document(stated[: 4 * MAX_DESCRIPTION]).body]))
        shown = self._shown_description() if self._level != "lqld" else ""
        meta = self._document.meta
        return (max(stated, shown, key=len) or meta.get("og:description") or meta.get("description", ""))[
            :MAX_DESCRIPTION
        ]

    def _shown_description(self) -> str:
        parts = self._outermost(self._document.body.css(_DESCRIPTION_PARTS))
        if text := _joined(lines_of(parts[:12], self._without)):
            return text
        # Nothing is named a description: take the passages after the title.
        start = self._document.headings[0] if self._document.headings else self._document.body
        scope = next((e for e in lineage(start) if e.tag in ("main", "body")), self._document.body)
        lines = [line for line in lines_of([scope], self._without) if not self._is_away(line.block)]
        titled = (n for n, line in enumerate(lines) if _DESCRIPTION_HEADING.fullmatch(line.text[:40]))
        if (heading := next(titled, None)) is not None:
            end = next((n for n in range(heading + 2, len(lines)) if lines[n].block.tag in ("h1", "h2")), len(lines))
            return _joined(lines[heading + 1 : end])
        after = next((n for n, line in enumerate(lines) if line.block.tag == "h1"), -1)
        return _joined([line for line in lines[after + 1 :] if _describes(line)])

    def _shown_pairs(self) -> Iterator[Pair]:
        body = self._document.body
        for row in self._document.tree.tags("tr"):
            cells = list(islice(row.iter(), 5))
            if len(cells) in (2, 4) and not all(cell.tag == "th" for cell in cells) and not self._is_away(row):
                if len(cells) == 2 or [cell.tag for cell in cells] == ["th", "td"] * 2:
                    yield from _paired(cells)
        for term in self._document.tree.tags("dt"):
            value = term.next if term.next is None or term.next.is_element_node else term.next.next
            if value is not None and value.tag == "dd" and not self._is_away(term):
                yield from _paired([term, value])
        named = [node for node in body.css(_SPEC_PARTS) if _SPEC_NAME.search(f"{node.attrs.get('class')} {node.id}")]
        parts = self._outermost(named)
        for part in parts:
            yield from _rows_of_two(part)
        listed = [node for node in body.css("li,p") if ":" in node.text()]
        for line in lines_of(self._outermost(listed + parts), self._without):
            if found := _NAMED_VALUE.fullmatch(line.text[: MAX_NAME + MAX_VALUE]):
                if len(found[1].split()) <= 5 and len(found[2]) <= 150:
                    yield found[1], found[2]

    def _category(self, name: str) -> str | None:
        trails = [item for item in markup.items(self._document) if "breadcrumblist" in markup.types(item)]
        steps = [
            markup.text(step, "name", "item") or ""
            for trail in trails[:1]
            for step in markup.children(trail, "itemListElement")
        ]
        if not steps and self._level != "lqld" and (trail := self._document.body.css_first(_CRUMBS)):
            steps = (
                [" ".join(link.text().split()) for link in trail.css("a")[:8]]
                if trail.mem_id not in self._holders
                else []
            )
        steps = [step for step in steps if step and step.lower() not in _HOME and step != name and "://" not in step]
        stated = (markup.text(item, "category") for item in self._own)
        return next(filter(None, stated), None) or " > ".join(steps) or None

    def _outermost(self, nodes: list[LexborNode]) -> list[LexborNode]:
        """Those of the nodes that are about the product, and within no other of them."""
        kept = {n.mem_id: n for n in nodes if n.mem_id not in self._holders and not self._is_away(n)}
        return [node for node in kept.values() if not any(e.mem_id in kept for e in islice(lineage(node), 1, None))]

    def _is_away(self, node: LexborNode) -> bool:
        """Whether a node is in the site's frame, a review, or a part about other things."""
        passed, away = [], False
        for element in lineage(node):
            if element.mem_id in self._away:
                away = self._away[element.mem_id]
                break
            passed.append(element.mem_id)
            if element.tag in ("nav", "footer", "header", "dialog") or _AWAY.search(
                f"{element.attrs.get('class')} {element.id}"
            ):
                away = True
                break
        self._away.update(dict.fromkeys(passed, away))
        return away


def _marked_pairs(item: Item) -> Iterator[Pair]:
    for extra in markup.children(item, "additionalProperty"):
        yield markup.text(extra, "name", "propertyID") or "", _with_unit(extra, "value")
    for name in _PROPERTIES:
        measures = markup.children(item, name)
        label = re.sub("[A-Z]", r" \g<0>", name).capitalize()
        yield label, (measures and _with_unit(measures[0], "value")) or markup.text(item, name) or ""


def _with_unit(item: Item, name: str) -> str:
    value = markup.text(item, name)
    return f"{value} {markup.text(item, 'unitText', 'unitCode') or ''}".strip() if value else ""


def _paired(cells: list[LexborNode]) -> Iterator[Pair]:
    for label, value in zip(cells[::2], cells[1::2], strict=True):
        if not (label.css_first("table,input,select") or value.css_first("table,input,select")):
            yield " ".join(line.text for line in lines_of([label])), ", ".join(line.text for line in lines_of([value]))


def _rows_of_two(part: LexborNode) -> Iterator[Pair]:
    """A table made of other elements: like siblings that each hold a name and a value."""
    for node in part.traverse():
        if (
            node.tag in ("div", "ul", "section")
            and len(rows := [list(islice(row.iter(), 3)) for row in node.iter()]) > 2
        ):
            pairs = [
                cells for cells in rows if len(cells) == 2 and cells[0].tag not in ("dt", "h2", "h3", "button", "a")
            ]
            if len(pairs) >= max(3, 0.6 * len(rows)):
                yield from (pair for cells in pairs for pair in _paired(cells))


def _is_specification(name: str, value: str) -> bool:
    fits = 0 < len(name) <= MAX_NAME and 0 < len(value) <= MAX_VALUE and name != value
    return fits and any(map(str.isalpha, name)) and not name.endswith("?") and not _NOT_A_PROPERTY.fullmatch(name)


def _describes(line: Line) -> bool:
    """As against a line about the price, the rating or the delivery."""
    if len(line.text) < 80 and (find_prices(line.text) or rating_in(line.text)):
        return False
    return line.block.tag == "li" or len(line.text.split()) > 4


def _joined(lines: list[Line]) -> str:
    texts = (line.text for line in lines if not line.linked and not _DESCRIPTION_HEADING.fullmatch(line.text[:40]))
    return "\n".join(dict.fromkeys(texts))
