"""Reads the sources that a user names, in options or in a file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

from msgspec import structs

from big.model.errors import BadInput
from big.model.files import read_toml
from big.model.source import Role, SourceSpec, Trust
from big.query.places import parse_country
from big.query.values import parse_money, parse_number
from big.sources.addresses import checked, origin
from big.sources.kinds import KINDS
from big.sources.topics import known_topics

MAX_SOURCES = 500
MAX_CONNECTIONS = 4
MAX_INTERVAL = 3600


def named(source: str | SourceSpec) -> dict[str, Any]:
    """The keys that a service's kind, an address or a caller's spec stands for."""
    if isinstance(source, SourceSpec):
        plain = SourceSpec(url="")
        return {key: value for key, value in structs.asdict(source).items() if value != getattr(plain, key)}
    if not isinstance(source, str):
        raise BadInput(f"a source is an address, a service's name or a SourceSpec, not a {type(source).__name__}.")
    word = source.strip().lower()
    return {"kind": word} if word in KINDS else {"url": source}


def spec_from(table: dict[str, Any]) -> SourceSpec:
    """One source, from the keys of a [[source]] table. A service's usual values fill in the rest."""
    fields = {}
    for key, value in table.items():
        if (name := key.strip().lower()) not in _READERS:
            raise BadInput(f"unknown key {key!r}. A source takes {', '.join(_READERS)}.")
        fields[name] = _READERS[name](name, value)
    kind = fields.setdefault("kind", _kind_at(fields.get("url")))
    spec = structs.replace(KINDS[kind].usual if kind in KINDS else SourceSpec(url=""), **fields)
    if not spec.url:
        raise BadInput(f'a source of kind "{kind}" needs an address. Give its url, such as "https://shop.example/".')
    if kind not in KINDS or kind in ("site", "nntp"):
        return spec
    usual = KINDS[kind].usual.url
    return structs.replace(spec, url=usual if origin(spec.url) == origin(usual) else spec.url.rstrip("/") + "/")


def read_sources(path: Path) -> list[SourceSpec]:
    specs = specs_in(path, tables_in(path, "source").get("source", []))
    if not specs:
        raise BadInput(f"{path} lists no sources. Begin each with a line [[source]], then give its url.")
    return specs


def tables_in(path: Path, *keys: str) -> dict[str, Any]:
    content = {key.lower(): value for key, value in read_toml(path).items()}
    if unknown := [key for key in content if key not in keys]:
        raise BadInput(f"{path} has the unknown key {unknown[0]!r}. Begin each source with a line [[source]].")
    return content


def specs_in(path: Path, tables: object) -> list[SourceSpec]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise BadInput(f"{path} does not list its sources. Begin each with a line [[source]], in double brackets.")
    if len(tables) > MAX_SOURCES:
        raise BadInput(f"{path} lists more than {MAX_SOURCES} sources. Split it.")
    specs = []
    for number, table in enumerate(tables, start=1):
        try:
            specs.append(spec_from(table))
        except BadInput as error:
            raise BadInput(f"{path}, source {number}: {error}") from None
    return specs


def _kind_at(url: str | None) -> str:
    if url is None:
        return "site"
    if url.startswith("nntp"):
        return "nntp"
    return next((name for name, kind in KINDS.items() if origin(kind.usual.url) == origin(url)), "site")


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise BadInput(f'{key} must be text. Write {key} = "...".')
    return value.strip()


def _choice(key: str, value: object, choices: tuple[str, ...] | list[str]) -> str:
    if (word := _text(key, value).lower()) not in choices:
        raise BadInput(f"unknown value {value!r} for {key}. Choose from {', '.join(choices)}.")
    return word


def _several(key: str, value: object) -> list[str]:
    items = value if isinstance(value, list | tuple) else _text(key, value).split(",")
    return [_text(key, item) for item in items]


def _number(key: str, value: object, least: int, most: int) -> float:
    number = float(parse_number(value, key))
    if not least <= number <= most:
        raise BadInput(f"{key} must be a number from {least} to {most}, not {value!r}.")
    return number


_READERS: dict[str, Callable[[str, object], Any]] = {
    "url": lambda key, value: checked(_text(key, value)),
    "role": lambda key, value: _choice(key, value, get_args(Role)),
    "trust": lambda key, value: _choice(key, value, get_args(Trust)),
    "cost": lambda key, value: parse_money(value, "USD", "the cost"),
    "kind": lambda key, value: _text(key, value).lower(),
    "name": _text,
    "topics": lambda key, value: tuple(_choice(key, topic, known_topics()) for topic in _several(key, value)),
    "countries": lambda key, value: tuple(map(parse_country, _several(key, value))),
    "connections": lambda key, value: int(_number(key, value, 1, MAX_CONNECTIONS)),
    "interval": lambda key, value: _number(key, value, 0, MAX_INTERVAL),
}
