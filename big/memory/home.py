"""Where BIG keeps its state."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("BIG_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("big", appauthor=False)
