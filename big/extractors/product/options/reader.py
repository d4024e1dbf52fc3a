"""The variants on a product's page, from the most reliable place that has them."""

from collections.abc import Iterator

from msgspec.structs import replace

from big.extractors.page import markup
from big.extractors.page.document import text_of
from big.extractors.page.links import absolute
from big.extractors.product.cgrep import Scan
from big.extractors.product.marked_offers import MarkedOffer
from big.extractors.product.options import axes, controls, embedded, platforms, tiles
from big.model.page import Availability, Offer, Variant
from big.text.words import words_of

_PROPERTIES = ("color", "size", "material", "pattern", "weight")


def read_variants(scan: Scan, offer: Offer) -> list[Variant]:
    """Data gives each variant's price, and sometimes leaves its stock to the page's controls."""
    shown = axes.distinct(controls.axes_in(scan) + tiles.axes_in(scan, offer))
    for variants in _stated(scan, offer, shown):
        if len({variant.name for variant in variants}) > 1 and axes.fits([v.price for v in variants], offer):
            return [_with_stock(variant, shown) for variant in variants[: axes.MAX_VARIANTS]]
    return axes.combined(shown, offer)


def _stated(scan: Scan, offer: Offer, shown: list[axes.Axis]) -> Iterator[list[Variant]]:
    yield platforms.in_form(scan.document)
    yield _marked(scan, offer)
    yield from platforms.in_scripts(scan.document, offer.price)
    if shown and not any(axis.is_priced for axis in shown):
        yield from embedded.in_any_data(scan.document, shown, offer.price)


def _with_stock(variant: Variant, shown: list[axes.Axis]) -> Variant:
    gone = {choice.text for axis in shown for choice in axis.choices if choice.availability == "OutOfStock"}
    is_gone = variant.availability is None and not gone.isdisjoint((variant.name, *dict(variant.options).values()))
    return replace(variant, availability="OutOfStock") if is_gone else variant


def _marked(scan: Scan, offer: Offer) -> list[Variant]:
    marked = [
        each
        for each in scan.marked.variants
        if each.price
        and each.product["@source"] != "state"
        and not each.is_restricted
        and each.condition in (None, offer.condition or "new")
        and (offer.currency is None or each.text("priceCurrency") in (None, offer.currency))
        and "aggregateoffer" not in markup.types(each.offer)
    ]
    if len(marked) < 2 or len({each.text("seller") for each in marked}) > 1:
        return []
    labels = {node.attrs.get("value"): controls.label_of(text_of(node)) for node in scan.document.body.css("option")}
    found: dict[str, Variant] = {}
    for each in marked:
        if options := _options(each, scan.marked.name or "", labels):
            url = absolute(scan.document.url, each.text("url") or "") or ""
            stock: Availability | None = each.availability  # type: ignore[assignment]
            variant = Variant(options=options, price=each.price, availability=stock, url=url)
            found.setdefault(variant.name, variant)
    return list(found.values())


def _options(marked: MarkedOffer, product: str, labels: dict[str | None, str]) -> tuple[tuple[str, str], ...]:
    """By its properties; else by what its name adds to the product's; else by the option that has its code."""
    items = [marked.offer, *markup.children(marked.offer, "itemOffered")]
    items += [marked.product] * (
        "hasVariant" not in marked.product and len(markup.values(marked.product, "offers")) < 2
    )
    named = {
        name.title(): value
        for item in items
        for name in _PROPERTIES
        if (value := markup.text(item, name)) and (name != "weight" or isinstance(item[name], str))
    }
    for item in items:
        for extra in markup.children(item, "additionalProperty"):
            if (name := markup.text(extra, "name")) and (value := markup.text(extra, "value")):
                named[name] = value
    title = next(filter(None, (markup.text(item, "name") for item in items)), "")
    rest = controls.without_name(title, product)
    if named and set(words_of(rest)) <= set(words_of(" ".join([*named, *named.values()]))):
        return tuple(named.items())
    codes = (marked.text("sku"), (marked.text("url") or "").rpartition("=")[2])
    rest = rest or next((labels[code] for code in codes if code and code in labels), "")
    missing = [(name, value) for name, value in named.items() if not set(words_of(value)) <= set(words_of(rest))]
    return (*missing, ("", rest)) if rest else ()
