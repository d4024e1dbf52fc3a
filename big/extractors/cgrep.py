"""cgrep: a page's title, amounts, buttons and labels, found by pattern and judged by their context."""

from decimal import Decimal
from functools import cached_property

from msgspec import Struct

from big.extractors import identifiers
from big.extractors.claims import Claim, Claims
from big.extractors.document import Document
from big.extractors.heading import Heading, find_heading
from big.extractors.layout import Layout
from big.extractors.names import likeness, words
from big.extractors.phrases import Phrases
from big.extractors.quickext import Marked
from big.extractors.sightings import Sighting, find_sightings, lines_with_money
from big.extractors.stock import buy_buttons, can_be_bought, read_stock
from big.extractors.terms import condition_in, condition_stated, currency_claims, quoted, terms_of

_OTHER_PRODUCTS = Phrases(
    {
        "related": """related, similar, you may also, you might also, you may like, you might like, customers also,
            customers who, people also, others also, other shoppers, other customers, shoppers also, also bought,
            also viewed, also consider, frequently bought, often bought, recommended for, recommended products,
            we recommend, recently viewed, goes well with, goes with, pairs well, pair it with, complete the,
            complete your, more from, more like, best sellers, bestsellers, top sellers, popular products,
            featured products, sponsored, accessories, alternatives, consider these, compare with, try these,
            ähnliche, kunden kauften, kunden die, das könnte, wird oft, zubehör, passend*, zuletzt angesehen,
            produits similaires, vous aimerez, vous pourriez, produits associés, accessoires, les clients ont,
            productos relacionados, productos similares, también te, prodotti correlati, prodotti simili,
            potrebbe*, spesso comprati, gerelateerde, vergelijkbare, anderen bekeken, podobne, похожие, с этим товаром,
            関連商品, おすすめ, 相关商品, 猜你喜欢"""
    }
)


class Choice(Struct, frozen=True):
    """A reader's answer to what the product costs."""

    amount: Decimal | None
    sighting: Sighting | None = None  # None where only the markup states it.
    belief: float | None = None


class Scan:
    """What the patterns find around a page's title."""

    def __init__(self, document: Document, marked: Marked, most_amounts: int) -> None:
        self.document = document
        self.layout = layout = Layout(document)
        self.money_lines = lines_with_money(layout)
        self.heading: Heading | None = find_heading(layout, marked.name, self.money_lines)
        self.marked = marked
        self.title = self.heading.line if self.heading else 0
        self.sightings: list[Sighting] = []
        self.buy_lines = buy_buttons(layout)
        if layout.lines:
            layout.focus(self.title)
            if self._is_markup_of_a_neighbour():
                self.marked = Marked(others=marked.others + 1, types=marked.types)
            amounts = {variant.price for variant in self.marked.variants if variant.price}
            self.sightings = find_sightings(layout, self._likeliest_lines(most_amounts), self.title, amounts)
            self._mark_related_sections()

    @cached_property
    def buy_button(self) -> int | None:
        """The product's own working buy button."""
        nearest = sorted(self.buy_lines, key=self.distance)[:4]
        foreign = [s.line for s in self.sightings if s.is_elsewhere]
        for line in nearest:
            tie = self.layout.shared_depth(line, self.title)
            is_foreign = any(self.layout.shared_depth(line, other) > tie for other in foreign if 0 <= line - other < 4)
            if can_be_bought(self.layout, line) and not is_foreign:
                return line
        return None

    def distance(self, line: int) -> int:
        """From the title, in lines. What comes before the title is less often about the product."""
        return line - self.title if line >= self.title else 2 * (self.title - line)

    def stock(self, price: Sighting | None) -> Claim | None:
        if not self.layout.lines:
            return None
        landmarks = [line for line in (price and price.line, self.buy_button) if line is not None]
        return read_stock(self.layout, self.title, landmarks, {s.line for s in self.sightings if s.is_elsewhere})

    def _likeliest_lines(self, count: int) -> list[int]:
        buttons = sorted(self.buy_lines, key=self.distance)[:2]

        def remoteness(line: int) -> int:
            return min([self.distance(line), *(15 + 3 * abs(line - button) for button in buttons)])

        return sorted(self.money_lines, key=remoteness)[:count]

    def _is_markup_of_a_neighbour(self) -> bool:
        """Some pages mark up only a product that they advertise. Its name is then a link, and not the title."""
        name = self.marked.name
        if not name or not self.heading or likeness(words(name), words(self.heading.name)) > 0.85:
            return False
        lines = [line for line, text in enumerate(self.layout.lines) if text == name][:3]
        marks = [self.layout.branch_marks(line) for line in lines]
        return (
            bool(lines) and all("link" in found and "trail" not in found for found in marks) and lines[0] > self.title
        )

    def _mark_related_sections(self) -> None:
        """Amounts under a heading such as "You may also like" belong to other products."""
        layout = self.layout
        first, last = (self.sightings[0].line - 8, self.sightings[-1].line) if self.sightings else (0, 0)
        for line, text in layout.short_lines:
            if first <= line < last and line != self.title and text[:4] in _OTHER_PRODUCTS.starts:
                if _OTHER_PRODUCTS.first(text) and layout.close_marks(line, 2) & {"heading", "bold", "name"}:
                    for sighting in self.sightings:
                        if sighting.line > line and _is_under(layout, sighting, line, self.title):
                            sighting.branch = sighting.branch | {"related"}


def _is_under(layout: Layout, sighting: Sighting, heading: int, title: int) -> bool:
    tie = layout.shared_depth(heading, sighting.line)
    is_sibling_heading = heading > title and tie == sighting.depth == layout.box(heading).depth - 1
    return (tie > sighting.depth or is_sibling_heading) and tie >= layout.box(heading).depth - 4


def choose_price(scan: Scan) -> Choice:
    """The marked-up price unless the page rules it out; else the first plain amount after the title."""
    marked = scan.marked.price
    same = [s for s in scan.sightings if s.amount == marked]
    near = sorted((s for s in scan.sightings if s.is_possible), key=lambda s: (not s.is_plain, scan.distance(s.line)))
    if marked and (not near or not same or any(s.is_plain for s in same)):
        return Choice(marked, next((s for s in near if s.amount == marked), None))
    if near and scan.distance(near[0].line) <= 120:
        return Choice(near[0].amount, near[0])
    return Choice(None)


def claims_from(scan: Scan, choice: Choice, extractor: str) -> Claims:
    """Everything about the offer whose price was chosen: the markup's claims, corrected by the visible page."""
    layout, heading, sighting = scan.layout, scan.heading, choice.sighting
    claims = scan.marked.claims(scan.document, choice.amount)
    if sighting:
        marked_currency = claims.pop("currency", None)
        claims["price"] = Claim(sighting.amount, "text", quoted(layout, sighting, extractor), choice.belief)
        claims |= currency_claims(layout, sighting, marked_currency) | terms_of(layout, sighting, scan.sightings)
    elif choice.amount and "price" in claims:
        claims["price"] = Claim(choice.amount, claims["price"].basis, claims["price"].evidence, choice.belief)
    else:
        claims = {field: claim for field, claim in claims.items() if field not in ("price", "currency", "recurs")}
    if heading:
        if heading.is_h1 or "name" not in claims or heading.likeness > 0.8:
            claims["name"] = Claim(heading.name, "heading", layout.evidence(heading.line, "cgrep", heading.name))
        _add_identifiers(claims, scan, heading)
    if stock := _stock(scan, sighting, claims.get("availability")):
        claims["availability"] = stock
    return claims


def _add_identifiers(claims: Claims, scan: Scan, heading: Heading) -> None:
    layout = scan.layout
    labelled = identifiers.labelled_values(layout, heading.line)
    stated = labelled.pop("condition", None)
    marked_sku = claims.get("sku")
    sku = labelled.pop("sku", None) or identifiers.code_near_title(
        layout, heading.line, marked_sku and marked_sku.value
    )
    # The code that a buyer sees is the one that they would quote, unless the address picks a variant.
    if sku := (scan.marked.is_chosen and marked_sku) or sku or marked_sku or identifiers.code_in_address(scan.document):
        claims["sku"] = sku
    if "brand" not in claims:
        near = identifiers.brand_near_title(layout, heading)
        is_byline = near and near.basis == "byline"
        if brand := near if is_byline else labelled.get("brand") or near:
            claims["brand"] = brand
    for field, claim in labelled.items():
        claims.setdefault(field, claim)
    if condition := condition_in(heading.name):
        claims["condition"] = Claim(condition, "name", layout.evidence(heading.line, "cgrep", heading.name))
    elif stated and (condition := condition_stated(stated.value)):
        claims["condition"] = Claim(condition, "label", stated.evidence)


def _stock(scan: Scan, price: Sighting | None, marked: Claim | None) -> Claim | None:
    """Where the text and the markup disagree, the buy button decides."""
    seen = scan.stock(price)
    if seen and marked and seen.value == marked.value:
        return Claim(seen.value, "markup and text", seen.evidence)
    if not seen or not marked:
        return seen or marked
    is_buyable = scan.buy_button is not None
    is_wait = "order" in seen.evidence.quote.lower() or "bestell" in seen.evidence.quote.lower()
    text_wins = is_buyable if seen.value == "InStock" else not is_buyable or is_wait or len(scan.marked.variants) <= 2
    winner = seen if text_wins else marked
    return Claim(winner.value, "dispute", winner.evidence)
