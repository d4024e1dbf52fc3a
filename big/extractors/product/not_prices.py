"""Amounts that stand where a price does and buy nothing: a bid, a deposit, an instalment, a first month."""

import re
from collections.abc import Iterator
from decimal import Decimal

from selectolax.lexbor import LexborNode

from big.extractors.page.cues import NEVER
from big.extractors.page.prices import find_prices
from big.extractors.page.product_part import ProductPart
from big.extractors.product import not_price_words as words
from big.extractors.product.cgrep import Choice, Scan
from big.extractors.product.claims import Claim, Claims
from big.extractors.product.not_price_words import BID, CONTRACT, DEPOSIT, INSTALMENT, INTRODUCTORY, RENT, TRADE_IN
from big.extractors.product.price_mentions import PriceMention
from big.extractors.product.terms import quoted
from big.model.page import Evidence
from big.text.words import fold

_REACH = 25  # Lines from the title.
_CAPTION_LINES = 4
_LONGEST_ROW = 240
_RECOVERED_BELIEF = 0.85
_NOT_ITS_OWN = frozenset({"related", "menu", "hidden", "review", "aside"})
_PERIODIC = frozenset({"month", "week"})
# A quick sieve: nearly every page has none of these near its price.
_HINTS = (
    "bid", "auct", "gebot", "bieten", "auktion", "enchè", "enché", "puja", "asta ", " bod", "deposit", "down pay",
    "reserv", "anzahl", "acompte", "accont", "remain", "balance", "the rest", "restb", "restz", "restant", "solde",
    "saldo", "trad", "exchange", "inzahl", "reprise", "permuta", "inruil", "rent", "hire", "leas", "miet", "leih",
    "louer", "loyer", "location", "alquil", "nolegg", "huur", "contra", "vertrag", "tarif", "forfait", "activation",
    "abonnement", "new line", "first pay", "initial pay",
)  # fmt: skip
_QUANTITY_BOX = "input[name*=qty i],input[name*=quantity i]"
_QUANTITY_HINTS = ("min.", "min:", "min ", "minim", "mindest", "moq", "sold in", "sold only", "at least")


def payable(scan: Scan, choice: Choice) -> tuple[Choice, Claims]:
    """The choice if it buys the product; else the amount that does; else the choice with what it is."""
    if least := _least_in_the_form(scan):
        return choice, least
    chosen = choice.mention
    # Most prices stand alone, and then only the small print can speak against them.
    if chosen and not (chosen.before or chosen.after or chosen.cues) and not _has_small_print(scan, chosen):
        return choice, {}
    own = [s for s in scan.mentions if not s.is_elsewhere and "hidden" not in s.branch and "struck" not in s.marks]
    own = [s for s in own if s.amount and (scan.distance(s.line) <= _REACH or s is choice.mention)]
    subjects = [s for s in own if s.amount == choice.amount] if choice.amount is not None else own[:1]
    kinds = [_by_own_words(scan, mention) for mention in subjects]
    if choice.amount is None and not any(kinds):
        return choice, {}
    amount = subjects[0].amount if subjects else choice.amount or Decimal(0)
    kind = kinds[0] if kinds and all(kinds) else _by_small_print(scan, amount, subjects)
    is_periodic = any(s.cues & _PERIODIC for s in subjects)
    if kind is None and is_periodic and any(s.amount > amount and words.IN_ALL.search(fold(s.before)) for s in own):
        kind = INSTALMENT
    if kind is None and (single := _price_of_one(subjects, own)):
        return Choice(single.amount, single, _RECOVERED_BELIEF), {}
    if kind is None:
        return choice, _least_quantity(scan, choice.mention)
    if outright := _outright(scan, [s for s in own if s.amount > amount], kind):
        return Choice(outright.amount, outright, _RECOVERED_BELIEF), {}
    evidence = quoted(scan.layout, subjects[0]) if subjects else scan.layout.evidence(scan.title, "cgrep")
    # A bid or a rent is the page's own figure, and is kept with the flag. The others are parts of some other amount.
    return choice if kind in (BID, RENT) else Choice(None), {"not_a_price": Claim(kind, "text", evidence)}


def _has_small_print(scan: Scan, mention: PriceMention) -> bool:
    lines = scan.layout.lines[scan.title : max(scan.title, mention.line) + 2 * _REACH]
    return bool(_hints_in(lines, _HINTS + _QUANTITY_HINTS))


def _hints_in(lines: list[str], hints: tuple[str, ...]) -> list[str]:
    """One search of all the lines spares each of them a search for every hint."""
    text = " ".join([line for line in lines if len(line) <= _LONGEST_ROW]).lower()
    return [hint for hint in hints if hint in text]


def _by_own_words(scan: Scan, mention: PriceMention) -> str | None:
    if words.THEN_COUNTED.match(fold(mention.after)):
        return INSTALMENT
    before = re.split(r"[.;!|·] |, |\bor\b", fold(mention.before))[-1]
    after = re.split(r"[.;!|·] |, |\b(?:or|oder|ou|then|danach|puis|was)\b", fold(mention.after))[0]
    if after == fold(mention.after) and any(
        s.start > mention.start and s.before == mention.after for s in scan.mentions
    ):
        after = after if words.TRAILING.match(after) else ""
    if words.TRAILING.match(before) and any(s.start < mention.start and fold(s.after) == before for s in scan.mentions):
        before = ""
    is_outright = words.OUTRIGHT.search(f"{before[-30:]} {after[:12]}") and not words.BESIDE[BID].search(before)
    kind = None if is_outright else _first(words.BESIDE, f"{before} ¤ {after}")
    kind = None if kind == CONTRACT and mention.cues & _PERIODIC else kind
    # "$600, financing available" is a price, and so is a licence at "$30 for 12 months".
    is_counted = words.ONE_OF_SEVERAL.search(before)
    if kind == INSTALMENT and not (mention.cues & _PERIODIC or is_counted or re.match(r" ?(?:x|×|per instal)", after)):
        return None
    is_optional = after and not is_counted and words.OPTIONAL.search(after)
    if kind and is_optional and not words.BESIDE[kind].search(f"{before} ¤ {after[:12]}"):
        return None
    return kind or (
        RENT if words.BY_THE_DAY.match(after) else INSTALMENT if is_counted and "instalment" in mention.cues else None
    )


def _by_small_print(scan: Scan, amount: Decimal, subjects: list[PriceMention]) -> str | None:
    """By the title, and by the sentences that speak of this amount, of a higher one or of none."""
    periodic = next((mention for mention in subjects if mention.cues & _PERIODIC), None)
    if not periodic and any(words.OUTRIGHT.search(fold(mention.before[-30:])) for mention in subjects):
        return None
    if kind := _first(words.IN_TITLE, fold(scan.layout.lines[scan.title])):
        return kind
    is_sold = scan.buy_button is not None and not words.BESIDE[BID].search(fold(scan.layout.lines[scan.buy_button]))
    for line, sentence in _sentences(scan, everything=periodic is not None):
        amounts, text = [price.amount for price in find_prices(sentence)], fold(sentence)
        is_dearer = any(other > amount for other in amounts)
        if any(other < amount for other in amounts[:1]) or (words.OPTIONAL.search(text) and not is_dearer):
            continue
        said = [kind for kind, pattern in words.BESIDE.items() if pattern.search(text)]
        if periodic and abs(line - periodic.last_line) <= _CAPTION_LINES:
            if is_dearer and words.LATER.search(text):
                return INTRODUCTORY
            if kind := next((each for each in (RENT, INTRODUCTORY, INSTALMENT) if each in said), None):
                return kind
        is_caption = any(0 <= line - mention.last_line <= 1 for mention in subjects)
        if is_caption and not amounts and words.FIRST_PAYMENT.search(text):
            return INSTALMENT
        if words.REMAINDER.search(text) and (is_dearer or words.PAYMENT.search(text)):
            return DEPOSIT
        is_footnote = text.startswith(("*", "†")) and any(mention.after.startswith(text[0]) for mention in subjects)
        is_stated = words.ABOUT_THE_PRICE.search(text) and (not is_dearer or said[:1] in ([CONTRACT], [TRADE_IN]))
        is_about_it = is_footnote or is_stated or (amount in amounts and not is_dearer)
        is_about_it = is_about_it and (is_footnote or not words.OPTIONAL.search(text))
        for kind in (BID, RENT, DEPOSIT, TRADE_IN, *[CONTRACT] * (periodic is None)):
            if kind in said and (not is_sold if kind == BID else is_about_it or (kind == RENT and not is_sold)):
                return kind
    return None


def _sentences(scan: Scan, *, everything: bool) -> Iterator[tuple[int, str]]:
    layout = scan.layout
    hints = _hints_in(lines := layout.lines[scan.title + 1 : scan.title + _REACH], _HINTS)
    for line, text in enumerate(lines if hints or everything else (), scan.title + 1):
        is_telling = len(text) <= _LONGEST_ROW and (everything or any(hint in text.lower() for hint in hints))
        if is_telling and _NOT_ITS_OWN.isdisjoint(layout.branch_marks(line)):
            row = text if len(text) > 60 else layout.sentence(line)
            yield from ((line, sentence) for sentence in re.split(r"(?<=[.!]) (?=[A-Z])", row))


def _outright(scan: Scan, dearer: list[PriceMention], kind: str) -> PriceMention | None:
    at_once = [s for s in dearer if kind == INSTALMENT and words.AT_ONCE.search(fold(f"{s.before} ¤ {s.after}"))]
    dearer = [s for s in dearer if not _by_own_words(scan, s) and not words.REMAINDER.search(fold(s.before[-40:]))]
    named = [s for s in dearer if words.OUTRIGHT.search(fold(f"{s.before[-30:]} {s.after[:16]}"))]
    named = at_once + [s for s in named if s.cues.isdisjoint(NEVER - {"old", "instalment", "saving", "basket"})]
    found = next(
        iter(named or ([] if kind in (BID, RENT, CONTRACT) else [s for s in dearer if s.is_plain and not s.after])),
        None,
    )
    if kind == INSTALMENT and not found:  # Whatever its words, the one larger amount beside the payments is their sum.
        sums = [s for s in dearer if s.cues.isdisjoint(NEVER - {"instalment"}) and scan.distance(s.line) < _REACH]
        found = sums[0] if len({s.amount for s in sums}) == 1 else None
    if found and kind == INSTALMENT:
        found.cues -= _PERIODIC  # "36 monthly payments, $720 in total".
    return found


def _price_of_one(subjects: list[PriceMention], own: list[PriceMention]) -> PriceMention | None:
    """Where the amount is the last step in a table of quantities, the first step."""
    if not any("bulk" in s.cues for s in subjects) or any(s.is_plain and not s.before for s in subjects):
        return None
    steps = (s for s in own if s.is_possible and "bulk" not in s.cues and s.amount > subjects[0].amount)
    return max(steps, key=lambda s: s.amount, default=None)


def _around_the_button(scan: Scan) -> LexborNode | None:
    """Its form, or else what it shares with the title. Searching the whole page would cost a third of a parse."""
    boxes = scan.layout.box(scan.buy_button).lineage() if scan.buy_button is not None else ()
    return next((box.node for box in boxes if box.tag == "form" or box.holds_title), None)


def _least_in_the_form(scan: Scan) -> Claims:
    box = around.css_first(_QUANTITY_BOX) if (around := _around_the_button(scan)) else None
    document = scan.document
    least = (box.attrs.get("min") or "")[:9] if box else ""
    if box is None or not least.isdecimal() or int(least) < 2 or not ProductPart(document, []).has(box):
        return {}
    return {"minimum_quantity": Claim(int(least), "text", Evidence(f'min="{least}"', document.place(box), "cgrep"))}


def _least_quantity(scan: Scan, mention: PriceMention | None) -> Claims:
    """A price that holds only for an order of many."""
    layout = scan.layout
    first = mention.line if mention else scan.title
    rows = [(first, f"{mention.before} ¤ {mention.after}")] if mention else []
    start = max(scan.title, first - 3)
    hints = _hints_in(lines := layout.lines[start : first + 2 * _REACH], _QUANTITY_HINTS)
    for line, text in enumerate(map(str.lower, lines if hints else ()), start):
        if any(hint in text for hint in hints) and len(text) < _LONGEST_ROW and line not in scan.money_lines:
            rows.append(
                (line, " ".join(layout.lines[line : line + 2]) if text.endswith(":") else layout.sentence(line))
            )
    for line, row in rows:
        is_by_the_button = scan.buy_button is not None and 0 < scan.buy_button - line <= 2
        is_a_bound = is_by_the_button and not any(each.startswith("Max") for each in layout.lines[line : line + 2])
        text = re.sub(r"^min:\s+(?=\d+$)", "minimum quantity ", fold(row)) if is_a_bound else fold(row)
        found = words.LEAST_QUANTITY.search(text)
        if not found or words.FOR_A_DISCOUNT.search(text) or not _NOT_ITS_OWN.isdisjoint(layout.branch_marks(line)):
            continue
        count = int(re.sub(r"\D", "", found[1]))
        # "$5 for 6 pieces" is a pack, and "$5 for 50+" is not.
        is_least = (
            re.match(r" ?(?:\+|or more|st)", text[found.end() :])
            if found[0][0] == "¤"
            else "¤" in text or words.COUNTED.search(text)
        )
        if count > 1 and is_least:
            return {"minimum_quantity": Claim(count, "text", layout.evidence(line, "cgrep", row.replace("¤", "")))}
    return {}


def _first(patterns: dict[str, re.Pattern[str]], text: str) -> str | None:
    return next((kind for kind, pattern in patterns.items() if pattern.search(text)), None)
