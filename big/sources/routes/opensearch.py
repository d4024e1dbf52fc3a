"""Finds a site's search address in its OpenSearch description."""

import re

from selectolax.lexbor import LexborHTMLParser

from big.model.exchange import Failure, Reply, Request
from big.sources.addresses import WORDS, joined, origin
from big.sources.routes.search import SearchPage

MAX_DESCRIPTION = 20_000  # Characters.
_REQUIRED_SLOTS = {
    "startPage": "1",
    "startIndex": "1",
    "count": "20",
    "language": "*",
    "inputEncoding": "UTF-8",
    "outputEncoding": "UTF-8",
}


class OpenSearch(SearchPage):
    """Its address is the description's until that has been read."""

    def discovery(self) -> Request | None:
        return None if WORDS in self.address else Request(url=self.address, fee=self.spec.cost.amount)

    def discovered(self, request: Request, outcome: Reply | Failure) -> None:
        if isinstance(outcome, Reply) and (template := _template(outcome)):
            self.address = template
        else:
            self.trouble = "its OpenSearch description gives no search page"


def _template(description: Reply) -> str | None:
    # An HTML parser expands no entities, and forgives the bare "&" that is usual in these files.
    for url in LexborHTMLParser(description.text[:MAX_DESCRIPTION]).css('url[template][type*="html"]'):
        if (url.attributes.get("method") or "get").lower() != "get":
            continue
        template = re.sub(r"\{([\w:]+)(\??)\}", _slot, url.attributes["template"] or "")
        address = joined(description.url, template)
        if address and WORDS in address and origin(address) == origin(description.url):
            return address
    return None


def _slot(slot: re.Match[str]) -> str:
    name, is_optional = slot.groups()
    return WORDS if name == "searchTerms" else "" if is_optional else _REQUIRED_SLOTS.get(name, "")
