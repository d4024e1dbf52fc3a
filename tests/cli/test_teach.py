import json

import pytest

from big.cli.main import run
from big.memory.wrappers import wrappers_for
from big.retrieval.folder import demo_sites
from tests.servers import serve_in_thread

URL = "https://www.diskdepot.example/item/20449"
NISUS, COREL = (str(demo_sites() / f"diskdepot.example/item/{number}.html") for number in (20449, 20410))


@pytest.fixture
def teach(capsys):
    def run_teach(*arguments):
        return run(["teach", *map(str, arguments)]), *capsys.readouterr()

    return run_teach


def test_lessons_add_up_and_read_other_pages(teach):
    assert teach(NISUS, "--url", URL, "Price=$64.95")[:2] == (0, "price: $64.95\n")
    teach(NISUS, "brand=Nisus", "--url", URL, "--try", COREL)
    assert json.loads(teach(COREL, "--url", URL, "--json")[1])["found"] == [{"price": "$29.95", "brand": "Corel"}]
    listed = json.loads(teach("list", "--json")[1])
    assert listed == [{"site": "diskdepot.example", "kind": "product", "fields": ["price", "brand"]}]


def test_a_wrapper_is_passed_on_through_a_windows_editor(teach, tmp_path):
    teach(NISUS, "--url", URL, "price=$64.95")
    before = wrappers_for(URL)
    file = tmp_path / "passed.json"
    file.write_text(teach("show", "diskdepot.example")[1], encoding="utf-8-sig", newline="\r\n")
    assert teach("remove", "diskdepot.example")[0] == 0
    assert wrappers_for(URL) == []
    assert teach("import", file)[0] == 0
    assert wrappers_for(URL) == before


def test_an_imported_site_name_stays_in_the_folder(teach, tmp_path, big_home):
    teach(NISUS, "--url", URL, "price=$64.95")
    file = tmp_path / "passed.json"
    file.write_text(json.dumps(json.loads(teach("show", URL)[1]) | {"site": "../../elsewhere"}))
    teach("import", file)
    assert {path.parent for path in tmp_path.rglob("*.product.json")} == {big_home / "wrappers"}


def test_an_address_is_fetched_and_its_text_stays_text(teach):
    with serve_in_thread({"/item": "<h1>Kettle \x1b[2J</h1><p>$5.00</p>"}) as site:
        status, out, _ = teach(site.url("/item"), "name=Kettle \x1b[2J")
        assert (status, out) == (0, "name: Kettle \\x1b[2J\n")
        assert len(wrappers_for(site.url("/other"))) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([NISUS, "price=$64.95"], "Add --url"),
        ([NISUS, "--url", URL, "price=$46.95"], "nearest texts are '$64.95'"),
        ([NISUS, "--url", URL, "name=Nisus", "Writer"], "not FIELD=VALUE"),
        ([NISUS, "--url", URL, "price=1", "price=2"], "given twice"),
        (["missing.html", "price=1"], "no file"),
        (["show", "shop.example"], "big teach list"),
        (["remove", "shop.example"], "big teach list"),
        (["import", NISUS], "not a valid wrapper"),
    ],
)
def test_bad_input_gets_one_line(teach, arguments, message):
    status, out, error = teach(*arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert message in error
