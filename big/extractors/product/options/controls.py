"""The choices in a page's selects and radio buttons, and what one choice's element says."""

import re
from collections import defaultdict
from itertools import islice

from selectolax.lexbor import LexborNode

from big.extractors.page.cues import NEVER, cues_after, cues_before
from big.extractors.page.document import BREAK, lineage, text_of
from big.extractors.page.links import absolute
from big.extractors.page.marks import is_link, marks_of
from big.extractors.page.passages import siblings
from big.extractors.page.prices import Price, find_prices, read_price
from big.extractors.page.product_part import ProductPart
from big.extractors.product.cgrep import Scan
from big.extractors.product.options.axes import Axis, Choice
from big.extractors.product.stock_words import STOCK
from big.model.page import Availability
from big.text.sizes import sizes_in
from big.text.units import find_amounts
from big.text.words import fold, words_of

MAX_CHOICES = 150
LONGEST_CHOICE = 160
OPTION_NAME = re.compile(
    r"size|colou?r|variant|variation|swatch|(?<![a-z])option|attribut|flavou?r|scent|capacity|storage|weight|length"
    r"|finish|material|style|model|edition|version|pack|grind|volume|choose|grosse|groesse|farbe|gewicht|inhalt"
    r"|ausfuhrung|sorte|taille|couleur|coloris|pointure|poids|contenance|format|declinaison|talla|tamano|peso|taglia"
    r"|shade|gauge|diameter|thickness|strength|roast|\bfit\b|waist|width|weite"
    r"|misura|maat|kleur|rozmiar|kolor|storlek|farg|tamanho"
)
# Choices that are not about which product is bought.
OTHER_CHOICE = re.compile(
    r"qty|(?<!pack )quantit|anzahl|cantidad|aantal|sort(?!e\b)|order-?by|currenc|wahrung|devise|countr|language|locale"
    r"|rating|review|search|categor|warrant|garant|protect|insur|versicher|care.?plan|gift|geschenk|wrap|engrav"
    r"|deliver|shipping|versand|livraison|subscri|selling.?plan|purchase.?(?:option|type)|frequen|payment|financ"
    r"|install|add-?on|extras?\b|accessor|zubehor|trade-?in|condition|zustand|donat|store.?(?:select|locat)|filter"
)
_PLACEHOLDER = re.compile(
    r"\W*(?:$|(?:please|select|choose|pick|bitte|wahle|auswahl|choisi|selecc?ti?on|elig|elege|scegli|selezion|kies"
    r"|maak een|wybierz|valj)\w*\b)|.*(?:wahlen|auswahlen)\W*$"
)
_DECLINED = re.compile(r"no,? thank|none\b|nein,? danke|non,? merci|no,? gra[cz]i|one[ -]time|subscribe|einmalig")
_GONE_CLASS = re.compile(
    r"(?<![a-z:])(?:sold[-_]?out|out[-_]?of[-_]?stock|unavailable|not[-_]?available|disabled|oos|no[-_]?stock|crossed)"
    r"(?![a-z:])"
)
_SELECTED_CLASS = re.compile(r"(?<![a-z])(?:selected|active|current|checked)(?![a-z:])")
_STOCK_NOTE = re.compile(r"\s*(?:[(\[]|\s[-–—|]\s|[,:·]\s|\x1f)\s*")
_SIGN_BEFORE = re.compile(r"(?:(\+|plus|add|zzgl\.?|aufpreis:?)|\( ?([-−])|\s([-−])(?=\Z))\s*\Z", re.IGNORECASE)
_SIGN_AFTER = re.compile(r"\s*(?:extra|more|additional|surcharge|supplement|aufpreis|mehr|de plus)\b", re.IGNORECASE)
_EXTRA_WEIGHT = re.compile(r"\( ?[+-] ?[\d.,]+ ?(?:lbs?|kgs?) ?\)")
_EDGES = " \t\n\xa0-–—:|,·(+/=@*" + BREAK


def axes_in(scan: Scan) -> list[Axis]:
    body, url = scan.document.body, scan.document.url
    nodes = body.css("select,input[type=radio]")[: 4 * MAX_CHOICES]
    part = ProductPart(scan.document, []) if nodes else None
    groups: dict[str, list[LexborNode]] = defaultdict(list)
    found = []
    for node in nodes:
        if not (part and part.has(node)):
            continue
        if node.tag == "select":
            found.append(axis_from(_name_of(node, body), node, _options(node, url)))
        else:
            groups[node.attrs.get("name") or ""].append(node)
    for buttons in groups.values():
        choices = [choice_in(_label_of(button, body) or button, url, button) for button in buttons[:MAX_CHOICES]]
        found.append(axis_from(name_before(buttons[0]), buttons[0], choices))
    return [axis for axis in found if axis]


def axis_from(name: str, control: LexborNode, choices: list[Choice]) -> Axis | None:
    """None unless these are choices between versions of the product."""
    hints = fold(f"{name} {control.attrs.get('name') or ''} {control.id or ''} {control.attrs.get('class') or ''}")
    choices = [choice for choice in choices if not _PLACEHOLDER.match(fold(choice.text))]
    texts = {choice.text for choice in choices}
    if len(texts) < max(2, len(choices)) or any(_DECLINED.match(fold(text)) for text in texts):
        return None
    has_stock = any(choice.availability for choice in choices)
    axis, are_sizes = Axis(name, choices), all(map(is_size, texts))
    if OTHER_CHOICE.search(hints) and not (are_sizes and re.search("quantit|cantidad", hints)):
        return None
    return axis if OPTION_NAME.search(hints) or axis.is_priced or are_sizes or has_stock else None


def is_size(text: str) -> bool:
    """A clothing size, an amount or a pack, with few other words."""
    if text.count(" ") > 6:
        return False
    is_pack = re.search(r"(?i)\d[ -]?(?:er[ -]?)?(?:pack|pk|count|ct|pcs|x)\b|(?:pack|case|box|lot) (?:of|de) \d", text)
    measures = {amount.unit.dimension for amount in find_amounts(text)} - {"duration"}
    is_named = re.match(
        r"(?i)w\d\d\b|(?:size|eu|uk|us|gr\.|größe|taille) ?\d|(?:single|twin|double|full|queen|king)\b", text
    )
    return bool(is_pack or measures or is_named or sizes_in(text))


def _options(select: LexborNode, url: str) -> list[Choice]:
    choices = [choice_in(option, url) for option in select.css("option")[:MAX_CHOICES]]
    if choices and not any(choice.is_selected for choice in choices):
        choices[0].is_selected = True
    return choices


def _label_of(control: LexborNode, body: LexborNode) -> LexborNode | None:
    around = next((node for node in islice(lineage(control), 3) if node.tag == "label"), None)
    if around is None and re.fullmatch(r"[\w-]+", control.id or ""):
        return body.css_first(f'label[for="{control.id}"]')
    return around or next(siblings(control), None)


def _name_of(select: LexborNode, body: LexborNode) -> str:
    label = _label_of(select, body)
    if label is not None and label.tag == "label" and (select.id or label.css_first("select")):
        return caption(visible_text(label).partition(BREAK)[0])
    return caption(select.attrs.get("aria-label") or "") or name_before(select)


def name_before(element: LexborNode) -> str:
    """The short text that comes just before an element."""
    for node in islice(lineage(element), 4):
        if (before := next(siblings(node, backwards=True), None)) is not None and before.tag != "input":
            text = text_of(before)
            return caption(text) if len(text) <= 50 and before.tag != "h1" and not find_prices(text) else ""
    return ""


def caption(text: str) -> str:
    """ "Colour: Grey" and "Colour *" are "Colour"."""
    return text.partition(":")[0].strip(" *")[:40]


def choice_in(element: LexborNode, url: str, control: LexborNode | None = None) -> Choice:
    """What an option, a label, a tile or a table row says."""
    nodes = [node for node in islice(element.traverse(), 12) if node.is_element_node] + ([control] if control else [])
    attributes = {name: value or "" for node in reversed(nodes) for name, value in node.attributes.items()}
    classes = " ".join(node.attrs.get("class") or "" for node in nodes).lower()
    text = visible_text(element)[: 2 * LONGEST_CHOICE]
    names = ("data-value", "data-option-value", "aria-label", "title", "alt", "value")
    choice = Choice(text=label_of(text) or next((label_of(attributes[n]) for n in names if attributes.get(n)), ""))
    choice.value = attributes.get("value") or attributes.get("data-value", "")
    if price := price_in(text):
        if sign := _SIGN_BEFORE.search(text[: price.start].replace(BREAK, "")):
            choice.surcharge = price.amount if sign[1] else -price.amount
        elif _SIGN_AFTER.match(text, price.end):
            choice.surcharge = price.amount
        else:
            choice.price = price.amount or None
    else:
        _price_by_attributes(choice, attributes)
    choice.availability = _stock(text, classes, attributes)
    states = (attributes.get(name) for name in ("aria-checked", "aria-selected", "aria-pressed", "aria-current"))
    choice.is_selected = bool(
        attributes.keys() & {"selected", "checked"} or {"true", "page"} & set(states) or _SELECTED_CLASS.search(classes)
    )
    link = next((node for node in nodes if node.tag == "a" and is_link(node)), None)
    if link is not None and not re.search(r"cart|basket|add", attributes["href"]):
        choice.url = absolute(url, attributes["href"]) or ""
        choice.is_selected |= choice.url == url
    return choice


def visible_text(element: LexborNode) -> str:
    """Without what is struck out."""
    if not element.is_element_node:
        return text_of(element)
    texts = (node for node in islice(element.traverse(include_text=True), 80) if node.is_text_node)
    kept = (node for node in texts if not any(map(_is_old_price, islice(lineage(node), 3))))
    return BREAK.join(filter(None, map(text_of, kept)))


def _is_old_price(element: LexborNode) -> bool:
    """As against a list of options, whose class may say "list" too."""
    return not marks_of(element, {}).isdisjoint(("struck", "old")) and len(find_prices(text_of(element))) == 1


def price_in(text: str) -> Price | None:
    """The first amount that is no price per kilo, saving or former price."""
    previous = 0
    for price in find_prices(text):
        before, after = text[previous : price.start].rpartition(BREAK)[2], text[price.end :].partition(BREAK)[0]
        previous = price.end
        if not (cues_before(before[-20:]) & {"old", "saving"} or cues_after(after[:20]) & (NEVER | {"unit", "month"})):
            return price
    return None


def label_of(text: str) -> str:
    """A choice's own words, without its price and its stock."""
    prices = find_prices(text)
    if prices:
        before = re.sub(r"(?i)\b(?:plus|add|zzgl\.?|only|for|from|was|now)\W*$", "", text[: prices[0].start])
        text = before if before.strip(_EDGES) else text[prices[-1].end :]
    text = _EXTRA_WEIGHT.sub("", text)
    for note in _STOCK_NOTE.finditer(text):
        if STOCK.opens(text[note.end() :]) in ("InStock", "OutOfStock", "waiting list"):
            text = text[: note.start()]
            break
    return " ".join(text.strip(_EDGES).split())[:LONGEST_CHOICE]


def without_name(text: str, product: str) -> str:
    """What a variant's name adds to its product's."""
    own, words = set(words_of(product)), text.split()
    first = next((at for at, word in enumerate(words) if not set(words_of(word)) <= own), len(words))
    if first < len(words) and first and words[first - 1][0].isdigit() and not words[first][0].isdigit():
        first -= bool(find_amounts(" ".join(words[first - 1 : first + 1])))
    if first == len(words) and len(words) < len(product.split()) - 1:
        return text  # The product's name holds the chosen variant's.
    rest = " ".join(words[first:]).strip(_EDGES) if first > 1 or own == set(words_of(" ".join(words[:1]))) else text
    return rest.removesuffix(")") if "(" not in rest else rest


def _price_by_attributes(choice: Choice, attributes: dict[str, str]) -> None:
    for name, value in attributes.items():
        if name.startswith("data-") and re.search("price|surcharge", name) and not re.search("old|compare|unit", name):
            if not (price := read_price(value[:30])):
                continue
            if re.search("diff|delta|modifier|adjust|extra|add|surcharge", name) or value.startswith(("+", "-")):
                choice.surcharge = -price.amount if value.startswith("-") else price.amount
            else:
                choice.price = price.amount or None
            return


def _stock(text: str, classes: str, attributes: dict[str, str]) -> Availability | None:
    said = STOCK.labels(f"{text} {attributes.get('title', '')} {attributes.get('aria-label', '')}")
    names = ("data-stock", "data-available", "data-in-stock", "data-instock", "data-inventory")
    stated = next((attributes[name].lower() for name in names if name in attributes), "")
    if (
        said & {"OutOfStock", "waiting list"}
        or "disabled" in attributes
        or attributes.get("aria-disabled") == "true"
        or stated in ("0", "false", "no", "out")
        or _GONE_CLASS.search(f"{classes} {stated}")
    ):
        return "OutOfStock"
    return "InStock" if "InStock" in said or stated else None
