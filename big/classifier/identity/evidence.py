"""How strongly a title is tied to the titles of a known product."""

from enum import IntEnum

from big.classifier.identity import lexicon, naming, variants
from big.classifier.identity.codes import PART_NUMBER
from big.classifier.identity.profile import Profile


class Evidence(IntEnum):
    NONE = 0
    SOME_WORDS = 1
    SHORT_CODE = 2
    SAME_NAME = 3
    MODEL = 4
    IDENTIFIER = 5


def weigh(profile: Profile, members: list[Profile], identifier: str) -> Evidence:
    """`identifier` is the GTIN or part number that they share, if any. One conflict with any member undoes all."""
    if identifier and any(not profile.title.words.isdisjoint(member.title.words) for member in members):
        evidence = Evidence.IDENTIFIER
    else:
        evidence = max(_by_model(profile, member) for member in members)
    if not evidence and not any(_says_else(profile, member) for member in members):
        evidence = max(_by_words(profile, member) for member in members)
    if not evidence or any(variants.conflict(profile, member, is_identified=bool(identifier)) for member in members):
        return Evidence.NONE
    # A GTIN is the world's; a part number is only its maker's.
    if not identifier.startswith("gtin") and any(variants.other_maker(profile, member) for member in members):
        return Evidence.NONE
    far = [variants.far_in_price(profile, member) for member in members if member.price]
    return Evidence.NONE if far and all(far) and not identifier else evidence


def _by_model(one: Profile, other: Profile) -> Evidence:
    model = variants.shared_model(one, other)
    if not model:
        return Evidence.NONE
    is_doubtful = model[0].size <= variants.SHORT_CODE and _names_differ(one, other)
    return Evidence.SHORT_CODE if is_doubtful else Evidence.MODEL


def _says_else(one: Profile, other: Profile) -> bool:
    """Without a shared model, one title may say more than the other, but each must not say something else."""
    if one.models and other.models and any(code.size < PART_NUMBER for code in one.models + other.models):
        return True
    return _names_differ(one, other) or (_lacks_variant(one, other) and _lacks_variant(other, one))


def _by_words(one: Profile, other: Profile) -> Evidence:
    if one.own_words.isdisjoint(other.own_words) or bool(one.title.target_codes) != bool(other.title.target_codes):
        return Evidence.NONE
    if not one.models and not other.models:
        if _omits(one, other) or _omits(other, one):
            return Evidence.NONE
        if _is_one_version(one, other):
            return Evidence.SAME_NAME
        if _has_name_of(one, other) and _has_name_of(other, one):
            is_unsure = _lacks_variant(one, other) or _lacks_variant(other, one)
            return Evidence.SOME_WORDS if is_unsure else Evidence.SAME_NAME
    shorter, longer = one.lacks_any(other.details), other.lacks_any(one.details)
    if shorter and longer and not (one.title.name_codes and other.title.name_codes):
        return Evidence.NONE
    if bool(one.models) != bool(other.models):
        # A shop may leave out a part number, but an "Acme Kettle" could be any of Acme's models.
        is_part_number = all(code.size >= PART_NUMBER or code.is_bare for code in one.models + other.models)
        return Evidence.SOME_WORDS if is_part_number and len(one.own_words & other.own_words) > 2 else Evidence.NONE
    return Evidence.SOME_WORDS if shorter or longer or one.models or (one.mpn and other.mpn) else Evidence.SAME_NAME


def _is_one_version(one: Profile, other: Profile) -> bool:
    """What follows "Nisus Writer 5.1" only says what that is."""
    ours, theirs = (each.title.texts[: each.title.model_start + 1] for each in (one, other))
    return ours == theirs and any("." in code.number for code in one.title.name_codes[:1])


def _lacks_variant(one: Profile, other: Profile) -> bool:
    return one.lacks_any(naming.variant_words(other.title, one.title, other.category.ordinary))


def _omits(one: Profile, other: Profile) -> bool:
    ordinary = other.category.ordinary
    trims = naming.variant_words(other.title, one.title, ordinary).intersection(lexicon.TRIMS)
    return one.lacks_any(naming.inserted_words(other.title, other.common) - ordinary | trims)


def _has_name_of(one: Profile, other: Profile) -> bool:
    """Whether it names a maker, a line and the kind of product, and nothing that the other does not."""
    name = _name(one, other)
    names_its_kind = name != one.distinctive_words or not one.common.isdisjoint(one.title.name_words)
    return names_its_kind and len(name) >= naming.NAME_WORDS and not other.lacks_any(name)


def _name(one: Profile, other: Profile) -> frozenset[str]:
    """Its distinctive words, less the kind of product where another language has put that before the maker."""
    words = one.title.name_words
    if one.common and one.common.isdisjoint(words) and other.maker in words:
        return one.distinctive_words.difference(words[: words.index(other.maker)])
    return one.distinctive_words


def _names_differ(one: Profile, other: Profile) -> bool:
    return one.lacks_any(_name(other, one)) and other.lacks_any(_name(one, other))
