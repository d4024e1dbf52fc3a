import csv
import io
from decimal import Decimal

import pytest

from big.cli.spreadsheet import Spreadsheet


def cells(*values, delimiter=","):
    stream = io.StringIO(newline="")
    columns = [f"column {number}" for number in range(len(values))]
    Spreadsheet(stream, columns).write(dict(zip(columns, values, strict=True)))
    stream.seek(0)
    return list(csv.reader(stream, delimiter=delimiter))[1]


@pytest.mark.parametrize("text", ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "  =1+1", "＝1+1"])
def test_a_formula_stays_text(text):
    assert cells(text) == [f"'{text}"]


def test_no_formula_appears_when_a_spreadsheet_splits_at_semicolons():
    assert cells("Kettle;=1+1", delimiter=";") == ["Kettle", "'=1+1"]


def test_plain_values_are_unchanged():
    assert cells('Kettle, 1.7 l "Aqua"', Decimal("-4.50"), None, "a=b") == ['Kettle, 1.7 l "Aqua"', "-4.50", "", "a=b"]
