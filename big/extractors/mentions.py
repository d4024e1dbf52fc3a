"""Finds every rating that a part of a page shows, written or drawn."""

import re
from collections.abc import Container

from msgspec import Struct
from selectolax.lexbor import LexborNode

from big.extractors.document import is_hidden
from big.extractors.ratings import count_in, is_label, rating_in
from big.extractors.stars import is_widget, rating_of
from big.model.page import Rating

MAX_PASSAGE = 140  # A number in longer prose is seldom the rating itself.

_SKIPPED = frozenset({"nav", "select", "textarea", "noscript", "dialog", "head", "-comment"})
_HINT = re.compile(r"[★⭐✭]|/\s*(?:[456]|10|20)|\d.*[^\W\d]{2}|[^\W\d]{4}.*\d|out of|stars", re.S)
_BARE = re.compile(r"\d{1,3}(?:[.,]\d{1,2})?\s*(?:%|/\s*\d+)?")
_SCALE = re.compile(r"/|out of|von |sur |de \d|su |van |stars?\b|sterne", re.I)
_FRACTIONS = re.compile(r"(\d+(?:[.,]\d+)?)\s*(?:%|(?:/|out of|von)\s*\d)")


class Mention(Struct, eq=False, gc=False):
    node: LexborNode
    rating: Rating
    before: str  # The passage just before it, which may say what is rated.


def mentions_in(nodes: list[LexborNode], without: Container[int] = ()) -> list[Mention]:
    """The ratings within these nodes, in the page's order, but for the elements whose `mem_id` is in `without`."""
    mentions: list[Mention] = []
    before = ""
    bare: Mention | None = None  # A lone number, whose scale may follow.
    stack = nodes[::-1]
    while stack:
        node = stack.pop()
        if not node.is_text_node:
            if (
                node.tag in _SKIPPED
                or node.mem_id in without
                or _is_to_rate_with(node)
                or is_hidden(attributes := node.attributes)
            ):
                continue
            if attributes and (rating := _shown_by(node, attributes)):
                mentions.append(Mention(node, rating, before))
                before, bare = "", None
            elif node.tag != "svg":
                stack += reversed(list(node.iter(include_text=True)))
        elif text := node.text().strip():
            if (
                bare
                and _SCALE.match(text)
                and (rating := rating_in(f"{before} {text[:30]}", expected=is_label(bare.before)))
            ):
                if mentions and mentions[-1].node is bare.node:
                    mentions.pop()
                mentions.append(Mention(bare.node, rating, bare.before))
                before, bare = "", None
                continue
            bare = None
            if len(text) <= MAX_PASSAGE:
                if _BARE.fullmatch(text):
                    bare = Mention(node, Rating(0), before)
                if (bare or _HINT.search(text)) and (
                    rating := rating_in(text, expected=bool(bare) and is_label(before))
                ):
                    mentions.append(Mention(node, rating, before))
            before = text[-MAX_PASSAGE:]
    return mentions


def counted(mention: Mention) -> Rating:
    """The rating with the number of votes that stands in or beside it."""
    node: LexborNode | None = mention.node
    count = count_in(mention.rating.quote, brackets=True)
    for _ in range(4):
        if (
            count is not None
            or node is None
            or len(text := " ".join(node.text(separator=" ").split())) > 2 * MAX_PASSAGE
        ):
            break
        following = node.next if node.next is None or node.next.text().strip() else node.next.next
        beside = following.text(separator=" ").strip() if following is not None else ""
        count = count_in(text, brackets=len(text) < 60)
        if count is None and len(beside) < 40:
            count = count_in(f"({beside})" if beside.replace(",", "").isdecimal() else beside, brackets=True)
        node = node.parent
    return Rating(mention.rating.value, mention.rating.best, count, mention.rating.quote)


def _is_to_rate_with(node: LexborNode) -> bool:
    return node.tag == "label" or (
        node.tag == "form" and node.css_first("textarea") is not None and not node.css_first("h1")
    )


def _shown_by(node: LexborNode, attributes: dict[str, str | None]) -> Rating | None:
    if is_widget(attributes):
        rating = rating_of(node)
        # A box of several scores is read line by line.
        return rating if rating and len(set(_FRACTIONS.findall(node.text(separator=" ")))) < 2 else None
    label = attributes.get("aria-label") or attributes.get("alt") or attributes.get("title") or ""
    if len(label) < 70 and _HINT.search(label) and (rating := rating_in(label)):
        return rating
    return rating_of(node) if node.tag == "meter" or _holds_icons(node) else None


def _holds_icons(node: LexborNode) -> bool:
    first = node.first_child
    if first is not None and first.is_text_node:
        first = first.next
    return first is not None and first.tag in ("i", "svg", "img") and "star" in (first.attrs.get("class") or "")
