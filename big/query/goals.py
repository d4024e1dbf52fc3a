"""Takes the words that set an option out of a request: "cheapest", "all offers", "used", "at least 4 stars"."""

import re
from dataclasses import dataclass

from big.model.query import Superlative, Tag

_WEIGHTS = {
    r"cheapest|lowest[ -]priced?|least expensive|most affordable|best price|g[üu]nstigste\w?|billiga?ste\w?"
    r"|(?:pay|spend)(?:ing)? (?:as little as|the least)(?: possible| (?:i|we) can)?(?: (?:for|on))?|least costly"
    r"|how cheap(?:ly)? can (?:i|we) (?:get|buy|find)"
    r"|as cheap(?:ly)? as (?:possible|(?:i|we|you) can(?: find| get)?)|best deal (?:for|on)"
    r"|(?:for |at )?(?:the )?(?:least|lowest|smallest) (?:amount of )?(?:money|outlay|total(?=$|,)"
    r"|(?:total|overall) (?:cost|price))"
    r"|(?:(?:whichever|whatever|which|that) (?:one )?)?(?:costs?|works out) (?:the )?(?:least|lowest)(?! to)"
    r"|(?:^|(?<=, ))lowest cost"
    r"|(?:le |au )?meilleur prix|(?:el |al )?mejor precio|(?:zum )?besten? preis|möglichst (?:günstig|billig)"
    r"|l[ea] moins ch[eè]re?|m[áa]s barat[oa]|più economic[oa]|goedkoopste|mais barat[oa]|najtańsz\w+": "price=100",
    r"best value|good value|value for money": "price=50,quality=50",
    r"(?:best|top|highest)[ -](?:rated|reviewed)|highest quality|with the (?:best|highest) (?:reviews"
    r"|ratings?)": "quality=100",
    r"(?<!nothing )(?<!not )(?:cheap|affordable|inexpensive|low[ -]cost|budget[ -]friendly|^budget|g[üu]nstige?\w?"
    r"|billige?\w?|pas ch[eè]re?|barat[oa]|goedko(?:op|pe)|tani[ae]?)": "price=60,quality=40",
}
_ACCEPTED: dict[str, tuple[Tag, ...]] = {
    r"(?:^|(?<=\ba )|(?<=, )|(?<=\bor )|(?<=\bfor ))used(?! (?:to|for|in|on|with|by|daily)\b)|used(?=$|,| is\b)"
    r"|second[ -]?hand|pre-? ?owned|gebraucht\w{0,2}|d'occasion|usad[oa]|usat[oa]|de segunda mano|tweedehands"
    r"|używan\w+|b-ware|b-stock|open[ -]box": ("used", "refurbished"),
    r"refurbished|renewed|reconditioned|generalüberholt|reconditionnée?|reacondicionad[oa]|ricondizionat[oa]": (
        "refurbished",
    ),
    r"academic (?:edition|version|licen[cs]e)|(?:student|education) (?:edition|version)": ("academic",),
    r"upgrade (?:edition|version)|as an upgrade": ("upgrade",),
}
_PROPERTY = r"(?P<of>(?: (?!(?:in|and|for|that|across|of)\b)[^\W\d]+){1,4})"
_SUPERLATIVES = {
    "largest|biggest|größten?": ("size", True), "smallest|kleinste": ("size", False),
    "fastest|quickest|schnellste": ("speed", True), "longest|längste": ("length", True),
    "shortest": ("length", False), "heaviest": ("weight", True), "lightest|leichteste": ("weight", False),
    "quietest|leiseste": ("noise", False), "brightest": ("brightness", True), "most powerful": ("power", True),
    "(?:newest|latest|most recent|neueste)(?: generation)?": ("age", True),
    r"(?:highest|greatest|(?<=with the )most)" + _PROPERTY: ("", True),
    r"(?:lowest|fewest)" + _PROPERTY: ("", False),
}  # fmt: skip
_EVERY = r"^(?:(?:please|find|show|list|me) )*(?:all (?:the )?(?:offers?|products?)(?: (?:for|of))?|all the)"
_STARS = (
    r"(?:(?:with|rated|and) )*(?:(?:at least|a rating of|minimum|min) )*([1-5](?:[.,]\d)?)\+?[ -]?"
    r"(?:stars?|sterne?n?)(?: (?:or (?:more|better|higher)|and up|rating|rated|reviews))?"
)
# These say nothing of the product. The price is always that of one, with its delivery.
_GOES_WITHOUT_SAYING = (
    r"(?:(?:i |we )?(?:only|just) (?:need|want) (?:the )?(?:one|1)|(?:i |we )?(?:need|want) (?:only|just) (?:one|1)"
    r"|(?<=, )(?:only|just) (?:one|1)(?: please)?)(?=$|[,.])",
    r"(?:delivered|shipped)(?: to (?:me|my (?:door|home|house)))?(?=$|,)"
    r"|(?:including|incl\.?|with|after|counting) (?:the )?(?:delivery|shipping|postage)(?: costs?| included)?(?=$|[,.])"
    r"|(?:in[ck]l\w*\.?|mit|med|avec|con|met) (?:versand\w*|fra[kg]t|livraison|env[ií]o|spedizione|verzend\w+)",
    r"^what(?:'s|’s| is| are) your|^(?:do|have) you (?:have|sell|got)|(?:that )?you (?:can find|have|sell)\??$",
    r"for (?:the (?:amount|quantity)(?: you get)?|what you get)",
    r"(?:by|on) (?:the )?(?:unit )?(?:price|cost|weight|volume)(?=$|[,.])|(?<=, )(?:one|pair|option|offer)$",
    r"(?:(?<=, )any(?: [a-z]+){1,2}?|(?:(?:in|of) )?any (?:colou?r|size|brand|make|style))"
    r"(?: (?:is|are) (?:fine|ok|okay)| will do)?(?=$|[,.])",
    r"for (?:myself|(?:my|our) (?:home|house)|personal use)(?=$|[,.])",
    r"worth (?:buying|having|the money)|kaufen|acheter|comprar|kopen",
)
_DENIED = r"(?P<denied>(?:but )?(?:not|no|nothing|nicht|pas) )?"


@dataclass
class Goals:
    rest: str
    weights: str = "price=30,quality=70"
    min_quality: str | None = None
    accept: frozenset[Tag] = frozenset()
    every_offer: bool = False
    superlative: Superlative | None = None

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", self.rest, re.IGNORECASE)
        if not found:
            return None
        before, after = self.rest[: found.start()].rstrip(), self.rest[found.end() :].lstrip()
        # What follows a clause that is taken out must not read as more of the product's name.
        is_clause = found[0].lower().startswith("with ") and before[-1:].isalnum() and after[:1].isalnum()
        rest = f"{before}{',' * is_clause} {after}".strip(" ,?")
        if not rest:
            return None
        self.rest = rest
        return found


def take_goals(words: str) -> Goals:
    goals = Goals(words)
    goals.every_offer = bool(goals.take(_EVERY))
    goals.weights = next((weights for pattern, weights in _WEIGHTS.items() if goals.take(pattern)), goals.weights)
    for pattern in _GOES_WITHOUT_SAYING:
        goals.take(pattern)
    if stars := goals.take(_STARS):
        goals.min_quality = f"{stars[1]} stars"
    for pattern, tags in _ACCEPTED.items():
        if (found := goals.take(f"{_DENIED}(?:{pattern})")) and not found["denied"]:
            goals.accept |= set(tags)
    if re.search(r"\b(?:for an?|i am an?|i'm an?) (?:\w+ )?student\b", words, re.IGNORECASE):
        goals.accept |= {"academic"}
    for pattern, (of, most) in _SUPERLATIVES.items():
        if found := goals.take(f"(?:with )?(?:the )?(?P<text>{pattern})"):
            goals.superlative = Superlative(text=found["text"], of=of or found["of"].strip(), most=most)
            break
    return goals
