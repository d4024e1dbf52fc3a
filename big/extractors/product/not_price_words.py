"""The words, folded, by which a page says that an amount does not buy its product."""

import re

BID, DEPOSIT, TRADE_IN = "a running bid", "a deposit", "a trade-in price"
INTRODUCTORY, RENT, INSTALMENT = "an introductory price", "a rent", "an instalment"
CONTRACT, BULK = "a price with a contract", "a price for large orders only"


def _compiled(patterns: dict[str, str]) -> dict[str, re.Pattern[str]]:
    return {kind: re.compile(pattern) for kind, pattern in patterns.items()}


_MONTHS = r"(?:months?|monthly|mos?\b|mths?|monat\w*|mois|mes(?:es)?\b|mes[ei]\b|maand(?:en)?|weeks?|weekly)"
# In the amount's own clause or caption.
BESIDE = _compiled({
    BID: r"\bbid(?:s|ding|ders?)?\b|auction|(?<!an)gebote?\b|\bbieten\b|auktion|encher|mise a prix|\bpuja|subasta"
    r"|offerta (?:attuale|corrente)|\basta\b|\bbod\b|\bbieden\b|veiling|licytac",
    DEPOSIT: r"(?<!no )(?<!bottle )deposit|down ?payment|\bdown\b|up ?front|to (?:reserve|hold|secure)"
    r"|reserv\w+ (?:fee|now|it|yours|for)|due (?:today|now)|anzahlung|acompte|arrhes|\bsenal\b|de entrada|anticipo"
    r"|acconto|caparra|aanbetaling|zaliczk",
    TRADE_IN: r"(?:with|after|w/|incl\w*|when you|if you|requires?|assumes|reflects) "
    r"(?:[\w$£€]+ ){0,4}?trad(?:e|ing).?ins?\b"
    r"|trade.?in (?:price|required)|(?:with|after) (?:part.)?exchange|(?:avec|apres) (?:\w+ )?reprise|entregando"
    r"|(?:mit|bei|nach) (?:\w+ )?(?:inzahlungnahme|eintausch|altgerat|ankauf)|con (?:permuta|plan renove)|(?:met"
    r"|na) inruil",
    CONTRACT: r"(?:with|requires|on|mit|bei|avec|con|met) (?:[\w-]+ ){0,3}?"
    r"(?:contract|activation|new line|subscription|\w*vertrag|tarif"
    r"|forfait|contrato|abonnement)\b|^subscribe\W*¤",
    INTRODUCTORY: rf"(?:first|1st) (?:\w+ )?(?:{_MONTHS}|year|box|delivery)|introductory|intro (?:price|offer)"
    rf"|(?:erste[nr]?|premiers?|1er|primer(?:os)?|prim[oi]|eerste) (?:\w+ )?(?:{_MONTHS}|jahr)|¤ (?:\w+ )?trial",
    RENT: r"\brent(?:al|ing|ed)?\b|\bhire\b|\bleas(?:e|ing)\b|miete|miet(?:preis|dauer)|\bleih|\blouer|\bloyer"
    r"|(?:de|en|la) location|alquil|noleggi|\bhuur|\bhuren|wynaj",
    INSTALMENT: r"instal?lments?|payments? of|\d\d? (?:\w+[ -]){0,2}payments|\bapr\b|financ|finanz|\braten\b|\d rate\b"
    r"|ratenzahlung|monatsrate|mensualite|\b\d\d? ?(?:x|fois) sans|cuotas?|plazos|termijnen|interest.free|\btaeg?\b"
    rf"|(?:for|over|x|×|fur|uber|pendant|sur|durante|per) ?\d\d? {_MONTHS}|\d\d.month (?:contract|plan|term)|laufzeit",
})  # fmt: skip
IN_TITLE = _compiled({
    RENT: r"(?:rental|\bhire|for rent|to rent|mieten|zur miete|alquiler|noleggio|te huur)(?= ?[,:()–-]|$)|^rent ",
    DEPOSIT: r"(?:deposit|down payment|reservation|anzahlung|acompte)(?= ?[,:()–-]| only| for|$)",
})  # fmt: skip
# A sentence of small print that is about the price shown, and not an offer of something more.
ABOUT_THE_PRICE = re.compile(
    r"\b(?:prices?|preis\w*|prix|precio|prezzo|prijs|amount|montant|betrag|import[eo]|bedrag|this (?:is|listing|item"
    r"|payment)|you are (?:paying"
    r"|renting))\b"
    r"|^\W*(?:with|after|requires|per|for \d|mit|nach|avec|apres|con)\b|minimum|\b(?:only|nur|uniquement|solo"
    r"|alleen)\b|not for sale"
)
OPTIONAL = re.compile(
    r"^\W*(?:or|oder|ou|o|also|prefer|want|need|get|save|add)\b|\?|available|option|also|as low as|up to|learn more"
    r"|\b(?:can|may|could|no|not|without|kein\w*|ohne|sans|sin)\b(?! for sale)|moglich|possible|disponible|billed"
    r"|(?<!interest.)free"
)
REMAINDER = re.compile(r"remaining|remainder|balance|the rest\b|rest(?:betrag|zahlung|ant|o\b)|\bsolde\b|\bsaldo\b")
FIRST_PAYMENT = re.compile(r"^\W*(?:\w+ ){0,2}(?:first|initial) payment\b")
PAYMENT = re.compile(r"\b(?:due|pay|paid|charged|fallig|zahl|regl|pagar|pagare|abonar|betal)")
BY_THE_DAY = re.compile(r" ?(?:/ ?|per |a |pro |par |por |al )(?:day|night|hour|weekend|tag|jour|dia|giorno|dag)\b")
# The words that lead up to one of several payments: "4 easy payments of", "12 Monatsraten zu je", "Pay in 3: 3 x".
ONE_OF_SEVERAL = re.compile(
    r"\b(?:\d\d?|two|three|four|five|six|ten|twelve) (?:[\w-]+ ){0,3}?"
    r"(?:payments|instal?lments|\w*raten|rate|cuotas|parcelas|mensualites|termijnen)"
    r"(?: (?:of|zu|je|von|a|de|da|van))*:?$"
    r"|(?:^\W*|: |\ben )\d\d? ?(?:[x×]|fois)(?: sans frais| sem juros)?(?: de)?$"
)
# The same after the amount: "every 2 weeks, 4 payments", "a month (24 instalments)".
THEN_COUNTED = re.compile(
    r" ?(?:/|every |each |per |a |pro |par |al )[\w .]{2,20}[,(·] ?(?:\d\d?|three|four|six|twelve) (?:[\w-]+ ){0,2}?"
    r"(?:payments|instal?lments|\w*raten|rate|cuotas|parcelas|mensualites|termijnen)\b"
)
# Words between two amounts belong to the first if they begin so, and otherwise introduce the second.
TRAILING = re.compile(r" ?(?:/|per |a month|deposit|down|up ?front|with |when |after |for |today|anzahlung|mit |avec )")
LATER = re.compile(
    r"\bthen\b|thereafter|after(?:wards| that)|renews|danach|ab dem \d|\bpuis\b|ensuite|despues|luego|\bpoi\b|daarna"
)
OUTRIGHT = re.compile(
    r"buy (?:it )?(?:now|outright|for|it for)|outright|(?:full|total|cash|retail|purchase|regular) (?:price|cost)"
    r"|one.(?:time|off) (?:purchase|price)|in full|\btotale?\b|without|otherwise"
    r"|sofort.?kauf|kaufpreis|gesamt|barpreis|\bohne\b|achat immediat|comptant"
    rf"|\bsans\b|al contado|compralo|\bsin\b|\bsenza\b|{LATER.pattern}"
)
AT_ONCE = re.compile(r"\bor (?:pay )?¤ +(?:\w+ )?(?:up ?front|today|now)(?!,? (?:and|then|plus))")
IN_ALL = re.compile(r"(?:(?:cash|full|purchase) price|barpreis|kaufpreis|prix comptant|al contado)\W*$")
LEAST_QUANTITY = re.compile(
    r"(?:min(?:imum|\.)? (?:order|purchase|quantity|qty)(?: quantity| qty)?(?: of| is)?|\bmoq|min(?:imum|\.)(?: of)?"
    r"|mindest(?:bestellmenge|abnahme|menge)|quantite minim\w+(?: de commande)?|minimum de commande|minimale afname"
    r"|(?:pedido|cantidad|ordine|quantita) minim[oa]|sold (?:only )?in (?:lots|multiples|quantities) of"
    r"|when you (?:buy|order)|orders of|(?:must|to) (?:buy|order) at least|\bmin(?=:? \d+ ?(?:pcs|pieces|units))"
    r"|¤ (?:each |(?:/ ?|per )\w+ )?(?:for|ab|des|from|at))"
    r"\W{0,3}(\d{1,3}(?:[.,]\d{3})+|\d{1,6})(?![\d.,]*\d| ?[€$£%]| ?(?:eur|usd|kr|zl|day|month|year|char|[gm]b))"
)
COUNTED = re.compile(r"quantit|qty|moq|menge|abnahme|cantidad|afname|lots|multiples|units|pieces|pcs|stuck|unid|pezzi")
FOR_A_DISCOUNT = re.compile(r"discount|% off|save|free|for bulk|wholesale pric|custom|engrav")
