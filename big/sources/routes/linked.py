"""Finds a site's search in what its home page links to: a page with the form, or the script that makes the address."""

from big.extractors.page.document import Document
from big.model.errors import BadInput
from big.model.exchange import Failure, Reply, Request
from big.sources.addresses import WORDS, origin
from big.sources.forms import search_forms
from big.sources.guesses import search_in_script
from big.sources.routes.search import SearchPage
from big.sources.routes.signpost import Signpost


class LinkedSearch(SearchPage):
    """Its address is the link's until that has been read."""

    def discovery(self) -> Request | None:
        return None if WORDS in self.address + self.body else Request(url=self.address, fee=self.spec.cost.amount)

    def discovered(self, request: Request, outcome: Reply | Failure) -> None:
        searches = _searches_in(outcome, self.spec.url) if isinstance(outcome, Reply) else []
        if search := next((each for each in searches if origin(each.address) == origin(self.address)), None):
            self.address, self.body = search.address, search.body
        else:
            self.trouble = "its search page has no search form"


def _searches_in(reply: Reply, home: str) -> list[Signpost]:
    made = search_in_script(reply.text, home)
    try:
        forms = search_forms(Document(reply.text, reply.url), reply.url, is_search_page=True)
        return forms + ([Signpost("search", made)] if made else [])
    except BadInput:
        return []
