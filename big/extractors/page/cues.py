"""The words beside an amount that say what kind of amount it is, in the main European languages and a few more."""

from big.extractors.page.phrases import Phrases

BUY = """add to cart, add to basket, add to bag, add to trolley, add to shopping, add to my, add to order, buy now,
    buy it now, order now, place bid, bid now, submit bid, jetzt bieten,
    in den warenkorb, in den einkaufswagen, zum warenkorb hinzu*, jetzt kaufen,
    sofort kaufen, jetzt bestellen, ajouter au panier, j ajoute au panier, acheter maintenant, achat immédiat,
    añadir al carrito, añadir a la cesta, agregar al carr*, añadir al carro, comprar ahora, aggiungi al carrello,
    acquista ora, compralo subito, in winkelwagen, in winkelmand*, in de winkelwagen, in mijn winkel*,
    toevoegen aan winkel*, adicionar ao carrinho, adicionar ao cesto, do koszyka, dodaj do koszyka, kup teraz,
    do košíku, přidat do košíku, vložit do košíku, lägg i varukorg*, lägg i kundvagn*, læg i kurv*, tilføj til kurv,
    legg i handlekurv*, legg i handlevogn*, lisää ostoskoriin, lisa ostukorvi, kosárba, adaugă în coș, adauga in cos,
    dodaj u košaricu, sepete ekle, προσθήκη στο καλάθι, в корзину, добавить в корзину, до кошика, 加入购物车,
    加入購物車, 立即购买, 立即購買, カートに入れる, カートに追加, 장바구니 담기"""

_CUES = {
    "buy": BUY,
    "current": """price, price is, promo, promotion, promocja, aktion*, now, our price,
        your price, sale, sale price, special price, offer price, current price, only, today, pay in full, outright,
        one time purchase, one off, cash price, you pay, final price, deal price, preis, jetzt, nur, angebotspreis,
        einmalig, prix, maintenant, comptant, precio, ahora, oferta, al contado, prezzo, ora, prijs, nu, voor, preço,
        à vista, pris, hinta, hind, cena, preț, pret, cijena, fiyat, τιμή, цена, ціна, before trade in, non member*,
        nonmember*, without membership, without card, guest price, ohne kundenkarte, 售价, 售價, 特價, 特价, 价格,
        價格, 価格, 판매가""",
    "regular": """regular, regular price, reg, normal price, standard price, full price, normalpreis, normaler preis,
        regulärer preis, prix normal, prix habituel, precio normal, precio habitual, prezzo normale, normale prijs,
        cena regularna, běžná cena, ordinarie pris, ord pris, normalpris""",
    "old": """was, list price, list, rrp, r r p, msrp, m s r p, mrp, m r p, srp, retail, retail price, suggested,
        recommended retail, recommended price, original price, originally, orig, old price, previous price,
        previously, before, compare at, compare to, compared to, comparable value, valued at, worth, typical price,
        lowest price, lowest # day, # day low*, last # days,
        competitor*, their price, all time low, highest price, average price, est value, estimated value,
        street price, elsewhere, market price, instead of,
        reduced from, down from, uvp, statt, vorher, bisher, ehemalig*, alter preis, ursprünglich*, unverb*,
        niedrigster preis, # tage*, au lieu de, prix conseillé, prix de référence, ancien prix, prix initial, avant,
        prix le plus bas, le plus bas, precio más bajo, laagste prijs,
        pvc, antes, pvp, pvpr, precio anterior, precio original, precio recomendado, anziché,
        invece di, prezzo consigliato, prezzo di listino, prezzo precedente, prezzo più basso, prima, adviesprijs,
        oude prijs, meestal, najniższa cena, # dni, cena katalogowa, původní cena, původně, tidigare, førpris, før,
        rek pris, vejl, prp, старая цена, минимальная цена, 原价, 原價, 建議售價, 市價, 定價, 参考価格, 通常価格,
        정가""",
    "saving": """save, you save, saving*, saved, off, discount, instant savings, cashback, cash back, rebate,
        mail in rebate, gift card, store credit, trade in, reward*, earn, sparen, ersparnis, rabatt, gespart,
        günstiger, économi*, remise, réduction, de réduction, ahorr*, descuento, de descuento, dto, risparmi*, sconto,
        di sconto, bespaar*, korting, poupe, economi*, desconto, oszczędz*, taniej, ušetří*, sleva, spara, spar,
        скидка, экономия, выгода, 节省, 現省, 割引""",
    "month": """/ mo, / month, / mth, / mon, / mnd, a month, per month, monthly, each month, every month, p / m, / m²,
        per m², pro m², pm, pcm, mtl, monatlich*, monatsrate, / monat, pro monat, im monat, / mois, par mois, / mes,
        al mes, / mese, al mese, / maand, per maand, / mês, por mês, / mies, miesięcznie, měsíčně, / měs*, / mån*,
        per månad, / md, / kk, / lună, / luna, / мес*, в месяц, /月, 月々, 月額, 每月""",
    "year": """/ yr, / year, a year, per year, yearly, annually, per annum, / jahr, pro jahr, jährlich, / an, par an,
        / año, al año, / anno, all anno, / jaar, per jaar, / ano, / rok, rocznie, / år, в год, /年""",
    "week": """/ wk, / week, a week, per week, weekly, / woche, pro woche, / semaine, par semaine, / semana,
        a settimana""",
    "instalment": """payments of, payment of, instalment*, installment*, interest free, financ*, pay in #, pay later,
        for # months, over # months, for # mo, x # months, klarna, afterpay, clearpay, affirm, sezzle, deposit,
        upfront, up front, down payment, # x, # ×, raten*, teilzahlung*, anzahlung, # fois, mensualité*, sans frais,
        cuota*, plazos, sin interes*, # rate, rate da, termijn*, parcela*, sem juros, rata, raty, # rat, splátk*,
        delbetal*, monatsraten, рассрочк*, кредит, в кредит, 每期, 分期, 分割""",
    "unit": """/ kg, / g, / l, / ml, / m, / m², per m², pro m², / oz, / lb, / fl oz, / ounce, / count, / ct, / sq,
        / sqft, / litre, / liter, / #, / unit*, / item, / wash, / serving, / sheet, / ft, / кг, / л, per kg,
        per kilo*, per g, per gram, per l, per litre, per liter, per ml, per m, per metre, per meter, per #, per oz,
        per ounce, per lb, per pound, per sq*, per unit, per item, per wash, per serving, per meal, per can,
        per bottle, per roll, per capsule, per pod, per tablet, per sheet, per day, / day, a day, unit price,
        grundpreis, pro kg, pro liter, pro #, je kg, je #, je liter, # kg =, le kg, le kilo, au kilo, le litre,
        par kg, el kilo, el litro, por kg, al kg, al litro, za kg, za #, jämförpris, jfr pris, kilopris,
        cena jednostkowa""",
    "member": """member*, club, clubcard, loyalty, prime, vip, with card, card price, cardholder*, with your card,
        signed in, sign in, log in, logged in, app only, in the app, app price, when you, if you, price with, rent*,
        contract, subscriber*, subscribe, subscription, auto ship, autoship, auto delivery, student*, trade price,
        business price, new customers, first order, mitglied*, kundenkarte, clubpreis, mit app, im abo, spar abo,
        adhérent*, membre*, carte de fidélité, avec la carte, abonné*, socio*, con tarjeta, soci, con carta, leden*,
        klub*, z kartą, s kartou, medlem*, по карте, с картой,
        existing customers, account holders, registered customers, for my, 会员, 會員, 会員""",
    "coupon": """coupon*, voucher*, with code, use code, using code, promo code, discount code, enter code,
        with promo*, apply code, after rebate*, after mail in, after cashback, after cash back, with trade in,
        after trade in, price after, kupon*, s kupon*, gutschein*, mit code, mit dem code, rabattcode, avec le code,
        code promo, cupón, con el código, con código, con codice, con il codice, met code, kortingscode, cupom,
        z kodem, s kódem, med kod*, промокод*, с промокод*, по промокод*, 券后, クーポン""",
    "delivery": """delivery, shipping, postage, p p, s h, freight, courier, ships for, handling, import fees, pickup,
        versand*, lieferung, lieferkosten, porto, livraison, de livraison, frais de port, de frais, expédition, envío,
        de envío, gastos de envío, spedizione, di spedizione, consegna, verzend*, bezorg*, frete, portes, dostaw*,
        wysyłk*, doprava, poštovné, frakt*, fragt, levering, toimitus*, livrare, доставк*, 运费, 運費, 送料, 宅配,
        取貨""",
    "free delivery": """free delivery, free shipping, free postage, free p p, free standard, free uk, free next day,
        free express, ships free, ships for free, delivered free, delivery is free, shipping is free, delivery free,
        shipping free, postage free, delivery included, shipping included, incl delivery, including delivery,
        incl shipping, including shipping, versandkostenfrei*, kostenloser versand, kostenlose lieferung,
        gratis versand, gratisversand, versand kostenlos, inkl versand*, livraison gratuite, livraison offerte,
        envío gratis, envío gratuito, spedizione gratuita, spedizione gratis, consegna gratuita, gratis verzending,
        gratis bezorg*, frete grátis, portes grátis, darmowa dostawa, doprava zdarma, fri frakt, fri fragt,
        бесплатная доставка, 包邮, 免運, 送料無料""",
    "plus delivery": """+ delivery, + shipping, + postage, plus delivery, plus shipping, plus postage, excl delivery,
        excl shipping, excluding delivery, excluding shipping, shipping calculated, delivery calculated,
        zzgl versand*, + versand*, hors frais, hors livraison, + envío, + spedizione, excl verzend*""",
    "threshold": """over, above, under, below, up to, upto, orders of, orders over, orders from, spend*, minimum order,
        less than, more than, or more, bestellwert, einkaufswert, bestellungen ab, über, bis zu, unter, dès, d achat*,
        jusqu à, moins de, superior*, más de, hasta, sopra, oltre, fino a, boven, acima de, powyżej, nad, över,
        over de, свыше, 以上, 滿, 满""",
    "shortfall": """away from, more for free, more to get, more to qualify, more to unlock, until free, to go for,
        left for free, bis zum gratis*, bis zum kostenlos*, bis zur kostenlos*, bis zur versandkostenfrei*,
        pour la livraison, pour bénéficier, para el envío, para envío""",
    "pack": "# x #, # × #",  # "6 x 0.75 l" is no instalment.
    "basket": """cart, basket, bag, trolley, subtotal, sub total, order total, # items, balance, warenkorb,
        zwischensumme, summe, panier, sous total, carrito, cesta, carrello, subtotale, winkelwagen, subtotaal,
        carrinho, koszyk, košík, varukorg, корзина, итого""",
    "extra": """warranty, protection, insurance, care plan, gift wrap*, giftwrap, installation, assembly, engraving,
        add on, add a, add an, add the, add for, add both, add all, bundle, together, for both, for all,
        for all three, upgrade, fee, recycling, donat*, garantie*, versicherung, geschenkverpackung, montage, pfand,
        zusammen, assurance, dont, éco part*, eco part*, garantía, seguro, garanzia, verzekering, statiegeld,
        gwarancj*, replacement part*, spare part*, ersatzteil*, гаранти*, 加購""",
    "bulk": """# or more, # +, buy #, when you buy, # for, any #, case of, bulk, wholesale, ab # st*, ab #,
        à partir de #, vanaf #, od # szt""",
    "without tax": """ex vat, exc vat, excl vat, excluding vat, ex tax, excl tax, excluding tax*, without vat,
        before tax, before vat, vat extra, vat not included, vat to be added, vat on top,
        + vat, plus vat, + tax*, plus tax*, ex gst, excl gst, + gst, net price, vat excluded,
        tax excluded, tax excl, vat excl, zzgl mwst, zzgl # % mwst, zzgl ust, zzgl gesetzl*, exkl mwst, ohne mwst,
        netto*, ht, hors tax*, htva, sin iva, + iva, más iva, iva no incluido, iva esclusa, iva escl, excl btw,
        ex btw, exclusief btw, sem iva, bez dph, bez vat, exkl moms, ekskl moms, eks mva, ekskl mva, fără tva,
        fara tva, nettó*, + áfa, alv # %, + kdv, kdv hariç,
        без ндс, 税抜, 税別, 未稅""",
    "with tax": """price with vat, price with tax*, inc vat, incl vat, including vat, includes vat, include vat,
        inclusive of, with vat, vat included, vat incl, vat inc, inc tax, incl tax*, including tax*, tax included,
        taxes included, tax incl, inc gst, incl gst, including gst, gst included, incl # % vat, inc # % vat,
        inkl mwst, inkl # % mwst, inkl ust, inkl gesetzl*, inkl der gesetz*, brutto*, ttc, tvac, tva incluse,
        taxes incluses, iva incl*, con iva, impuestos incluidos, incl btw, inclusief btw, com iva, s dph, vč dph,
        včetně dph, z vat, inkl moms, inkl mva, sis alv,
        bruttó*, kdv dahil, cu tva, tva inclus, с ндс, 税込, 含稅, 含税""",
    "used": """used, pre owned, preowned, second hand, secondhand, open box, like new, ex display, b stock,
        collectible, gebraucht*, b ware, occasion, d occasion, usado*, segunda mano, de segunda mano, usato, usati,
        tweedehands, tweedekans, używan*, použit*, begagna*, б / у, 中古, 二手""",
    "refurbished": """refurb*, renewed, reconditioned, remanufactured, recertified, generalüberholt*,
        wiederaufbereitet*, reconditionné*, reacondicionad*, ricondizionat*, recondicionad*, odnowion*, repasovan*,
        восстановлен*""",
    "from": """from, starting at, start at, starts at, starting from, ab, à partir de, desde, a partir de, a partire da,
        vanaf, od, от""",
    "others": """new from, other sellers, other offers, more buying, offers from, marketplace, neu ab, andere anbieter,
        current bid, starting bid, aktuelles gebot, startgebot""",
    "rough": "approx*, about, ≈, ~, ca, circa, etwa, environ, aprox*, ongeveer, estimated",
    "each": """each, ea, apiece, / ea, / each, / pc, / pcs, / piece, pro stück, / stück, / stk, / st, l unité, cada,
        / ud, / pz, per stuk, / szt, / ks, / tk, / kpl, / db, / buc, / kom, / шт""",
    "percentage": "# % off, save # %, # % discount, # % rabatt, # % de réduction, # % de descuento, # % korting",
    "as low as": "as low as, as little as",
}
CUES = Phrases(_CUES)

PERIODS = ("month", "year", "week")
PER = frozenset({*PERIODS, "unit", "each"})
TAX = frozenset({"with tax", "without tax"})
# An amount with one of these is never what the product costs.
NEVER = frozenset({"old", "saving", "instalment", "delivery", "threshold", "shortfall", "basket", "extra", "rough"})
# An amount with one of these is the price only when the page has no plainer one.
SECOND_BEST = frozenset(
    {"month", "year", "week", "unit", "member", "coupon", "bulk", "without tax", "used", "refurbished", "others"}
    | {"as low as", "unselected", "from", "range"}
)

# How many words may stand between a cue and its amount. A cue that is not listed does not count on that side.
_REACH_BEFORE = {
    **dict.fromkeys(("from", "rough", "threshold", "as low as", "others", "unit", "regular"), 1),
    **dict.fromkeys((*PERIODS, *TAX, "current", "saving", "basket", "buy", "bulk"), 2),
    **dict.fromkeys(("old", "used", "refurbished", "delivery", "free delivery"), 4),
    **dict.fromkeys(("instalment", "member", "coupon", "extra"), 6),
}
_REACH_AFTER = {
    **dict.fromkeys(("saving", "delivery", "unit", "old", "extra", "threshold", "shortfall", "each", *PERIODS), 0),
    **dict.fromkeys(("used", "refurbished", "current", "regular"), 1),
    **dict.fromkeys(("instalment", "without tax", "with tax", "member", "coupon", "bulk"), 3),
    **dict.fromkeys(("free delivery", "plus delivery"), 5),
}


def cues_before(text: str) -> set[str]:
    """What the words that lead up to an amount say of it."""
    # In "Shipping estimate: Price:" only the last label is the amount's own.
    text = text[:-1].rpartition(": ")[2] + ":" if text.endswith(":") else text
    found = [(label, gap) for label, _, gap in CUES.find(text) if gap <= _REACH_BEFORE.get(label, -1)]
    labels = {label for label, _ in found}
    if not found and text.endswith(":") and CUES.opens(text) == "current":
        return {"current"}
    if found and found[-1][0] == "current":
        # In "Save 20%, now $8" the last word decides.
        labels -= {"saving", "free delivery", "basket"}
    if "free delivery" in labels:
        return labels - {"free delivery"} | ({"threshold"} if labels & {"from", "threshold"} else set())
    return labels


def cues_after(text: str) -> set[str]:
    """What the words that follow an amount say of it."""
    labels = {label for label, gap, _ in CUES.find(text) if gap <= _REACH_AFTER.get(label, -1)}
    if text.lstrip(" *").startswith(("(", ",", ".", "-", "–", "|", "·")) or "%" in text[:16]:
        # "$8 (save 20%)" goes on to another subject.
        labels -= {"saving", "delivery", "old", "extra", "threshold"}
    return labels
