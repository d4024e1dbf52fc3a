"""The offer that a product page makes, read at one of three levels of effort."""

from msgspec import Struct

from big.extractors.page.document import Document, text_of
from big.extractors.page.kinds import Listed, kind_by_markup, kind_by_scan
from big.extractors.page.markup import Item
from big.extractors.page.names import likeness, words
from big.extractors.page.trouble import announced_trouble, trouble_in_text
from big.extractors.product import cgrep, textext
from big.extractors.product.claims import Claim, Claims, offer_from
from big.extractors.product.condition import condition_in
from big.extractors.product.not_prices import payable
from big.extractors.product.quickext import Marked, read_markup
from big.extractors.product.small_print import warnings_of
from big.model.collector import without_collections
from big.model.errors import BadInput
from big.model.page import Evidence, Level, Offer, PageKind

# A price that is less likely than this to be right is left unknown.
LEAST_BELIEF = 0.3
# How many of a page's lines with money each level weighs, nearest to the title and the buy button first.
AMOUNTS_WEIGHED = {"mqmd": 6, "hqhd": 12}
_PASSING_WORDS = 6


class Reading(Struct, frozen=True):
    kind: PageKind
    offer: Offer | None = None  # For kind "product".
    trouble: str | None = None  # For kind "other".
    products: list[Item] = []  # The marked-up items that describe the page's own product, whatever its kind.
    scan: cgrep.Scan | None = None  # Above the level "lqld".


@without_collections()
def extract(html: str | bytes, url: str = "", level: Level = "hqhd") -> Offer | None:
    """The page's own offer, or None when it is not one product's page."""
    return read_product(Document(html, url), level).offer


def read_product(document: Document, level: Level = "hqhd", listed: Listed | None = None) -> Reading:
    """What kind of page this is, and its own offer if it is a product's. `listed` makes the kind surer."""
    if level not in ("lqld", *AMOUNTS_WEIGHED):
        raise BadInput(f"There is no level {level!r}; use lqld, mqmd or hqhd.")
    marked = read_markup(document)
    trouble, scan = announced_trouble(document), None
    if level == "lqld":
        is_product = marked.likeness > 0.5 and marked.price is not None
        kind = "other" if trouble and not is_product else kind_by_markup(document, marked)
        claims = _quick_claims(document, marked) if kind == "product" else {}
    else:
        scan = cgrep.Scan(document, marked, AMOUNTS_WEIGHED[level])
        is_product = (scan.buy_button is not None or scan.stock is not None) and any(s.is_plain for s in scan.mentions)
        trouble = trouble or _error_among_adverts(scan)
        kind = "other" if trouble and not is_product else kind_by_scan(scan, listed)
        claims = _scanned_claims(scan, level) if kind == "product" else {}
    if "name" in claims and not (scan and _is_an_article(scan)):
        offer = offer_from(claims, document.url)
        if offer.price is not None or offer.availability or not (trouble := trouble_in_text(document)):
            return Reading("product", offer, products=marked.products, scan=scan)
    is_listed = kind == "listing" and listed is not None and "unseen rows" in listed.features
    if trouble := trouble or (None if is_listed else trouble_in_text(document)):
        return Reading("other", trouble=trouble)
    return Reading("other" if kind == "product" else kind, products=marked.products)


def _is_an_article(scan: cgrep.Scan) -> bool:
    """A dated page that sells nothing, and names amounts only in passing."""
    if scan.buy_lines or scan.stock or scan.marked.products or not scan.mentions:
        return False
    are_passing = all(len(f"{each.before} {each.after}".split()) > _PASSING_WORDS for each in scan.mentions)
    return are_passing and scan.document.body.css_first("time,[class*=blog],[class*=post]") is not None


def _error_among_adverts(scan: cgrep.Scan) -> str | None:
    """An error page whose only amounts are such as "Gifts from $10"."""
    sells = scan.marked.products or scan.stock or scan.buy_lines or any(s.is_plain for s in scan.mentions)
    return "error page" if not sells and trouble_in_text(scan.document) == "error page" else None


def _quick_claims(document: Document, marked: Marked) -> Claims:
    claims = marked.claims(document)
    for node in document.headings[:1]:
        heading = text_of(node)[:400]
        if heading and ("name" not in claims or likeness(words(heading), words(claims["name"].value)) > 0.9):
            claims["name"] = Claim(heading, "heading", Evidence(heading, document.place(node), "quickext"))
    if "name" in claims and (condition := condition_in(claims["name"].value)):
        claims["condition"] = Claim(condition, "name", claims["name"].evidence)
    return claims


def _scanned_claims(scan: cgrep.Scan, level: Level) -> Claims:
    if level == "mqmd":
        choice = cgrep.choose_price(scan)
    else:
        choice = textext.choose_price(scan)
        choice = choice if (choice.belief or 0) >= LEAST_BELIEF else cgrep.Choice(None)
    paid, conditions = payable(scan, choice)
    claims = cgrep.claims_from(scan, paid, "cgrep" if level == "mqmd" else "textext") | conditions
    return warnings_of(scan, paid) | claims if paid is choice and not conditions else claims
