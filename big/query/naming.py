"""Does a title name the very model that was asked for?"""

import re
from collections.abc import Sequence

from big.classifier.lexicon import NUMERALS, TRIMS
from big.query import lexicon
from big.query.offer_text import OfferText
from big.query.text import BREAK, Span, key_of

# These make another model only inside a name or at its end; elsewhere they describe it.
WEAK_TRIMS = frozenset(("rgb", "argb", "wifi", "compact", "slim", "oled", "mini", "nano", "touch", "ac", "ax"))
# After these, "Ultra" and "Super" describe.
_DESCRIBED = frozenset(
    (
        "hd",
        "wide",
        "slim",
        "compact",
        "thin",
        "fast",
        "light",
        "high",
        "low",
        "zoom",
        "ccd",
        "amoled",
        "retina",
        "quiet",
        "tower",
        "itx",
        "led",
        "cooler",
        "speed",
    )
)
# A model with one of these, or any one letter, joined on is another model. Other endings only say more of it: SX210IS.
_ENDINGS = frozenset(("kf", "ks", "hx", "hs", "hq", "ge", "xm", *TRIMS, *NUMERALS))
_OPTIONAL = frozenset(map(key_of, ("series", "edition", "model", "gen", "generation", "mark", "mk", "the")))


def is_code(word: str) -> bool:
    return any(map(str.isdigit, word))


def _is_trim(word: str) -> bool:
    return word in TRIMS or word in NUMERALS


def name_parts(words: Sequence[str]) -> list[str]:
    """Keys of a name's parts. A trim or a short number means nothing by itself, so it joins the word before."""
    parts: list[str] = []
    for word in words:
        key = key_of(word)
        if key in _OPTIONAL and parts:
            continue
        if parts and (key in NUMERALS or (key in TRIMS and is_code(parts[-1])) or re.fullmatch(r"\d\d?|[a-z]", key)):
            parts[-1] += " " + word
        elif key:
            parts.append(word)
    return parts


def places(text: OfferText, part: str) -> list[Span]:
    """Where a part of a name stands, as that very model or not."""
    first, _, rest = part.partition(" ")
    spellings = [part]
    if rest:
        spellings += [f"{first} {filler} {rest}" for filler in ("series", "gen")]
        spellings += [f"{first} {rest}th", f"{first} mark {rest}"] if rest.isdigit() else []
        spellings += [f"{first} {NUMERALS[rest.lower()]}"] if rest.lower() in NUMERALS else []
    if shorter := re.fullmatch(r"[A-Za-z]{2,3}-([A-Za-z]+\d.*)", part):  # Sellers drop the DMC of DMC-FP3.
        spellings.append(shorter[1])
    if not is_code(part):
        spellings += feature.names if (feature := lexicon.features().get(key_of(part))) else ()
    spans = {span for spelling in spellings for span in text.find(key_of(spelling))}
    return sorted(span for span in spans if not (is_code(part) and text.is_amount(span.end - 1)))


def continues(text: OfferText, span: Span, asked: frozenset[str], *, inside: bool = False) -> bool:
    """Whether what follows makes it a neighbouring model: S24 Ultra, B550M, 5800X3D. `asked` holds the name's atoms."""
    following, gap = text.atom(span.end), text.gap(span.end)
    if following in ("", BREAK) or text.is_amount(span.end):
        return False
    if not gap and following != "plus":
        return (
            following[0].isdigit()
            or len(following) == 1
            or following in _ENDINGS
            or text.atom(span.end + 1)[:1].isdigit()
            and not text.gap(span.end + 1)
        )
    if following == "plus" and text.written(Span(span.end, span.end + 1)) == "+":
        return not gap
    if following in asked:
        return False
    if gap == "-" and len(following) == 1 and following.isalpha():
        return True
    after = text.atom(span.end + 1)
    if following in WEAK_TRIMS:
        is_bare_suffix = gap == "/" or after in ("", BREAK) or _is_trim(after)
        return (
            inside
            or (is_bare_suffix and following not in ("rgb", "argb", "wifi"))
            or (following in TRIMS and after not in _DESCRIBED and not text.names_kind(span.end + 1))
        )
    return _is_trim(following) and after not in _DESCRIBED and following not in ("professional", "premium", "deluxe")
