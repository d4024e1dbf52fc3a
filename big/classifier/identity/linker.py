"""Links offers and reviews into products, one at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from big.classifier.identity import variants
from big.classifier.identity.evidence import Evidence, weigh
from big.classifier.identity.matching import same_product
from big.classifier.identity.naming import Category
from big.classifier.identity.profile import Profile, profile_of
from big.classifier.identity.title import model_codes, short_name
from big.text.words import fold

__all__ = ["Linker", "model_codes", "short_name"]

# These bound the work for one offer, however many products are known.
_BLOCK_SIZE = 60
_CANDIDATES = 8
_MEMBERS = 12
_NEAR = 0.5  # A candidate shares at least this part of the blocks that the nearest one does.


# What the learned matcher must say where the evidence leaves doubt. A wrong link is worse than none.
_THRESHOLDS = {Evidence.SOME_WORDS: 0.8, Evidence.SHORT_CODE: 0.5}


class Linker:
    """Gives each offer or review a product's id.

    Products are never merged, and an offer moves only for its own identifiers. A title joins a product only if it
    conflicts with none of the product's titles, so a vague title cannot bridge two variants.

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
        self._category = Category(category_words if isinstance(category_words, str) else " ".join(category_words))
        self._same: dict[str, set[str]] = {}
        for pair in same:
            group = set().union(*(self._same.get(name, {name}) for name in map(_plain, pair)))
            self._same.update(dict.fromkeys(group, group))
        self._different: defaultdict[str, set[str]] = defaultdict(set)
        for one, other in different:
            self._different[_plain(one)].add(_plain(other))
            self._different[_plain(other)].add(_plain(one))
        self._members: list[list[Profile]] = []
        self._numbered: defaultdict[int, list[Profile]] = defaultdict(list)  # Members that state a part number.
        self._by_key: dict[str, int] = {}
        self._by_name: defaultdict[str, dict[int, Profile]] = defaultdict(dict)  # Then by product.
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
        """The id of the product, old or new. A key keeps its product, unless new identifiers say otherwise."""
        identifiers = _identifiers(gtin, mpn)
        product = self._by_key.get(key)
        if product is not None and all(product in self._blocks.get(each, ()) for each in identifiers):
            return product
        profile = profile_of(name, self._category, brand, mpn, price)
        if product is None:
            self._category.learn(profile.title, profile.maker, is_stated=bool(brand) and not profile.label)
            product = self._link(profile, identifiers)
        self._by_key[key] = product = self._identified(product, profile, identifiers) if identifiers else product
        if mpn and len(self._numbered[product]) < _MEMBERS:
            self._numbered[product].append(profile)
        for identifier in identifiers:
            self._index(identifier, product)
        return product

    def find(self, title: str) -> int | None:
        """The product that a review's title speaks of; of several variants, the first seen."""
        return next(iter(self.find_all(title)), None)

    def find_all(self, title: str) -> list[int]:
        """Every variant that the title fits: a review that names no capacity speaks of them all."""
        profile = profile_of(title, self._category)
        corrected = self._corrected(_plain(title))
        if corrected is not None:
            return [corrected]
        is_comparison = not profile.title.words.isdisjoint(("vs", "versus"))  # Whose verdict would it be?
        return [] if is_comparison else self._matches(profile, _blocks_of(profile), [])

    def _link(self, profile: Profile, identifiers: list[str]) -> int:
        name = _plain(profile.name)
        namesakes = self._by_name[name]
        product = self._corrected(name)
        if product is None and name:
            fitting = (known for known, twin in namesakes.items() if not variants.other_namesake(profile, twin))
            product = next(fitting, None)
        if product is None:
            product = self._join(profile, identifiers)
        if len(namesakes) < _BLOCK_SIZE:
            namesakes.setdefault(product, profile)
        return product

    def _identified(self, product: int, profile: Profile, identifiers: list[str]) -> int:
        """An offer is linked by its row, and its page may then show it to be another product."""
        if self._corrected(_plain(profile.name)) is not None:
            return product
        matches = self._matches(profile_of(profile.name, self._category, profile.brand), [], identifiers)
        if others := [each for each in matches if any(each in self._blocks.get(found, ()) for found in identifiers)]:
            return product if product in others else others[0]
        if any(variants.other_part_number(profile, known) for known in self._numbered[product]):
            self._members.append([profile])
            return len(self._members) - 1
        return product

    def _join(self, profile: Profile, identifiers: list[str]) -> int:
        blocks = _blocks_of(profile)
        found = self._matches(profile, blocks, identifiers)
        if len(found) > 1:  # It is one of these variants, but which? Only one that is as vague will do.
            sizes = profile.title.measures.keys()
            found = [p for p in found if all(member.title.measures.keys() <= sizes for member in self._members[p])]
        if not found:
            found = [len(self._members)]
            self._members.append([])
        members = self._members[found[0]]
        if len(members) < _MEMBERS or any(_is_news(quantity, members) for quantity in profile.title.measures):
            members.append(profile)
        for block in blocks:
            self._index(block, found[0])
        return found[0]

    def _index(self, block: str, product: int) -> None:
        products = self._blocks[block]
        products[product] = None
        if len(products) > _BLOCK_SIZE:
            del products[next(iter(products))]

    def _products_named(self, names: Iterable[str]) -> set[int]:
        return {product for name in names for product in self._by_name.get(name, ())}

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
        nearest = sorted(shared, key=shared.__getitem__)[-_CANDIDATES:]
        candidates = {
            *list(identified)[:_CANDIDATES],
            *list(self._blocks.get(_own_block(profile), ()))[-_CANDIDATES:],  # However many words others share.
            *(p for p in nearest if shared[p] >= _NEAR * shared[nearest[-1]]),
        }
        evidence = {p: weigh(profile, self._members[p], identified.get(p, "")) for p in sorted(candidates - barred)}
        best = max(evidence.values(), default=Evidence.NONE)
        found = [product for product, strength in evidence.items() if strength == best != Evidence.NONE]
        firsts = [self._members[product][0] for product in found]
        if any(variants.other_maker(firsts[0], other) for other in firsts[1:]):
            return []  # It names no maker, and several have such a product.
        if best not in _THRESHOLDS:
            return found
        chances = same_product([(profile.description(), first.description()) for first in firsts])
        return [product for product, chance in zip(found, chances, strict=True) if chance >= _THRESHOLDS[best]]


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
    words = [word for word in title.name_words if word in profile.distinctive_words or not profile.maker][:4]
    numbers = [code.number for code in (title.codes + title.target_codes)[:4]]
    sizes = [f"{quantity} {max(amounts):.2g}" for quantity, amounts in title.measures.items()]
    details = [*sorted(title.trims), *sizes[:2], *sorted(title.extras)][:4]
    narrow = [f"{number} {word}" for number in numbers[:2] for word in words[:3]]
    anchor = next(iter(numbers + words), "")
    lone_words = words if len(words) < 3 or not numbers else words[1:3]  # A brand alone is a crowded block.
    return [_own_block(profile), *numbers, *narrow, *lone_words, *(f"{anchor} {detail}" for detail in details)]


def _own_block(profile: Profile) -> str:
    """Its maker, with the number of its model or else the first word of its line."""
    numbers = (code.number for code in profile.models)
    words = (word for word in profile.title.name_words if word in profile.distinctive_words and word != profile.maker)
    return f"{profile.maker}/{next(chain(numbers, words), '')}"
