"""What every way of searching a site has in common."""

from collections.abc import Callable
from importlib import import_module
from typing import Literal

from msgspec import Struct

from big.model.source import SourceSpec
from big.sources.protocol import Source

RouteKind = Literal[
    "search", "form", "guess", "rendered", "opensearch", "linked", "shopify", "shopify-list", "woocommerce", "magento",
    "feed", "sitemap", "page", "catalogue",
]  # fmt: skip
RESULT_PAGES = ("search", "form", "guess", "rendered", "opensearch", "linked")  # They search as a person would.
LISTS = ("shopify-list", "feed", "sitemap", "page", "catalogue")  # Those that show the same for any words.

_CLASSES: dict[RouteKind, str] = {
    "search": "search.SearchPage",
    "form": "search.SearchPage",
    "guess": "search.SearchPage",
    "rendered": "search.RenderedSearch",
    "opensearch": "opensearch.OpenSearch",
    "linked": "linked.LinkedSearch",
    "shopify": "shopify.ShopifySearch",
    "shopify-list": "shopify.ShopifyList",
    "woocommerce": "woocommerce.WooCommerce",
    "magento": "magento.Magento",
    "feed": "feed.Feed",
    "sitemap": "sitemap.Sitemap",
    "catalogue": "search.SearchPage",
    "page": "search.NamedPage",
}


class Signpost(Struct, frozen=True, omit_defaults=True):
    """A route as a home page shows it, and as it is remembered."""

    kind: RouteKind
    address: str
    body: str = ""  # Of a form that is posted.


def follow(signpost: Signpost, spec: SourceSpec) -> Source:
    """A route is a source that searches its site in one way. It sets `trouble` when that way proves closed."""
    module, name = _CLASSES[signpost.kind].split(".")
    route: Callable[..., Source] = getattr(import_module(f"big.sources.routes.{module}"), name)
    return route(spec, signpost.address, signpost.body) if signpost.body else route(spec, signpost.address)
