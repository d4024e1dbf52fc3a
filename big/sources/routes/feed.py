"""An RSS or Atom feed, and the comment feeds of its entries."""

import io
import re
from datetime import date
from typing import Any

from big.model.exchange import Reply, Request
from big.model.query import Query
from big.model.source import Findings, Lead, SourceSpec, Terms
from big.sources.addresses import joined, origin
from big.sources.discussion import Discussion, about
from big.sources.posts import Post, own_words_in_html
from big.sources.replies import plain

MAX_BYTES = 1_000_000  # The parser is slow, and the newest entries come first.
MAX_THREADS = 10
EXCERPT_ENDING = 100  # Characters.
_CUT_SHORT = re.compile(r"…|\.\.\.\]?$|read more|continue reading", re.IGNORECASE)


class Feed(Discussion):
    def __init__(self, spec: SourceSpec, address: str) -> None:
        super().__init__(spec, Terms())
        self.address = address
        self._threads: dict[str, str] = {}  # For an entry's id, the feed of its comments.
        self._followed: dict[str, str] = {}  # For such a feed, once asked for, its entry's id.

    def search(self, words: str, query: Query) -> Request | None:
        self.searches.append(words)
        if len(self.searches) == 1:
            return Request(url=self.address, fee=self.spec.cost.amount)
        return next(iter(self._follow_threads(most=1)), None)  # Its reply leads to the others.

    def held(self, words: str, query: Query) -> list[Lead]:
        leads = super().held(words, query)
        for lead in leads:  # Where a feed gives only the start of an article, its page has the verdict.
            lead.readable = bool(_CUT_SHORT.search(lead.reviews[0].text[-EXCERPT_ENDING:]))
        return leads

    def take_in(self, request: Request, reply: Reply) -> Findings:
        import feedparser  # type: ignore[import-untyped]

        body = re.sub(rb"<!ENTITY[^>]*>", b"", reply.body[:MAX_BYTES])
        # A stream, because it would open a string as a file or an address.
        feed = feedparser.parse(io.BytesIO(body), sanitize_html=False, resolve_relative_uris=False)
        if reply.status != 200 or not feed.get("version"):
            self.trouble = "its feed cannot be read"
            return Findings(trouble=self.trouble)
        for entry in feed.entries:
            self._take_entry(entry, reply.url, self._followed.get(request.url))
        return Findings(further=self._follow_threads(MAX_THREADS))

    def _follow_threads(self, most: int) -> list[Request]:
        wanted = (post.id for words in self.searches for post in about(words, self.posts) if post.id in self._threads)
        new = {self._threads[entry]: entry for entry in wanted if self._threads[entry] not in self._followed}
        following = list(new)[: min(most, MAX_THREADS - len(self._followed))]
        self._followed |= {address: new[address] for address in following}
        return [Request(url=address, fee=self.spec.cost.amount) for address in following]

    def _take_entry(self, entry: Any, base: str, thread: str | None) -> None:
        identity = entry.get("id") or entry.get("link")
        if not identity:
            return
        replies = [
            one.get("href")
            for one in entry.get("links", [])
            if one.get("rel") == "replies" and "xml" in one.get("type", "xml")
        ]
        comments = joined(base, next(iter(replies), entry.get("wfw_commentrss")))
        if comments and origin(comments) == origin(base):
            self._threads[identity] = comments
        if identity in self.posts:
            return
        url = joined(base, entry.get("link")) or base
        moment = entry.get("published_parsed") or dict(entry).get("updated_parsed")
        self.posts[identity] = Post(
            id=identity,
            # `joined` drops the fragment, which is all that tells a comment's address from its article's.
            url=url + "".join(entry.get("link", "").partition("#")[1:]),
            title=plain(entry.get("title")),
            text=own_words_in_html(entry.content[0].value if entry.get("content") else entry.get("summary")),
            parent=entry.get("thr_in-reply-to", {}).get("ref") or thread,
            author=entry.get("author"),
            written=date(*moment[:3]) if moment else None,
        )
