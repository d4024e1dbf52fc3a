"""Compares what a page calls itself in its different places."""

import re
from collections.abc import Iterator
from itertools import islice

from big.extractors.page.document import Document, text_of
from big.text.words import words_of

_TITLE_SEPARATOR = re.compile(r"\s+[|–—·•»:-]+\s+|\s*[|｜]\s*|:\s")
_LONGEST_NAME = 400
_LONGEST_SITE_NAME = 60
_HOME = re.compile(r"(?:(?:https?:)?//[^/]+)?/?(?:index\.\w+(?:\?.*)?)?")
_HEADER_LINKS = 40


def words(text: str) -> set[str]:
    return set(words_of(text[:_LONGEST_NAME]))


def likeness(first: set[str], second: set[str]) -> float:
    """From 0 to 1: the share of words that two names have in common."""
    return 2 * len(first & second) / (len(first) + len(second)) if first and second else 0.0


def page_titles(document: Document) -> list[str]:
    """The titles that a page gives to tabs and to social networks."""
    stated = (document.meta.get("og:title"), document.title, document.meta.get("twitter:title"))
    return list(dict.fromkeys(title[:_LONGEST_NAME] for title in stated if title))


def is_site_name(text: str, document: Document) -> bool:
    squeezed = "".join(words_of(text[:_LONGEST_NAME]))
    host = document.url.partition("//")[2].partition("/")[0].lower().replace("-", "").removeprefix("www.")
    site = "".join(words_of(document.meta.get("og:site_name", "")))
    labels = host.split(".")
    is_shop = squeezed.removeprefix(labels[0]) in ("shop", "store", "online")
    return is_shop or squeezed in (site, "".join(labels), *labels)


def without_site(title: str, document: Document) -> str:
    """The longest part of a title that is not the shop's name."""
    return max((p for p in _TITLE_SEPARATOR.split(title) if not is_site_name(p, document)), key=len, default="").strip()


def site_name(document: Document) -> str | None:
    """What a site calls itself: in its metadata, or in a part of the title that its address or its logo repeats."""
    name = document.meta.get("og:site_name")
    if not name and len(parts := _TITLE_SEPARATOR.split(document.title)) > 1:
        ends = [parts[-1].strip(), parts[0].strip()]
        name = next((part for part in ends if is_site_name(part, document)), None)
        name = name or next((logo for logo in _logos(document) if logo in ends), None)
    return name if name and len(name) <= _LONGEST_SITE_NAME else None


def _logos(document: Document) -> Iterator[str]:
    links = (node for node in document.body.traverse() if node.tag == "a")
    for link in islice(links, _HEADER_LINKS):
        if (address := link.attrs.get("href")) and _HOME.fullmatch(address):
            image = link.css_first("img[alt]")
            yield text_of(link) or (image and image.attrs.get("alt")) or ""


def without_site_name(title: str, document: Document) -> str:
    return " | ".join(part for part in _TITLE_SEPARATOR.split(title) if not is_site_name(part, document))


def repaired(text: str) -> str:
    """Undoes a reading of UTF-8 bytes as Latin-1 or Windows-1252, which shop software often applies to its markup."""
    for encoding in () if text.isascii() else ("latin-1", "cp1252"):
        try:
            return text.encode(encoding).decode()
        except UnicodeError:
            continue
    return text
