"""The warnings that the learned model finds around a price, in wordings that no rule knows."""

from collections.abc import Iterator
from decimal import Decimal

from big.extractors.page.sections import has_own_link
from big.extractors.product.cgrep import Choice, Scan
from big.extractors.product.claims import Claim, Claims
from big.extractors.product.not_price_words import (
    BID,
    BULK,
    CONTRACT,
    DEPOSIT,
    FOR_A_DISCOUNT,
    INSTALMENT,
    INTRODUCTORY,
    RENT,
    TRADE_IN,
)
from big.extractors.product.notices import sentences_of, warning_in

SURE = 0.85
LIKELY = 0.6  # Enough to call a product gone where nothing on its page buys it.
_LINES_ABOVE, _LINES_BELOW = 2, 8
_NOT_PRICES = {
    "bid": BID, "deposit": DEPOSIT, "instalment": INSTALMENT, "rent": RENT, "introductory": INTRODUCTORY,
    "trade-in": TRADE_IN, "contract": CONTRACT, "bulk": BULK,
}  # fmt: skip
_NOT_ITS_OWN = frozenset({"hidden", "related", "aside", "menu", "review", "dialog", "carousel", "option", "link"})


def warnings_of(scan: Scan, choice: Choice) -> Claims:
    """`choice` is the amount that the rules have taken for the price."""
    claims: Claims = {}
    if choice.mention is None or choice.amount is None:
        return claims
    layout, is_offered = scan.layout, scan.buy_button is not None
    for line, sentence in _sentences(scan, choice.mention.line):
        label, chance = warning_in(sentence, choice.amount)
        if chance < LIKELY or not _NOT_ITS_OWN.isdisjoint(layout.branch_marks(line)) or has_own_link(layout, line):
            continue
        evidence = layout.evidence(line, "notices", sentence)
        if label == "gone" and scan.stock is None and not is_offered:
            claims.setdefault("availability", Claim("OutOfStock", "notice", evidence, chance))
        elif label in _NOT_PRICES and chance > SURE and not _is_an_alternative(scan, line, choice.amount, label):
            claims.setdefault("not_a_price", Claim(_NOT_PRICES[label], "notice", evidence, chance))
    return claims


def _sentences(scan: Scan, price_line: int) -> Iterator[tuple[int, str]]:
    lines = scan.layout.lines
    for line in range(max(scan.title + 1, price_line - _LINES_ABOVE), min(len(lines), price_line + _LINES_BELOW + 1)):
        text = scan.layout.sentence(line) if line == price_line else lines[line]
        yield from ((line, sentence) for sentence in sentences_of(text) if len(sentence) > 3)


def _is_an_alternative(scan: Scan, line: int, price: Decimal, label: str) -> bool:
    """Words beside a smaller amount, such as the monthly one, are about that."""
    beside = (each for each in scan.mentions if each.line - 1 <= line <= each.last_line + 1)
    text = scan.layout.lines[line].lower()
    if "in store" in text or (label == "bulk" and (FOR_A_DISCOUNT.search(text) or text.count(" ") < 2)):
        return True
    if label == "instalment":
        beside = (each for each in scan.mentions if not each.is_elsewhere and each.amount)
    return any(each.amount < price for each in beside) or (label == "bid" and scan.buy_button is not None)
