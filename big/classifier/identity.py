"""Links offers and reviews into products, one at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from big.classifier import variants
from big.classifier.matching import same_product
from big.classifier.title import model_codes, parse, short_name
from big.classifier.variants import Profile
from big.classifier.words import fold

__all__ = ["Linker", "model_codes", "short_name"]

# These bound the work for one offer, however many products are known.
_BLOCK_SIZE = 60
_CANDIDATES = 8
_MEMBERS = 12

_SURE = 0.8  # What the learned matcher must say when no identifier settles it. A wrong link is worse than none.
_BY_IDENTIFIER, _BY_MODEL, _BY_WORDS, _DOUBTFUL, _NO = 4, 3, 2, 1, 0


class Linker:
    """Gives each offer or review a product's id.

    An id never changes, and products are never merged. A title joins a product only if it conflicts with none of the
    product's titles, so a vague title cannot bridge two variants.

    `category_words` are words that tell nothing apart here, such as the query's. `same` and `different` are the user's
    corrections, as pairs of names; they overrule everything else.
    """

    def __init__(
        self,
        category_words: str | Iterable[str] = (),
        *,
        same: Iterable[tuple[str, str]] = (),
        different: Iterable[tuple[str, str]] = (),
    ) -> None:
        hint = parse(category_words if isinstance(category_words, str) else " ".join(category_words))
        # The words before a model's code are a brand's, which does tell products apart.
        self._common = frozenset(hint.name_words[1:] if hint.codes else hint.name_words)
        self._same: dict[str, set[str]] = {}
        for pair in same:
            group = set().union(*(self._same.get(name, {name}) for name in map(_plain, pair)))
            self._same.update(dict.fromkeys(group, group))
        self._different: defaultdict[str, set[str]] = defaultdict(set)
        for one, other in different:
            self._different[_plain(one)].add(_plain(other))
            self._different[_plain(other)].add(_plain(one))
        self._members: list[list[Profile]] = []
        self._by_key: dict[str, int] = {}
        self._by_name: defaultdict[str, dict[str, int]] = defaultdict(dict)  # Name, then maker.
        self._blocks: defaultdict[str, dict[int, None]] = defaultdict(dict)  # Ordered sets of products.

    def add(
        self,
        key: str,
        name: str,
        *,
        brand: str | None = None,
        gtin: str | None = None,
        mpn: str | None = None,
        price: float | None = None,
    ) -> int:
        """The id of the product, old or new. A key that was added before keeps its product."""
        identifiers = _identifiers(gtin, mpn)
        product = self._by_key.get(key)
        if product is None:
            product = self._link(variants.profile(name, brand, price, self._common), identifiers)
            self._by_key[key] = product
        for identifier in identifiers:
            self._index(identifier, product)
        return product

    def find(self, title: str) -> int | None:
        """The product that a review's title speaks of; of several variants, the first seen."""
        return next(iter(self.find_all(title)), None)

    def find_all(self, title: str) -> list[int]:
        """Every variant that the title fits: a review that names no capacity speaks of them all."""
        profile = variants.profile(title, None, None, self._common)
        corrected = self._corrected(_plain(title))
        if corrected is not None:
            return [corrected]
        found = self._matches(profile, _blocks_of(profile), [])
        makers = {self._members[product][0].maker for product in found}
        return found if profile.maker or len(makers) == 1 else []

    def _link(self, profile: Profile, identifiers: list[str]) -> int:
        name = _plain(profile.name)
        product = self._corrected(name)
        if product is None and name:
            product = self._by_name[name].get(profile.maker)
        if product is not None:
            self._by_name[name][profile.maker] = product
            return product
        blocks = _blocks_of(profile)
        found = self._matches(profile, blocks, identifiers)
        if len(found) > 1:  # It is one of these variants, but which? Only one that is as vague will do.
            sizes = profile.title.measures.keys()
            found = [p for p in found if all(m.title.measures.keys() <= sizes for m in self._members[p])]
        if found:
            product = found[0]
        else:
            product = len(self._members)
            self._members.append([])
        members = self._members[product]
        if len(members) < _MEMBERS or any(_is_news(quantity, members) for quantity in profile.title.measures):
            members.append(profile)
        self._by_name[name][profile.maker] = product
        for block in blocks:
            self._index(block, product)
        return product

    def _index(self, block: str, product: int) -> None:
        products = self._blocks[block]
        products[product] = None
        if len(products) > _BLOCK_SIZE:
            del products[next(iter(products))]

    def _products_named(self, names: Iterable[str]) -> set[int]:
        return {product for name in names for product in self._by_name.get(name, {}).values()}

    def _corrected(self, name: str) -> int | None:
        return min(self._products_named(self._same.get(name, ())), default=None)

    def _matches(self, profile: Profile, blocks: list[str], identifiers: list[str]) -> list[int]:
        """The products with the strongest kind of evidence, oldest first."""
        name = _plain(profile.name)
        barred = self._products_named(
            other for alias in self._same.get(name, (name,)) for other in self._different.get(alias, ())
        )
        identified = {product: found for found in identifiers for product in self._blocks.get(found, ())}
        shared = Counter(chain.from_iterable(self._blocks.get(block, ()) for block in blocks))
        candidates = {*list(identified)[:_CANDIDATES], *sorted(shared, key=shared.__getitem__)[-_CANDIDATES:]}
        evidence = {p: self._evidence(profile, p, identified.get(p, "")) for p in sorted(candidates - barred)}
        best = max(evidence.values(), default=_NO)
        found = [product for product, strength in evidence.items() if strength == best != _NO]
        if best != _DOUBTFUL:
            return found
        pairs = [({"name": profile.name}, {"name": self._members[product][0].name}) for product in found]
        return [product for product, chance in zip(found, same_product(pairs), strict=True) if chance >= _SURE]

    def _evidence(self, profile: Profile, product: int, identifier: str) -> int:
        members = self._members[product]
        if identifier:
            evidence = _BY_IDENTIFIER
        elif any(variants.same_model(profile, member) for member in members if member.models):
            evidence = _BY_MODEL
        elif all(_by_words(profile, member) for member in members):
            evidence = _by_words(profile, members[0])
        else:
            return _NO
        # A GTIN is the world's; a part number is only its maker's.
        if not identifier.startswith("gtin") and any(variants.other_maker(profile, member) for member in members):
            return _NO
        if any(variants.conflict(profile, member) for member in members):
            return _NO
        far = [variants.far_in_price(profile, member) for member in members if member.price]
        return _NO if far and all(far) and not identifier else evidence


def _by_words(one: Profile, other: Profile) -> int:
    """Without a shared model, one title may say more than the other, but each must not say something else."""
    if one.own_words.isdisjoint(other.own_words) or bool(one.title.target_codes) != bool(other.title.target_codes):
        return _NO
    if variants.lacks(one, other.own_words) and variants.lacks(other, one.own_words):
        return _NO
    shorter, longer = variants.lacks(one, other.details), variants.lacks(other, one.details)
    if shorter and longer and not (one.title.name_codes and other.title.name_codes):
        return _NO
    if bool(one.models) != bool(other.models):
        return _DOUBTFUL if len(one.own_words & other.own_words) > 1 else _NO
    return _DOUBTFUL if shorter or longer or one.models else _BY_WORDS


def _is_news(quantity: str, members: list[Profile]) -> bool:
    return all(quantity not in member.title.measures for member in members)


def _plain(name: str) -> str:
    return " ".join(fold(name).split())


def _identifiers(gtin: str | None, mpn: str | None) -> list[str]:
    """Placeholders such as "N/A" and "0000000000000" identify nothing. The stronger identifier comes last."""
    part = "".join(filter(str.isalnum, fold(mpn or "")))
    digits = "".join(filter(str.isdecimal, gtin or "")).lstrip("0")
    found = [f"mpn {part}"] if len(part) > 3 and len(set(part)) > 1 and not part.isalpha() else []
    return [*found, f"gtin {digits}"] if len(digits) > 6 and len(set(digits)) > 1 else found


def _blocks_of(profile: Profile) -> list[str]:
    """Only products that share one of these keys are compared."""
    title = profile.title
    words = [word for word in title.name_words if word in profile.own_words][:4]
    numbers = [code.number for code in (title.codes + title.target_codes)[:4]]
    sizes = [f"{quantity} {max(amounts):.2g}" for quantity, amounts in title.measures.items()]
    details = [*title.trims, *sizes[:2], *title.extras][:4]
    narrow = [f"{number} {word}" for number in numbers[:2] for word in words[:3]]
    anchor = next(iter(numbers + words), "")
    return (
        numbers + narrow + (words if len(words) < 3 or not numbers else words[1:3]) + [f"{anchor} {d}" for d in details]
    )
