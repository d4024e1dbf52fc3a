"""Writes a model where the extractors' module for it will read it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from unittest.mock import patch

import msgspec


def save(module: ModuleType, model: msgspec.Struct, indent: int = 1) -> None:
    module.MODEL_FILE.write_bytes(
        msgspec.json.format(msgspec.json.encode(model, order="sorted"), indent=indent) + b"\n"
    )
    module.model.cache_clear()


@contextmanager
def in_use(module: ModuleType, model: msgspec.Struct) -> Iterator[None]:
    """Makes the extractors use this model, for measuring one that has left some sites out."""
    with TemporaryDirectory() as folder, patch.object(module, "MODEL_FILE", Path(folder) / "model.json"):
        save(module, model)
        yield
    module.model.cache_clear()
