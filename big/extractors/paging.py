"""What a page says of the whole series that it belongs to: the next page, and how many results there are."""

import re
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from big.extractors.document import BREAK, Document, is_hidden, lineage, text_of
from big.extractors.links import absolute, base_of

_NEXT_WORD = (
    r"next|older|weiter|nächste|vorwärts|suivante?|siguiente|successiv[ao]|avanti|próxim[ao]|seguinte|volgende"
    r"|nästa|neste|næste|następna|dalej|další|seuraava|далее|следующая"
)
_NEXT_TEXT = re.compile(
    rf"\W*(?:(?:go to |zur |page |pagina |página )?(?:the )?(?:{_NEXT_WORD})"
    r"(?: (?:\d+ ?)?(?:page|results?|products|items|posts|entries|seite|pagina|página|sida|side|strona)?)?(?:, page \d+)?"
    r"|(?:load|show|view|see) more(?: results| products| items)?|more results|mehr (?:laden|anzeigen))\W*",
    re.I,
)
_NEXT_CLASS = re.compile(r"(?<![a-z])next(?![a-z]{3})|nextpage|nextlink", re.I)
_ARROWS = ("›", ">", "→", "❯", "⟩", "▶", "►", "»", ">>")  # The doubled ones may lead to the last page.
_PAGE_NUMBER = re.compile(r"(?:[?&_/-](?:paged?|pg?n?|seite|pagina|page_?(?:no|num|number))[=/_-]?)(\d{1,5})\b", re.I)
_OFFSET = re.compile(r"[?&](?:start\w*|offset|from|skip|cursor|after)=", re.I)

_NUMBER = r"(\d{1,3}(?:[,. \xa0\u202f]\d{3}){1,3}|\d{1,9})"
_THINGS = (
    r"(?:results?|products?|items?|matches|match|hits?|reviews found|articles?|ergebnisse?|treffer|artikel|produkte?"
    r"|résultats?|produits?|resultados?|productos?|risultati|prodotti|resultaten|producten|träffar|wynik\w*|found)\b"
)
_TOTALS = (
    re.compile(
        rf"\d\s*(?:[-–]|to|bis|à)\s*\d+\s*\(?(?:of|von|sur|de|di|van)\s+(?:over |about |mehr als )?{_NUMBER}", re.I
    ),
    re.compile(rf"\d\s+(?:of|von|sur|de|di|van)\s+{_NUMBER}\s+{_THINGS}", re.I),
    re.compile(
        rf"(?<![\w.,$€£-]){_NUMBER}\+?\s+(?:(?:search|matching|total)\s+)?{_THINGS}(?!\s+(?:per|pro|par|in (?:your )?(?:cart|basket|bag)))",
        re.I,
    ),
    re.compile(rf"\b(?:found|results?|treffer|ergebnisse)\s*[:(]?\s*{_NUMBER}(?![\w.,]|\s*(?:[-–]|to)\s*\d)", re.I),
)
_NOTHING = re.compile(
    r"\bno (?:\w+ )?(?:results?|matches|products|items|reviews|articles|posts|hits)\b(?! in (?:your |the )?(?:cart|basket|bag))"
    r"|\bnothing (?:was )?(?:found|matche[sd])|(?:not|n[’']t) (?:find|match) any|keine (?:\w+ )?(?:ergebnisse|treffer|produkte|artikel)"
    r"|aucun (?:résultat|produit)|sin resultados|no se (?:han )?encontr|nessun (?:risultato|prodotto)|geen (?:resultaten|producten)"
    r"|inga (?:resultat|träffar)|brak wyników|nenhum resultado",
    re.I,
)
_ABOUT_BASKET = re.compile(
    r"(?:cart|basket|bag|warenkorb|panier)\W*\d|\d item\(?s?\)?\W+[$€£\d]|^\W*[01] items?\W*$", re.I
)
_COUNTING = re.compile(r"\d|no|n[’']t|kein|aucun|sin |nessun|geen|inga|brak|nenhum", re.I)
_NOT_THE_SEARCH = re.compile(
    r"cart|basket|wishlist|compare|facet|filter-|autocomplete|predictive|\bhid(?:e|den)\b|d-none", re.I
)
_INLINE = frozenset({"span", "b", "strong", "em", "i", "q", "mark", "small", "br", "bdi", "-comment"})
MAX_STATEMENT = 200
MAX_NODES_BACK = 400


def next_page(document: Document, *, strict: bool = False) -> str | None:
    """The address of the next page. With `strict` it must look like a page, since "next" may be the next article."""
    base = base_of(document)
    here = document.url.partition("#")[0]
    for _, href in sorted(_onward_links(document), key=lambda pair: pair[0]):
        address = absolute(base, href)
        if address and unquote(address) != unquote(here) and (not strict or _is_paged(href)):
            return address
    return None


def stated_total(document: Document, first_row: LexborNode | None) -> int | None:
    """How many results the page says there are; nought for "No results". The statement nearest above the rows counts."""
    for node in _above(first_row) if first_row is not None else _anywhere(document):
        total = _total_in(text_of(node) if node.is_text_node else " ".join(node.text(separator=" ").split()))
        if total is not None and _is_shown(node):
            return total
    return None


def _onward_links(document: Document) -> list[tuple[int, str]]:
    """Links that may lead on, each with its rank: the lower, the surer."""
    found = [(0, node.attrs["href"] or "") for node in document.tree.css("link[rel~=next][href]")]
    numbered: dict[int, LexborNode] = {}
    in_address = _PAGE_NUMBER.search(document.url)
    current = int(in_address[1]) if in_address else 1
    for node in document.tree.tags("a"):
        attributes = node.attributes
        href = (attributes.get("href") or "").strip()
        classes = attributes.get("class") or ""
        if href[:1] in ("", "#") or "disabled" in classes.split() or attributes.get("aria-disabled") == "true":
            continue
        text = node.text(separator=" ", strip=True).strip()
        label = attributes.get("aria-label") or attributes.get("title") or ""
        if "next" in (attributes.get("rel") or "").lower().split():
            found.append((1, href))
        elif len(text) > 40:
            continue
        elif _NEXT_TEXT.fullmatch(text) or (label and _NEXT_TEXT.fullmatch(label)):
            if _is_paged(href) or " more" not in f"{text} {label}".lower():
                found.append((2 if _is_paged(href) else 5, href))
        elif text.isdecimal() and len(text) < 5:
            if _is_paged(href):
                numbered.setdefault(int(text), node)
        elif not _is_paged(href):
            continue
        elif _NEXT_CLASS.search(f"{classes} {node.parent.attrs.get('class') if node.parent else ''}"):
            found.append((3, href))
        elif text in _ARROWS:
            found.append((6 + _ARROWS.index(text), href))
        elif (
            (number := _PAGE_NUMBER.search(href)) and int(number[1]) == current + 1 and _stays_here(href, document.url)
        ):
            found.append((20, href))
    if numbered and (following := numbered.get((_marked_number(numbered) or current) + 1)):
        found.append((4, following.attrs["href"] or ""))
    return found


def _marked_number(numbered: dict[int, LexborNode]) -> int | None:
    for pager in list(lineage(next(iter(numbered.values()))))[1:3]:
        for marked in pager.css("[aria-current],.current,.active,.selected"):
            if (text := text_of(marked)).isdecimal() and len(text) < 5:
                return int(text)
    return None


def _stays_here(href: str, url: str) -> bool:
    return url.partition("?")[0].endswith(href.partition("?")[0])


def _is_paged(href: str) -> bool:
    return bool(_PAGE_NUMBER.search(href) or _OFFSET.search(href))


def _above(row: LexborNode) -> list[LexborNode]:
    """The short passages before a row, nearest first, then those just after its list."""
    passages: list[LexborNode] = []
    outer = [element for element in lineage(row) if element.tag != "html"]
    for element in outer:
        node = element.prev
        while node is not None and len(passages) < MAX_NODES_BACK:
            passages += reversed(_passages(node))
            node = node.prev
    for element in outer[1:4]:
        node = element.next
        for _ in range(4):
            if node is not None:
                passages += [passage for passage in _passages(node) if re.search(r"[1-9]", passage.text())]
                node = node.next
    return passages


def _anywhere(document: Document) -> list[LexborNode]:
    return _passages(document.tree.css_first("main") or document.body)


def _passages(node: LexborNode) -> list[LexborNode]:
    """The largest parts of a node that are short enough to be one statement, and could be a count."""
    passages = []
    stack = [node]
    for _ in range(MAX_NODES_BACK):
        if not stack:
            break
        node = stack.pop()
        if node.tag in ("footer", "select", "a", "button", "label", "aside", "-comment"):
            continue
        text = node.text(separator=BREAK, strip=True)
        if not _COUNTING.search(text):
            continue
        if len(text) <= MAX_STATEMENT and not _has_blocks(node):
            passages.append(node)
        elif node.is_element_node:
            stack += reversed(list(node.iter(include_text=True)))
    return passages


def _total_in(text: str) -> int | None:
    if _ABOUT_BASKET.search(text):
        return None
    for pattern in _TOTALS:
        if found := pattern.search(text):
            return int(re.sub(r"\D", "", found[1]))
    return 0 if _NOTHING.search(text) else None


def _is_shown(node: LexborNode) -> bool:
    """Whether a statement is in sight, and is not about the basket."""
    for steps, element in enumerate(lineage(node)):
        attributes = element.attributes
        names = f"{attributes.get('class') or ''} {attributes.get('id') or ''}"
        if is_hidden(attributes) or (steps < 3 and element.tag != "body" and _NOT_THE_SEARCH.search(names)):
            return False
    return True


def _has_blocks(node: LexborNode) -> bool:
    return any(child.tag not in _INLINE for child in node.iter()) if node.is_element_node else False
