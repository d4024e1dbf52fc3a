"""What shows that two titles are not one product, and what shows that they are."""

from math import isclose

from big.classifier.identity import lexicon
from big.classifier.identity.codes import PART_NUMBER, Code
from big.classifier.identity.naming import NAME_WORDS
from big.classifier.identity.profile import Profile
from big.classifier.identity.title import Title

_ROUNDING = 0.03  # 1 TB and 1024 GB, or 6 ft and 1.8 m, are one size.
_PRICE_GAP = 4.0  # No shop sells one product at a quarter of another's price, even used.
SHORT_CODE = 4  # Characters. A maker may use a code this short in several of its lines.


def shared_model(one: Profile, other: Profile) -> tuple[Code, Code] | None:
    for code in one.models:
        for twin in other.models:
            if code.matches(twin):
                return code, twin
    for code in one.title.name_codes or one.models:
        for twin in other.title.name_codes or other.models:
            is_spaced = (code.prefix or code.after) == (twin.prefix or twin.after)  # "AP 849" and "AP-849".
            if is_spaced and (code in one.models or twin in other.models) and code.matches(twin):
                return code, twin
    return None


def _other_line(one: Profile, code: Code, other: Profile, twin: Code) -> bool:
    """A "Canon S95" is a "Canon PowerShot S95", but a "Galaxy S10" is no "Galaxy Tab S10"."""
    ours, theirs = _line(one, code), _line(other, twin)
    return code.size <= SHORT_CODE and bool(ours and theirs) and not (other.has(ours) and one.has(theirs))


def _line(profile: Profile, code: Code) -> str:
    is_a_line = code.after not in profile.category.ordinary and code.after not in profile.category.makers
    return code.after if is_a_line and code.place > 1 and code.after in profile.title.name_words else ""


def conflict(one: Profile, other: Profile, *, is_identified: bool = False) -> bool:
    """Whether the titles rule out that these are one product. With a shared identifier, one may omit the code."""
    a, b = one.title, other.title
    if a.extras != b.extras or one.editions != other.editions or _other_sizes(a, b) or _other_targets(a, b):
        return True
    if any(ours and theirs and ours != theirs for ours, theirs in zip(one.choices, other.choices, strict=True)):
        return True
    if "cartridge" in one.parts and a.colours and b.colours and a.colours != b.colours:
        return True  # Ink is bought for its colour.
    model = shared_model(one, other)
    trims = (a.trims ^ b.trims) - {code.number for code in a.name_codes + b.name_codes}  # "2" is "2nd generation".
    trims -= one.common
    if model and _other_line(one, model[0], other, model[1]):
        return True
    # A shared code says which model it is, so a "mini" or "classic" elsewhere in the name is only praise.
    other_trim = bool(trims)
    if model:
        unshared = (model[0].trims - model[1].trims - b.trims) | (model[1].trims - model[0].trims - a.trims)
        beside = model[0].trims & model[1].trims
        other_trim = bool(unshared - one.common - {model[0].prefix, model[1].prefix}) or any(
            map(str.isdecimal, trims - beside)
        )
    other_codes = not (is_identified and not (a.codes and b.codes)) and _other_codes(a, b, model)
    return other_trim or other_codes or (one.parts != other.parts and _other_kind(one, other))


def other_maker(one: Profile, other: Profile) -> bool:
    if not shared_model(one, other) and (_other_label(one, other) or _other_label(other, one)):
        return True
    if not one.maker or not other.maker:
        return False
    if one.maker == other.maker:  # It may be a foreign word for the kind of product, with the maker after it.
        ours, theirs = (one.category.makers.intersection(each.title.name_words[1:2]) for each in (one, other))
        return bool(ours and theirs) and ours != theirs and one.maker not in one.category.makers
    if _may_be_by(one, other) or _may_be_by(other, one):
        return False
    # A lens "for Canon" is not by Canon.
    return not (
        one.mentions(other.maker, one.title.target_start) and other.mentions(one.maker, other.title.target_start)
    )


def other_namesake(one: Profile, other: Profile) -> bool:
    """One title is one product, unless the shops state rival makers, or two part numbers of one series."""
    ours, theirs = _unshared_codes(one.title, other.title), _unshared_codes(other.title, one.title)
    return other_maker(one, other) or any(x.prefix == y.prefix != "" for x in ours for y in theirs)


def other_part_number(one: Profile, other: Profile) -> bool:
    """Two numbers of one series, where a name and its number have a word more: "Scout 8x42" and "Scout 8x42 HD"."""
    ours, theirs = ("".join(filter(str.isalnum, (each.mpn or "").casefold())) for each in (one, other))
    is_series = ours != theirs and ours[:SHORT_CODE] == theirs[:SHORT_CODE]
    fewer, more = sorted((set(each.title.name_words) - lexicon.COLOURS.keys() for each in (one, other)), key=len)
    return is_series and fewer < more and any((word in ours) != (word in theirs) for word in more - fewer)


def _other_label(one: Profile, other: Profile) -> bool:
    """A "Dome Kettle" that Acme makes is not Bolt's."""
    if not one.category.makers.isdisjoint({one.maker, *one.title.name_words[:2]} - {one.label}):
        return False
    claimed = other.label or (other.maker if len(one.distinctive_words) < NAME_WORDS else "")
    return bool(one.label and claimed) and not other.has(one.label) and not one.has(claimed)


def _may_be_by(one: Profile, other: Profile) -> bool:
    """A "Galaxy S24" leaves out the maker of a "Samsung Galaxy S24"."""
    if other.mentions(one.maker, other.title.model_start) or _abbreviates(one, other):
        return True
    return other.mentions(one.maker, other.title.target_start) and not other.lacks_any(one.own_words)


def _abbreviates(short: Profile, long: Profile) -> bool:
    """WD is Western Digital."""
    return len(short.maker) == 2 and short.maker == "".join(word[0] for word in long.title.name_words[:2])


def far_in_price(one: Profile, other: Profile) -> bool:
    if not one.price or not other.price:
        return False
    return max(one.price, other.price) > _PRICE_GAP * min(one.price, other.price)


def _other_codes(a: Title, b: Title, model: tuple[Code, Code] | None) -> bool:
    only_a, only_b = _unshared_codes(a, b), _unshared_codes(b, a)
    named_a, named_b = _naming(a, only_a, model and model[0]), _naming(b, only_b, model and model[1])
    if named_a and named_b:
        return True
    if model and model[0].size > SHORT_CODE:  # It settles the matter, but for a code right after it.
        named_a = [code for code in named_a if code.place > model[0].place and _is_a_version(code)]
        named_b = [code for code in named_b if code.place > model[1].place and _is_a_version(code)]
    if any(code.size <= 3 for code in named_a + named_b):
        return True  # "Buds 2" is not "Buds", though a long part number may be left out.
    if (named_a or named_b) and only_a and only_b and len(only_a) == len(a.codes):
        return True
    # An M2 inside is not an M3. Each colour has its own part number, but one colour has only one.
    return any(
        x.prefix == y.prefix != "" and (a.colours == b.colours or (x.number != y.number and x.size < PART_NUMBER))
        for x in only_a
        for y in only_b
    )


def _is_a_version(code: Code) -> bool:
    return code.prefix in ("", "v", "g", "x")


def _unshared_codes(title: Title, other: Title) -> list[Code]:
    found = [code for code in title.codes if not code.is_among(other.codes) and code.written not in other.trims]
    if not found:
        return found
    spaced = {*other.texts, *map(str.__add__, other.texts, other.texts[1:])}  # "108 R00645" is "108R00645".
    return [code for code in found if title.texts[code.place] not in spaced or code.size <= 3]


def _naming(title: Title, codes: list[Code], model: Code | None) -> list[Code]:
    """The codes that say which product it is. Given a model, those are the ones up to it and right after it."""
    end = min(title.name_end, model.place + 2) if model else title.name_end
    return [code for code in codes if code.place < end and not (model and code.is_bare and code.place < model.place)]


def _other_sizes(a: Title, b: Title) -> bool:
    for quantity in a.measures.keys() & b.measures.keys():
        fewer, more = sorted((a.measures[quantity], b.measures[quantity]), key=len)
        tolerance = 0 if quantity == "year" else _ROUNDING
        if not all(any(isclose(x, y, rel_tol=tolerance) for y in more) for x in fewer):
            return True
    return a.measures.get("count", {1}) != b.measures.get("count", {1})


def _other_kind(one: Profile, other: Profile) -> bool:
    """One is a case, say, and the other is not."""
    return _is_none_of(one, other.parts) or _is_none_of(other, one.parts)


def _is_none_of(profile: Profile, parts: frozenset[str]) -> bool:
    return bool(parts) and parts.isdisjoint(map(lexicon.PARTS.get, profile.title.name_words))


def _other_targets(a: Title, b: Title) -> bool:
    """A filter for the XK-410 is neither the XK-410 nor a filter for the XK-411."""
    if a.target_codes and b.target_codes:
        return not any(code.is_among(b.target_codes) for code in a.target_codes) or _target(a) != _target(b)
    return _is_for(a, b) or _is_for(b, a)


def _is_for(part: Title, host: Title) -> bool:
    return any(code.is_among(host.codes) and not code.is_among(part.codes) for code in part.target_codes)


def _target(title: Title) -> tuple[list[str], frozenset[str]]:
    """The maker and the trims of what it is for."""
    words = [token.text for token in title.tokens[title.target_start :] if token.kind == "word"]
    return words[:1], title.target_codes[0].trims
