"""What a buyer needs beyond the price on a product's page: its variants, its pack and its delivery."""

from itertools import dropwhile, takewhile

from msgspec.structs import replace

from big.extractors.delivery import reader as delivery
from big.extractors.page.sections import opens_other_products
from big.extractors.product.cgrep import Scan
from big.extractors.product.contents import stated_pack
from big.extractors.product.options.reader import read_variants
from big.model.delivery import DeliveryTerms
from big.model.page import Offer, Page
from big.text.regions import country_of_page

_HEADINGS = ("h1", "h2", "h3", "h4")
_CONTROLS = (
    "button,select,input[type=submit],input[type=image],[role=button],[class*=btn],[class*=button],a[href*=cart],"
    "a[href*=basket],a[href*=buy]"
)


def add_terms_of_sale(page: Page, offer: Offer, scan: Scan) -> None:
    """Call it once the page has its description and specifications."""
    if not scan.layout.lines:
        return
    document = scan.document
    offer.variants = [] if offer.not_a_price else read_variants(scan, offer)
    page.has_way_to_buy = True if scan.buy_button is not None else None if _has_a_control(scan) else False
    offer.pack = stated_pack(scan, page, offer)
    own, shop = delivery.on_product_page(scan.layout, offer.price)
    # In a table of variants, the words on when each is sent stand beside its price.
    prices = {variant.price for variant in offer.variants}
    own = replace(own, rates=tuple(rate for rate in own.rates if rate.fee not in prices))
    for marked in [each for each in scan.marked.variants if each.price == offer.price][:1]:
        stated = delivery.in_markup(marked.offer)
        # Templates often mark up free delivery whatever the order, so a fee in sight comes first.
        own |= replace(stated, rates=()) if any(rate.fee for rate in own.rates) else stated
    offer.delivery_terms = own if own != DeliveryTerms() else None
    country = country_of_page(document.url, document.language)
    page.delivery = replace(shop, country=country, page=delivery.delivery_page_of(document))


def _has_a_control(scan: Scan) -> bool:
    """Whatever its words. The site's search stands before the title, and other products after a lesser heading."""
    nodes = scan.document.body.css(",".join([*_HEADINGS, _CONTROLS]))
    nodes = list(dropwhile(lambda node: node.tag != "h1", nodes)) or nodes
    own = takewhile(lambda node: node.tag not in _HEADINGS or not opens_other_products(node.text()[:60]), nodes)
    return any(node.tag not in _HEADINGS for node in own)
