"""Countries, their currencies, and the user's own."""

import locale
import os
import re

from big.model.errors import BadInput
from big.query.names import shown

# Each ISO 4217 currency, then the ISO 3166 countries that pay in it.
_COUNTRIES_BY_CURRENCY = """
EUR AD AT AX BE BG BL CY DE EE ES FI FR GF GP GR HR IE IT LT LU LV MC ME MF MQ MT NL PM PT RE SI SK SM VA XK YT;
USD US AS BQ EC FM GU IO MH MP PR PW SV TC TL UM VG VI; GBP GB GG IM JE; AUD AU CC CX KI NF NR TV; NZD NZ CK NU PN TK;
CHF CH LI; DKK DK FO GL; NOK NO SJ; XOF BF BJ CI GW ML NE SN TG; XAF CF CG CM GA GQ TD; XCD AG AI DM GD KN LC MS VC;
XPF NC PF WF; XCG CW SX; ILS IL PS; MAD MA EH; AED AE; AFN AF; ALL AL; AMD AM; AOA AO; ARS AR; AWG AW; AZN AZ; BAM BA;
BBD BB; BDT BD; BGN; BHD BH; BIF BI; BMD BM; BND BN; BOB BO; BRL BR; BSD BS; BTN BT; BWP BW; BYN BY; BZD BZ; CAD CA;
CDF CD; CLP CL; CNY CN; COP CO; CRC CR; CUP CU; CVE CV; CZK CZ; DJF DJ; DOP DO; DZD DZ; EGP EG; ERN ER; ETB ET; FJD FJ;
FKP FK; GEL GE; GHS GH; GIP GI; GMD GM; GNF GN; GTQ GT; GYD GY; HKD HK; HNL HN; HTG HT; HUF HU; IDR ID; INR IN; IQD IQ;
IRR IR; ISK IS; JMD JM; JOD JO; JPY JP; KES KE; KGS KG; KHR KH; KMF KM; KPW KP; KRW KR; KWD KW; KYD KY; KZT KZ; LAK LA;
LBP LB; LKR LK; LRD LR; LSL LS; LYD LY; MDL MD; MGA MG; MKD MK; MMK MM; MNT MN; MOP MO; MRU MR; MUR MU; MVR MV; MWK MW;
MXN MX; MYR MY; MZN MZ; NAD NA; NGN NG; NIO NI; NPR NP; OMR OM; PAB PA; PEN PE; PGK PG; PHP PH; PKR PK; PLN PL; PYG PY;
QAR QA; RON RO; RSD RS; RUB RU; RWF RW; SAR SA; SBD SB; SCR SC; SDG SD; SEK SE; SGD SG; SHP SH; SLE SL; SOS SO; SRD SR;
SSP SS; STN ST; SYP SY; SZL SZ; THB TH; TJS TJ; TMT TM; TND TN; TOP TO; TRY TR; TTD TT; TWD TW; TZS TZ; UAH UA; UGX UG;
UYU UY; UZS UZ; VES VE; VND VN; VUV VU; WST WS; YER YE; ZAR ZA; ZMW ZM; ZWG ZW
"""
_ROWS = [row.split() for row in _COUNTRIES_BY_CURRENCY.split(";")]
CURRENCIES = frozenset(row[0] for row in _ROWS)
CURRENCY_OF = {country: row[0] for row in _ROWS for country in row[1:]}


def parse_country(text: str) -> str:
    code = text.strip().upper()
    code = "GB" if code == "UK" else code
    if code not in CURRENCY_OF:
        raise BadInput(f"unknown country {shown(text)}. Use a two-letter code such as US, GB or DE.")
    return code


def local_country() -> str:
    """The country of the user's locale, or US."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MONETARY", "LANG"))
    region = re.search(r"_([A-Z]{2})\b", next(filter(None, settings), None) or _system_locale())
    return region[1] if region and region[1] in CURRENCY_OF else "US"


def _system_locale() -> str:
    if os.name != "nt":
        return ""
    import ctypes  # Late: only Windows keeps the locale outside the environment.

    return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")  # type: ignore[attr-defined]
