"""Whether a product can be had now, by what its page says. A pre-order cannot; a silent page is unknown."""

from big.extractors.claims import Claim
from big.extractors.cues import BUY
from big.extractors.layout import Layout
from big.extractors.phrases import Phrases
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
            lieferbar ab, bald wieder, demnächst, rupture, en rupture, épuisé*, indisponible, non disponible,
            plus disponible, pas disponible, plus en stock, pas en stock, hors stock, précommand*, bientôt disponible,
            agotado*, sin stock, sin existencias, no disponible, no está disponible, fuera de stock, preventa,
            esaurit*, non disponibile, non è disponibile, non più disponibile, preordin*, esgotado*, indisponível,
            sem stock, sem estoque, fora de estoque, pré venda, uitverkocht, niet op voorraad, niet leverbaar,
            niet meer leverbaar, niet beschikbaar, niedostępn*, brak w magazynie, brak na stanie, brak towaru,
            wyprzedan*, przedsprzedaż, vyprodáno, není skladem, nedostupn*, předobjedn*, slut i lager, slutsåld,
            tillfälligt slut, ej i lager, inte i lager, udsolgt, utsolgt, ikke på lager, loppuunmyyty, ei varastossa,
            ei saatavilla, pole saadaval, läbi müüdud, elfogyott, nincs raktáron, nincs készleten, stoc epuizat,
            indisponibil, rasprodano, tükendi, stokta yok, εξαντλ*, μη διαθέσιμο, нет в наличии, не в наличии,
            распродан*, предзаказ*, немає в наявності, 缺货, 缺貨, 无货, 售罄, 售完, 预售, 預購, 在庫なし, 在庫切れ,
            売り切れ, 品切れ, 予約受付, 품절""",
        # Said on pages in either state, or of something else than the product.
        "aside": """when, if, until, once, wenn, sobald, lorsque, quand, cuando, quando, wanneer, zodra, in store,
            in stores, in shop, filiale, en magasin, en tienda, for collection, for pickup, pickup, collection,
            gift wrap*, size, sizes, größe*, taille*, talla*, colour*, color*, farbe*, couleur*, image, video, reviews,
            financing, express, next day, also, other, similar, only show, hide""",
    }
)
_BUY = Phrases({"buy": BUY + ", buy, kaufen, acheter, comprar, acquista, kopen, koupit, köp, køb, kjøp, купить"})
_LONGEST_STATEMENT = 90
_NOT_ITS_OWN = frozenset({"hidden", "spoken", "related", "aside", "menu", "review", "dialog", "link", "carousel"})


def stock_in(text: str) -> Availability | None:
    """What a short text says of stock."""
    labels = _STOCK.labels(text)
    if "aside" in labels:
        return None
    if "OutOfStock" in labels or (labels and text.lstrip("( ").startswith("0 ")):
        return "OutOfStock"
    return "InStock" if labels else None


def buy_buttons(layout: Layout) -> list[int]:
    """The lines that invite a purchase."""
    starts = _BUY.starts
    return [
        index
        for index, line in layout.short_lines
        if (line[:4] in starts or line.partition(" ")[0] in starts or not line.isascii() and len(line) < 12)
        and len(line) < 40
        and _BUY.first(line)
    ]


def can_be_bought(layout: Layout, line: int) -> bool:
    """Whether a buy button is the product's own, and works."""
    frame = _NOT_ITS_OWN - {"link", "aside"}
    return "disabled" not in layout.close_marks(line, 3) and frame.isdisjoint(layout.branch_marks(line))


def read_stock(layout: Layout, title: int, landmarks: list[int], foreign: set[int]) -> Claim | None:
    """The statement that is nearest to the title, or to one of the landmarks: the price and the buy button.

    `foreign` are lines that belong to other products; a statement nearer to one of those is that product's.
    """
    anchors = [title, *landmarks]
    near = {line for anchor in anchors for line in range(max(0, anchor - 6), min(len(layout.lines), anchor + 22))}
    found = []
    for line in sorted(near - {title}):
        if len(layout.lines[line]) > _LONGEST_STATEMENT or not _STOCK.labels(layout.lines[line]) - {"aside"}:
            if layout.lines[line].lower() not in ("available", "verfügbar"):
                continue
        branch = layout.branch_marks(line)
        if branch & _NOT_ITS_OWN or ("option" in layout.close_marks(line, 4) and "selected" not in branch):
            continue
        tie = max(layout.shared_depth(line, anchor) for anchor in anchors)
        if any(layout.shared_depth(line, other) > tie for other in foreign if abs(other - line) <= 6):
            continue
        sentence = layout.sentence(line)
        sentence = sentence if len(sentence) <= _LONGEST_STATEMENT else layout.lines[line]
        clause = next((part for part in sentence.replace(" - ", ". ").split(". ") if _STOCK.first(part)), sentence)
        if value := stock_in(clause) or ("InStock" if len(sentence) < 10 else None):
            found.append((min(abs(line - anchor) for anchor in anchors), line, value, sentence))
    if not found:
        return None
    _, line, value, sentence = min(found)
    return Claim(value, "text", layout.evidence(line, "cgrep", sentence))
