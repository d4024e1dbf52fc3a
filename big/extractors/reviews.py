"""A page's reviews, and the one rating that it gives its own product."""

import re
from statistics import fmean

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from big.extractors.document import Document, lineage, text_of
from big.extractors.editorial import article_lines, read_editorial, read_round_up, subject_of
from big.extractors.links import title_holders
from big.extractors.marked_reviews import marked_average, marked_reviews
from big.extractors.markup import Item
from big.extractors.mentions import Mention, counted, mentions_in
from big.extractors.opinions import read_opinion, review_blocks
from big.extractors.ratings import is_label
from big.model.page import Level, Page, Rating, Review

_OVERALL = re.compile(
    r"overall|verdict|average|total|final|\bour (?:score|rating)|gesamt|durchschnitt|fazit|globale?|moyenne", re.I
)
_NOT_THE_PRODUCT = re.compile(
    r"seller|\b(?:shop|store|service|company|us)\b|trustpilot|trusted ?shops|verkäufer|feedback", re.I
)
_ELSEWHERE = re.compile(
    r"related|recommend|recently|similar|up-?sell|cross-?sell|histogram|distribution|breakdown|sidebar|seller", re.I
)
_EDITORS_BOX = re.compile(r"\b(?:verdict|our (?:score|rating)|editor|overall score|fazit)", re.I)


def add_reviews(page: Page, document: Document, own: list[Item], level: Level, neighbours: list[LexborNode]) -> None:
    """Sets the page's reviews and rating. `neighbours` are the elements that show other products."""
    title = text_of(document.headings[0]) if document.headings else document.title
    page.reviews = marked_reviews(document, own)
    page.rating = marked_average(document, own)
    if page.kind != "product" and len(page.reviews) == 1 and not (page.rating and (page.rating.count or 1) > 1):
        page.reviews[0].editorial = True
    if level != "lqld":
        _add_shown(page, document, title, {node.mem_id for node in neighbours})
    subjects = {review.subject for review in page.reviews if review.editorial and review.subject}
    if len(subjects) > 1:  # A round-up has no one product.
        page.rating = None
        return
    page.rating = page.rating or _mean(page.reviews)
    subject = page.offers[0].name if page.offers else next(iter(subjects), None) or subject_of(title)
    for review in page.reviews:
        review.subject = review.subject or subject


def _add_shown(page: Page, document: Document, title: str, neighbours: set[int]) -> None:
    holders = title_holders(document)
    mentions = [m for m in mentions_in([document.body]) if m.rating.value and _is_here(m.node, holders, neighbours)]
    blocks = [block for block in review_blocks(document, mentions, holders) if _is_here(block, holders, neighbours)]
    if len(blocks) == 1 and page.kind != "product" and _EDITORS_BOX.search(blocks[0].text(separator=" ")):
        blocks = []
    opinions = {block.mem_id: review for block in blocks if (review := read_opinion(block, document))}
    mentions = [m for m in mentions if not any(element.mem_id in opinions for element in lineage(m.node))]
    rating = _overall(mentions, holders)
    marked = page.reviews
    if page.kind == "product":
        page.reviews = max(marked, list(opinions.values()), key=len)
    else:
        lines = article_lines(document, holders, set(opinions))
        if round_up := read_round_up(document, title, lines, mentions):
            page.reviews = [*round_up, *opinions.values()]
            return
        stated = next((review for review in marked if review.editorial), None)
        customers = max([review for review in marked if review is not stated], list(opinions.values()), key=len)
        if stated and any(_repeats(stated, review) for review in customers):
            stated = None
        is_average = rating and (
            rating.count or (not stated and any(review.rating for review in customers) and len(lines) < 8)
        )
        written = read_editorial(document, title, lines, None if is_average else rating)
        editorial = _merged(stated, written)
        page.reviews = [editorial, *customers] if editorial else customers
        rating = editorial.rating if editorial and editorial.rating else rating
    page.rating = page.rating or rating


def _is_here(node: LexborNode, holders: set[int], neighbours: set[int]) -> bool:
    """Whether a node is about the page's own product: not in the site's frame, nor with another product."""
    in_frame = False
    for element in lineage(node):
        if element.mem_id in holders:
            return not (in_frame and element.tag == "body")
        in_frame = element.tag in ("header", "footer", "aside") or (in_frame and element.tag != "article")
        names = f"{element.attrs.get('class') or ''} {element.id or ''}"
        if element.mem_id in neighbours or _ELSEWHERE.search(names):
            return False
    return True


def _overall(mentions: list[Mention], holders: set[int]) -> Rating | None:
    """Of the ratings outside single reviews, the one that sums the product up."""
    ranked = []
    for mention in mentions[:60]:
        context = f"{mention.before[-40:]} {mention.rating.quote}"
        if _NOT_THE_PRODUCT.search(context) and len(mention.before) < 40 and not _OVERALL.search(context):
            continue
        if _links_elsewhere(mention.node, holders):
            continue
        rating = counted(mention)
        is_step = (
            re.fullmatch(r"\d[ -]\w+:?", rating.quote)
            and sum(m.rating.quote[1:] == rating.quote[1:] for m in mentions) >= 4
        )
        if not is_step:  # "5 stars", "4 stars"... head the bars of a histogram.
            names = " ".join(str(e.attrs.get("class")) for e, _ in zip(lineage(mention.node), range(2), strict=False))
            labelled = bool(_OVERALL.search(f"{context} {names}"))
            ranked.append(((labelled or rating.count is not None, is_label(mention.before)), rating))
    if not ranked:
        return None
    best = max(ranked, key=lambda pair: pair[0] if not pair[0][0] else (True, True))[1]
    count = next((r.count for _, r in ranked if r.count and (r.value, r.best) == (best.value, best.best)), None)
    return replace(best, count=best.count or count)


def _links_elsewhere(node: LexborNode, holders: set[int]) -> bool:
    """Whether a rating stands in a teaser for another page."""
    for element in lineage(node):
        text = element.text(strip=True) if element.mem_id not in holders else None
        if text is None or len(text) > 300:
            break
        for link in element.css("a[href]"):
            name = text_of(link)
            if "#" not in (link.attrs["href"] or "#") and len(name.split()) > 1 and not _ABOUT_VOTES.search(name):
                return (
                    element.tag in ("li", "article", "aside", "a")
                    or bool(element.css_first("h2 a,h3 a,h4 a,a h3,a img"))
                    or len(name) > 0.6 * len(text)
                )
    return False


_ABOUT_VOTES = re.compile(r"^\W*\d|\b(?:write|read|see|all|add|how we|more|buy|view|check|visit)\b|bewert|avis", re.I)


def _repeats(marked: Review, shown: Review) -> bool:
    return bool(marked.text) and marked.text[:40] == " ".join(shown.text.split())[:40]


def _merged(stated: Review | None, written: Review | None) -> Review | None:
    """The markup's facts, with the article's own text."""
    if stated is None or written is None:
        return stated or written
    return replace(
        written,
        subject=stated.subject or written.subject,
        rating=stated.rating or written.rating,
        text=max(stated.text, written.text, key=len),
        author=stated.author or written.author,
        written=stated.written or written.written,
        pros=stated.pros or written.pros,
        cons=stated.cons or written.cons,
    )


def _mean(reviews: list[Review]) -> Rating | None:
    """An editor's verdict, or else the mean of the customers' ratings."""
    if verdict := next((review.rating for review in reviews if review.editorial and review.rating), None):
        return verdict
    ratings = [review.rating for review in reviews if review.rating]
    if not ratings:
        return None
    best = ratings[0].best
    value = round(fmean(rating.value * best / rating.best for rating in ratings), 2)
    return Rating(
        value, best, len(ratings), f"the mean of {len(ratings)} reviews" if len(ratings) > 1 else ratings[0].quote
    )
