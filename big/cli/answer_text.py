"""An answer in words, on one screen."""

import textwrap
from collections import Counter
from collections.abc import Iterator

import click

from big.agent.advice import counted
from big.cli.text import printable
from big.model.answer import Answer, RankedOffer, RankedProduct, Remark
from big.model.money import Money

TABLE_ROWS = 5
NEAR_MISSES = 5
LABEL_WIDTH = 12
FRESH_SECONDS = 90
_SURENESS = [(0.9, "very sure"), (0.7, "fairly sure"), (0.4, "unsure"), (0.0, "a best guess")]
_ENDINGS = {
    "deadline": "",
    "not worth more": " Stopped early: more work was not worth its price.",
    "nothing left to read": " Stopped early: nothing was left to read.",
    "interrupted": " Interrupted: this is the best answer so far.",
}


def answer_lines(answer: Answer, columns: int) -> Iterator[str]:
    width = max(60, min(columns, 110))
    yield from _labelled("Asked", "; ".join(answer.understood), width)
    yield ""
    if answer.products:
        yield from _pick(answer, width)
        yield ""
        yield from _table(answer, width)
    else:
        yield click.style("Nothing qualifies.", bold=True)
        yield from _near_misses(answer, width)
    yield ""
    for label, text in _account(answer):
        yield from _labelled(label, text, width)


def _labelled(label: str, text: str, width: int) -> Iterator[str]:
    lines = textwrap.wrap(printable(text), width - LABEL_WIDTH, break_long_words=False, break_on_hyphens=False)
    for number, line in enumerate(lines):
        yield click.style(f"{'' if number else label:<{LABEL_WIDTH}}", dim=True) + line


def _pick(answer: Answer, width: int) -> Iterator[str]:
    pick = answer.products[0]
    offer = pick.offers[0]
    yield click.style(f"{'Buy':<{LABEL_WIDTH}}{printable(pick.name)}", bold=True)
    yield from _labelled("", f"{price_text(offer, answer.query.currency)}, {', '.join(_state(offer))}", width)
    yield " " * LABEL_WIDTH + click.style(printable(offer.url), underline=True)
    yield from _labelled("Note", offer.note or "", width)
    yield from _labelled("Why", _why(answer), width)
    checks = [
        f"{check.text}: {f'“{_short(check.quote or check.text, 50)}”' if check.met else 'not confirmed'}"
        for check in pick.requirements
    ]
    yield from _labelled("Meets", "; ".join(checks), width)
    yield from _labelled("Praise", _remark(pick.praise), width)
    yield from _labelled("Complaint", _remark(pick.complaint), width)


def price_text(offer: RankedOffer, currency: str) -> str:
    text = "free" if not offer.price else str(Money(offer.price, offer.currency))
    text += f" a {offer.recurs}" if offer.recurs else ""
    text += " with purchases" if offer.in_app_purchases else ""
    text += f" + {Money(offer.delivery, offer.currency)} delivery" if offer.delivery else ""
    is_plain = not offer.total or (offer.total, currency) == (offer.price, offer.currency)
    return text if is_plain else f"{text} = {Money(offer.total, currency)}"


def _state(offer: RankedOffer) -> Iterator[str]:
    yield {"InStock": "in stock", "OutOfStock": "out of stock", None: "stock unknown"}[offer.availability]
    yield from (tag for tag in offer.tags if tag != "out-of-stock")
    yield f"price read {_age(offer.age_seconds)}" + ("" if offer.confirmed else ", not confirmed on its page")


def _age(seconds: float) -> str:
    if seconds < FRESH_SECONDS:
        return "just now"
    unit, size = next(
        (unit, size) for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60)) if seconds >= size
    )
    return f"{counted(round(seconds / size), unit)} ago"


def _stars(product: RankedProduct) -> str:
    return f"{1 + 4 * product.quality:.1f}/5" if product.rated else "unrated"


def _why(answer: Answer) -> str:
    pick, currency = answer.products[0], answer.query.currency
    sites = len({review.url.split("/")[2] for review in pick.reviews if review.weight and "//" in review.url})
    text = f"Rated {_stars(pick)} across {counted(sites, 'site')}." if pick.rated else "It has no reviews."
    if len(answer.products) == 1:
        return f"{text} It is the only product that qualifies."
    rival = answer.products[1]
    saving, edge = rival.offers[0].total - pick.offers[0].total, 4 * (pick.quality - rival.quality)
    price = f"costs {Money(abs(saving), currency)} {'less' if saving > 0 else 'more'}" if saving else "costs the same"
    quality = f"{abs(edge):.1f} stars {'higher' if edge > 0 else 'lower'}" if abs(edge) >= 0.05 else "alike"
    text += f" Against the runner-up it {price}" + (f" and rates {quality}." if pick.rated or rival.rated else ".")
    if rival.score > pick.score:
        text += " That one scores higher, but its offer could not be confirmed."
    names = {product.id: product.name for product in answer.products}
    for upset in answer.upsets:
        side = "or less" if upset.price_weight < answer.query.price_weight else "or more"
        text += f" With price weighted {upset.price_weight:.0%} {side}, {_short(names[upset.product], 40)} wins."
    return text


def _remark(remark: Remark | None) -> str:
    return f"“{_short(remark.quote, 120)}” ({', '.join(filter(None, [remark.author, remark.url]))})" if remark else ""


def _short(text: str, length: int) -> str:
    text = printable(text)
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def _table(answer: Answer, width: int) -> Iterator[str]:
    products = answer.products
    if len(products) < 2 and not answer.query.every_offer:
        return
    titles: dict[str, list[str]] = {products[0].id: ["pick"]} | {p.id: ["runner-up"] for p in products[1:2]}
    rated = [product for product in products if product.rated]
    if rated:
        titles.setdefault(max(rated, key=lambda product: product.quality).id, []).append("best rated")
    titles.setdefault(min(products, key=lambda product: product.offers[0].total).id, []).append("cheapest")
    shown = [
        (place, product)
        for place, product in enumerate(products, start=1)
        if place <= TABLE_ROWS or product.id in titles or answer.query.every_offer
    ]
    prices = [_row_price(product.offers[0], answer.query.currency) for _, product in shown]
    remarks = [", ".join(titles.get(product.id, [])) for _, product in shown]
    price_width = max(map(len, [*prices, "Price"]))
    name_width = min(max(len(p.name) for _, p in shown), width - 26 - price_width - max(map(len, remarks)))
    name_width = max(name_width, 20)
    yield click.style(f"{'#':>4}  {'Product':<{name_width}}  {'Price':>{price_width}}  Quality  Score", dim=True)
    for (place, product), price, remark in zip(shown, prices, remarks, strict=True):
        name = _short(product.name, name_width)
        figures = f"{price:>{price_width}}  {_stars(product):>7}  {product.score:5.2f}"
        yield f"{place:>4}  {name:<{name_width}}  {figures}  {remark}".rstrip()
        for offer in product.offers if answer.query.every_offer else ():
            yield f"      {price_text(offer, answer.query.currency)}  {printable(offer.url)}"
    if len(products) > len(shown):
        yield click.style(f"      and {len(products) - len(shown):,} more (--json)", dim=True)


def _row_price(offer: RankedOffer, currency: str) -> str:
    text = str(Money(offer.total, currency)) + (" with purchases" if offer.in_app_purchases else "")
    return text if offer.age_seconds < FRESH_SECONDS else f"{text} ({_age(offer.age_seconds)})"


def _near_misses(answer: Answer, width: int) -> Iterator[str]:
    misses = [entry for entry in answer.excluded if entry.near_miss][:NEAR_MISSES]
    for number, entry in enumerate(misses):
        yield from _labelled(
            "" if number else "Nearest", f"{_short(entry.name, 60)}: {entry.reason} {entry.url}", width
        )


def _account(answer: Answer) -> Iterator[tuple[str, str]]:
    reasons = Counter(entry.reason for entry in answer.excluded).most_common()
    others = [f"{sum(count for _, count in reasons[6:])} other"] * (len(reasons) > 6)
    yield "Excluded", ", ".join([f"{count} {reason}" for reason, count in reasons[:6]] + others)
    quality, confidence = answer.decision_quality, answer.decision_confidence
    trusts = ", ".join(f"{count} {trust}" for trust, count in quality.information_quality.items() if count)
    documents = f"{counted(quality.coverage, 'document')} read" + (f" (source quality: {trusts})" if trusts else "")
    yield "Evidence", f"{counted(quality.products, 'product')} compared, {documents}."
    if answer.products:
        sureness = next(word for floor, word in _SURENESS if confidence.confidence >= floor)
        text = f"{confidence.confidence:.0%} ({sureness}) {confidence.scope}; "
        text += f"accuracy {confidence.accuracy:.2f}, fit {confidence.fit:.2f}."
        yield "Confidence", text + (f" To raise it: {confidence.would_raise}." if confidence.would_raise else "")
    spent = answer.spent
    cost = Money(spent.cost, spent.currency)
    yield "Spent", f"{spent.seconds:.1f} s, {cost}, {counted(spent.requests, 'request')}.{_ENDINGS[answer.ending]}"
    failed = [s for s in answer.sources if s.status not in ("ok", "not needed") and not s.status.startswith("skipped:")]
    for number, source in enumerate(failed):
        yield "" if number else "Failed", f"{source.url} {source.status}"
    for number, note in enumerate(answer.notes):
        yield "" if number else "Notes", note
    yield "Inspect", f"big trace {answer.run}"
