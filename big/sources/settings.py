"""Keys and other settings of sources, from the environment and from config.toml in BIG's home."""

import os
from pathlib import Path
from typing import Any

from big.model.errors import BadInput
from big.model.files import read_toml
from big.sources.kinds import key_variable

CONFIG_FILE = "config.toml"


def settings_for(kind: str, home: Path | None) -> dict[str, Any]:
    """The table of that name. A key in the environment beats the file's."""
    table = {}
    if home and (path := home / CONFIG_FILE).exists():
        table = {name.lower(): value for name, value in read_toml(path).items()}.get(kind, {})
        if not isinstance(table, dict):
            raise BadInput(f'{path}: {kind} must be a table. Write a line [{kind}], and below it key = "...".')
    settings = {name.lower(): value for name, value in table.items()}
    key = os.environ.get(key_variable(kind)) or settings.pop("key", "")
    if not isinstance(key, str) or not key.strip().isprintable():
        raise BadInput(f"the key for {kind} is not one line of text. Check {key_variable(kind)} and {CONFIG_FILE}.")
    return settings | {"key": key.strip()} if key.strip() else settings
