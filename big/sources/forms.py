"""Finds a page's search forms, and what each would send."""

import re
from collections import defaultdict
from urllib.parse import urlencode

from selectolax.lexbor import LexborNode

from big.extractors.page.document import Document
from big.retrieval.unwanted import why_unwanted
from big.sources.addresses import WORDS, joined
from big.sources.routes.signpost import Signpost

BOX_NAMES = re.compile(r"q|s|k|qs|kw|st|text|terms?|(search)?[_-]?query|.*key_?words?|search.*|suche|recherche")
SEARCH = re.compile(
    r"(?<!re)search|(?<!be)(?<!ver)such(?:e|f|b)|recherch|busca|b[uú]squeda|cerca|zoek|szukaj|s[öø]k|pesquis"
    r"|\bfind(?:er)?\b|\blook ?up\b|looking for|🔍|検索|搜索|поиск"
)
_SEARCH_CAPTION = re.compile(r"\W*(?:search|find (?:an? )?(?:item|product)s?)\W*")
_OF_PRODUCTS = re.compile(r"produ[ck]t|produit|catalog|\b(?:shop|store|items)\b")
_GO = re.compile(r"\W*(?:go|ok|los|valider|submit)?\W*")
NOT_PRODUCTS = re.compile(
    r"newsletter|subscri|log[_ -]?in|sign[_ -]?(in|up)|e-?mail|zip|post(al)?[_ -]?code|locat|track|\bjoin\b|mailing"
    r"|find (?:us|an? (?:store|dealer|stockist|branch)|out)"
)
_ACTS = re.compile(
    r"(?<![a-z])(order|coupon|voucher|comment|contact|cart|basket|wish(?! to)|alert|save|regist|survey|delete|send"
    r"|notif|[ei]nquir|request|buy|redeem|promo|discount|call|phone|qty|quantity|update|apply)"
)
_BUTTONS = 'input[type="submit"], input[type="image"], button:not([type="button"]):not([type="reset"])'
_PERSONAL = 'textarea, input[type="password"], input[type="email"], input[type="tel"], input[type="file"]'


def search_forms(document: Document, base: str, *, is_search_page: bool = False) -> list[Signpost]:
    """The likeliest first. A harmless form that does not say what it is for is a guess."""
    ranked, tied = [], defaultdict(list)
    for box in text_boxes(document.root):
        tied[box.attributes.get("form")].append(box)  # It stands outside its form, and names it.
    for form in document.tree.css("form"):
        written = form.attributes.get("action") or form.attributes.get("data-url")
        action = joined(base, written) if written else document.url
        boxes = text_boxes(form) or tied[form.id or ""]
        if action is None or not boxes or why_unwanted(action):
            continue
        box = max(boxes, key=box_score)
        said, shown = _said(form), " ".join([form.text().lower(), *map(_label, form.css(_BUTTONS))])
        score = box_score(box) + 2 * bool(SEARCH.search(said)) - 4 * bool(NOT_PRODUCTS.search(said + _said(box)))
        score += bool(SEARCH.search(shown)) - (len(boxes) - 1) / 2
        score += bool(_OF_PRODUCTS.search(f"{said} {_said(box)} {shown}")) / 4  # It goes before a blog's search.
        if (form.attributes.get("method") or "get").lower() == "post":
            if score >= 1 and (body := _posted(form, box)) is not None:
                ranked.append((score, Signpost("form", action, body)))
        elif score >= 1 or (score + is_search_page >= 0 and _may_be_a_search(form, box)):
            # As in a browser, the form's fields replace the action's own parameters.
            address = f"{action.partition('?')[0]}?{_parameters(form, box)}"
            ranked.append((score, Signpost("search" if score >= 1 else "guess", address)))
    return [signpost for _, signpost in sorted(ranked, key=lambda pair: -pair[0])]


def _may_be_a_search(form: LexborNode, box: LexborNode) -> bool:
    """Its box is empty, its button says no more than "Go", and nothing in it speaks of doing something."""
    labels = (f"{button.attributes.get('value') or ''}{button.text()}".lower() for button in form.css(_BUTTONS))
    is_bare = not box.attributes.get("value") and all(map(_GO.fullmatch, labels))
    return is_bare and _is_harmless(form, f"{_said(form)} {_said(box)} {form.text().lower()}")


def text_boxes(within: LexborNode) -> list[LexborNode]:
    return [box for box in within.css("input[name]") if _type(box) in ("text", "search") and box.attributes["name"]]


def has_loose_box(document: Document) -> bool:
    """Whether there is a search box that no form would send, so that a script must."""
    sent = {box.mem_id for box in document.tree.css("form input[name], input[form]")}
    boxes = (box for box in document.tree.css("input") if box.mem_id not in sent)
    return any(_type(box) == "search" or (_type(box) == "text" and SEARCH.search(_said(box))) for box in boxes)


def box_score(box: LexborNode) -> float:
    name = (box.attributes["name"] or "").lower()
    return 2 * (_type(box) == "search") + 2 * bool(BOX_NAMES.fullmatch(name)) + bool(SEARCH.search(_said(box)))


def _posted(form: LexborNode, box: LexborNode) -> str | None:
    """The body of a POST. None unless the form is plainly a search, since any other may change something."""
    buttons = form.css(_BUTTONS)
    searching = [button for button in buttons if SEARCH.search(_label(button))]
    button = next(iter(searching or buttons), None)
    said = f"{_said(form)} {_said(box)} {_label(button) if button else ''}"
    is_plain = len(text_boxes(form)) == 1 and len(buttons) <= 1
    says_search = _type(box) == "search" or SEARCH.search(said) or _SEARCH_CAPTION.fullmatch(form.text().lower())
    if not (says_search and (is_plain or (searching and box_score(box)))):
        return None
    if not _is_harmless(form, said) or (button and button.attributes.get("formaction")):
        return None
    name = button.attributes.get("name") if button else None
    pressed = [urlencode({name: button.attributes.get("value") or ""})] if button and name else []
    return "&".join([_parameters(form, box), *pressed])


def _is_harmless(form: LexborNode, said: str) -> bool:
    return not (NOT_PRODUCTS.search(said) or _ACTS.search(said) or form.css_first(_PERSONAL))


def _type(control: LexborNode) -> str:
    return (control.attributes.get("type") or "text").lower()


def _said(node: LexborNode) -> str:
    names = ("name", "id", "class", "role", "action", "placeholder", "aria-label", "title", "alt")
    said = " ".join(node.attributes.get(name) or "" for name in names)
    said = re.sub(r"https?://[^/\s]*", "", said)  # A shop's own name says nothing of its forms.
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", said).lower()


def _label(button: LexborNode) -> str:
    return f"{_said(button)} {button.attributes.get('value') or ''} {button.text()}".lower()


def _parameters(form: LexborNode, box: LexborNode) -> str:
    """What a browser would send if only the box were filled in."""
    parameters = []
    controls = form.css("input[name], select[name]")
    for control in controls if any(each.mem_id == box.mem_id for each in controls) else [*controls, box]:
        name, attributes = control.attributes["name"] or "", control.attributes
        if control.mem_id == box.mem_id:
            parameters.append(urlencode({name: ""}) + WORDS)
        elif "disabled" in attributes:
            continue
        elif control.tag == "select":
            if option := control.css_first("option[selected]") or control.css_first("option"):
                parameters.append(urlencode({name: option.attributes.get("value", option.text(strip=True)) or ""}))
        elif _type(control) == "hidden" or "checked" in attributes:
            parameters.append(urlencode({name: attributes.get("value") or ""}))
    return "&".join(parameters)
