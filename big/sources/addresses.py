"""Checks, joins and compares web addresses."""

import re
from urllib.parse import quote, quote_plus, urldefrag, urljoin, urlsplit

from big.model.errors import BadInput
from big.retrieval.unwanted import why_unwanted

WORDS = "{query}"  # Where the words go in a search address.
MAX_LENGTH = 2000
_PLACEHOLDER = re.compile(r"\{\w*\}|%7B\w*%7D|%s(?![0-9a-z])", re.IGNORECASE)
_PORTS = {"http": 80, "https": 443, "nntp": 119, "nntps": 563}
_HOST = re.compile(r"[\w-]+(\.[\w-]+)*\.?|[0-9a-f:.]+")


def checked(address: str) -> str:
    """An address as the user typed it, made whole."""
    text = address.strip()
    advice = "Write it like https://shop.example/"
    if len(text) > MAX_LENGTH:
        raise BadInput(f"a source's address is over {MAX_LENGTH} characters long. {advice}")
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        host, _ = parts.hostname or "", parts.port
    except ValueError:
        raise BadInput(f"{address!r} is not a web address. {advice}") from None
    if parts.scheme not in _PORTS:
        raise BadInput(f"{address!r} is not an http, https or nntp address. {advice}")
    if parts.username is not None:
        raise BadInput(f"the address of {host} holds a user name or password, which would reach traces. Remove it.")
    bare_word = "://" not in text and not {".", ":"} & set(parts.netloc) and host != "localhost"
    if bare_word or not _HOST.fullmatch(host) or not text.isprintable():
        raise BadInput(f"{address!r} is not a web address. {advice}, or name one of `big sources`.")
    whole = parts._replace(netloc=parts.netloc.lower(), path=parts.path or "/", fragment="").geturl()
    return with_placeholder(whole)


def with_placeholder(address: str) -> str:
    """Any usual placeholder for the words, such as {searchTerms} or %s, becomes `WORDS`."""
    return _PLACEHOLDER.sub(WORDS, address)


def joined(base: str, link: object) -> str | None:
    """The web address that a link leads to. None for anything else, such as a script or a broken link."""
    if not isinstance(link, str):
        return None
    try:
        address = urldefrag(urljoin(base, link.strip())).url
        scheme, host, _ = origin(address)
    except ValueError:
        return None
    return address if scheme in ("http", "https") and host and len(address) <= MAX_LENGTH else None


def origin(address: str) -> tuple[str, str, int | None]:
    parts = urlsplit(address)
    return parts.scheme, parts.hostname or "", parts.port or _PORTS.get(parts.scheme)


def may_follow(address: str, page: str) -> bool:
    """Whether it is another page of the same site, and one that BIG would ask for."""
    return address != page and origin(address) == origin(page) and not why_unwanted(address)


def filled(template: str, words: str) -> str:
    path, mark, parameters = template.partition("?")
    return path.replace(WORDS, quote(words, safe="")) + mark + parameters.replace(WORDS, quote_plus(words))
