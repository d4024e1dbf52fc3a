"""Offers that are not the ordinary one: used, refurbished, upgrade and academic, or not the working thing at all."""

import re
from itertools import islice
from typing import Literal

from big.extractors.page.cues import CUES
from big.extractors.page.phrases import Phrases
from big.extractors.product.notices import sentences_of, warning_in
from big.model.query import TAGS, Tag
from big.text.units import find_amounts
from big.text.words import fold

Condition = Literal["new", "used", "refurbished"]

MAX_TITLE = 400
MAX_DESCRIPTION = 8000
_FIRST_SENTENCES, _SURE_OF_A_FLAW = 6, 0.9
_NOTICED_FLAWS = {"empty": "an empty box", "parts": "for parts"}


def _compiled(patterns: dict[str, str]) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(rf"\b(?:{pattern})(?!\w)") for name, pattern in patterns.items()}


_NEW = Phrases({"new": "new, brand new, neu, neuf, nuevo, nuovo, nieuw, novo, nowy, новый", "used": "like new, as new"})
_WORN = Phrases({"used": "good, very good, fair, acceptable, excellent, for parts, gut, sehr gut, bon état"})
# "Used" also opens sentences and describes uses, so in a name it counts only when set apart or first.
_SET_APART = re.compile(r"^\W*\w+(?:[ -]\w+)?|[(\[,|–-]\s*[^()\[\],|–]{3,30}[)\]]?\s*$|[(\[][^()\[\]]{3,30}[)\]]")
_IN_TITLE = _compiled({
    "used": r"(?<!be )(?<!never )(?<!not )used(?! (?:for|with|in|as|to|on|by)\b)|pre-? ?(?:owned|loved)"
    r"|second[ -]?hand|2nd hand|open[ -]?box|ex[ -]d(?:emo|isplay)|like new|b[ -]ware|b-stock|gebraucht\w*|d'occasion"
    r"|occasion(?=\)|$)|usad[oa]|usat[oa]|segunda mano|seminuevo|tweedehands|gebruikt|uzywan[ya]|begagnad|brugt|brukt",
    "academic": r"academic|(?:student|teacher|education(?:al)?)s? (?:edition|version|licen[cs]e|pricing)|edu"
    r"|education(?=\)|$)|student (?:and|&) teacher"
    r"|(?:schul|studenten|hochschul)(?:version|lizenz)|(?:version|licence) (?:etudiante?|education)"
    r"|(?:version|licencia|edicion) (?:educativa|academica)|(?:versione|licenza) (?:studenti|educational)",
    "refurbished": r"remis a neuf|rigenerat[oa]|gereviseerd",
})  # fmt: skip
# A description speaks of much, so only a plain statement counts.
_IN_DESCRIPTION = _compiled({
    "used": r"(?:condition|zustand|etat|estado|condizion[ei]|staat) ?:? (?:used|pre-owned|open box|gebraucht"
    r"|(?:d')?occasion|usad[oa]|usat[oa]|gebruikt)|this (?:\w+ )?is (?:an? )?(?:pre-owned|second[ -]hand|ex[ -]display)"
    r"|this (?:item|product|unit) is used(?=[.,])|this is a used|(?:shows?|has|with) (?:\w+ )?signs of (?:use|wear)",
    "refurbished": r"condition:? refurbished|this (?:is an? )?(?:\w+ )?refurbished|(?:is|been) (?:\w+ )?refurbished"
    r"|zustand:? generaluberholt|etat ?:? reconditionne|estado:? reacondicionado",
    "upgrade": r"requires? (?:an? )?(?:previous|earlier|prior|qualifying) (?:version|licen[cs]e|product)",
    "academic": r"proof of (?:student|academic|enrol)\w*|(?:students|teachers|educators) only|valid student id",
})  # fmt: skip
_GRADE = re.compile(r"\b(?:grade [a-c]|[a-c][ -]grade)(?!\w)")
# Food, timber and leather have grades when new. Only devices are graded for wear.
_DEVICE = re.compile(
    r"\b(?:\d+ ?[gt]b|i?phones?|smartphone|unlocked|sim[ -]free|ipad|tablet|laptop|notebook|macbook|thinkpad|chromebook"
    r"|desktop|pc|monitor|tv|television|console|camera|lens|\w*watch|headphones|earbuds|speaker|printer|vacuum"
    r"|machine|condition|cosmetic)\b"
)
_UPGRADE = re.compile(r"\b(?:upgrade|upg|upgr|crossgrade|mise a (?:jour|niveau)|actualizacion|aggiornamento)\b")
_NO_LICENCE = re.compile(r"\b(?:memory|ram|ssd|drive|battery|new|20\d\d) upgrade\b(?! (?:lic|from|edition))|\bkit\b")
_SOFTWARE = re.compile(r"\b(?:software|licen[cs]e|lizenz|download|windows|mac|suite|office|edition|users?)\b")

_FLAWS_ANYWHERE = {
    "an empty box": r"empty (?:\w+ ){0,2}?(?:box|packaging)(?: only)?(?! (?:for|to)\b)|(?:box|packaging) only"
    r"|(?:just|only) the (?:\w+ ){0,2}?(?:box|packaging) and (?:the )?(?:manual|insert|paperwork|instruction)\w*"
    r"|(?:just|only) the (?:\w+ ){0,2}?(?:box|packaging)(?= ?[.,;:!(–-]|$| is (?:for sale|included|sold))"
    r"|leerkarton|leerverpackung|leere (?:ovp|\w*verpackung|schachtel)|nur (?:die |der )?(?:ovp|\w*verpackung|karton)"
    r"|boite (?:vide|seule)|caja vacia|solo (?:la )?(?:caja|scatola)|scatola vuota|lege doos|alleen (?:de )?doos"
    r"|caixa vazia|puste pudelko|samo pudelko|tom (?:kartong|lada)",
    "for parts": r"(?:parts|spares) (?:or|/|and) ?(?:not working|repairs?)(?= ?[.,;:!)–-]|$| only)"
    r"|(?:parts|spares)/repairs?"
    r"|(?:sold|selling|listed|offered|sale|suitable|good|only) (?:\w+,?[ -]){0,4}?for (?:parts|spares)"
    r"(?! and (?:lab|serv))|(?:broken|dead|faulty|untested|damaged|not working)\b[^.]{0,60} for (?:parts|spares|repair)"
    r"|(?:this|the) (?:item|unit|device) (?:is (?:not working|broken|faulty|dead)|does not work)(?= ?[.,;!]|$| and\b)"
    r"|for (?:parts|spares) only|(?:^|(?<=[.:] )|(?<=\n))for (?:parts|spares)(?= ?[.;:!–-]|$| or\b)"
    r"|(?:does not|doesn't|will not|won't) (?:power (?:on|up)|turn on|switch on|boot)(?= ?[.,;!]|$| and\b| at all)"
    r"|(?:fur|an) bastler|bastler(?:ware|gerat)|(?:als )?ersatzteil(?:spender|trager)|als defekt"
    r"|pour pieces|para (?:piezas|pecas|despiece)|per (?:ricambi|parti di ricambio)|voor onderdelen|na czesci",
    "a dummy": r"non[ -]?(?:working|functional|functioning) (?:\w+ )?(?:dummy|display|replica|model)|display dummy"
    r"|dummy (?:phone|display|model|unit)|(?:photo|picture) only(?= ?[.,;!)]|$)",
}
_FLAWS_IN_TITLE = {
    "an empty box": r"no (?:console|phone|device|watch|camera|game)(?: included| inside)?(?= ?[,)]|$)",
    "for parts": r"for (?:parts|spares|repair)(?= ?[,)\]/–-]|$| or\b| only)|(?:parts|spares) only|not working|faulty"
    r"|defective|defekt|non funzionante|no funciona|en panne|uszkodzon[ya]|(?<=[(,–-] )broken$|broken(?=\))",
    "a dummy": r"attrappe|factice",
}
_DESCRIBED_FLAWS = _compiled(_FLAWS_ANYWHERE)
_TITLED_FLAWS = _compiled({name: f"{pattern}|{_FLAWS_IN_TITLE[name]}" for name, pattern in _FLAWS_ANYWHERE.items()})
# "If it does not turn on", "ships in the original box only", "never sold for parts".
_NOT_MEANT = re.compile(
    r"\b(?:(?:if|when|unless|wenn|falls|si)\b[^.,;:!(\n–-]*"
    r"|(?:not|never|no|in|with|keep|return|recycle|kein\w*|nicht|pas|mit|avec) (?:\w+ ){0,2})$"
)


def condition_in(name: str) -> Condition | None:
    """Whether a product's name says that it is used or refurbished."""
    name = name[:MAX_TITLE]
    labels = CUES.labels(name)
    if "refurbished" in labels:
        return "refurbished"
    if "used" in labels and "collectible" not in name.lower():
        parts = [] if re.search(r"used (?:for|with|in|by|as|on)\b", name.lower()) else _SET_APART.findall(name)
        return "used" if any("used" in CUES.labels(part) for part in parts) else None
    return None


def condition_stated(value: str) -> Condition | None:
    """What the value after a "Condition" label says."""
    labels = CUES.labels(value) | _NEW.labels(value) | _WORN.labels(value)
    conditions: tuple[Condition, ...] = ("refurbished", "used", "new")
    return next((condition for condition in conditions if condition in labels), None)


def tags_in(title: str, description: str = "") -> set[Tag]:
    """What a buyer must accept to be shown this offer."""
    name, text = fold(title[:MAX_TITLE]), fold(description[:MAX_DESCRIPTION])
    found = {tag for tag, pattern in _IN_TITLE.items() if pattern.search(name)}
    found |= {tag for tag, pattern in _IN_DESCRIPTION.items() if text and pattern.search(text)}
    if condition_in(title) == "refurbished" or (_GRADE.search(name) and _DEVICE.search(name)):
        found.add("refurbished")
    # Only software is sold as an upgrade: a "memory upgrade" is plain memory.
    if _UPGRADE.search(name) and (_SOFTWARE.search(name) or not (_NO_LICENCE.search(name) or find_amounts(title))):
        found.add("upgrade")
    return {tag for tag in TAGS if tag in found}


def flaw_in(title: str, description: str = "") -> str | None:
    """Why what is sold is not the working product: "an empty box", "for parts" or "a dummy"."""
    for text, patterns in ((title[:MAX_TITLE], _TITLED_FLAWS), (description[:MAX_DESCRIPTION], _DESCRIBED_FLAWS)):
        folded = fold(text)
        for flaw, pattern in patterns.items() if text else ():
            for found in pattern.finditer(folded):
                if not _NOT_MEANT.search(folded[max(0, found.start() - 40) : found.start()]):
                    return flaw
    for sentence in islice(sentences_of(description[:MAX_DESCRIPTION]), _FIRST_SENTENCES):
        label, chance = warning_in(sentence)
        if label in _NOTICED_FLAWS and chance > _SURE_OF_A_FLAW:
            return _NOTICED_FLAWS[label]
    return None
