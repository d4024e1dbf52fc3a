"""Reads the sources that a user names, in options or in a file."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Any, get_args

import msgspec

from big.model.errors import BadInput
from big.model.files import read_toml
from big.model.money import Money
from big.model.source import Role, SourceSpec, Trust
from big.sources.addresses import checked

MAX_SOURCES = 500
_KEYS = ("url", "role", "trust", "cost", "kind", "name")
_CHOICES = {"role": get_args(Role), "trust": get_args(Trust)}


def spec_from(fields: dict[str, Any]) -> SourceSpec:
    """One source, from the keys of a [[source]] table."""
    given = {key.strip().lower(): value for key, value in fields.items()}
    if unknown := [key for key in given if key not in _KEYS]:
        raise BadInput(f"unknown key {unknown[0]!r}. A source takes {', '.join(_KEYS)}.")
    cost = _cost(given.pop("cost", 0))
    for key, value in given.items():
        if not isinstance(value, str):
            raise BadInput(f'{key} must be text. Write {key} = "...".')
        if key in _CHOICES:
            given[key] = value.strip().lower()
            if given[key] not in _CHOICES[key]:
                raise BadInput(f"unknown {key} {value!r}. Choose from {', '.join(_CHOICES[key])}.")
    if "url" not in given:
        raise BadInput('it has no address. Add url = "https://shop.example/".')
    return msgspec.structs.replace(SourceSpec(**given), url=checked(given["url"]), cost=cost)


def _cost(written: object) -> Money:
    if found := re.fullmatch(r"\$?(\d+(?:\.\d+)?) ?([A-Z]{3})?", str(written).strip()):
        return Money(Decimal(found[1]), found[2] or "USD")
    raise BadInput(f'cannot read the cost {written!r}. Write it like cost = "0.01 USD".')


def read_sources(path: Path) -> list[SourceSpec]:
    content = {key.lower(): value for key, value in read_toml(path).items()}
    if unknown := [key for key in content if key != "source"]:
        raise BadInput(f"{path} has the unknown key {unknown[0]!r}. Begin each source with a line [[source]].")
    tables = content.get("source")
    if not tables or not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise BadInput(f"{path} lists no sources. Begin each with a line [[source]], then give its url.")
    if len(tables) > MAX_SOURCES:
        raise BadInput(f"{path} lists more than {MAX_SOURCES} sources. Split it.")
    specs = []
    for number, table in enumerate(tables, start=1):
        try:
            specs.append(spec_from(table))
        except BadInput as error:
            raise BadInput(f"{path}, source {number}: {error}") from None
    return specs
