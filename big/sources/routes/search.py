"""Searches a site as a person would, through its own result pages."""

from big.model.exchange import Reply, Request
from big.model.page import Page
from big.model.query import Query
from big.model.source import Findings, Lead, SourceSpec, Terms
from big.sources.addresses import filled, joined, origin
from big.sources.paging import PAGES_AHEAD, Pager
from big.sources.routes.route import Route

NOT_FOUND = (404, 410)


class SearchPage(Route):
    """Its address is the search's, with a placeholder for the words."""

    def __init__(self, spec: SourceSpec, terms: Terms, address: str) -> None:
        super().__init__(spec, terms, address)
        self._pages: dict[str, tuple[Pager, int]] = {}  # Each address given out: its search, and its page number.

    def search(self, words: str, query: Query) -> Request | None:
        address = filled(self.address, words)
        if address in self._pages:
            return None
        # A guess past the last page would be billed.
        self._pages[address] = Pager(1 if self.spec.cost.amount else PAGES_AHEAD), 1
        return self.request(address)

    def read(self, request: Request, reply: Reply, query: Query) -> Findings:
        pager, number = self._pages.get(request.url) or (Pager(), 1)
        if reply.status in NOT_FOUND and number > 1:
            return Findings()  # Past the last page.
        if reply.status >= 300:
            problem = f"its search answered with status {reply.status}"
            if number == 1:
                self.trouble = problem
            return Findings(trouble=problem)
        page = self.read_page(reply)
        leads = self._leads(page, reply)
        following = joined(reply.url, page.next_page)
        if following and origin(following) != origin(reply.url):
            following = None
        later = pager.later(number, reply.url, [lead.url for lead in leads], following, page.total)
        self._pages |= {address: (pager, later_number) for later_number, address in later.items()}
        trouble = None if leads else page.trouble
        if trouble and number == 1:
            self.trouble = trouble
        further = [self.request(address) for address in later.values()]
        return Findings(leads=leads, further=further, total=page.total, trouble=trouble)

    def read_page(self, reply: Reply) -> Page:
        from big.extractors.reader import read_results  # Late: the search must not wait for it.

        return read_results(reply.text, reply.url)

    def _leads(self, page: Page, reply: Reply) -> list[Lead]:
        if page.kind == "review":
            return [Lead(url=reply.url, title=page.title)]
        leads = []
        for offer in page.offers:
            if url := joined(reply.url, offer.url or (reply.url if page.kind == "product" else None)):
                offer.url = url
                leads.append(Lead(url=url, title=offer.name or "", offer=offer))
        return leads
