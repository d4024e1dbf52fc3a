"""Does an offer meet a requirement?"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from big.model.query import Requirement
from big.query.judging import features, measures, naming, sold
from big.query.judging.fitting import fits
from big.query.judging.measures import Value
from big.query.judging.offer_text import Evidence
from big.query.language import lexicon
from big.query.language.text import key_of

_ROUNDING = 0.02  # Sellers round what they convert: a 23.8" screen is a 24" one, and 10 ft is 3 m.
_EXACT = 1e-6


class Finding(NamedTuple):
    met: bool | None = None
    quote: str | None = None


def check(requirement: Requirement, offer: Evidence) -> Finding:
    finding = _CHECKERS[requirement.form](requirement, offer)
    if not requirement.negated:
        return finding
    if finding.met is None:
        # Sellers name what a product has, so a whole page that is silent says no.
        return Finding(True if offer.is_whole and requirement.form in ("words", "brand", "version") else None)
    return Finding(not finding.met, finding.quote)


def _either(requirement: Requirement, offer: Evidence) -> Finding:
    findings = (check(option, offer) for option in requirement.options)
    return max(findings, key=lambda finding: (False, None, True).index(finding.met))


def _words(requirement: Requirement, offer: Evidence) -> Finding:
    feature = lexicon.feature_named(requirement.words[0]) if len(requirement.words) == 1 else None
    for text in offer.texts:
        spans = features.feature_places(text, feature) if feature else features.phrase_places(text, requirement.words)
        if spans:
            affirmed = [span for span in spans if not text.is_denied(span)]
            return Finding(bool(affirmed), text.quote_span((affirmed or spans)[0]))
        is_settled = feature is not None and text is offer.title and feature.group != "platform"
        if feature and is_settled and (rival := features.rival_place(text, feature)):
            return Finding(False, text.quote_span(rival))
    for text in (offer.title, offer.specifications) if offer.is_whole else ():
        if feature and feature.group != "connector" and (rival := features.rival_place(text, feature)):
            return Finding(False, text.quote_span(rival))
    return Finding()


def _name(requirement: Requirement, offer: Evidence) -> Finding:
    """A word of a model's name counts only in the title, and there not among what the product comes with."""
    title = offer.title
    end = next((at for at, atom in enumerate(title.atoms) if atom == "with"), title.own_end)
    spans = [span for span in naming.places(title, requirement.words[0]) if span.first < end]
    return Finding(True, title.quote_span(spans[0])) if spans else Finding()


def check_brand(brand: str, offer: Evidence) -> Finding:
    title = offer.title
    named = title.mentions(brand)
    if named and named[0].first < title.own_end:
        return Finding(True, title.written(named[0]))
    if title.maker and key_of(brand) in lexicon.brands():
        return Finding(False, title.written(title.maker))
    # A title that names the brand only after "for" is another maker's, whatever its description says.
    for text in (offer.specifications,) if named else (offer.specifications, offer.description):
        for span in text.mentions(brand):
            if {"for", "with"}.isdisjoint(text.atoms[max(0, span.first - 3) : span.first]):
                return Finding(True, text.quote_span(span))
    return Finding()


def _any_text(findings: Iterable[Finding], offer: Evidence) -> Finding:
    """For what a title lists only in part: met wherever it is said, and failed only after the whole page."""
    known = [finding for finding in findings if finding.met or (finding.met is False and offer.is_whole)]
    return max(known, key=lambda finding: bool(finding.met), default=Finding())


def _fits(requirement: Requirement, offer: Evidence) -> Finding:
    return _any_text((Finding(*fits(text, requirement.words)) for text in offer.texts), offer)


def _amount(requirement: Requirement, offer: Evidence) -> Finding:
    unit = lexicon.unit_named(requirement.unit)
    assert unit is not None
    near = (requirement.least or requirement.most or 0) * unit.size
    values = measures.amounts_of(offer, unit, " ".join(requirement.words), near)
    is_exact = requirement.least == requirement.most

    def is_enough(value: Value) -> bool:
        is_converted = value.unit is not None and value.unit.converted != unit.converted
        is_rounded = is_converted or (unit.converted and (is_exact or unit.name == "in"))
        return _is_within(value.number / unit.size, requirement, _ROUNDING if is_rounded else _EXACT)

    # Of several amounts, the largest is the product's: "2 m cable, 3.5 mm jack".
    return _compared(values if is_exact else sorted(values, key=lambda value: value.number)[-1:], is_enough)


def _is_within(number: float, requirement: Requirement, slack: float = _EXACT) -> bool:
    least, most, slack = requirement.least, requirement.most, -slack if requirement.strict else slack
    return (least is None or number >= least * (1 - slack)) and (most is None or number <= most * (1 + slack))


def _compared(values: Sequence[Value], is_enough: Callable[[Value], bool]) -> Finding:
    enough = [value for value in values if is_enough(value)]
    return Finding(bool(enough), (enough or values)[0].quote) if values else Finding()


def _count(requirement: Requirement, offer: Evidence) -> Finding:
    values = measures.counts_of(offer, requirement.words[0])
    return _compared(values, lambda value: _is_within(value.number, requirement))


def _version(requirement: Requirement, offer: Evidence) -> Finding:
    standard = requirement.words[0]

    def is_enough(value: Value) -> bool:
        is_minor_version = requirement.least == requirement.most == int(value.number)  # USB 3.2 is a USB 3.
        return is_minor_version or _is_within(value.number, requirement)

    in_title = _compared(measures.versions_in(offer.title, standard), is_enough)
    kind = sold.kind_in_name(offer.title)
    # A cable or a drive has one version of its interface, where a computer has many.
    has_one = lexicon.standards()[key_of(standard)].exclusive or (kind and kind.role in ("component", "accessory"))
    if in_title.met is not None and has_one:
        return in_title
    return _any_text((_compared(measures.versions_in(text, standard), is_enough) for text in offer.texts), offer)


_CHECKERS: dict[str, Callable[[Requirement, Evidence], Finding]] = {
    "words": _words,
    "name": _name,
    "brand": lambda requirement, offer: check_brand(requirement.words[0], offer),
    "fits": _fits,
    "amount": _amount,
    "count": _count,
    "version": _version,
    "either": _either,
}
