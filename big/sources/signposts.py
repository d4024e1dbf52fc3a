"""Reads a home page for the ways to search its site."""

import re
from urllib.parse import urljoin, urlsplit

from big.extractors.page import markup
from big.extractors.page.document import Document
from big.model.exchange import Reply
from big.model.source import Role
from big.sources.addresses import WORDS, joined, with_placeholder
from big.sources.forms import search_forms
from big.sources.guesses import platform_searches, search_pages, usual_searches
from big.sources.routes.signpost import RouteKind, Signpost

_FEED = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<(?:rss|feed|rdf:RDF)\b")
_SHOPIFY = re.compile(r"cdn\.shopify\.com/|/cdn/shop/t/|Shopify\.shop\b")
_WOOCOMMERCE = re.compile(r"/plugins/woocommerce/|class=[\"'][^\"']{0,500}\bwoocommerce\b")
_MAGENTO = "text/x-magento-init"


def signposts(home: Reply, document: Document, role: Role) -> list[Signpost]:
    """Best first: a platform's API, the site's own search, and then lists that BIG must search itself."""
    if _FEED.match(home.body[:2000]):
        return [Signpost("feed", home.url)]
    text, root = home.text, urljoin(home.url, "/")
    base = next(iter(_links(document, "base[href]", home.url)), home.url)
    is_shop = role == "shop"
    shopify = [root] if is_shop and _SHOPIFY.search(text) else []
    rest_api = _links(document, 'link[rel="https://api.w.org/"]', base) or [root + "wp-json/"]
    woocommerce = is_shop and bool(_WOOCOMMERCE.search(text))
    stated = [Signpost("search", address) for address in _search_actions(document, text, base)]
    forms = list(dict.fromkeys(search_forms(document, base)))
    stated += [form for form in forms if form.kind != "guess"][:2]
    stated += _posts("opensearch", _links(document, 'link[rel="search"][type*="opensearch"]', base)[:1])
    folder = urljoin(base, ".") if base != home.url or home.url.endswith("/") else root
    wordpress = re.sub(r"(?:index\.php)?(?:\?rest_route=.*|/?wp-json/?)$", "", rest_api[0]).rstrip("/") + "/"
    platform = platform_searches(text, folder, wordpress, sells_with_woocommerce=woocommerce)
    unnamed = [form.address for form in forms if form.kind == "guess"][:1]
    guesses = platform or ([] if stated else unnamed + usual_searches(document, base))
    feeds = _links(document, 'link[rel="alternate"][type*="rss"], link[rel="alternate"][type*="atom"]', base)
    # A searchable site's front page shows a few of its products, which must not pass for all of them.
    is_a_list = urlsplit(home.url).path != "/" or not stated
    return [
        *_posts("shopify", shopify),
        *_posts("woocommerce", rest_api[:1] if woocommerce else []),
        *_posts("magento", [root] if is_shop and _MAGENTO in text else []),
        *dict.fromkeys(stated),
        *_posts("linked", [] if stated or platform else search_pages(document, base)[:1]),
        *_posts("guess", [guess for guess in guesses if Signpost("search", guess) not in stated]),
        *_posts("shopify-list", shopify),
        *_posts("sitemap", [root]),
        *_posts("feed", [] if is_shop else feeds[:1]),
        *_posts("page", [home.url] if is_a_list else []),
    ]


def _posts(kind: RouteKind, addresses: list[str]) -> list[Signpost]:
    return [Signpost(kind, address) for address in addresses]


def _links(document: Document, selector: str, base: str) -> list[str]:
    return [url for link in document.tree.css(selector) if (url := joined(base, link.attributes.get("href")))]


def _search_actions(document: Document, text: str, base: str) -> list[str]:
    if "SearchAction" not in text:
        return []
    templates = []
    for action in markup.items(document):
        if "searchaction" in markup.types(action):
            for target in markup.values(action, "target"):
                address = joined(base, markup.text(target, "urlTemplate") if isinstance(target, dict) else target)
                if address and WORDS in (template := with_placeholder(address)):
                    templates.append(template)
    return templates[:1]
