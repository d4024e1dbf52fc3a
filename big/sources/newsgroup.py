"""A newsgroup, named as nntp://HOST/GROUP. `big.retrieval.nntp` describes the two requests."""

import email
import email.policy
import re
from contextlib import suppress
from datetime import date
from email.errors import MessageError
from email.utils import parseaddr, parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

from msgspec import structs

from big.model.errors import BadInput
from big.model.exchange import Reply, Request
from big.model.query import Query
from big.model.source import Findings, SourceSpec, Terms
from big.sources.discussion import Discussion, about
from big.sources.kinds import secret
from big.sources.posts import Post, own_words, own_words_in_html
from big.sources.protocol import Settings
from big.sources.replies import Unreadable, parse

MAX_HEADLINES = 2000  # The newest, which are all that is searched.
ARTICLES_PER_REQUEST = 40
MAX_ARTICLE_BYTES = 100_000  # Larger ones are binaries.


class Newsgroup(Discussion):
    """NNTP has no search, so subjects are matched in the group's overview, and only those threads are fetched."""

    def __init__(self, spec: SourceSpec, settings: Settings) -> None:
        address = urlsplit(spec.url)
        if (
            not address.scheme.startswith("nntp")
            or not re.fullmatch(r"/[\w.+-]+", address.path, re.ASCII)
            or address.query
        ):
            raise BadInput(f"{spec.url} names no newsgroup. Write it like nntp://news.example/rec.audio.opinion")
        # The password goes only to the server that it is for.
        login = (
            secret(settings, settings.get("user", ""), "header") if settings.get("host") == address.hostname else None
        )
        super().__init__(spec, Terms(api=True, lanes=1, secret=login))
        self._overview: dict[int, str] = {}  # Its lines as the server gave them, by article number.
        self._headlines: dict[str, Post] = {}  # Without their text.
        self._numbers: dict[str, int] = {}
        self._asked: set[str] = set()

    def search(self, words: str, query: Query) -> Request | None:
        self.searches.append(words)
        if len(self.searches) == 1:
            return self._request(f"?after={max(self._overview, default=0)}&last={MAX_HEADLINES}")
        return next(iter(self._articles()), None)

    def take_in(self, request: Request, reply: Reply) -> Findings:
        if reply.status != 200:
            return Findings(trouble=f"the news server answered: {reply.text[:200]}")
        if "?" in request.url:
            malformed = self._take_overview(reply.text.split("\r\n"))
        else:
            try:
                malformed = sum(
                    not self._take_article(number, raw) for number, raw in parse(reply, dict[int, bytes]).items()
                )
            except Unreadable as error:
                return Findings(trouble=str(error))
        return Findings(further=self._articles(), trouble=f"{malformed} malformed posts skipped" if malformed else None)

    def learned(self) -> dict[str, Any]:
        return super().learned() | {"overview": [line for _, line in sorted(self._overview.items())[-MAX_HEADLINES:]]}

    def remember(self, learned: dict[str, Any]) -> None:
        super().remember(learned)
        self._take_overview(learned.get("overview", []))

    def _request(self, ending: str) -> Request:
        return Request(url=self.spec.url + ending, fee=self.spec.cost.amount)

    def _articles(self) -> list[Request]:
        """For the newest posts on the topic that have not been read."""
        wanted = {post.id for words in self.searches for post in about(words, self._headlines)}
        new = sorted(wanted - self._asked - self.posts.keys(), key=self._numbers.__getitem__)[-ARTICLES_PER_REQUEST:]
        self._asked.update(new)
        return [self._request("/" + ",".join(str(self._numbers[one]) for one in new))] if new else []

    def _take_overview(self, lines: list[str]) -> int:
        malformed = 0
        for line in filter(None, lines):
            try:
                number, subject, sender, written, identity, references, size, *_ = line.split("\t")
                parent = "".join(references.split()[-1:])
                self._overview[int(number)] = "\t".join(
                    (number, subject[:300], sender[:200], written, identity, parent, size)
                )
                if int(size or 0) <= MAX_ARTICLE_BYTES:
                    name, address = parseaddr(_decoded(sender[:200]))
                    self._numbers[identity] = int(number)
                    self._headlines[identity] = Post(
                        id=identity,
                        url=f"{self.spec.url}/{int(number)}",
                        title=_decoded(subject[:300]),
                        text="",
                        parent=parent or None,
                        author=name or address,
                        written=_day(written),
                    )
            except ValueError:
                malformed += 1
        return malformed

    def _take_article(self, number: int, raw: bytes) -> bool:
        try:
            headline = self._headlines[self._overview[number].split("\t")[4]]
            part: Any = email.message_from_bytes(raw, policy=email.policy.default).get_body(("plain", "html"))
            text = part.get_content() if part else ""
        except (LookupError, ValueError, MessageError, RecursionError):
            return False
        clean = own_words_in_html if part and part.get_content_subtype() == "html" else own_words
        self.posts[headline.id] = structs.replace(headline, text=clean(text))
        return True


def _decoded(header: str) -> str:
    return str(email.policy.default.header_factory("subject", header)) if "=?" in header else header


def _day(header: str) -> date | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(header).date()
    return None
