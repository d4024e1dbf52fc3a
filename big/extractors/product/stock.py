"""Whether a product can be had now, by what its page says. A pre-order cannot; a silent page is unknown."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from big.extractors.page.cues import BUY, CUES
from big.extractors.page.layout import Layout
from big.extractors.page.phrases import Phrases
from big.extractors.page.sections import has_own_link
from big.extractors.product.claims import Claim
from big.extractors.product.notices import warning_in
from big.extractors.product.stock_words import STOCK
from big.model.page import Availability

_BUY = Phrases({"buy": BUY + ", buy, kaufen, acheter, comprar, acquista, kopen, koupit, köp, køb, kjøp, купить"})
_WAIT = re.compile(r"order|bestell|command|ordin|preventa|soon|stock on|released", re.IGNORECASE)
_AWAITED = re.compile(r"(?i)(?:pre|back)[ -]?order|vorbestell|précommand|preordin|preventa")
_OF_THE_PAST = re.compile(r"(?i)\b(?:which|was|were|older|previous|replaces|last (?:year|time))\b")
_COUNTED = re.compile(r"(?i)stock|availab|on hand|inventory|remaining|\bleft\b|bestand|verfügbar|voorraad")
_COUNT = re.compile(r"[^\d:]{4,24}: ?(\d{1,6})(?: \(.{0,40}| units?)?")
_CLAUSE_END = re.compile(r"[.!;] | [-–|] |, (?=[a-z])")
_RETURN = re.compile(
    r"avail|back|again|restock|return|arriv|wait|verfügbar|wieder|dispon|retour|voorraad", re.IGNORECASE
)
_NONE_LEFT = re.compile(r"(?:^[( ]*|: |[Oo]nly )0(?: |$)")
_SOLD_OUT_CLASS = re.compile(r"(?<![^\s_-])(?:out-?of-?stock|sold-?out)(?!\S)")
_LABEL = re.compile(
    r"(?:availability|stock(?: status| level)?|status|verfügbarkeit|lieferstatus|lagerstatus|disponibilit[éà]"
    r"|disponibilidade?|beschikbaarheid|voorraad|dostępność) ?:",
    re.IGNORECASE,
)
_CHOICES = "select,input[type=radio],[role=radio],[class*=swatch],[class*=variant],[class*=size]"
_ASKS_TO_CHOOSE = re.compile(
    r"(?i)\b(?:select|choose|pick|wählen|choisi|elige|selec|scegli|kies)|postcode|zip code|loading"
)
_LIKELY = 0.5
_BUY_BOX_LINES = 12
_LONGEST_STATEMENT = 90
_LONGEST_APOLOGY = 240
_NOT_ITS_OWN = frozenset({"hidden", "related", "aside", "menu", "review", "dialog", "carousel"})


def stock_in(text: str) -> Availability | None:
    """What a short text says of stock."""
    found = list(STOCK.find(text))
    labels = {label for label, _, _ in found}
    if "aside" in labels or text.endswith("?") or not labels & {"InStock", "OutOfStock"}:
        return None
    if "OutOfStock" in labels or _NONE_LEFT.search(text):
        return "OutOfStock"
    place = next(before for label, before, _ in found if label == "InStock")
    is_denied = any(label == "not" and (0 < place - before <= 3 or after == 0) for label, before, after in found)
    return "OutOfStock" if is_denied else "InStock"


def buy_buttons(layout: Layout) -> list[int]:
    """The lines that invite a purchase."""
    return [line for line, text in layout.opening_with(_BUY) if invites_to_buy(text)]


def invites_to_buy(text: str) -> bool:
    return len(text) < 40 and bool(_BUY.opens(text))


def can_be_bought(layout: Layout, line: int) -> bool:
    """Whether a buy button is the product's own, and works."""
    is_own = _NOT_ITS_OWN.isdisjoint(layout.branch_marks(line)) and not has_own_link(layout, line)
    return is_own and "disabled" not in layout.close_marks(line, 3)


def stock_by_button(layout: Layout, lines: list[int]) -> Claim | None:
    """A buy button that is switched off, unless it only waits for a choice or for the page's scripts."""
    own = [
        line for line in lines if _NOT_ITS_OWN.isdisjoint(layout.branch_marks(line)) and not has_own_link(layout, line)
    ]
    # Whatever its words, the one button after the price is the one that buys.
    after = range(layout.title + 1, min(len(layout.lines), layout.title + _BUY_BOX_LINES))
    buttons = [line for line in after if "button" in layout.close_marks(line, 2) and len(layout.lines[line]) > 3]
    own = own or [line for line in buttons if len(buttons) == 1 and "disabled" in layout.close_marks(line, 2)]
    if not own or not any(_is_switched_off(box.node) for box in islice(layout.box(own[0]).lineage(), 3)):
        return None
    around = next((box for box in layout.box(own[0]).lineage() if box.holds_title), layout.box(own[0]))
    said = " ".join(layout.lines[max(layout.title, own[0] - 30) : own[0] + 3])
    choices = (node for node in around.node.css(_CHOICES) if node.tag == "input" or node.first_child is not None)
    choices = (node for node in choices if not re.search("qty|quantity", str(node.attributes)))
    if _ASKS_TO_CHOOSE.search(said) or any(choices) or b"__NEXT_DATA__" in layout.document.tree.raw_html:
        return None
    return Claim("OutOfStock", "text", layout.evidence(own[0], "cgrep", f"{layout.lines[own[0]]} (disabled)"))


def _is_switched_off(node: LexborNode) -> bool:
    """A class such as "disabled:opacity-50" only says how it would look."""
    attributes = node.attributes if node.is_element_node else {}
    by_class = any(re.fullmatch(r"(?:[a-z]+-+)?disabled", name) for name in (attributes.get("class") or "").split())
    return by_class or "disabled" in attributes or attributes.get("aria-disabled") == "true"


def read_stock(layout: Layout, landmarks: list[int], is_buyable: bool) -> Claim | None:
    """The statement nearest to the title or to one of the landmarks, which are the price and the buy button."""
    anchors = [layout.title, *landmarks]
    near = {line for anchor in anchors for line in range(max(0, anchor - 5), min(len(layout.lines), anchor + 12))}
    near.update(line for line, _ in layout.opening_with(STOCK, layout.title + 1, layout.title + 70))
    found = []
    for line in near - {layout.title}:
        if (said := _statement(layout, line, is_buyable)) and _is_about_the_product(layout, line):
            found.append((min(abs(line - anchor) for anchor in anchors), line, *said))
    if is_buyable:
        # Templates carry a "Sold out" that a style sheet hides, and sizes sell out one by one. A pre-order is real.
        is_doubtful = b"stylesheet" in layout.document.tree.raw_html or any(entry[2] == "InStock" for entry in found)
        found = [
            (distance, line, value, sentence)
            for distance, line, value, sentence in found
            if value == "InStock"
            or _WAIT.search(sentence)
            or _is_labelled(layout, line, sentence)
            or not (is_doubtful or _is_among_badges(layout, line))
        ]
    else:
        # With no way to buy, "deliverable in three weeks" does not outweigh "not in stock".
        found = [entry for entry in found if not _is_among_badges(layout, entry[1])]
        found = [entry for entry in found if entry[2] == "OutOfStock" and entry[0] <= 4] or found
    if not found:
        return None if is_buyable else _sold_out_by_class(layout, near)
    _, line, value, sentence = min(found)
    return Claim(value, "text", layout.evidence(line, "cgrep", sentence))


def is_surely_shown(layout: Layout, sold_out: Claim) -> bool:
    """A bare "Sold out" may be a template's, which a linked style sheet hides. A sentence or a button is meant."""
    quote = sold_out.evidence.quote
    is_meant = (
        len(quote.split()) > 3 or _WAIT.search(quote) or _LABEL.match(quote) or "button" in sold_out.evidence.place
    )
    return bool(is_meant) or b"stylesheet" not in layout.document.tree.raw_html


def _statement(layout: Layout, line: int, is_buyable: bool) -> tuple[Availability, str] | None:
    text = layout.lines[line]
    if text.lower() in ("available", "verfügbar"):
        return "InStock", text
    is_label = len(text) < 64 and _COUNTED.search(text) and not re.search(r"(?i)code|number|no\.|store|size", text)
    if is_label and (count := _COUNT.fullmatch(row := layout.sentence(line))):
        return "InStock" if int(count[1]) else "OutOfStock", row
    size = len(text.encode())
    if len(text) < 2 or size > (_LONGEST_STATEMENT if is_buyable else _LONGEST_APOLOGY):
        return None
    labels = STOCK.labels(text)
    if size > _LONGEST_STATEMENT and "this one" not in labels:
        return None
    if "waiting list" in labels and not is_buyable:
        is_button = (
            text.count(" ") < 3
            and not layout.close_marks(line, 2).isdisjoint(("button", "link"))
            and "current" not in CUES.labels(text)
        )
        if is_button or "InStock" in labels or _RETURN.search(text):
            return "OutOfStock", text
    if labels.isdisjoint(("InStock", "OutOfStock")):
        return None
    sentence = row if len(row := layout.sentence(line)) <= _LONGEST_STATEMENT else text
    clauses = _CLAUSE_END.split(sentence)
    clauses += [clause.partition(" and ")[0] for clause in clauses if " and " in clause]  # "Sold out and we regret..."
    value = next(filter(None, map(stock_in, clauses)), None)
    # Where the words and the button disagree, a whole sentence may mean the opposite of a phrase in it.
    if value and (value == "OutOfStock") == is_buyable and _is_in_passing(sentence, value):
        label, chance = warning_in(sentence)
        is_about_another = is_buyable and "this one" not in labels and _OF_THE_PAST.search(sentence)
        is_gone = label == "gone" and chance > _LIKELY and not is_about_another
        value = "OutOfStock" if is_gone else value if value == "InStock" else None
    return (value, sentence) if value else None


def _is_in_passing(sentence: str, value: Availability) -> bool:
    is_announced = value == "OutOfStock" and (
        STOCK.opens(sentence) or _LABEL.match(sentence) or _AWAITED.search(sentence)
    )
    return sentence.count(" ") > 5 and not is_announced


def _is_labelled(layout: Layout, line: int, sentence: str) -> bool:
    """ "Availability: Out Of Stock" is filled in for this product, though the shop leaves its buy button on."""
    return bool(_LABEL.match(sentence) or (line > 0 and _LABEL.fullmatch(layout.lines[line - 1].rstrip(":") + ":")))


def _is_among_badges(layout: Layout, line: int) -> bool:
    """Themes write out every badge that a product could have, and show one at most."""
    return line > 0 and all("badge" in layout.close_marks(each, 1) for each in (line - 1, line))


def _sold_out_by_class(layout: Layout, lines: set[int]) -> Claim | None:
    """Whatever a notice's words or language, its class is usually English."""
    for line in sorted(lines):
        classes = layout.box(line).node.attrs.get("class") or ""
        if line > layout.title and _SOLD_OUT_CLASS.search(classes) and _is_about_the_product(layout, line):
            return Claim("OutOfStock", "text", layout.evidence(line, "cgrep"))
    for box in layout.box(layout.title).lineage():
        classes = (box.node.attrs.get("class") or "") if box.node.is_element_node else ""
        if found := _SOLD_OUT_CLASS.search(classes.replace("_", "-").lower()):
            return Claim("OutOfStock", "text", layout.evidence(layout.title, "cgrep", f'class="{found[0]}"'))
    return None


def _is_about_the_product(layout: Layout, line: int) -> bool:
    branch = layout.branch_marks(line)
    is_other_variant = "unselected" in branch or ("option" in layout.close_marks(line, 3) and "selected" not in branch)
    is_menu_entry = "link" in branch and line < layout.title
    return _NOT_ITS_OWN.isdisjoint(branch) and not (is_other_variant or is_menu_entry or has_own_link(layout, line))
