"""Takes a price limit and a floor of stars out of a request's words."""

import re

from big.query.language.text import fold
from big.query.places import CURRENCIES
from big.query.values import CURRENCY_SIGNS

# They lead up to a price, in English, German, French, Spanish, Italian, Dutch, Portuguese, Polish and Swedish.
_AT_MOST = """
under, below, less than, cheaper than, lower than, up to, at most, max, maximum, no more than, not more than, not over,
within, budget, limit, <, <=, ≤, unter, bis, bis zu, maximal, höchstens, weniger als, moins de, jusqu'à, au plus,
menos de, hasta, máximo, por debajo de, sotto, sotto i, meno di, fino a, massimo, entro, onder, onder de, tot, maximaal,
minder dan, até, abaixo de, do, poniżej, högst, upp till
"""
_LIMIT_WORDS = frozenset(fold(phrase.strip()) for phrase in _AT_MOST.split(","))
_FLOOR_WORDS = frozenset(("over", "above", "more than", "at least", "from", "uber", "ab", "mindestens", "plus de"))
_PADDING = frozenset((
    "for", "a", "an", "of", "is", "my", "with", "price", "priced", "cost", "costs", "costing", "that", "which",
    "around", "about", "at", "fur", "pour", "por", "per", "voor",
))  # fmt: skip
_NUMBER = re.compile(r"(?<![\d.,])\d+(?:[.,'’]\d+|\s\d{3}\b)*(?:k\b|,-)?")
_SIGN_BEFORE = re.compile(r"([a-z]{0,2}[^\w\s<=≤,.(-]|\b[a-z]{2,3}\.?) ?$")
_SIGN_AFTER = re.compile(r" ?([^\W\d]+|[^\w\s,.)])")
# A number without a currency is a price only at the end of its clause, and 4K is never one.
_BARE_PRICE = re.compile(r"\d[\d.,'’ ]*\d(?:,-)?(?:\s*$|\s*[,;.!?)](?!\d)| (?:for|with|and)\b)")
_TAIL = re.compile(r" (?:or (?:less|under|cheaper)|max(?:imum)?|budget|at most|tops)\b")
_LOW_END = re.compile(r"\b(?:between|from|zwischen) \S+( \S+)? (?:and|to|und) $|\S*\d ?- ?$")
_WEIGHING = re.compile(r"weigh|lighter|heavier")
_STARS = re.compile(
    r"(?:\b(?:with|rated|and) )*(?:\b(?:at least|a rating of|minimum|min) )*\b([1-5](?:[.,]\d)?)\+?[ -]?"
    r"(?:stars?|sterne?n?)\b(?: (?:or (?:more|better|higher)|and up|rating|rated|reviews))?"
)


def take_price_limit(words: str) -> tuple[str, str | None]:
    """The words without their price limit, and that limit as written."""
    folded = fold(words)
    for number in reversed([*_NUMBER.finditer(folded)]):
        start, end = _with_currency(words, folded, *number.span())
        lead_in, comparison = _lead_in(folded, start)
        if " " in number[0] and start == number.start() and not comparison:  # "Pixel 8 500 €" is no 8,500 €.
            start = lead_in = folded.rindex(" ", 0, number.end()) + 1
        if (start, end) == number.span():
            is_limit = comparison in _LIMIT_WORDS - {"max", "do"} and bool(_BARE_PRICE.match(folded, start))
        else:
            is_name = words[start].isupper() and words[start + 1].isalpha() and not comparison  # "CAD 2024"
            is_limit = comparison not in _FLOOR_WORDS and not is_name
        if is_limit:
            tail, low_end = _TAIL.match(folded, end), _LOW_END.search(folded, 0, start)
            rest = words[: low_end.start() if low_end else lead_in] + " " + words[tail.end() if tail else end :]
            return rest.strip(), words[start:end]
    return words, None


def _with_currency(words: str, folded: str, start: int, end: int) -> tuple[int, int]:
    """Widens a number's place to its currency, if it has one."""
    before, after = _SIGN_BEFORE.search(folded, 0, start), _SIGN_AFTER.match(folded, end)
    may_be_weight = end - start == 1 or "." in folded[start:end] or _WEIGHING.search(folded)
    if after and _is_currency(words[after.start(1) : after.end(1)]) and not (after[1] == "pounds" and may_be_weight):
        end = after.end()
    if before and _is_currency(words[before.start(1) : before.end(1)]):
        start = before.start()
    return start, end


def _is_currency(sign: str) -> bool:
    # Some codes are words or makers (ALL, TOP, AMD).
    is_code = sign.upper() in CURRENCIES - {"AMD", "ALL", "TOP", "CUP", "PEN", "GEL", "TRY", "MOP", "SOS"}
    return is_code or sign.lower().rstrip(".") in CURRENCY_SIGNS.keys() - {"pound", "rs", "fr"}


def _lead_in(folded: str, start: int) -> tuple[int, str]:
    """Where the words that lead up to a price begin, and which comparison is among them."""
    earlier = [*re.finditer(r"[<=≤]+|[^\s<=≤]+", folded[:start])]
    comparison = ""
    while earlier:
        phrases = ((count, " ".join(word[0].rstrip(".:") for word in earlier[-count:])) for count in (3, 2, 1))
        known = next(((n, phrase) for n, phrase in phrases if phrase in _LIMIT_WORDS | _FLOOR_WORDS | _PADDING), None)
        if known is None or (comparison and known[1] == "max"):  # As in "Pro Max under $900".
            break
        count, phrase = min(known[0], len(earlier)), known[1]
        comparison = comparison or ("" if phrase in _PADDING else phrase)
        start = earlier[-count].start()
        del earlier[-count:]
    return start, comparison


def take_stars(words: str) -> tuple[str, str | None]:
    """The words without "at least 4 stars", and those stars."""
    stars = _STARS.search(fold(words))
    if not stars:
        return words, None
    return (words[: stars.start()] + words[stars.end() :]).strip(), f"{stars[1]} stars"
