import os
from datetime import date
from decimal import Decimal

from big.model.exchange import Reply
from big.sources import rates


def daily(day):
    cubes = "<Cube currency='USD' rate='2.0'/><Cube currency='JPY' rate='300'/>"
    body = f"<gesmes:Envelope><Cube><Cube time='{day}'>{cubes}</Cube></Cube></gesmes:Envelope>"
    return Reply(url=rates.DAILY_URL, status=200, headers={}, body=body.encode())


def test_the_shipped_table_converts_with_its_date():
    yen, day = rates.convert(Decimal(10), "USD", "JPY")
    assert 500 < yen < 5000
    assert day.year >= 2026
    assert round(rates.convert(yen, "JPY", "USD")[0], 6) == 10
    assert rates.convert(Decimal(10), "AED", "USD") is None


def test_a_refresh_is_used_and_is_due_again_after_a_day(big_home):
    assert rates.refresh_request(big_home).url == rates.DAILY_URL
    assert rates.store_refresh(daily("2099-01-05"), big_home)
    assert rates.convert(Decimal(10), "USD", "JPY", big_home) == (1500, date(2099, 1, 5))
    assert rates.refresh_request(big_home) is None
    os.utime(big_home / rates.RATES_FILE, (0, 0))
    assert rates.refresh_request(big_home)


def test_an_older_or_broken_refresh_changes_nothing(big_home):
    assert not rates.store_refresh(Reply(url="", status=200, headers={}, body=b"<h1>Moved</h1>"), big_home)
    rates.store_refresh(daily("2001-01-05"), big_home)
    assert rates.convert(Decimal(1), "EUR", "USD", big_home) == rates.convert(Decimal(1), "EUR", "USD")
