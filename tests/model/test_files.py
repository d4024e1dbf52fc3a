import pytest

from big import BadInput
from big.memory.settings import load_settings
from big.model.files import read_toml
from big.sources.specs import read_sources


def saved(folder, text, name="file.toml"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(text.encode())
    return folder / name


def test_pasted_toml_reads_as_typed_toml(tmp_path):
    assert read_toml(saved(tmp_path, '\ufeffproduct\xa0=\xa0"electric\xa0kettle"\r\n')) == {
        "product": "electric kettle"
    }


def test_curly_quotation_marks_are_named_as_the_cause(tmp_path):
    with pytest.raises(BadInput, match=r"line 1.*straight quotation marks"):
        read_toml(saved(tmp_path, "product = “kettle”"))


def test_numbers_may_be_text_with_a_decimal_comma(tmp_path, big_home):
    (spec,) = read_sources(saved(tmp_path, '[[source]]\nurl = "shop.example"\ninterval = "1,5"\nconnections = "2"'))
    saved(big_home, '[Memory]\nStock_Days = "0,5"', "config.toml")
    assert (spec.interval, spec.connections, load_settings().stock_days) == (1.5, 2, 0.5)
