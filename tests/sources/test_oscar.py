"""A real shop, of which BIG is told only the address."""

import subprocess
import sys

import pytest

import big
from tests.sources import oscar_shop
from tests.sources.oscar_shop import ACCESSORY, BEST, SOLD_OUT


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oscar")
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(
            [sys.executable, oscar_shop.__file__], cwd=folder, stdout=subprocess.PIPE, stderr=log
        ) as server,
    ):
        try:
            port = server.stdout.readline()
            assert port, (folder / "log").read_text()
            yield f"http://127.0.0.1:{int(port)}/"
        finally:
            server.terminate()


def test_the_best_kettle_is_found_with_its_price_stock_and_rating(shop):
    answer = big.ask("electric kettle under $100", source=shop, time="120s")
    pick, offer = answer.products[0], answer.products[0].offers[0]
    assert (pick.name, offer.price, offer.currency, offer.availability) == (BEST.title, BEST.price, "USD", "InStock")
    assert offer.url.startswith(shop + "catalogue/elva-q700-electric-kettle_")
    assert {review.quality for review in pick.reviews} == {1.0}
    reasons = {excluded.name: excluded.reason for excluded in answer.excluded}
    assert "stock" in reasons[SOLD_OUT.title]
    assert ACCESSORY.title in reasons
    assert [source.status for source in answer.sources] == ["ok"]


def test_every_offer_on_every_result_page_is_read_rightly(shop):
    answer = big.ask("toaster", source=shop, all=True, time="120s")
    stocked = {goods.title: goods.price for goods in oscar_shop.catalogue() if "Toaster" in goods.title and goods.stock}
    assert {offer.name: offer.price for product in answer.products for offer in product.offers} == stocked
    reviewed = {goods.title for goods in oscar_shop.catalogue() if goods.scores}
    assert {product.name for product in answer.products if product.rated} == reviewed & stocked.keys()
