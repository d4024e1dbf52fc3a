"""The words in which shops state their terms of delivery, folded, in the main European languages."""

import re

_SERVICE = (
    r"(?:standard|economy|ground|tracked)\W{1,3}\d\d?\W{1,3}\d\d? (?:working |business )?days"
    r"|(?<=[.,]\d\d )per order|(?<=free )ground\b(?! coffee)"
)
_DELIVERY = (
    r"deliver\w*|(?<!ready to )ships?\b(?! today| tomorrow)|shipp\w+|shipment|postage|p ?& ?p\b|s ?& ?h\b"
    r"|freight|courier|carriage|\w*versand\w*|versend\w+"
    r"|liefer(?:ung\w*|n|kosten|t)\b|porto\w*|livraisons?|livr(?:ons|e|ee)\b|frais de port|franco de port|expedi\w+"
    r"|envios?\b|enviamos|entrega\w*|portes|frete|spedi\w+|consegn\w+|verzend\w*|bezorg\w*|dostaw\w+|wysyl\w+"
    rf"|doprav\w+|postovne|frakt\w*|fragt\w*|lever(?:ing|ans|en)\w*|toimitus\w*|{_SERVICE}"
)
DELIVERY = re.compile(rf"\b(?:{_DELIVERY})")
SENDS = re.compile(
    r"\b(?:send|post|dispatch|despatch|sell|verschick\w+|verkaufen|envoy\w+|vendons|versturen) (?:\w+ ){0,2}(?:to"
    r"|within|nach|nur|innerhalb|en|naar)\b"
)
SHIPS_TO = re.compile(r"\W*(?:we )?(?:only )?(?:ships?|delivers?) (?:only )?(?:to|within)\b")
OTHERWISE = re.compile(
    r"\b(?:otherwise|else|(?:below|under|less than) (?:that|this)|smaller orders"
    r"|sonst|ansonsten|darunter|sinon|altrimenti|anders)\b"
)
# A quick sieve over a page's lower-case text, which is not folded.
HINT = re.compile(
    r"(?:collection|up) only|abholung|deliver|ship|postage|p ?& ?p|s&h|freight|courier|carriage|versand|versend"
    r"|liefer|porto|livr|de port|expédi"
    r"|env[ií]"
    r"|entrega|portes|frete|spedi|consegn|verzend|bezorg|dostaw|wysył|doprav|poštovn|fra[kg]t|lever|toimitus"
    rf"|minim|mindest|{_SERVICE}"
)
FREE = re.compile(
    r"(?<!-)\bfree\b(?! (?:return|gift|sample|exchange|collect|click|pick|in.store|store|from (?!\W?\d)))"
    r"|^we(?:.ll)? (?:cover|pay) (?:the|your) (?:p ?& ?p|postage|shipping|delivery|carriage)|nothing to pay"
    r"|at our expense|on the house|\bwaive|bjuder|complimentary|\bon us\b|no (?:extra )?(?:charge|cost)|(?:delivery"
    r"|shipping|postage) (?:is )?included"
    r"|(?:incl\.?|including|includes|inkl\.?|inklusive) (?:delivery|shipping|postage|versand)"
    r"|kostenlos(?!e (?:ruck|retour))|kostenfrei|portofrei|frei haus|\bgratis(?! (?:retour|ruck))|gratuit|offerte?s?\b"
    r"|franco de port|darmow|za darmo|bezplatn|zdarma|\bfri (?:frakt|fragt|lever)|fraktfritt|ilmainen"
)
ORDER = re.compile(
    r"\borders?\b|spend|purchases?\b|basket|cart\b|bestell|einkauf|warenwert|command|achat|pedido|compra|ordin[ei]"
    r"|acquist|spesa|zamowie|zakup|\bkop|\bkob|encomenda"
)
MINIMUM = re.compile(
    r"min(?:imum|\.)? (?:order|purchase|spend|basket)|order minimum|mindestbestell|mindesteinkauf"
    r"|minimum de commande|commande minim|montant minimum|(?:pedido|compra|importe|ordine|importo) minim[oa]"
    r"|minimo d.ordine|minim\w+ (?:bestel|order|wartosc|kwota)"
)
# What stands before or after an amount that is the order's, and not a fee.
ABOVE = re.compile(
    r"\b(?:over|above|exceed\w*|more than|greater than|at least|orders? (?:of|from|totall?ing)|spend\w*|uber|mehr als"
    r"|bestellwert|einkaufswert|warenwert|superi\w+|plus de|au.dela|mas de|mayor\w*|oltre|sopra|almeno|boven"
    r"|acima|powyzej|nad)\b[^\d]{0,22}$|[>≥] ?$"
)
FROM = re.compile(r"\b(?:from|ab|des|a partir|desde|a partire|da|vanaf|od|fra|fran)\b[^\d]{0,32}$")
ABOVE_AFTER = re.compile(
    r" ?(?:\+(?! ?(?:vat|tax|\W?\d))|(?:or|and|&) (?:more|over|above|up|higher)|oder mehr|(?:ou|et) plus|o mas|of meer"
    r"|d.achat|de commande|bestellwert|warenwert|einkaufswert|de compra|di spesa|minimum)"
)
BELOW = re.compile(
    r"\b(?:under|below|less than|up to|unter|bis|weniger als|moins de|inferi\w+|jusqu.a|en.dessous|menos de|menor\w*"
    r"|hasta|sotto|fino a|onder|tot|ponizej|abaixo)\b[^\d]{0,26}$|[<≤] ?$"
)
BELOW_AFTER = re.compile(r" ?(?:or|and|&) (?:less|under|below)")
RANGE = re.compile(r" ?(?:[-–—]|to|and|bis|a|et|tot) ?")
# The statement is not about ordinary delivery, for anyone, of what is bought now.
NOT_ORDINARY = re.compile(
    r"\breturn|rucks|retour|devoluc|\breso\b|collect|pick.?up|abhol|retrait|recogida|ritiro|afhal|afhaal|member"
    r"|\bprime\b|mitglied|subscri|first order|erste bestellung|with code|coupon|\bcode\b|newsletter|sign up|\bjoin\b"
    r"|away from|more (?:to|for)\b|(?<!we )\badd \W?\d|\bnoch \W?\d|plus que|faltan|mancano|insurance|nachnahme|cash on"
    r"|surcharge|zuschlag|supplement|alaska|hawaii|highlands|islands|inseln|northern ireland|remote|corse|canarias"
    r"|gift.?(?:wrap|box)|signature|assembly|install|restocking|re-?deliver|baleares|isole|\bsave\b|\boff\b|you.ve"
    r"|you have"
    r"|qualifies|congrat"
)
SURCHARGE = re.compile(r"surcharge|supplement|\bextra\b|additional|on top of|\badds? \W?\d[\d.,]* to|zuschlag")
WITH_TAX = re.compile(r"\bin[ck]\w*\.? (?:of )?(?:vat|tax|gst|mwst|btw)|\bttc\b")
WITHOUT_TAX = re.compile(r"(?:\bex\w*\.?|\+|plus|zzgl\.?) ?(?:vat|gst|mwst|btw)|\bht\b")
NOT_SENT = re.compile(
    r"^\W*(?:this item is |available for |local |store |customer ){0,2}(?:collection|pick.?up)(?: in person)? only"
    r"(?! available)|^\W*nur (?:selbst)?abholung|(?:cannot|can.t|unable to) (?:deliver|ship|post) this \w+\W*$"
)
FASTER = re.compile(
    r"express|expedited|overnight|priority|saturday|same.day|\brush\b|premium|urgente|espress|2.day|two.day|next.day"
)
SOME_ITEMS = re.compile(
    r"select(?:ed)? |eligible|qualifying|\bmost\b|\bmany\b|\bsome\b|thousands|marked|tagged|labell?ed"
    r"|ausgewahlt|selection"
)
BULKY = re.compile(r"bulky|oversize|large item|heavy|freight|pallet|furniture|sperrgut|spedition\b|volumin|ingombrant")
NOT_FREE = re.compile(
    r"\b(?:not|no|exclud\w+|ineligible|except|nicht|kein\w*|ausgenommen|pas|hors|non|niet|geen)\b|n.t\b"
)

ONLY = re.compile(
    r"\b(?:only|exclusively|solely|nur|ausschliesslich|uniquement|seulement|exclusivement|solo|solamente|unicamente"
    r"|exclusivamente|soltanto|esclusivamente|alleen|uitsluitend|apenas|somente|tylko|wylacznie|endast|kun)\b"
    r"|\bne \w+ qu"
)
REFUSAL = re.compile(
    r"\b(?:not|no|cannot|unable|unavailable|nicht|kein\w*|pas|aucune|non|niet|geen|nao|nie|inte|ikke)\b|n.t\b"
)
OUTSIDE = re.compile(r"\b(?:outside|beyond|other than|ausserhalb|hors|en dehors|fuera|fuori|buiten|fora|poza)\b")
EXCEPT = re.compile(r"\b(?:except|excluding|apart from|ausser|ausgenommen|sauf|excepto|salvo|tranne|eccetto|behalve)\b")
# The refusal or limit concerns something else than whether the shop delivers at all.
NO_RULE = re.compile(
    r"\b(?:tax|duty|duties|customs|vat|responsib|liable|guarantee|track|refund|po box|p\.o|apo|days?\b|charge)"
)

PAGE = re.compile(
    r"deliver|shipping|postage|carriage|freight|p ?& ?p\b|s ?& ?h\b|ship.?info|versand"
    r"|liefer(?:ung|bed|kost|info)|livraison|frais.de.port|envios?\b|entrega|portes"
    r"|spedizion|consegna|verzend|bezorg|levering|dostaw|wysylk|doprava|frakt|fragt|leverans|toimitus"
)
