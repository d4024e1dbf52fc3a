"""Reads a query file into the options that it stands for."""

from pathlib import Path

from big.model.errors import BadInput
from big.model.files import read_toml
from big.query.names import one_of

_BUDGET_KEYS = ("time", "cost")
_KEYS = (
    "product", "max_price", "require", "accept", "weights", "quality", "min_quality", "search_weights", "currency",
    "country", "all", "mute_words", "mute_authors", "budget", *_BUDGET_KEYS,
)  # fmt: skip


def read_query_file(path: Path) -> dict[str, object]:
    options: dict[str, object] = {}

    def add(key: str, value: object) -> None:
        if key in options:
            raise BadInput(f"{path} gives {key} twice. Keep one.")
        options[key] = value

    for typed, value in read_toml(path).items():
        key = one_of(typed, _KEYS, f"key in {path}:")
        if key != "budget":
            add(key, value)
        elif isinstance(value, dict):
            for part, amount in value.items():
                add(one_of(part, _BUDGET_KEYS, f"key under [budget] in {path}:"), amount)
        else:
            raise BadInput(f"budget in {path} must be a [budget] table of time and cost. For a price, use max_price.")
    if not isinstance(options.get("product"), str):
        raise BadInput(f'{path} names no product. Add a first line like product = "electric kettle".')
    return options
