"""Whether a product can be had now, by what its page says. A pre-order cannot; a silent page is unknown."""

import re

from big.extractors.claims import Claim
from big.extractors.cues import BUY
from big.extractors.layout import Layout
from big.extractors.phrases import Phrases
from big.extractors.sections import has_own_link
from big.model.page import Availability

_STOCK = Phrases(
    {
        "InStock": """in stock, instock, available now, now available, # available, # left, only # left, low stock,
            limited stock, few left, last one, almost sold out, nearly sold out, almost gone, ready to ship,
            usually ships, usually dispatched, ships today, available for delivery, available online,
            availability available, availability yes, auf lager, lieferbar, sofort verfügbar, vorrätig, lagernd,
            sofort versandfertig, en stock, disponible, disponibile, disponibilità immediata, hay existencias,
            em stock, em estoque, disponível, op voorraad, leverbaar, dostępny, w magazynie, na stanie, skladem,
            på lager, i lager, varastossa, laos, raktáron, készleten, în stoc, in stoc, na zalihi, stokta var,
            διαθέσιμο, в наличии, в наявності, 现货, 現貨, 有货, 有貨, 在庫あり, 재고 있음""",
        "OutOfStock": """out of stock, outofstock, sold out, soldout, not in stock, no stock, unavailable,
            not available, no longer available, no longer in stock, no longer sold, not currently available,
            not currently in stock, not yet available, isn t available, isn t in stock, discontinued, pre order*,
            preorder*, back order*, backorder*, on order, coming soon, awaiting stock, more on the way,
            back in stock soon, back in stock on, expected in stock, due in stock, in stock soon, in stock on,
            listing has ended, listing was ended, ausverkauft, nicht lieferbar, nicht mehr lieferbar, nicht verfügbar,
            nicht mehr verfügbar, nicht auf lager, nicht vorrätig, nicht sofort lieferbar, vergriffen, vorbestell*,
            lieferbar ab, verfügbar ab, disponible à partir du, bald wieder, demnächst, rupture, en rupture, épuisé*,
            indisponible, non disponible, plus disponible, pas disponible, plus en stock, pas en stock, hors stock,
            précommand*, bientôt disponible, agotado*, sin stock, sin existencias, no disponible, no está disponible,
            fuera de stock, preventa, esaurit*, non disponibile, non è disponibile, non più disponibile, preordin*,
            esgotado*, indisponível, sem stock, sem estoque, fora de estoque, pré venda, uitverkocht,
            niet op voorraad, niet leverbaar, niet meer leverbaar, niet beschikbaar, niedostępn*, brak w magazynie,
            brak na stanie, brak towaru, wyprzedan*, przedsprzedaż, vyprodáno, není skladem, nedostupn*, předobjedn*,
            slut i lager, slutsåld, tillfälligt slut, ej i lager, inte i lager, udsolgt, utsolgt, ikke på lager,
            loppuunmyyty, ei varastossa, ei saatavilla, pole saadaval, läbi müüdud, elfogyott, nincs raktáron,
            nincs készleten, stoc epuizat, indisponibil, rasprodano, tükendi, stokta yok, εξαντλ*, μη διαθέσιμο,
            нет в наличии, не в наличии, распродан*, предзаказ*, немає в наявності, 缺货, 缺貨, 无货, 售罄, 售完,
            预售, 預購, 在庫なし, 在庫切れ, 売り切れ, 品切れ, 予約受付, 품절""",
        "not": "not, no, nicht, nein, non, pas, plus, niet, nie, não, ikke, inte, ej, ei, не, нет",
        "waiting list": """notify me, email me when, e mail me when, tell me when, alert me when, remind me when,
            join the waitlist, join waitlist, benachrichtig*, prévenez moi, avísame, avvisami""",
        # Said on pages in either state, or of something else than the product.
        "aside": """never, that are, which are, items, products, when, if, until, once, wenn, wann, ob, sobald,
            lorsque, quand, si, cuando, quando, wanneer, zodra, store, stores, in shop, filial*, magasin, tienda,
            negozio, sklep*, pickup, collection, gift wrap*, size, sizes, größe*, taille*, talla*, colour*, color*,
            farbe*, couleur*, image, immagine, imagen, bild, video, reviews, financing, express, also, other, similar,
            only show, hide""",
    }
)
_BUY = Phrases({"buy": BUY + ", buy, kaufen, acheter, comprar, acquista, kopen, koupit, köp, køb, kjøp, купить"})
_WAIT = re.compile(r"order|bestell|command|ordin|preventa|soon|stock on", re.IGNORECASE)
_COUNT_LABELS = ("Stock", "Availab", "Quantity available", "Lagerbestand", "Bestand", "Voorraad")
_COUNT = re.compile(r"[^\d:]{5,20}: ?(\d{1,6})")
_CLAUSE_END = re.compile(r"[.!;] | [-–|] |, (?=[a-z])")
_LONGEST_STATEMENT = 90
_NOT_ITS_OWN = frozenset({"hidden", "related", "aside", "menu", "review", "dialog", "carousel"})


def stock_in(text: str) -> Availability | None:
    """What a short text says of stock."""
    found = list(_STOCK.find(text))
    labels = {label for label, _, _ in found}
    if "aside" in labels or not labels & {"InStock", "OutOfStock"}:
        return None
    if "OutOfStock" in labels or text.lstrip("( ").startswith("0 ") or text.endswith(": 0"):
        return "OutOfStock"
    place = next(before for label, before, _ in found if label == "InStock")
    is_denied = any(label == "not" and (0 < place - before <= 3 or after == 0) for label, before, after in found)
    return "OutOfStock" if is_denied else "InStock"


def buy_buttons(layout: Layout) -> list[int]:
    """The lines that invite a purchase."""
    return [line for line, text in layout.opening_with(_BUY) if len(text) < 40 and _BUY.opens(text)]


def can_be_bought(layout: Layout, line: int) -> bool:
    """Whether a buy button is the product's own, and works."""
    is_own = _NOT_ITS_OWN.isdisjoint(layout.branch_marks(line)) and not has_own_link(layout, line)
    return is_own and "disabled" not in layout.close_marks(line, 3)


def read_stock(layout: Layout, landmarks: list[int], is_buyable: bool) -> Claim | None:
    """The statement nearest to the title or to one of the landmarks, which are the price and the buy button."""
    anchors = [layout.title, *landmarks]
    near = {line for anchor in anchors for line in range(max(0, anchor - 5), min(len(layout.lines), anchor + 12))}
    near.update(line for line, _ in layout.opening_with(_STOCK) if 0 < line - layout.title < 70)
    found = []
    for line in near - {layout.title}:
        if (said := _statement(layout, line, is_buyable)) and _is_about_the_product(layout, line):
            found.append((min(abs(line - anchor) for anchor in anchors), line, *said))
    if is_buyable:
        # Templates carry a "Sold out" that a style sheet hides, and sizes sell out one by one. A pre-order is real.
        is_doubtful = b"stylesheet" in layout.document.tree.raw_html or any(entry[2] == "InStock" for entry in found)
        found = [entry for entry in found if entry[2] == "InStock" or not is_doubtful or _WAIT.search(entry[3])]
    else:
        # With no way to buy, "deliverable in three weeks" does not outweigh "not in stock".
        found = [entry for entry in found if entry[2] == "OutOfStock" and entry[0] <= 4] or found
    if not found:
        return None
    _, line, value, sentence = min(found)
    return Claim(value, "text", layout.evidence(line, "cgrep", sentence))


def _statement(layout: Layout, line: int, is_buyable: bool) -> tuple[Availability, str] | None:
    text = layout.lines[line]
    if text.lower() in ("available", "verfügbar"):
        return "InStock", text
    if text.startswith(_COUNT_LABELS) and (count := _COUNT.fullmatch(row := layout.sentence(line))):
        return "InStock" if int(count[1]) else "OutOfStock", row
    if len(text) < 2 or len(text.encode()) > _LONGEST_STATEMENT:
        return None
    labels = _STOCK.labels(text)
    if "waiting list" in labels and not is_buyable and ("InStock" in labels or "avail" in text):
        return "OutOfStock", text
    if labels.isdisjoint(("InStock", "OutOfStock")):
        return None
    sentence = row if len(row := layout.sentence(line)) <= _LONGEST_STATEMENT else text
    value = next(filter(None, map(stock_in, _CLAUSE_END.split(sentence))), None)
    return (value, sentence) if value else None


def _is_about_the_product(layout: Layout, line: int) -> bool:
    branch = layout.branch_marks(line)
    is_other_variant = "unselected" in branch or ("option" in layout.close_marks(line, 3) and "selected" not in branch)
    is_menu_entry = "link" in branch and line < layout.title
    return _NOT_ITS_OWN.isdisjoint(branch) and not (is_other_variant or is_menu_entry or has_own_link(layout, line))
