"""Looks up what a user typed among the names that are allowed."""

import re
from collections.abc import Iterable
from typing import TypeVar

from big.model.errors import BadInput

Name = TypeVar("Name", bound=str)


def shown(value: object) -> str:
    """A user's value as it fits in a one-line message."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def one_of(typed: object, allowed: Iterable[Name], what: str) -> Name:
    """The allowed name that `typed` spells, in any letter case and with any separator."""
    names = {_plain(name): name for name in allowed}
    plain = _plain(str(typed))
    if plain in names:
        return names[plain]
    from difflib import get_close_matches  # Late: only a mistake pays for it.

    close = get_close_matches(plain[:40], names, n=1)
    fix = f"Did you mean {names[close[0]]}?" if close else f"Use one of: {', '.join(names.values())}."
    raise BadInput(f"unknown {what} {shown(typed)}. {fix}")


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).lower()
