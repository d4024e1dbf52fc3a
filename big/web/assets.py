"""The files of the page."""

from functools import cache
from importlib.resources import files

# Not from `mimetypes`, which on Windows may call a script plain text.
CONTENT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@cache
def assets() -> dict[str, str]:
    """Their texts, by name."""
    found = sorted((files("big.web") / "static").iterdir(), key=lambda file: file.name)
    return {
        file.name: file.read_text(encoding="utf-8") for file in found if file.name.rpartition(".")[2] in CONTENT_TYPES
    }
