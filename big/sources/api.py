"""What sources with a JSON API have in common."""

from abc import abstractmethod
from collections.abc import Callable

from big.model.exchange import Reply, Request
from big.model.query import Query
from big.model.source import Findings, Lead, SourceSpec, Terms
from big.sources.base import BaseSource
from big.sources.replies import Unreadable

DetailReader = Callable[[Reply, Lead], Findings]


class Api(BaseSource):
    def __init__(self, spec: SourceSpec, terms: Terms) -> None:
        super().__init__(spec, terms)
        self._pages: dict[Request, tuple[str, int]] = {}
        self._details: dict[Request, tuple[DetailReader, Lead]] = {}

    @abstractmethod
    def request(self, words: str, number: int, query: Query) -> Request:
        """For one page of results, counted from 1."""

    @abstractmethod
    def results(self, reply: Reply, words: str, number: int, query: Query) -> Findings:
        """Raises `Unreadable` for an error or a strange shape."""

    def search(self, words: str, query: Query) -> Request | None:
        request = self.request(words, 1, query)
        return None if request in self._pages else self.expect(request, words, 1)

    def expect(self, request: Request, words: str, number: int) -> Request:
        self._pages[request] = words, number
        return request

    def pages(self, words: str, first: int, last: int, query: Query) -> list[Request]:
        return [self.expect(self.request(words, number, query), words, number) for number in range(first, last + 1)]

    def add_detail(self, lead: Lead, request: Request, reader: DetailReader) -> None:
        """`reader` will get the reply, and an empty lead of the same address to fill in."""
        lead.details.append(request)
        self._details[request] = reader, lead

    def read(self, request: Request, reply: Reply, query: Query) -> Findings:
        try:
            if request in self._details:
                reader, lead = self._details[request]
                return reader(reply, Lead(url=lead.url, title=lead.title, readable=lead.readable))
            return self.results(reply, *self._pages[request], query)
        except Unreadable as error:
            return self.unreadable(error)
        except (ValueError, ArithmeticError):
            return Findings(trouble="1 malformed record skipped")

    def unreadable(self, error: Unreadable) -> Findings:
        return Findings(trouble=str(error)[:300], pause=error.pause)


class PlatformApi(Api):
    """A shop's own API, which only its home page's looks suggest. An unreadable reply means that it is not there."""

    def __init__(self, spec: SourceSpec, address: str) -> None:
        super().__init__(spec, Terms())
        self.address = address

    def unreadable(self, error: Unreadable) -> Findings:
        findings = super().unreadable(error)
        self.trouble = findings.trouble
        return findings
