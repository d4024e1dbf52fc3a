"""Searches a site as a person would, through its own result pages."""

import html
from urllib.parse import quote_plus

from big.model.errors import BadInput
from big.model.exchange import Reply, Request
from big.model.page import Page
from big.model.query import Query
from big.model.source import Findings, Lead, Role, SourceSpec, Terms
from big.retrieval.unwanted import why_unwanted
from big.sources.addresses import WORDS, filled, joined, origin
from big.sources.base import BaseSource
from big.sources.paging import PAGES_AHEAD, Pager
from big.text.words import terms

NOT_FOUND = (404, 410)
FORM_HEADERS = (("Content-Type", "application/x-www-form-urlencoded"),)


class SearchPage(BaseSource):
    def __init__(self, spec: SourceSpec, address: str, body: str = "") -> None:
        """`body` is that of a form whose method is POST. Its later pages are links, like any other's."""
        super().__init__(spec, Terms())
        self.address, self.body = address, body  # One of them has a placeholder for the words.
        self._pages: dict[Request, tuple[Pager, int, str]] = {}  # For each one given out: its pager, number and words.

    def search(self, words: str, query: Query) -> Request | None:
        request = self._first_request(words)
        if request in self._pages:
            return None
        # A guess past the last page would be billed.
        self._pages[request] = Pager(1 if self.spec.cost.amount else PAGES_AHEAD), 1, words
        return request

    def read(self, request: Request, reply: Reply, query: Query) -> Findings:
        pager, number, words = self._pages[request]
        if reply.status in NOT_FOUND and (number > 1 or f'value="{html.escape(words)}"' in reply.text):
            return Findings()  # Past the last page, or the site's way of saying that nothing matches.
        if reply.status >= 300:
            return self._closed(f"its search answered with status {reply.status}")
        text = reply.text
        try:
            page = self.improve(text, self.read_page(text, reply.url))
        except BadInput as error:
            return Findings(trouble=str(error))
        leads = _leads(page, reply)
        is_front_page = request.url == self.spec.url and page.kind != "product"  # It shows only a few of each kind.
        if is_front_page or not any(set(terms(words)) & set(terms(lead.title)) for lead in leads):
            named, category = _overlooked(words, reply, self.spec.role)
            named = [] if is_front_page else named
            if category and number == 1 and not named and (onward := self._request(category)) not in self._pages:
                self._pages[onward] = pager, 1, words
                return Findings(further=[onward])
            leads = named or leads
        if page.trouble and not leads:
            return self._closed(page.trouble) if number == 1 else Findings()
        following = joined(reply.url, page.next_page)
        if following and origin(following) != origin(reply.url):
            following = None
        later = pager.later(number, reply.url, [lead.url for lead in leads], following, page.total)
        further = {self._request(address): (pager, page_number, words) for page_number, address in later.items()}
        self._pages |= further
        return Findings(
            leads=leads,
            further=list(further),
            total=page.total,
            suggestion=None if page.suggestion == words.lower() else page.suggestion,
            language=page.language,
        )

    def read_page(self, text: str, url: str) -> Page:
        from big.extractors.reader import read_results  # Late: the search must not wait for it.

        return read_results(text, url)

    def _first_request(self, words: str) -> Request:
        if not self.body:
            return self._request(filled(self.address, words))
        body = self.body.replace(WORDS, quote_plus(words))
        return Request(url=self.address, method="POST", headers=FORM_HEADERS, body=body, fee=self.spec.cost.amount)

    def _request(self, address: str) -> Request:
        is_home = address == self.spec.url
        return Request(url=address) if is_home else Request(url=address, fee=self.spec.cost.amount)

    def _closed(self, why: str) -> Findings:
        self.trouble = why
        return Findings(trouble=why)


class RenderedSearch(SearchPage):
    """For result pages that arrive as an empty shell of scripts."""

    def _request(self, address: str) -> Request:
        return Request(url=address, fee=self.spec.cost.amount, render=True)


class NamedPage(SearchPage):
    """The last resort: the page that the user named, if it shows products. It is the same for any words."""

    def read_page(self, text: str, url: str) -> Page:
        from big.extractors.reader import read_page

        page = read_page(text, url)
        if not page.offers and page.kind != "review":
            page.trouble = page.trouble or "its page lists no products"
        return page


def _overlooked(words: str, reply: Reply, role: Role) -> tuple[list[Lead], str | None]:
    """What has the words outside the rows that were read: leads, and the address of a category."""
    from big.extractors.page.document import Document  # Late: the search must not wait for a parser.
    from big.sources.articles import articles_about
    from big.sources.named_links import category_named, products_named

    document = Document(reply.text, reply.url)
    if role == "reviews":
        return articles_about(words, document), None
    return products_named(words, document), category_named(words, document)


def _leads(page: Page, reply: Reply) -> list[Lead]:
    if page.kind == "review":
        return [Lead(url=reply.url, title=page.title)]
    leads = []
    for offer in page.offers:
        url = joined(reply.url, offer.url or (reply.url if page.kind == "product" else None))
        if url and not why_unwanted(url):
            offer.url = url
            snippet, offer.remarks = offer.remarks, ""
            leads.append(Lead(url=url, title=offer.name or "", snippet=snippet, offer=offer))
    return leads
