"""What every way of searching a site has in common."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Literal

from msgspec import Struct

from big.model.exchange import Request
from big.model.source import SourceSpec, Terms
from big.sources.base import BaseSource

RouteKind = Literal[
    "search", "opensearch", "shopify", "shopify-list", "woocommerce", "magento", "feed", "sitemap", "page"
]

_CLASSES: dict[RouteKind, str] = {
    "search": "search.SearchPage",
    "opensearch": "search.OpenSearch",
    "shopify": "shopify.ShopifySearch",
    "shopify-list": "shopify.ShopifyList",
    "woocommerce": "woocommerce.WooCommerce",
    "magento": "magento.Magento",
    "feed": "feed.Feed",
    "sitemap": "sitemap.Sitemap",
    "page": "search.NamedPage",
}


class Signpost(Struct, frozen=True):
    """A route as a home page shows it, and as it is remembered."""

    kind: RouteKind
    address: str


class Route(BaseSource):
    """A source that searches its site in one way. It sets `trouble` when that way proves closed."""

    def __init__(self, spec: SourceSpec, terms: Terms, address: str) -> None:
        super().__init__(spec, terms)
        self.address = address

    def request(self, url: str, **parts: Any) -> Request:
        return Request(url=url, fee=self.spec.cost.amount, **parts)


def follow(signpost: Signpost, spec: SourceSpec, terms: Terms) -> Route:
    module, name = _CLASSES[signpost.kind].split(".")
    route: Callable[[SourceSpec, Terms, str], Route] = getattr(import_module(f"big.sources.routes.{module}"), name)
    return route(spec, terms, signpost.address)
