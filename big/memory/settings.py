"""The table [memory] of config.toml."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from big.memory.home import home
from big.model.errors import BadInput
from big.query.values import parse_number
from big.sources.settings import CONFIG_FILE, settings_for

Similarity = Annotated[float, Meta(ge=0, le=1)]
Days = Annotated[float, Meta(ge=0)]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    reuse_from: Similarity = 0.75
    leads_from: Similarity = 0.5
    stock_days: Days = 1
    price_days: Days = 7
    review_days: Days = 180
    max_megabytes: Annotated[float, Meta(ge=1, le=1e9)] = 1000


def load_settings() -> Settings:
    path = home() / CONFIG_FILE
    table = settings_for("memory", home())
    numbers = {name: float(parse_number(value, f"[memory] in {path}: {name}")) for name, value in table.items()}
    try:
        settings = msgspec.convert(numbers, Settings)
    except msgspec.ValidationError as error:
        known = ", ".join(Settings.__struct_fields__)
        raise BadInput(f"[memory] in {path}: {error}. Its settings are numbers: {known}.") from None
    if settings.leads_from > settings.reuse_from:
        raise BadInput(f"[memory] in {path}: leads_from is above reuse_from. Lower it.")
    return settings
