"""What can be read from one page."""

from datetime import date
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from big.model.delivery import DeliveryTerms

Level = Literal["lqld", "mqmd", "hqhd"]
Availability = Literal["InStock", "OutOfStock"]
PageKind = Literal["product", "listing", "review", "other"]
CORRECTED = "your correction"  # Stands for the extractor of a value that the user gave.


class Evidence(Struct, frozen=True, omit_defaults=True):
    """Where a value was read."""

    quote: str
    place: str = ""  # A CSS selector, where the value came from a page.
    extractor: str = ""


class Rating(Struct, frozen=True, omit_defaults=True):
    value: float
    best: float = 5.0
    count: int | None = None  # The votes behind an average; None for one verdict or an unstated count.
    quote: str = ""

    @property
    def quality(self) -> float:
        """From 0 to 1. Star scales start at one star; points and percentages start at nought."""
        worst = 1.0 if 1 < self.best <= 6 else 0.0
        return min(1.0, max(0.0, (self.value - worst) / (self.best - worst)))


class Variant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One size, colour or other version of a product. None means unknown."""

    options: tuple[tuple[str, str], ...]  # Each choice's name, which may be empty, and its value: ("Size", "XL").
    price: Decimal | None = None
    availability: Availability | None = None
    url: str = ""  # Where it has an address of its own.

    @property
    def name(self) -> str:
        return " / ".join(value for _, value in self.options)


class Offer(Struct, kw_only=True, omit_defaults=True):
    """One seller's terms for one product. None means unknown."""

    url: str = ""
    name: str | None = None
    brand: str | None = None
    price: Decimal | None = None
    currency: str | None = None  # ISO 4217.
    currency_sign: str | None = None  # As written, where the page does not settle the currency: "$", "kr".
    is_currency_guessed: bool = False
    availability: Availability | None = None
    sku: str | None = None
    gtin: str | None = None
    mpn: str | None = None
    condition: Literal["new", "used", "refurbished"] | None = None
    variants: list[Variant] = []
    variant: str | None = None  # The one that the price and stock are for, once the request has picked it.
    variant_url: str | None = None
    highest_price: Decimal | None = None  # Where `price` is the low end of a range.
    is_starting_price: bool = False  # "From $49".
    not_a_price: str | None = None  # What the page shows in place of a price, such as "a running bid".
    minimum_quantity: int | None = None
    pack: str | None = None  # How much it holds, where its name does not say: "6 x 330 ml".
    delivery: Decimal | None = None  # For this item alone, within the shop's country.
    delivery_terms: DeliveryTerms | None = None  # All that its page says of its own delivery.
    tax_included: bool | None = None
    tax_rate: Decimal | None = None  # In percent, where the price is without it.
    recurs: Literal["week", "month", "year"] | None = None
    in_app_purchases: bool = False
    ships_to: list[str] | None = None  # ISO 3166 codes.
    seller: str | None = None
    shop: str | None = None  # As its site calls itself.
    note: str | None = None  # Such as a lower price that needs a coupon.
    remarks: str = ""  # What else its row of results says in words, such as its category.
    rating: Rating | None = None
    beliefs: dict[str, float] = {}  # For each known field, the probability that it is right.
    evidence: dict[str, Evidence] = {}


class Review(Struct, kw_only=True, omit_defaults=True):
    """One opinion: a customer's, an editor's, or a post in a discussion."""

    url: str = ""
    subject: str | None = None  # The product's name, where the review or its round-up gives one.
    rating: Rating | None = None
    title: str = ""
    text: str = ""
    author: str | None = None
    written: date | None = None
    editorial: bool = False
    pros: list[str] = []
    cons: list[str] = []
    place: str = ""  # A CSS selector.


class Page(Struct, kw_only=True, omit_defaults=True):
    url: str
    kind: PageKind
    title: str = ""
    offers: list[Offer] = []  # A product page's own offer, or a listing's rows.
    related: list[Offer] = []  # Other products that a product page shows.
    description: str = ""
    specifications: list[tuple[str, str]] = []
    rating: Rating | None = None  # The page's overall or average rating of its one product.
    reviews: list[Review] = []
    delivery: DeliveryTerms | None = None  # For the whole shop.
    has_way_to_buy: bool | None = None  # Of a product's page: a buy button, or no control at all.
    next_page: str | None = None
    total: int | None = None  # How many results a listing says that it has.
    suggestion: str | None = None  # The spelling that a page of results proposes: "Did you mean ...?"
    language: str | None = None  # As the page declares it, in lower case: "de", "en-gb".
    trouble: str | None = None  # For kind "other": "error page", "consent page", "needs JavaScript"...
