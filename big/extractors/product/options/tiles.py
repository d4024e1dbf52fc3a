"""The choices that a page shows side by side: tiles, buttons, links, a list, or the rows of a table."""

from collections.abc import Iterator
from itertools import islice
from urllib.parse import urlsplit

from selectolax.lexbor import LexborNode

from big.extractors.page.cues import CUES
from big.extractors.page.document import BREAK, lineage, text_of
from big.extractors.page.product_part import ProductPart
from big.extractors.product.cgrep import Scan
from big.extractors.product.options import controls
from big.extractors.product.options.axes import Axis, Choice
from big.extractors.product.options.controls import MAX_CHOICES, OPTION_NAME, OTHER_CHOICE, choice_in, is_size
from big.model.page import Offer
from big.text.words import fold

_REACH = 120  # Lines after the title.
_MOST_GROUPS = 12
_CLICKED = "[data-value],[data-option-value],[data-size],[data-color],[role=radio],[role=option]"
_ABOUT_PAYING = frozenset({"extra", "instalment", "saving", "member", "coupon", "delivery", "old"})
_KINDS_OF_PRICE = frozenset({"current", "with tax", "without tax"})
_NOT_ITS_OWN = frozenset({"related", "review", "menu", "trail", "basket"})


def axes_in(scan: Scan, offer: Offer) -> list[Axis]:
    found = []
    part = None
    for members in islice(_groups(scan), _MOST_GROUPS):
        part = part or ProductPart(scan.document, [])
        if part.has(members[0]):
            read = _table if members[0].tag == "tr" else _tiles
            found.append(read(members, scan.document.url, offer.name or ""))
    return [axis for axis in found if axis]


def _groups(scan: Scan) -> Iterator[list[LexborNode]]:
    """Each row of like elements around a size, a price or something that can be clicked."""
    layout, priced, seen = scan.layout, set(scan.money_lines), set()
    lines = range(scan.title + 1, min(len(layout.lines), scan.title + _REACH))
    seeds = [
        layout.box(line).node
        for line in lines
        if (line in priced or (len(text := layout.lines[line]) <= 12 and (text[0].isdigit() or is_size(text))))
        and _NOT_ITS_OWN.isdisjoint(layout.branch_marks(line))
    ]
    for seed in [*seeds, *scan.document.body.css(_CLICKED)[:MAX_CHOICES]]:
        for element in islice(lineage(seed), 4):
            parent = element.parent
            if parent is None or layout.box_of(element).holds_title or element.tag in ("option", "select"):
                break
            if (parent.mem_id, element.tag) in seen or element.tag in ("td", "th"):
                continue
            seen.add((parent.mem_id, element.tag))
            members = [each for each in islice(parent.iter(), MAX_CHOICES) if each.tag == element.tag]
            if len(members) > (element.tag != "tr") and len(text_of(element)) <= controls.LONGEST_CHOICE:
                yield members


def _tiles(members: list[LexborNode], url: str, product: str) -> Axis | None:
    parent = members[0].parent
    assert parent is not None
    if any(
        len(text_of(member)) > controls.LONGEST_CHOICE or member.css_first("select,[type=checkbox]")
        for member in members
    ):
        return None
    choices = [choice_in(member, url) for member in members]
    for choice in choices:
        choice.text = controls.without_name(choice.text, product)
    name = controls.caption(parent.attrs.get("aria-label") or "") or controls.name_before(members[0])
    hints = fold(f"{name} {parent.attrs.get('class') or ''} {parent.id or ''} {members[0].attrs.get('class') or ''}")
    is_named, are_sizes = bool(OPTION_NAME.search(hints)), all(is_size(choice.text) for choice in choices)
    are_priced = sum(bool(choice.price or choice.surcharge) for choice in choices) > len(choices) // 2
    can_be_clicked = all(member.css_matches(f"a,button,label,{_CLICKED}") for member in members)
    if any(not choice.text or ":" in choice.text or choice.text.count(" ") > 6 for choice in choices):
        return None
    if not can_be_clicked and any(_is_about_paying(choice.text) for choice in choices):
        return None
    is_named |= all(member.css_matches("[role=radio]") for member in members)
    # The cards of other products are links with a size in their name too.
    if any(_leads_away(choice, url) for choice in choices) and not is_named:
        are_sizes &= all(choice.text.count(" ") < 3 for choice in choices)
    is_sure = (is_named and (are_sizes or are_priced or can_be_clicked)) or (
        are_sizes and (are_priced or can_be_clicked)
    )
    if not is_sure or OTHER_CHOICE.search(hints) or len({choice.text for choice in choices}) < len(choices):
        return None
    return Axis(name if OPTION_NAME.search(fold(name)) else "", choices)


def _is_about_paying(text: str) -> bool:
    """As "Members" is, and a text that only says which price follows: "Net price"."""
    return any(
        label in _ABOUT_PAYING or (label in _KINDS_OF_PRICE and not (before or after))
        for label, before, after in CUES.find(text)
    )


def _leads_away(choice: Choice, url: str) -> bool:
    return bool(choice.url) and urlsplit(choice.url).path != urlsplit(url).path


def _table(rows: list[LexborNode], url: str, product: str) -> Axis | None:
    """One variant in each row, or one in each cell that has a price."""
    table = next((node for node in islice(lineage(rows[0]), 3) if node.tag == "table"), None)
    top = table.css_first("tr") if table else None
    if table is None or top is None:
        return None
    headings = [] if controls.price_in(controls.visible_text(top)) else [text_of(cell) for cell in top.iter()]
    if OTHER_CHOICE.search(fold(f"{headings[:1]} {controls.name_before(table)} {table.attrs.get('class') or ''}")):
        return None
    choices = [choice for row in rows for choice in _row(row, headings, url, product)]
    is_named = any(OPTION_NAME.search(fold(text)) for text in (*headings, table.attrs.get("class") or ""))
    if len({choice.text for choice in choices}) < max(2, len(choices)):
        return None
    if not (is_named or all(is_size(choice.text) for choice in choices)):
        return None
    if sum(_leads_away(choice, url) for choice in choices) and not all(is_size(choice.text) for choice in choices):
        return None
    names = [heading for heading in headings if OPTION_NAME.search(fold(heading))]
    return Axis(names[0] if len(names) == 1 else "", choices)


def _row(row: LexborNode, headings: list[str], url: str, product: str) -> list[Choice]:
    cells = list(islice(row.iter(), 12))
    texts = [controls.visible_text(cell) for cell in cells]
    headings = headings if len(headings) == len(cells) else [""] * len(cells)
    priced = [at for at, text in enumerate(texts) if controls.price_in(text)]
    labels = [
        controls.without_name(controls.label_of(text.replace(BREAK, " ")), product)
        for at, text in enumerate(texts)
        if at not in priced and (OPTION_NAME.search(fold(headings[at])) or is_size(text))
    ]
    if len(priced) > 1 and all(is_size(headings[at]) for at in priced):
        choices = [choice_in(cells[at], url) for at in priced]
        is_price_row = 0 in priced or CUES.first(texts[0]) == "current"
        for at, choice in zip(priced, choices, strict=True):
            choice.text = " / ".join([*([] if is_price_row else labels or texts[:1]), headings[at]])
        return choices
    if not priced:
        return []
    choice = choice_in(row, url)
    own = next((at for at in priced if not any(word in fold(headings[at]) for word in ("per ", "/", "rrp"))), priced[0])
    cell = choice_in(cells[own], url)
    choice.price, choice.surcharge = cell.price, cell.surcharge
    choice.text = " / ".join(filter(None, labels)) or controls.without_name(controls.label_of(texts[0]), product)
    return [choice] if choice.text else []
