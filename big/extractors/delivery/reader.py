"""Finds a page's statements about delivery, and tells the product's own from those of the whole shop."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice, takewhile
from urllib.parse import urlsplit

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from big.extractors.delivery import words
from big.extractors.delivery.statements import terms_in
from big.extractors.page import markup
from big.extractors.page.document import Document, text_of
from big.extractors.page.layout import Layout
from big.extractors.page.links import absolute, base_of, title_holders
from big.extractors.page.markup import Item
from big.extractors.page.passages import lines_of
from big.extractors.page.prices import find_prices, read_price
from big.extractors.page.sections import has_own_link
from big.model.delivery import DeliveryRate, DeliveryTerms
from big.model.page import Page
from big.text.regions import ABROAD, countries_in, country_of_page
from big.text.words import fold

_MOST_STATEMENTS = 25
_FRAME_LINES = 50
_PRODUCT_LINES = 200
_MOST_LINES = 600  # Of a delivery page.
_LONGEST_STATEMENT = 500
_LONGEST_LINK = 45
_LONGEST_LABEL = 60
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "summary", "caption")
_BESIDE_THE_TEXT = "aside,footer," + ",".join(
    f"[class*={word} i],[id*={word} i]"
    for word in ("cart", "product", "sidebar", "sidebox", "navcolumn", "widget-area")
)
_UNREAD = frozenset({"hidden", "related", "review", "basket", "dialog", "unselected"})
_FRAME = frozenset({"menu", "header"})
_WORTH_READING = re.compile(
    rf"\d|{words.FREE.pattern}|{words.ONLY.pattern}|{words.REFUSAL.pattern}|{words.EXCEPT.pattern}"
)
_FOR_ANY_ORDER = re.compile(r"\borders?\b|flat|\bwe\b|\bwir\b|\bnous\b|bestell|pauschal|command|pedido|ordini")


def on_product_page(layout: Layout, price: Decimal | None) -> tuple[DeliveryTerms, DeliveryTerms]:
    """The terms for this product, and those for the whole shop, from the page's banner, buy box and footer."""
    every = range(len(layout.lines))
    near = every[max(0, layout.title - _FRAME_LINES) : layout.title + _PRODUCT_LINES]
    return on_lines(layout, sorted({*every[:_FRAME_LINES], *near, *every[-_FRAME_LINES:]}), price)


def on_lines(layout: Layout, lines: Iterable[int], price: Decimal | None) -> tuple[DeliveryTerms, DeliveryTerms]:
    own, shop = DeliveryTerms(), DeliveryTerms()
    for line, text in islice(_statements(layout, lines), _MOST_STATEMENTS):
        plain, marks = fold(text), layout.branch_marks(line)
        if not _UNREAD.isdisjoint(marks):
            continue
        if line > layout.title and _FRAME.isdisjoint(marks) and (special := _of_this_item(text, plain)):
            own |= DeliveryTerms() if has_own_link(layout, line) else special
            continue
        terms = terms_in(text, layout.document.language, own_price=price)
        is_general = bool(_FOR_ANY_ORDER.search(plain)) or any(rate.least or rate.below for rate in terms.rates)
        is_apart = line < layout.title or not _FRAME.isdisjoint(marks)
        is_general |= is_apart and "standard" in plain
        # A link that says "Free delivery" is a category, and one beside another product's name is about that.
        if not is_general and terms.rates and ((layout.box(line).is_linked and is_apart) or has_own_link(layout, line)):
            continue
        if not is_apart:
            # A later fee without any condition is another seller's.
            is_second = not is_general and any(rate.fee and not rate.countries for rate in own.rates)
            own |= replace(terms, rates=tuple(rate for rate in terms.rates if rate.countries)) if is_second else terms
            if words.FREE.search(plain) and words.NOT_FREE.search(plain) and all(rate.fee for rate in terms.rates):
                own |= DeliveryTerms(is_exception=bool(re.search(r"\bthis\b|eligib|qualif|dieser|\bcet?\b", plain)))
        if (
            (is_apart or is_general)
            and not words.BULKY.search(plain)
            and not re.search(r"this (?:item|product)", plain)
        ):
            shop |= terms
    return own, shop


def _of_this_item(text: str, plain: str) -> DeliveryTerms | None:
    """That it must be collected, or what it costs beyond the usual fee."""
    if words.NOT_SENT.search(plain):
        return DeliveryTerms(must_be_collected=True)
    is_about_it = words.BULKY.search(plain) or re.search(r"\bthis\b|dieser artikel", plain)
    is_extra = is_about_it and words.SURCHARGE.search(plain) and not words.FASTER.search(plain)
    is_extra = is_extra and not (words.FREE.search(plain) or words.ORDER.search(plain))
    amounts = find_prices(text) if is_extra and not countries_in(text) and "island" not in plain else []
    return DeliveryTerms(surcharge=amounts[0].amount) if len(amounts) == 1 else None


def _statements(layout: Layout, lines: Iterable[int]) -> Iterator[tuple[int, str]]:
    """Each row that speaks of delivery, with the next one where that completes it."""
    done = -1
    for line in lines:
        text = layout.lines[line]
        if line <= done or len(text) > _LONGEST_STATEMENT or not words.HINT.search(text.lower()):
            continue
        first = line
        while first > max(done + 1, line - 6) and layout.is_one_row(first - 1) and not _are_apart(layout, first - 1):
            first -= 1
        last = _row_end(layout, line)
        row = " ".join(layout.lines[first : last + 1])
        if last + 1 < len(layout.lines) and len(row) < 40 and not find_prices(row) and _goes_on(layout, row, last):
            last = _row_end(layout, end := last + 1)
            row = " ".join([row, *layout.lines[end : last + 1]])
        done = last
        if _WORTH_READING.search(fold(row)):
            yield line, " ".join(row.split())


def _row_end(layout: Layout, line: int) -> int:
    limit = min(len(layout.lines) - 1, line + 8)
    while line < limit and layout.is_one_row(line) and not _are_apart(layout, line):
        line += 1
    return line


def _are_apart(layout: Layout, line: int) -> bool:
    """Two links, or two phrases of a banner that a style sheet sets apart."""
    this, following = layout.box(line), layout.box(line + 1)
    if this is following or this.parent is not following.parent or this.tag != following.tag:
        return False
    texts = layout.lines[line : line + 2]
    return this.tag == "a" or (this.tag == "span" and texts[1][0].isupper() and all(" " in text for text in texts))


def _goes_on(layout: Layout, row: str, last: int) -> bool:
    """As "Delivery:" does with its value, and "Free delivery" with "on orders over $50"."""
    following = fold(" ".join(layout.lines[last + 1 : last + 3]))
    if (amounts := find_prices(following)) and words.FREE.search(fold(row)):
        before = following[: amounts[0].start]
        return bool(words.ABOVE.search(before) or words.FROM.search(before) or words.ORDER.search(before))
    is_label = row.endswith(":") or layout.box(last).tag in ("dt", "h2", "h3", "h4", "h5", "summary")
    is_pair = layout.shared_depth(last, last + 1) > layout.shared_depth(last, layout.title)
    return not layout.box(last).is_linked and not words.FREE.search(fold(row)) and (is_label or is_pair)


def in_markup(offer: Item) -> DeliveryTerms:
    """schema.org's OfferShippingDetails. A list of destinations is often incomplete, so it rules nobody out."""
    terms = DeliveryTerms()
    for details in markup.children(offer, "shippingDetails")[:_MOST_STATEMENTS]:
        places = markup.children(details, "shippingDestination")
        named = (value for place in places for value in markup.values(place, "addressCountry"))
        codes = ((markup.text({"code": value}, "code") or "").upper() for value in named)
        countries = tuple(code for code in codes if len(code) == 2)
        if (markup.text(details, "doesNotShip") or "").lower() == "true" or details.get("doesNotShip") is True:
            terms |= DeliveryTerms(refused=() if any("addressRegion" in place for place in places) else countries)
            continue
        for rate in markup.children(details, "shippingRate"):
            if fee := read_price((markup.text(rate, "value", "price") or "")[:20]):
                quote, currency = f"shippingRate: {fee.amount}", markup.text(rate, "currency")
                stated = DeliveryRate(fee=fee.amount, countries=countries, currency=currency, quote=quote)
                terms |= DeliveryTerms(rates=(stated,))
    return terms


def delivery_page_of(document: Document) -> str | None:
    """The address of the shop's own page about delivery, where this page links to it."""
    found = []
    host = urlsplit(document.url).netloc
    for link in document.body.css("a[href]")[::-1][:400]:
        text, href = link.text(), link.attrs.get("href") or ""
        if len(text) > 4 * _LONGEST_LINK or not words.HINT.search(f"{text} {href}".lower()):
            continue
        name, address = fold(" ".join(text.split())), absolute(base_of(document), href)
        if not address or address == document.url or urlsplit(address).netloc != host or len(name) > _LONGEST_LINK:
            continue
        by_name, by_address = bool(words.PAGE.search(name)), bool(words.PAGE.search(fold(href)))
        is_other = re.search(
            r"/(?:products?|collections|category|account|checkout|cart)/|track|address|label|box", href
        )
        if (by_name or by_address) and not is_other and not re.search(r"track|address|verfolg|suivi", name):
            found.append(
                (by_name + by_address - bool(re.search(r"\d|free|internat|express", name)), -len(name), address)
            )
    return max(found)[2] if found else None


def read_delivery_page(html: str, url: str) -> Page:
    document = Document(html, url)
    terms, heading = DeliveryTerms(country=country_of_page(url, document.language)), ""
    # The link may have led to a page of many subjects, such as one of questions and answers.
    is_on_topic = _names_it(" ".join([urlsplit(url).path, document.title, *map(text_of, document.headings[:2])]))
    for text, is_heading in _passages(document):
        heading = text if is_heading else heading
        text = " ".join(takewhile(lambda each: not words.BULKY.search(fold(each)), re.split(r"(?<=\w\.) ", text)))
        if len(text) <= _LONGEST_STATEMENT and _WORTH_READING.search(fold(text)):
            terms |= _under(
                heading,
                terms_in(text, document.language, is_on_topic=is_on_topic or _names_it(heading)),
                document.language,
            )
    return Page(url=url, kind="other", title=document.title, delivery=terms)


def _under(heading: str, terms: DeliveryTerms, language: str) -> DeliveryTerms:
    """A heading such as "Express", "Returns" or "Austria" holds for the rates below it."""
    plain = fold(heading)
    is_general = "standard" in plain or (
        words.DELIVERY.search(plain) and re.search(r"&|\b(?:and|und|et|y|e|en)\b", plain)
    )
    if not is_general and any(kind.search(plain) for kind in (words.NOT_ORDINARY, words.FASTER, words.BULKY)):
        return replace(terms, rates=())
    named = countries_in(heading, language)
    countries = (ABROAD,) if named and words.OUTSIDE.search(plain) else tuple(sorted(named))
    if ABROAD in countries and len(countries) > 1:
        return terms
    return replace(terms, rates=tuple(replace(rate, countries=rate.countries or countries) for rate in terms.rates))


def _passages(document: Document) -> Iterator[tuple[str, bool]]:
    """Each paragraph, and each row of a table with its columns' headings, and whether it is a heading itself."""
    content = document.body.css_first("main") or document.body
    holders = title_holders(document)
    apart = {node.mem_id for node in content.css(_BESIDE_THE_TEXT) if node.mem_id not in holders}
    seen: set[int] = set()
    label = ""  # The line before, which says what a bare amount is for.
    for line in lines_of([content], apart, _MOST_LINES):
        row = line.block.parent if line.block.tag in ("td", "th") else None
        if row is not None and row.mem_id not in seen and len(text_of(row)) <= _LONGEST_STATEMENT:
            seen.add(row.mem_id)
            yield from ((text, False) for text in _table_row(row) if row.css_first("img") is None or _names_it(text))
        elif not line.linked and (row is None or row.mem_id not in seen):
            is_bare = line.block.tag == "dd" or not re.search(r"[^\W\d]{4}", line.text.replace("Free", ""))
            # A price beside a picture is a product's.
            is_product = line.block.css_first("img") is not None and not _names_it(line.text)
            if (label or not is_bare) and not is_product:
                yield (f"{label}: " if is_bare else "") + line.text, line.block.tag in _HEADINGS
        is_label = not line.linked and len(line.text) < _LONGEST_LABEL and not find_prices(line.text)
        label = line.text if is_label else ""


def _names_it(text: str) -> bool:
    return bool(words.DELIVERY.search(fold(text)))


def _table_row(row: LexborNode) -> list[str]:
    """A sentence for each fee in the row, with the row's other cells around it."""
    table = row.parent and row.parent.parent
    top = table and table.css_first("tr")
    cells = [text_of(cell) for cell in row.iter()]
    headings = [text_of(cell) for cell in top.iter()] if top and top.mem_id != row.mem_id else []
    if len(headings) != len(cells) or any(words.FREE.fullmatch(fold(h)) or _is_bare_amount(h) for h in headings):
        return [" ".join(cells)]
    labels = ["incl VAT"] if any(words.WITH_TAX.search(fold(heading)) for heading in headings) else []
    fees = []
    for heading, cell in zip((re.sub(r" ?\(.*\)", "", each) or each for each in headings), cells, strict=True):
        plain = fold(heading)
        is_about_order = words.ORDER.search(plain) and not words.FREE.search(plain) and not find_prices(heading)
        if words.MINIMUM.search(plain) or (find_prices(cell) and words.FREE.search(plain)):
            fees.append(f"{heading if words.MINIMUM.search(plain) else 'free over'} {cell}")
        elif not is_about_order and (_is_bare_amount(cell) or words.FREE.search(fold(cell))):
            fees.append(f"{heading}: {cell}")
        else:
            labels.append(cell)
    return [f"{' '.join(labels)}: {fee}" for fee in fees] or [" ".join(cells)]


def _is_bare_amount(text: str) -> bool:
    return any(price.start == 0 and len(text) - price.end < 3 for price in find_prices(text)[:1])
