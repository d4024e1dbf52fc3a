"""An editor's review of one product, or a round-up of many."""

import re
from collections import Counter

from msgspec.structs import replace

from big.extractors import markup
from big.extractors.dates import date_in
from big.extractors.document import Document, lineage
from big.extractors.links import HEADINGS
from big.extractors.mentions import Mention
from big.extractors.opinions import MAX_REVIEW_TEXT, author_in
from big.extractors.passages import Line, lines_of
from big.extractors.pros_and_cons import pros_and_cons
from big.extractors.ratings import rating_in
from big.model.page import Rating, Review

_SUBJECT = re.compile(
    r"(?:(?:review|test|tested|essai|análisis|recensione)(?: of| du| de la| de|:| [-–])? (?:the )?(?P<after>.+?)(?:[:|] .*| [-–—] .*)?"
    r"|(?:(?:customer|user|owner) )?reviews (?:of|for) (?P<many>.+)"
    r"|(?P<before>.+?)[ :–-]+(?:(?:customer|user|owner|long-term|in-depth|hands-on) )?(?:review(?:s|ed)?|im test|test(?:bericht)?|análisis|recensione)\b.*)",
    re.I,
)
_ROUND_UP = re.compile(
    r"\b(?:best|top[ -]\d+|\d+ top|round-?up|vs\.?|versus|compared|besten|vergleich|meilleur\w*|mejores|migliori|beste)\b",
    re.I,
)
_RANK = re.compile(r"^\W*(?:no\. ?)?\d{1,2}(?:[.):]| [-–—])\s+|^#\d+\W*", re.I)
_AWARD = re.compile(
    r"^(?:the |our )?(?:best|top|runner|budget|also|editor|upgrade|most)\b[^:–—]{0,60}(?::| [-–—])\s+|(?::| [-–—|])\s+(?:the )?(?:best|most|top)\b.*$",
    re.I,
)
_TOPIC = re.compile(
    r"\?|^(?:how|what|why|who|which|when|where|the best|best|our|my|about|related|more|other|also|final|top|faqs?|frequently"
    r"|pros|cons|verdict|conclusion|summary|the bottom|bottom line|table of|key|spec\w*|reasons|things|buying|comments?|leave)\b",
    re.I,
)
_VERDICT = re.compile(
    r"\b(?:we|i)(?:[’']d| would)? (?:give|gave|rate|award|score)|\b(?:final|overall) (?:score|rating)", re.I
)
_FURNITURE = (
    "aside,footer,figure,[class*=related i],[class*=newsletter i],[class*=share i],[class*=sidebar i],#comments"
)


def subject_of(title: str) -> str | None:
    """The product that a review's title names."""
    found = _SUBJECT.fullmatch(title[:200])
    subject = found and (found["after"] or found["many"] or found["before"])
    return subject if subject and subject.lower() not in ("all", "customer", "user", "product", "our") else None


def article_lines(document: Document, holders: set[int], without: set[int]) -> list[Line]:
    """The lines of the page's article: the smallest part that holds most of its paragraphs."""
    weights: Counter[int] = Counter()
    around = {}
    paragraphs = [(node, len(node.text())) for node in document.tree.tags("p")]
    for paragraph, length in paragraphs:
        if length > 60 and not without.intersection(outer := {e.mem_id: e for e in lineage(paragraph)}):
            around.update(outer)
            weights.update(dict.fromkeys(outer, length))
    most = 0.8 * max(weights.values(), default=0)
    enough = [around[key] for key, weight in weights.items() if weight >= most]
    article = max(enough, key=lambda node: sum(1 for _ in lineage(node))) if enough else document.body
    article = next((e for e in lineage(article) if e.mem_id in holders or e.tag == "article"), article)
    if not enough:
        article = document.tree.css_first("main") or article
    kept = holders | {node.mem_id for node in enough}
    furniture = {node.mem_id for node in article.css(_FURNITURE)} - kept
    return lines_of([article], without | furniture)


def read_editorial(document: Document, title: str, lines: list[Line], rating: Rating | None) -> Review | None:
    text = _prose(lines)
    rating = rating or _verdict_in(lines)
    if rating is None and len(text) < 200:
        return None
    pros, cons = pros_and_cons(lines)
    review = _signed(document, lines)
    return replace(review, subject=subject_of(title), rating=rating, title=title, text=text, pros=pros, cons=cons)


def read_round_up(document: Document, title: str, lines: list[Line], mentions: list[Mention]) -> list[Review]:
    """A review for each product that has its own section; none if the page is not a round-up."""
    single = subject_of(title)
    if single and not _ROUND_UP.search(single):
        return []
    shown = _by_line(lines, mentions)
    signed = _signed(document, lines)
    best: list[Review] = []
    for level in ("h2", "h3", "h4"):
        reviews = []
        for section in _sections(lines, level):
            heading = section[0].text
            subject = _AWARD.sub("", _RANK.sub("", heading))
            rating = next((shown[line] for line in section if line in shown), None)
            pros, cons = pros_and_cons(section)
            if len(subject) > 100 or _TOPIC.search(subject) or not _is_proper_name(subject):
                continue
            titled = _ROUND_UP.search(title)
            if (rating and (titled or " " in subject)) or (
                titled and (pros or cons or subject != heading or _names_model(subject))
            ):
                if rating and rating.quote in subject:
                    subject = subject.replace(rating.quote, "").strip(" :–—-()")
                place = document.place(section[0].block)
                reviews.append(
                    replace(
                        signed,
                        subject=subject,
                        rating=rating,
                        title=heading,
                        text=_prose(section),
                        pros=pros,
                        cons=cons,
                        place=place,
                    )
                )
        best = max(best, reviews, key=len)
    return best if len(best) > 1 else []


def _signed(document: Document, lines: list[Line]) -> Review:
    """An editorial review with only its author and date."""
    articles = [item for item in markup.items(document) if "datePublished" in item or "headline" in item]
    authors = [markup.text(item, "author") for item in articles] + [document.meta.get("author")]
    stamp = document.tree.css_first("time[datetime]")
    stamps = [markup.text(item, "datePublished") for item in articles]
    stamps += [document.meta.get("article:published_time"), stamp and stamp.attrs["datetime"]]
    stamps += [line.text for line in lines[:12] if len(line.text) < 120]
    return Review(
        url=document.url,
        editorial=True,
        author=next(filter(None, authors), None) or author_in(document.body, lines[:12]),
        written=next((found for text in stamps if text and (found := date_in(text, document.language))), None),
    )


def _prose(lines: list[Line]) -> str:
    sentences = (line.text for line in lines if not line.linked and line.block.tag not in HEADINGS)
    return "\n".join(text for text in sentences if len(text) > 60 or (" " in text and text[-1] in ".!"))[
        :MAX_REVIEW_TEXT
    ]


def _verdict_in(lines: list[Line]) -> Rating | None:
    """A rating within a sentence: "We give it 8/10"."""
    for line in reversed(lines):
        if (found := _VERDICT.search(line.text)) and (
            rating := rating_in(f"Verdict {line.text[found.start() :][:90]}")
        ):
            return replace(rating, quote=line.text[found.start() :][:90])
    return None


def _sections(lines: list[Line], level: str) -> list[list[Line]]:
    sections: list[list[Line]] = []
    is_open = False
    for line in lines:
        tag = line.block.tag or ""
        if tag in HEADINGS and tag <= level:
            is_open = tag == level
            sections += [[]] * is_open
        if is_open:
            sections[-1].append(line)
    return sections


def _by_line(lines: list[Line], mentions: list[Mention]) -> dict[Line, Rating]:
    """Each rating at its line; a drawn one at the first line of the block around it."""
    first: dict[int, Line] = {}
    for line in lines:
        for element in lineage(line.block):
            if element.mem_id in first:
                break
            first[element.mem_id] = line
    shown: dict[Line, Rating] = {}
    for mention in mentions:
        if at := next((first[e.mem_id] for e in lineage(mention.node) if e.mem_id in first), None):
            shown.setdefault(at, mention.rating)
    return shown


def _is_proper_name(text: str) -> bool:
    return any(letter.isupper() for letter in text[:12]) and len(text.split()) <= 14


def _names_model(text: str) -> bool:
    return bool(re.search(r"[A-Za-z]-?\d|\d[A-Z]|[a-z] \d{1,3}\b|[a-z][A-Z]", text))
