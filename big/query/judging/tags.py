"""Offers that are not the ordinary one: used, refurbished, upgrade and academic."""

import re

from big.model.query import Tag
from big.query.judging.offer_text import Evidence

_IN_TITLE: dict[Tag, str] = {
    "used": r"(?<!be )(?<!never )(?<!not )used(?! (?:for|with|in|as|to|on|by)\b)|pre-? ?owned|second[ -]?hand|2nd hand"
    r"|open[ -]?box|ex[ -]d(?:emo|isplay)|like new|for parts|b[ -]ware|b-stock|gebraucht\w*|d'occasion|occasion(?=\)|$)"
    r"|usad[oa]|usat[oa]|segunda mano|seminuevo|tweedehands|gebruikt|uzywan[ya]|begagnad|brugt|brukt",
    "refurbished": r"refurb\w*|renewed|reconditioned|remanufactured|recertified|grade [a-c]|[a-c][ -]grade"
    r"|generaluberholt\w*|wiederaufbereitet|reconditionnee?|remis a neuf|reacondicionad[oa]|recondicionad[oa]"
    r"|ricondizionat[oa]|rigenerat[oa]|gereviseerd|odnowion[ya]",
    "upgrade": r"upgrade(?! kit)|upg|upgr|crossgrade|mise a (?:jour|niveau)|actualizacion|aggiornamento",
    "academic": r"academic|(?:student|teacher|education(?:al)?)s? (?:edition|version|licen[cs]e|pricing)|edu"
    r"|education(?=\)|$)|student (?:and|&) teacher"
    r"|(?:schul|studenten|hochschul)(?:version|lizenz)|(?:version|licence) (?:etudiante?|education)"
    r"|(?:version|licencia|edicion) (?:educativa|academica)|(?:versione|licenza) (?:studenti|educational)",
}
# A description speaks of much, so only a plain statement counts.
_IN_DESCRIPTION: dict[Tag, str] = {
    "used": r"condition:? (?:used|pre-owned)|this (?:item|product|unit) is (?:used|pre-owned)|zustand:? gebraucht",
    "refurbished": r"condition:? refurbished|this (?:is an? )?(?:\w+ )?refurbished|(?:is|been) (?:\w+ )?refurbished",
    "upgrade": r"requires? (?:an? )?(?:previous|earlier|prior|qualifying) (?:version|licen[cs]e|product)",
    "academic": r"proof of (?:student|academic|enrol)\w*|(?:students|teachers|educators) only|valid student id",
}
_TITLE_PATTERNS = {tag: re.compile(rf"\b(?:{pattern})(?!\w)") for tag, pattern in _IN_TITLE.items()}
_DESCRIPTION_PATTERNS = {tag: re.compile(rf"\b(?:{pattern})\b") for tag, pattern in _IN_DESCRIPTION.items()}


def tags_in(offer: Evidence, *, is_software: bool) -> frozenset[Tag]:
    """Only software is sold as an upgrade: a "memory upgrade" is plain memory."""
    tags = {tag for tag, pattern in _TITLE_PATTERNS.items() if pattern.search(offer.title.folded)}
    for text in offer.texts[1:]:
        tags |= {tag for tag, pattern in _DESCRIPTION_PATTERNS.items() if pattern.search(text.folded)}
    return frozenset(tags if is_software else tags - {"upgrade"})
