"""What an element's tag, classes and attributes suggest about its role."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from big.extractors.page.document import is_hidden

_WORDS = {
    "price": "price prices pricing preis prix precio prezzo prijs pris cena preco pret hinta amount cost money",
    "old": "old was before list rrp msrp uvp retail original previous prev compare former crossed alt ancien",
    "struck": "strike strikethrough striked struck linethrough through barre",
    "regular": "regular normal standard",
    "current": "current now sale special final our your actual offer selling new reduced main primary total",
    "saving": "save saving savings yousave",
    "unit": "unit per ppu grundpreis",
    "instalment": "instalment installment installments finance financing monthly klarna afterpay affirm credit",
    "delivery": "shipping delivery ship postage freight versand livraison",
    "member": "member members club loyalty vip",
    "related": "related recommended recommendation recommendations recs similar upsell upsells crosssell cross "
    "also recently viewed accessories accessory sponsored suggestions together bundle addon addons",
    "carousel": "carousel slider swiper slick owl",
    "card": "card tile grid teaser thumb",
    "basket": "minicart basket drawer subtotal bag",
    "menu": "nav navigation navbar menu megamenu footer topbar announcement sidebar filter filters facet",
    "trail": "breadcrumb breadcrumbs crumbs crumb",
    "dialog": "modal popup popover tooltip dialog overlay dropdown",
    "option": "swatch swatches variant variants variation sizes option options",
    "selected": "selected checked",
    "active": "active",
    "review": "review reviews comment comments question questions faq",
    "name": "title name heading headline productname producttitle prodname pname",
    "logo": "logo",
    "icon": "icons symbols",
    "badge": "badge label tag flag ribbon",
    "brand": "brand vendor manufacturer marke marque marca",
    "code": "sku reference ref productcode artnr articlenumber",
    "stock": "stock availability avail",
    "disabled": "disabled",
}
_ROLE_OF_WORD = {
    spelling: role for role, words in _WORDS.items() for word in words.split() for spelling in (word, word.title())
}
_ROLE_OF_TAG = {
    "del": "struck", "s": "struck", "strike": "struck", "ins": "current", "aside": "aside", "nav": "menu",
    "footer": "menu", "header": "header", "dialog": "dialog", "select": "option", "button": "button",
    "b": "bold", "strong": "bold", "big": "bold", "h1": "heading", "h2": "heading", "h3": "heading", "h4": "heading",
    "small": "small", "sup": "small", "noscript": "hidden", "textarea": "hidden", "iframe": "hidden", "svg": "hidden",
}  # fmt: skip
_NAMING = ("class", "id", "itemprop", "data-test", "data-qa", "data-cy")
_IN_ANOTHER_STATE = re.compile(r"(?<!\S)(?:[\w-]*disabled|hover|focus|active):\S+")  # How it would look, in Tailwind.
_WORD = re.compile(r"[A-Za-z][a-z]{2,}")
_AROUND_PRICE = re.compile(r"(?<![a-z])([a-z]{0,12}?)([Pp]rice)([a-z]*)")  # "oldprice", "priceblock"
_UNSEEN_BUT_SPOKEN = re.compile(r"sr-only|visually-?hidden|screen-?reader|offscreen|a11y", re.IGNORECASE)
_TAX = re.compile(r"(?:(ex|excl?|excluding|without)|(?:inc|incl|including|with))[-_]?(?:vat|tax)", re.IGNORECASE)
_HIDING_CLASS = re.compile(r"(?:^|\s)(?:(?!overflow|scroll|not-)[a-z]+-{1,2})?(?:hidden|hide|d-none)(?=\s|$)")
_SHOWN_ON_WIDE_SCREENS = re.compile(r"(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid|table)")
_CSS_RULE = re.compile(r"([^{}]*+)\{((?:[^{}]|\{[^{}]*+\})*+)\}?|\}")
_LARGEST_SHEET = 4_000


def marks_of(node: LexborNode, styled: dict[str, str]) -> set[str]:
    """`styled` gives the classes that the page's own style sheet hides or strikes out."""
    tag = node.tag or ""
    marks = {_ROLE_OF_TAG[tag]} if tag in _ROLE_OF_TAG else set()
    if tag in ("label", "option"):
        marks |= _selection(node)
    attributes = node.attributes
    if not attributes:
        return marks
    classes = attributes.get("class") or ""
    names = classes
    if len(attributes) > 1 or not classes:
        names = " ".join([value for key, value in attributes.items() if value and key.startswith(_NAMING)])
        marks |= _state(attributes)
    marks |= _named_roles(names)
    if ("hid" in classes or "sr-" in classes or "screen" in classes or "d-none" in classes) and (
        role := _visibility(classes)
    ):
        marks.add(role)
    if styled:
        marks.update(styled[name] for name in classes.split() if name in styled)
    if tag == "a" and is_link(node):
        marks.add("link")
    return marks


@lru_cache(maxsize=256)  # The cards of one page repeat their classes.
def _named_roles(names: str) -> frozenset[str]:
    words = _WORD.findall(_IN_ANOTHER_STATE.sub("", names) if ":" in names else names)
    if "rice" in names:
        words += [part.lower() for found in _AROUND_PRICE.findall(names) for part in found]
    roles = frozenset(filter(None, map(_ROLE_OF_WORD.get, words)))
    if "price" in roles and (tax := _TAX.search(names)):
        return roles | {"without tax" if tax[1] else "with tax"}
    return roles


def _state(attributes: dict[str, str | None]) -> set[str]:
    get = attributes.get
    marks = {"hidden"} if is_hidden(attributes) else set()
    if "line-through" in (get("style") or ""):
        marks.add("struck")
    if "disabled" in attributes or get("aria-disabled") == "true":
        marks.add("disabled")
    if "true" in (get("aria-selected"), get("aria-current")):
        marks.add("active")
    if state := get("aria-checked") or get("aria-pressed"):
        marks.add("selected" if state == "true" else "unselected")
    return marks


def is_link(anchor: LexborNode) -> bool:
    """Whether an <a> leads to another page, and not to a script or a part of this one."""
    address, mark, fragment = (anchor.attrs.get("href") or "").partition("#")
    return bool(address) and not address.startswith("javascript") and not (mark and fragment[:1].isalpha())


def styled_classes(styles: list[LexborNode]) -> dict[str, str]:
    """Classes that a short style sheet plainly hides or strikes out. Long sheets would need the whole cascade."""
    if len(styles) > 3:
        return {}
    styled = {}
    for sheet in (style.text() for style in styles):
        for selectors, body in _CSS_RULE.findall(sheet) if len(sheet) <= _LARGEST_SHEET else ():
            role = "struck" if "line-through" in body else "hidden" if is_hidden({"style": body}) else None
            for selector in selectors.split(",") if role else ():
                name = selector.strip().rpartition(".")[2]
                if role and "@" not in selectors and "." in selector and sheet.count(f".{name}") == 1:
                    styled[name] = role
    return styled


def _selection(node: LexborNode) -> set[str]:
    """Whether an option, or the radio button or tick box of a label, is the chosen one."""
    if node.tag == "option":
        return {"selected" if "selected" in node.attributes else "unselected"}
    before = node.prev.prev if node.prev is not None and node.prev.is_empty_text_node else node.prev
    control = node.css_first("input") or before
    if control is None or control.tag != "input" or control.attributes.get("type") not in ("radio", "checkbox"):
        return set()
    return {"selected" if "checked" in control.attributes else "unselected"}


def _visibility(classes: str) -> str | None:
    if _UNSEEN_BUT_SPOKEN.search(classes):
        return "spoken"
    return "hidden" if _HIDING_CLASS.search(classes) and not _SHOWN_ON_WIDE_SCREENS.search(classes) else None
