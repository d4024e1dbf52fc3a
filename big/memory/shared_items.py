"""What agents exchange. These are the only fields that ever leave, and the limits that every arrival must meet."""

import hashlib
from datetime import date
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from big.model.page import Availability

MAX_NAME = 300
MAX_TEXT = 2000
MAX_WRAPPER = 60_000
MOST_VERDICTS = 4  # Of one agent on one product.

Address = Annotated[str, Meta(max_length=2000, pattern=r"\Ahttps?://[^\s\x00-\x1f\x7f]+\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Moment = Annotated[float, Meta(ge=0, le=1e11)]  # Seconds since the epoch.


class BaseItem(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    seen: Moment = 0.0

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def id(self) -> str:
        """Two agents that read the same thing, at whatever time, give it the same id."""
        timeless = msgspec.json.encode(msgspec.structs.replace(self, seen=0.0))
        return hashlib.sha256(timeless).hexdigest()[:32]


class SharedProduct(BaseItem, frozen=True, kw_only=True, tag="product"):
    url: Address
    name: Name
    price: Annotated[str, Meta(pattern=r"\A[0-9]{1,12}(\.[0-9]{1,4})?\Z")]
    currency: Annotated[str, Meta(pattern=r"\A[A-Z]{3}\Z")]
    availability: Availability | None = None


class SharedVerdict(BaseItem, frozen=True, kw_only=True, tag="verdict"):
    url: Address
    product: Name
    quality: Annotated[float, Meta(ge=0, le=1)]
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    author: Name | None = None
    written: date | None = None


class SharedWrapper(BaseItem, frozen=True, kw_only=True, tag="wrapper"):
    site: Name
    file: Annotated[str, Meta(max_length=MAX_WRAPPER)]


Item = SharedProduct | SharedVerdict | SharedWrapper
ITEM = msgspec.json.Decoder(Item)
