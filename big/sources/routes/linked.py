"""Finds a site's search form on a page of its own, to which the home page links."""

from big.extractors.page.document import Document
from big.model.errors import BadInput
from big.model.exchange import Failure, Reply, Request
from big.sources.addresses import origin
from big.sources.forms import search_forms
from big.sources.routes.search import SearchPage


class LinkedSearch(SearchPage):
    """Its address is that page's until it has been read."""

    _has_form = False

    def discovery(self) -> Request | None:
        return None if self._has_form else Request(url=self.address, fee=self.spec.cost.amount)

    def discovered(self, request: Request, outcome: Reply | Failure) -> None:
        try:
            forms = search_forms(Document(outcome.text, outcome.url), outcome.url) if isinstance(outcome, Reply) else []
        except BadInput:
            forms = []
        if form := next((form for form in forms if origin(form.address) == origin(self.address)), None):
            self.address, self.body, self._has_form = form.address, form.body, True
        else:
            self.trouble = "its search page has no search form"
