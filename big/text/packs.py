"""How much a pack holds, by its title: "6 x 330 ml", "1 kg x 6 Bags", "12 rolls of 200 sheets"."""

import re
from functools import lru_cache
from math import isclose, prod
from typing import NamedTuple

from big.text.numbers import NUMBER, read_number
from big.text.units import Amount, find_amounts
from big.text.words import fold_in_place

# What packs are counted in. Each noun, with its other spellings; any of them may end in "s".
_HOLDERS = """pack pk pck packet packung packungen paquet paquete pacco pacchi confezione confezioni pak
        pakken opakowan;
    box boxes carton case karton boite caja scatole;
    bag sack pouch pouches beutel tuten sac bolsa sacchetti buste zakken zak;
    bottle flasche flaschen bouteille botella bottiglie flessen butelek;
    can tin dose dosen canette lata lattine blikken blikje puszek; jar tub tube glaser pot bote; bar riegel barre;
    roll rolle rollen rouleau rouleaux rollo rotoli rolek rullar; ream ries ramette resma risme"""
_CONTENTS = """sheet blatt feuille hoja fogli vellen vel listkow arkuszy;
    wash washes load wl waschladungen waschen waschgange lavage lavado lavaggi wasbeurten pran;
    serving portion portionen racione porzioni;
    capsule caps softgel kapseln capsula kapsulek; tablet tabs tabletten comprime comprimido compresse pastille
        tabletek;
    pod pads dosette cialde k-cup; sachet teabag teebeutel bustine bolsita; wipe tucher lingette toallita salviette;
    nappy nappies diaper windeln couche panale pannolini luiers; battery batteries batterien pile pila batterijen;
    pair paar paire pare paia; blade klingen lame; cartridge patronen cartouche cartucho; filter filtre filtro filtri;
    egg eier oeuf huevo uova; lens lenses linsen;
    piece pc pcs pce count ct unit stuck stk st stuks unite unidade ud uds pezzi pz szt sztuk"""


def _nouns(table: str) -> dict[str, str]:
    return {form: row.split()[0] for row in table.split(";") for word in row.split() for form in (word, word + "s")}


HOLDERS = _nouns(_HOLDERS)
NOUNS = HOLDERS | _nouns(_CONTENTS)
# These say how far a pack goes, and not how many things are in it.
_YIELDS = frozenset({"sheet", "wash", "serving"})
_MEASURED = frozenset({"weight", "volume", "length", "area", "capacity", "power", "energy", "charge"})
_SAME = 0.06  # A size in two systems of units differs by this share at most.
_LONGEST_TITLE = 400

_OF = r"(?:of|a|de|da|di|van|met|mit|zu|con|po|je)"
_A_HOLDER = "|".join(form for form in HOLDERS if not form.endswith("s"))
_COUNT = re.compile(
    rf"(?<![\w.,/#-])(?P<number>{NUMBER})(?:er)?[ -]?(?!x(?![a-z])|per )"
    r"(?=(?:(?P<first>[a-z]+(?:-cups?)?)(?:[ -](?P<second>[a-z]+)"
    rf"(?: (?P<third>[a-z]+))?)?)\b)"
    rf"|\b(?:\w*pack|{_A_HOLDER}|set|lot|crate|tray|bundle|sleeve|strip|doos)(?: {_OF} |/(?!(?:19|20)\d\d))"
    rf"(?P<many>\d{{1,4}})(?![.,]?\d)"
    rf"|(?<![\w.,/#-])(?P<each>\d{{1,4}})(?: ?/ ?| per )(?:{_A_HOLDER}|bx|cs|pkg)\b"
    r"|(?<![\w.,/-])(?P<times>\d{1,4}) ?[x×*](?![a-wyz])"
    r"|(?:(?<![\w])|(?<=\d[gl])|(?<=kg|ml|oz|lb))[x×*] ?(?P<by>\d{1,4})(?![.,]?\d|[a-z])"
    r"|(?:(?<=pack \()|(?<=box \())(?P<bare>\d{1,3})\)"
)
_OF_SO_MANY = re.compile(rf"(?<=s) {_OF} (\d{{1,4}})(?=$|[,)](?!\d)| [(-])")  # As in "4 boxes of 50".
_A_CONTENT = rf"\d{{1,4}} (?:{'|'.join(NOUNS.keys() - HOLDERS.keys())})\b"
# Anything is a holder in "12 pads of 100 sheets" and "3 strips, 10 tablets each".
_HOLDS_MORE = re.compile(rf"(?<=s)(?: (?:of|[x×]) {_A_CONTENT}|\W{{1,3}}{_A_CONTENT} each)")
_SO_MANY_OF_SO_MANY = re.compile(r"[a-z]s(?:, | \()([2-9]|1[02]) [x×] ([2-9]\d|\d{3})\)?$")  # As in "Bags, 6 x 80".
_WORDS_FOR_COUNTS = {"twin": 2, "double": 2, "doppel": 2, "duo": 2, "triple": 3} | {
    word: count
    for count, word in enumerate("two three four five six seven eight nine ten eleven twelve".split(), 2)  # noqa: SIM905
}
_COUNT_IN_WORDS = re.compile(rf"\b({'|'.join(_WORDS_FOR_COUNTS)})[ -]?(?=pack|pk|ream)")
_DOZENS = re.compile(rf"\b(?:(\d\d?|half|one|{'|'.join(_WORDS_FOR_COUNTS)})(?: a)?[ -])?dozen\b")
_IS_A_GRADE = re.compile(r"\b(?:size|gr\.|grosse|taille|talla|no\.|omega|stage|type) ?$")
_TOTAL_AFTER = re.compile(r"\W{0,2}(?:in )?(?:total|gesamt|insgesamt|au total|en total|totale)")
_TOTAL_BEFORE = re.compile(r"(?:total\w*|gesamt\w*|=)\W{0,3}(?:of |weight )?$")
_EACH_AFTER = re.compile(r" ?(?:each|ea\b|/ ?[a-z]|per |pro |par |por |chacun)")
# The amount describes something else: "for dogs up to 10 kg", "25 g protein", "80 g/m²", "makes 5 l".
_NO_CONTENT_BEFORE = re.compile(
    r"(?:\b(?:up to|bis(?: zu)?|jusqu'a|hasta|fino a|over|under|ab|makes|ergibt|treats|covers|max\.?|fits) |[<>+] ?"
    r"|\d ?(?:kg|lbs?)?(?:[-–]| to | bis ))$"
)
_NO_CONTENT_AFTER = re.compile(r" ?(?:of )?(?:protein|eiweiss|sugar|fat|carbs|fibre|fiber)\b(?! powder| bar)|/m|-\d")


class Pack(NamedTuple):
    # The whole pack in each measure that its title gives: a dimension of `units`, a noun of `NOUNS`, "piece" for the
    # number of things of any kind, and "oz", which may be a weight or a volume.
    contents: dict[str, float]
    pieces: int | None  # How many bags, cans or reams it has.


class _Count(NamedTuple):
    number: float
    noun: str  # Empty for a bare multiplier.
    start: int
    end: int


@lru_cache(maxsize=1 << 12)
def pack_of(title: str) -> Pack:
    """A measure that the title leaves in doubt, as by naming two sizes, is left out."""
    title = title[:_LONGEST_TITLE]
    text = _COUNT_IN_WORDS.sub(
        lambda found: f"{_WORDS_FOR_COUNTS[found[1]]} ".rjust(len(found[0])), fold_in_place(title)
    )
    text = _DOZENS.sub(_in_pieces, text)
    amounts = find_amounts(title)
    counts = _counts(text, amounts)
    outer = [count for count in counts if count.noun in HOLDERS or not count.noun]
    inner = [count for count in counts if count not in outer]
    pieces = _product([count.number for count in outer])
    contents: dict[str, float] = {}
    for count in outer:
        if count.noun:
            contents[count.noun] = pieces if count.noun not in ("pack", "box") else count.number
    for noun in dict.fromkeys(count.noun for count in inner):
        each = [(count.number, count.start, count.end) for count in inner if count.noun == noun]
        times = 1 if noun not in _YIELDS and each[0][0] == pieces else pieces
        if whole := _whole(each, times, text, is_total=noun == "sheet" and "ream" in contents and each[0][0] > 600):
            contents[noun] = whole
    things = [contents[count.noun] for count in inner if count.noun not in _YIELDS and count.noun in contents]
    if things or outer:
        contents["piece"] = max(things, default=pieces)
    contents |= _measures(amounts, text, pieces, inner)
    return Pack(contents, int(contents["piece"]) if "piece" in contents else None)


def _in_pieces(dozens: re.Match[str]) -> str:
    """Of the same length, so that positions carry over."""
    times = dozens[1] or "1"
    number = 0.5 if times == "half" else int(times) if times.isdecimal() else _WORDS_FOR_COUNTS.get(times, 1)
    return f"{12 * number:g}pc".ljust(len(dozens[0]))


def _counts(text: str, amounts: list[Amount]) -> list[_Count]:
    found = []
    for match in _COUNT.finditer(text):
        group = next(name for name in ("number", "many", "each", "times", "by", "bare") if match[name])
        if any(amount.start <= match.start(group) < amount.end for amount in amounts):
            continue
        if _IS_A_GRADE.search(text[: match.start(group)]):
            if by := re.match(r" ?([1-9]\d{0,3})\b(?![.,]\d)", text[match.end() :]) if group == "times" else None:
                found.append(_Count(float(by[1]), "", match.end(), match.end() + by.end()))
            continue
        number, noun, end = read_number(match[group]), "", match.end()
        if group == "number":
            word = next((name for name in ("first", "second", "third") if _noun(match, name)), None)
            if match["first"] not in HOLDERS and _HOLDS_MORE.match(text, match.end("first")):
                end = match.end("first")
            elif word or _counts_the_product(match, text):
                noun, end = NOUNS[match[word]] if word else "piece", match.end(word or "first")
            else:
                continue
        elif group != "times" and (after := re.match(r" ?([a-z]+)", text[end:])) and after[1] in NOUNS:
            noun, end = NOUNS[after[1]], end + after.end()
        if group == "times" and (many := _SO_MANY_OF_SO_MANY.search(text)) and _is_a_pack(many, match):
            found += [_Count(float(many[1]), "", *many.span(1)), _Count(float(many[2]), "piece", *many.span(2))]
        elif number and number % 1 == 0 and (noun or not _is_a_side(text, match, amounts)):
            found.append(_Count(float(number), noun, match.start(), end))
            if group == "number" and noun in HOLDERS and (each := _OF_SO_MANY.match(text, end)):
                found.append(_Count(float(each[1]), "piece", *each.span(1)))
    return found


def _noun(match: re.Match[str], group: str) -> bool:
    """In "12 double rolls" the noun comes later. In "3 ply rolls" the number is no count."""
    if group != "first" and (
        re.match(r"ply|lagig|plis|capas|veli|in\b|for\b|with\b|stage|blade|day|month", match["first"])
        or int(re.sub(r"\D", "", match["number"])) < 4
    ):
        return False
    return match[group] in NOUNS


def _is_a_pack(many: re.Match[str], times: re.Match[str]) -> bool:
    """The two sides of a box are more alike than the two counts of a pack."""
    return many.start(1) == times.start() and int(many[2]) >= 5 * int(many[1])


def _counts_the_product(match: re.Match[str], text: str) -> bool:
    """As in "Nitrile Gloves, 200 gloves" and "6 boxes, 80 tissues each"."""
    plural = match["first"].endswith("s") and len(match["first"]) > 3
    is_repeated = match["first"] in text[: match.start()] and text[: match.start()].endswith((", ", "(", "- "))
    return plural and (match["second"] == "each" or is_repeated)


def _is_a_side(text: str, match: re.Match[str], amounts: list[Amount]) -> bool:
    """As in "40 x 60 cm", "4x4" and "10x zoom"."""
    following = next((amount for amount in amounts if 0 <= amount.start - match.end() <= 3), None)
    if following:
        return following.unit.symbol in ("mm", "cm", "in")
    if bare := re.match(r" ?\d+[ -]?([a-z×]*)", text[match.end() :]):
        return bare[1] not in ("x", "×", *NOUNS)
    return bool(re.match(r" ?(?:zoom|optical|concentrat|strong|more|faster)", text[match.end() :]))


def _product(numbers: list[float]) -> float:
    """ "2 x 12 cans" are 24, and so are "24 cans (2 x 12)" and "24 x 330 ml, 24 pack"."""
    distinct = sorted(set(numbers))
    return distinct[-1] if len(distinct) > 2 and prod(distinct[:-1]) == distinct[-1] else prod(distinct)


def _measures(amounts: list[Amount], text: str, pieces: float, inner: list[_Count]) -> dict[str, float]:
    found: dict[str, float] = {}
    stated = [
        amount
        for amount in amounts
        if amount.unit.dimension in _MEASURED
        and amount.unit.symbol not in ("mg", "mm", "cm", "in")
        and not _NO_CONTENT_BEFORE.search(text[max(0, amount.start - 12) : amount.start])
        and not _NO_CONTENT_AFTER.match(text, amount.end)
    ]
    for dimension in dict.fromkeys(amount.unit.dimension for amount in stated):
        own = [amount for amount in stated if amount.unit.dimension == dimension]
        own.sort(key=lambda amount: amount.unit.imperial)
        # "100 capsules, 520 g" is the whole; "12 pieces x 50 g" and "50 g each, 12 count" are not.
        is_each = any(
            _EACH_AFTER.match(text, amount.end) or re.search(rf"(?:[x×]|\b{_OF}) ?$", text[: amount.start])
            for amount in own
        )
        plain = [count.number for count in inner if count.noun == "piece" or (is_each and count.noun not in _YIELDS)]
        times = pieces if pieces > 1 else max(plain, default=1)
        if whole := _whole([(amount.value, amount.start, amount.end) for amount in own], times, text):
            found[dimension] = whole
            if ounces := next((amount.unit for amount in own if amount.unit.symbol == "oz"), None):
                found["oz"] = whole / ounces.size
    return found


def _whole(sizes: list[tuple[float, int, int]], times: float, text: str, *, is_total: bool = False) -> float | None:
    """The whole pack, from the sizes that a title gives in one measure, each with its place in the text."""
    for size, start, end in sizes:
        if _TOTAL_AFTER.match(text, end) or _TOTAL_BEFORE.search(text[max(0, start - 16) : start]):
            return size
    least, most = min(sizes)[0], max(sizes)[0]
    if isclose(least, most, rel_tol=_SAME):
        return sizes[0][0] * (1 if is_total else times)
    return most if isclose(least * times, most, rel_tol=_SAME) else None
