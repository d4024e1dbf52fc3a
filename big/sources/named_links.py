"""What a page of results offers under the words searched for, where none of the rows that were read has them."""

from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from big.extractors.page.document import Document, lineage, text_of
from big.extractors.page.passages import siblings
from big.model.source import Lead
from big.sources.addresses import joined, may_follow
from big.text.words import mentions, terms

_MOST_TEXTS, _MOST_NAMES = 3000, 100
_LONGEST_NAME = 200
_DEEPEST = 3  # From a name up to its row.
_MOST_LOOSE_NODES = 8  # Of a row that has no element of its own.
_AROUND_A_CATEGORY = frozenset({"all", "shop", "view", "see", "browse", "our", "in", "product", "item", "range"})
_NO_ROWS = frozenset({"h1", "form", "nav", "header", "footer"})


def category_named(words: str, document: Document) -> str | None:
    """The address behind the link that says most of these words, their last among them, and no other."""
    wanted, found = terms(words), []
    for link in document.body.css("a[href]")[:_MOST_TEXTS] if wanted else ():
        said = {term for term in terms(link.text()[:_LONGEST_NAME]) if not term.isdecimal() or term in wanted}
        if wanted[-1] in said and said <= {*wanted, *_AROUND_A_CATEGORY} and (url := _address(link, document)):
            is_this_search = mentions(url.partition("?")[2], words)
            found += [] if is_this_search else [(len(said.intersection(wanted)), url)]
    return max(found, key=lambda each: each[0])[1] if found else None


def products_named(words: str, document: Document) -> list[Lead]:
    """Names that are no links themselves, as in a table whose link is the part's number or a picture."""
    leads: dict[str, Lead] = {}
    tries = _MOST_NAMES
    for node in islice(document.body.traverse(include_text=True, skip_empty=True), _MOST_TEXTS):
        name = text_of(node) if node.is_text_node else ""
        is_name = len(name) <= _LONGEST_NAME and mentions(name, words) and len(terms(name)) > len(terms(words))
        if is_name and not any(outer.tag in _NO_ROWS for outer in islice(lineage(node), _DEEPEST)):
            if (tries := tries - 1) < 0:
                break
            addresses = (_addresses_in(group, document) for group in _groups_around(node))
            for url in next((found for found in addresses if len(found) == 1), ()):
                leads.setdefault(url, Lead(url=url, title=name))
    return list(leads.values()) if len(leads) > 1 else []  # One alone is likely to be "Results for ...".


def _groups_around(name: LexborNode) -> list[list[LexborNode]]:
    """The elements that may hold its link, the nearest first. A table may have a column for each product."""
    around = list(islice(lineage(name), _DEEPEST))
    following = takewhile(lambda each: each.tag != around[0].tag, islice(siblings(around[0]), _MOST_LOOSE_NODES))
    groups = [around[:1], [each for each in following if each.is_element_node], *([each] for each in around[1:])]
    cell = next((element for element in around if element.tag in ("td", "th")), None)
    if cell and cell.parent and cell.parent.parent:
        column = [each.mem_id for each in cell.parent.iter()].index(cell.mem_id)
        groups.append([each for row in cell.parent.parent.iter() for each in islice(row.iter(), column, column + 1)])
    return groups


def _addresses_in(elements: list[LexborNode], document: Document) -> set[str]:
    links = islice((link for element in elements for link in element.css("a[href]")), _MOST_LOOSE_NODES)
    return {url for link in links if (url := _address(link, document))}


def _address(link: LexborNode, document: Document) -> str | None:
    url = joined(document.url, link.attributes.get("href"))
    return url if url and may_follow(url, document.url) else None
