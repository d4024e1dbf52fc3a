"""Finds the link to the next page of a listing or of reviews."""

import re
from urllib.parse import parse_qsl, unquote, unquote_plus

from selectolax.lexbor import LexborNode

from big.extractors.page.document import Document, lineage, text_of
from big.extractors.page.links import absolute, base_of

_NEXT_WORD = (
    r"next|older|weiter|nächste|vorwärts|suivante?|siguiente|successiv[ao]|avanti|próxim[ao]|seguinte|volgende"
    r"|nästa|neste|næste|następna|dalej|další|seuraava|далее|следующая"
)
_MORE = (
    r"(?:load|show|view|see) (?:\d+ )?more(?: results| products| items)?|more results|mehr (?:laden|anzeigen)"
    r"|(?:voir|afficher|charger|ver|mostrar|cargar|mostra|carica|toon|visa|vis)"
    r" (?:plus|la suite|m[aá]s|altri|meer|flere?)(?: (?:de |d')?\w+)?"
)
_NEXT_TEXT = re.compile(
    rf"\W*(?:(?:go to |zur |page |pagina |página )?(?:the )?(?:{_NEXT_WORD})"
    r"(?: (?:\d+ ?)?(?:page|results?|products|items|posts|entries|seite|pagina|página|sida|side"
    r"|strona)?)?(?:, page \d+)?"
    rf"|{_MORE})\W*",
    re.I,
)
_NEXT_CLASS = re.compile(r"(?<![a-z])next(?![a-z]{3})|nextpage|nextlink", re.I)
_ARROWS = ("›", ">", "→", "❯", "⟩", "▶", "►", "»", ">>")  # The doubled ones may lead to the last page.
_PAGE_NUMBER = re.compile(
    r"(?:[?&_/-](?:paged?|pg?n?|seite|pagina|strona|sayfa|(?:current_?)?page_?(?:no|num|number|index)?)[=/_-]?)(\d{1,5})\b",
    re.I,
)
_OFFSET = re.compile(r"[?&](?:start\w*|\w*offset|from|skip|debut|cursor|after)=", re.I)
_CURSOR = re.compile(r"[?&](?:cursor|after)=", re.I)  # Only the next page's can be known.
_BACKWARDS = re.compile(r"prev|back|newer|first|zurück|précédent|anterior|[‹«←<]", re.I)


def next_page(document: Document, *, strict: bool = False) -> str | None:
    """The address of the next page. With `strict` it must look like a page, since "next" may be the next article."""
    base = base_of(document)
    here = document.url.partition("#")[0]
    links = [(rank, absolute(base, href)) for rank, href in _onward_links(document) if not strict or _is_paged(href)]
    ranked = [(_strays(to, here), rank, to) for rank, to in links if to and unquote(to) != unquote(here)]
    return min(ranked, key=lambda entry: entry[:2], default=(None,))[-1]


def _strays(address: str, here: str) -> int:
    """A page may have several pagers. That of its results keeps the search's words, and leads one page on."""
    asked = {value.lower() for _, value in parse_qsl(here.partition("?")[2]) if not value.isdigit()}
    keeps_words = not asked or any(value in unquote_plus(address).lower() for value in asked)
    number = _page_number(address)
    skips = number is not None and number > (_page_number(here) or 1) + 1
    return (not keeps_words) + skips + (not _is_paged(address))


def _onward_links(document: Document) -> list[tuple[int, str]]:
    """Links that may lead on, each with its rank: the lower, the surer."""
    found = [(0, node.attrs["href"] or "") for node in document.tree.css("link[rel~=next][href]")]
    numbered: dict[int, LexborNode] = {}
    current = _page_number(document.url) or 1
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
            if _is_paged(href) or re.search(r"\d", text) or not re.search(_MORE, f"{text} {label}".lower()):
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
        elif _page_number(href) == current + 1 and _stays_here(href, document.url):
            found.append((20, href))
        elif _CURSOR.search(href) and not _BACKWARDS.search(f"{text} {label} {classes}"):
            found.append((21, href))
    for button in document.tree.css("button,[role=button],[class*=more i]"):
        if _NEXT_TEXT.fullmatch(text_of(button)[:60]):
            found += [(22, value) for value in button.attributes.values() if value and _is_paged_address(value)]
    if numbered and (following := numbered.get((_marked_number(numbered) or current) + 1)):
        found.append((4, following.attrs["href"] or ""))
    return found


def _marked_number(numbered: dict[int, LexborNode]) -> int | None:
    for pager in list(lineage(next(iter(numbered.values()))))[1:3]:
        for marked in pager.css("[aria-current],.current,.active,.selected"):
            if (text := text_of(marked)).isdecimal() and len(text) < 5:
                return int(text)
    return None


def _page_number(address: str) -> int | None:
    found = _PAGE_NUMBER.search(address)
    return int(found[1]) if found else None


def _stays_here(href: str, url: str) -> bool:
    return url.partition("?")[0].endswith(href.partition("?")[0])


def _is_paged_address(value: str) -> bool:
    """What a "Load more" button keeps for its script."""
    return value.startswith(("/", "?", "http")) and _is_paged(value)


def _is_paged(href: str) -> bool:
    return bool(_PAGE_NUMBER.search(href) or _OFFSET.search(href))
