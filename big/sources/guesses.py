"""Where a site's search probably is, when its home page states none that works."""

import re
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from big.extractors.page.document import Document
from big.sources.addresses import WORDS, joined, may_follow, origin
from big.sources.forms import BOX_NAMES, NOT_PRODUCTS, SEARCH, box_score, has_loose_box, text_boxes

# What gives a platform away in a page, and its search, from the folder that it is installed in.
_PLATFORMS = {
    "Shopify": (r"cdn\.shopify\.com/|/cdn/shop/t/", f"/search?q={WORDS}&type=product"),
    "Magento": (r"text/x-magento-init|/skin/frontend/", f"catalogsearch/result/?q={WORDS}"),
    "OpenCart": (r"catalog/view/(?:theme|javascript)/", f"index.php?route=product/search&search={WORDS}"),
    "Zen Cart": (r"index\.php\?main_page=", f"index.php?main_page=advanced_search_result&keyword={WORDS}"),
    "PrestaShop": (r"var prestashop\b|content=\"PrestaShop", f"index.php?controller=search&s={WORDS}"),
    "BigCommerce": (r"\.bigcommerce\.com/s-|data-search-quick", f"/search.php?search_query={WORDS}"),
    "Shopware": (r"/bundles/storefront/|window\.salesChannelId", f"search?search={WORDS}"),
    "OXID": (r"OXID eShop", f"index.php?cl=search&searchparam={WORDS}"),
}
# A box without a form sends the browser to an address that ends in its words.
_MADE_BY_A_SCRIPT = re.compile(
    r"""location(?:\.href ?=|\.assign\(| ?=) ?["'`]([\w/.:-]{1,200}(?:/|\?[\w=&-]{1,80}=))"""
    r"""(?:["'] ?\+ ?|\$\{)(?:encodeURI|escape|[^;]{0,80}\.val)"""
)
_HANDLERS = ("onclick", "onsubmit", "onchange", "onkeydown", "onkeypress", "onkeyup")
_LONGEST_SCRIPT = 200_000
_MOST_LINKS, _LONGEST_LINK = 600, 40
_WORDPRESS = re.compile(r"/wp-(?:content|includes)/|//api\.w\.org/")


def platform_searches(text: str, folder: str, wordpress_folder: str, *, sells_with_woocommerce: bool) -> list[str]:
    searches = [urljoin(folder, search) for sign, search in _PLATFORMS.values() if re.search(sign, text)]
    if _WORDPRESS.search(text):
        searches.append(f"{wordpress_folder}?s={WORDS}" + "&post_type=product" * sells_with_woocommerce)
    return searches[:2]


def search_pages(document: Document, base: str) -> list[str]:
    """The addresses of links such as "Search the catalogue", and of the scripts that work a box without a form."""
    found = []
    for link in document.tree.css("a[href]")[:_MOST_LINKS]:
        name = " ".join(link.text().split()) or link.attributes.get("aria-label") or link.attributes.get("title") or ""
        said = name.lower() if len(name) > 1 else f"{link.attributes.get('class')} {link.attributes.get('href')}"
        if len(name) <= _LONGEST_LINK and SEARCH.search(said) and not NOT_PRODUCTS.search(said):
            found.append(joined(base, link.attributes.get("href")))
    if has_loose_box(document):
        found += [joined(base, script.attributes.get("src")) for script in document.scripts[::-1]]
    return [url for url in found if url and may_follow(url, document.url)]


def search_in_script(script: str, base: str) -> str | None:
    made = _MADE_BY_A_SCRIPT.search(script[:_LONGEST_SCRIPT])
    return address + WORDS if made and (address := joined(base, made[1])) else None


def usual_searches(document: Document, base: str) -> list[str]:
    """For any other site: a search that it links to, or else the commonest address, if it speaks of searching."""
    for link in document.tree.css('a[href*="="]'):
        if (address := joined(base, link.attributes.get("href"))) and origin(address) == origin(document.url):
            parts = urlsplit(address)
            names = [name for name, value in parse_qsl(parts.query) if BOX_NAMES.fullmatch(name.lower())]
            if names and SEARCH.search(parts.path.lower()):
                return [parts._replace(query=urlencode({names[0]: ""}) + WORDS).geturl()]
    scripts = [script.text() for script in document.scripts]
    scripts += [node.attributes[name] or "" for name in _HANDLERS for node in document.tree.css(f"[{name}]")]
    if made := next(filter(None, (search_in_script(script, base) for script in scripts)), None):
        return [made]
    if not document.tree.css_first('[type="search"], [role="search"], [class*="earch"], [id*="earch"]'):
        return []
    boxes = [box.attributes["name"] or "" for box in text_boxes(document.root) if box_score(box) >= 2]
    return [urljoin(base, f"/search?{urlencode({name: ''})}{WORDS}") for name in dict.fromkeys([*boxes[:1], "q"])]
