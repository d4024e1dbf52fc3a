"""Two ways to put results out: a table in the terminal, and a file that the user named."""

from collections.abc import Sequence
from pathlib import Path

import click

from big.cli.text import printable
from big.model.errors import BadInput


def print_table(rows: Sequence[Sequence[str]], widest: int = 200) -> None:
    table = [
        [cell if len(cell) <= widest else cell[: widest - 1] + "…" for cell in map(printable, row)] for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def write_text(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}. Check the path.") from None
