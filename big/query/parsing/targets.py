"""Reads which products the opening words of a request name."""

from collections.abc import Sequence
from itertools import pairwise

from big.classifier.lexicon import NUMERALS, TRIMS
from big.classifier.words import singular
from big.model.query import Requirement, Target
from big.query.language import lexicon
from big.query.language.text import Text, is_code
from big.query.parsing.alternatives import alternatives
from big.query.parsing.numbers import take_counts, take_numbers, take_superlative
from big.query.parsing.tokens import NAMING, Token, written
from big.query.parsing.wishes import Wishes, brand_required, either_required, fit_required, words_required

# One model comes in several of each of these, so even with a model's name they must be confirmed.
_CHOICES = ("colour", "material", "connector", "plug ends", "wearer", "layout")


def read_targets(tokens: list[Token], wishes: Wishes) -> list[Target]:
    """Adds to `wishes` what the words ask of the product besides being it."""
    tokens = take_superlative(tokens, wishes)
    nouns = [token for token in reversed(tokens) if token.role == "kind"]
    noun = next((token for token in nouns if not token.as_property), nouns[0] if nouns else None)
    has_line = any(token.is_line for token in tokens) and noun is not None and _is_part_of_line(tokens, noun)
    tokens = take_numbers(
        take_counts(tokens, wishes, known_only=True), wishes, is_name=True, noun=None if has_line else noun
    )
    parts = alternatives(_take_choices(tokens, wishes))
    targets = [_target(part, wishes, is_one_of_several=len(parts) > 1) for part in parts]
    if len(targets) > 1:
        wishes.requirements = _rivals_as_choices(wishes.requirements)
    return targets


def _rivals_as_choices(requirements: Sequence[Requirement]) -> list[Requirement]:
    """No offer of "a 128GB Pixel and a 256GB iPhone" has both sizes."""
    rivals: dict[object, list[Requirement]] = {}
    for each in dict.fromkeys(requirements):
        unit, feature = lexicon.unit_named(each.unit), lexicon.feature_named(" ".join(each.words))
        about = (unit.dimension, each.words) if unit else (feature.group if feature else "") or each
        rivals.setdefault(about, []).append(each)
    return [group[0] if len(group) == 1 else either_required(*group) for group in rivals.values()]


def _is_part_of_line(tokens: Sequence[Token], noun: Token) -> bool:
    """As the RAM of "MacBook Air 16GB RAM"."""
    line = _line_kind(tokens)
    return line is not None and line.role == "device" and lexicon.kinds()[noun.key].role == "component"


def _line_kind(tokens: Sequence[Token]) -> lexicon.Kind | None:
    lines = Text(written(tokens)).scan(lexicon.product_lines())
    return lines[0][1] if lines else None


def _take_choices(tokens: list[Token], wishes: Wishes) -> list[Token]:
    """Takes "red or blue" and "Asus and MSI"."""
    for at in range(1, len(tokens) - 1):
        left, joint, right = tokens[at - 1 : at + 2]
        is_choice = joint.role == "or" or (joint.role == "and" and left.role == "brand")
        if is_choice and left.role == right.role and left.role in ("feature", "brand"):
            wishes.requirements.append(either_required(_required([left]), _required([right])))
            return _take_choices(tokens[: at - 1] + tokens[at + 2 :], wishes)
    return tokens


def _target(tokens: list[Token], wishes: Wishes, *, is_one_of_several: bool) -> Target:
    text, noun = written(tokens), _noun(tokens)
    if noun and (host := _host(tokens, noun)):
        wishes.requirements.append(fit_required(*(token.text for token in host)))
        tokens = [token for token in tokens if token not in host]
    brand = next((token for token in tokens if token.role == "brand"), None)
    name = _name(tokens, noun, brand)
    maker = brand if name or is_one_of_several else None
    is_plural = noun is not None and singular(noun.text.lower()) != noun.text.lower()
    is_one_model = bool(name) and (is_code(written(name)) or (brand is not None and not is_plural))
    traits = []
    for run in _runs([token for token in tokens if token not in (noun, maker, *name) and not _repeats(token, noun)]):
        if run[0].role == "purpose":
            wishes.preferences += [] if is_code(written(name)) else [run[0].text]
        elif is_one_model and run[0].feature and run[0].feature.group not in _CHOICES:
            traits.append(_required(run))
        else:
            wishes.requirements.append(words_required(run[0].text) if _is_second(run[0], brand) else _required(run))
    if noun and not name and (sort := _particular_sort(noun)):
        wishes.requirements.append(words_required(sort))
    return Target(
        text=text,
        noun=noun.text if noun else "",
        brand=maker.text if maker else "",
        name=tuple(word for token in name for word in token.text.split()),
        traits=tuple(traits),
    )


def _noun(tokens: Sequence[Token]) -> Token | None:
    """The last kind that is named, unless a plain word makes it something else, as in "guitar pick"."""
    noun = next((token for token in reversed(tokens) if token.role == "kind"), None)
    following = tokens[tokens.index(noun) + 1 :] if noun else []
    if noun and len(following) == 1 and (last := following[0]).role == "word" and last.text.isalpha():
        return noun if last.is_line or last.text.islower() != noun.text.islower() else None
    return noun


def _host(tokens: Sequence[Token], noun: Token) -> list[Token]:
    """In "iPhone 15 case" and "PS5 controller", what the thing is for."""
    before = tokens[: tokens.index(noun)]
    line, kind = _line_kind(before), lexicon.kinds()[noun.key]
    if line is None or not (kind.role == "accessory" or (line.role == "device" and kind.role == "product")):
        return []
    start = next((at for at, token in enumerate(before) if token.is_line), len(before))
    host = [token for token in before[start:] if token.role in ("word", "number", "generic") or token.is_line]
    makers = [token for token in before[:start] if token.role == "brand" and host]
    return [token for token in makers if host[0].key in lexicon.keys_for(token.text)] + host


def _name(tokens: Sequence[Token], noun: Token | None, brand: Token | None) -> list[Token]:
    """The words that tell one model or line from another; or all that name a kind that is not known."""
    tokens = _up_to_details(tokens, noun)
    plain = [token for token in tokens if token.role in ("word", "number", "property")]
    if noun is None:
        is_title = brand is None and any(token.text[0].isupper() for token in plain)
        others = [t for t in tokens if t.role == "kind" or (is_title and t.role == "purpose" and t.text.istitle())]
        plain = [token for token in tokens if token in plain or token in others]
        if not plain and not brand:
            return [token for token in tokens if token.role in NAMING][-1:]
    marked = [token for token in plain if token.is_line or token.key in TRIMS or is_code(token.text)]
    capitalised = [token for token in plain if not token.text.islower()]
    if not plain or not (noun is None or marked or len(capitalised) > (0 if brand else 1)):
        return []
    # Words after a model's code only describe it, and sellers differ in them.
    last = tokens.index((marked if is_code(written(marked)) else plain)[-1])
    while last + 1 < len(tokens) and _is_trim(tokens[last + 1]):
        last += 1
    span = tokens[tokens.index(plain[0]) : last + 1]
    # The noun is part of "Nothing Phone 2".
    inner = [token for token, following in pairwise(span) if token is noun and _is_short_number(following)]
    return [token for token in span if token in inner or token not in (noun, brand)]


def _up_to_details(tokens: Sequence[Token], noun: Token | None) -> Sequence[Token]:
    """After a model's code, its name ends at the noun, or where an amount stood."""
    for at, (token, following) in enumerate(pairwise(tokens), start=1):
        is_gap = following.start > token.end + 1 and not _is_trim(following)
        ends_name = is_gap or (token is noun and not _is_short_number(following))
        if ends_name and any(other.role in ("word", "number") and is_code(other.text) for other in tokens[:at]):
            return tokens[:at]
    return tokens


def _is_trim(token: Token) -> bool:
    return token.key in TRIMS or token.key in lexicon.WEAK_TRIMS or token.key in NUMERALS


def _is_short_number(token: Token) -> bool:
    return token.role == "number" and 0 < token.number < 100


def _runs(tokens: Sequence[Token]) -> list[list[Token]]:
    """Plain words next to each other make one phrase; any other token stands alone."""
    runs: list[list[Token]] = []
    for token in tokens:
        last = runs[-1][-1] if runs else None
        if last and {last.role, token.role} <= {"word", "property"} and token.start == last.end + 1:
            runs[-1].append(token)
        elif token.role != "generic":
            runs.append([token])
    return runs


def _repeats(token: Token, noun: Token | None) -> bool:
    """As the memory of "RAM memory"."""
    return noun is not None and token.role == "kind" and lexicon.kinds()[noun.key].is_a(lexicon.kinds()[token.key])


def _is_second(token: Token, brand: Token | None) -> bool:
    """A second maker is that of a part: "Asus AMD motherboard"."""
    return token.role == "brand" and token is not brand


def _particular_sort(noun: Token) -> str:
    """What a "PoE switch" or a "trackball" must be besides a switch or a mouse."""
    if noun.key not in lexicon.kinds()[noun.key].particular:
        return ""
    first = noun.text.split()[0]
    return first if lexicon.feature_named(first) else noun.text


def _required(tokens: Sequence[Token]) -> Requirement:
    return brand_required(tokens[0].text) if tokens[0].role == "brand" else words_required(*(t.text for t in tokens))
