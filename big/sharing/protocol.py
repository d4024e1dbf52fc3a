"""The messages of a sync, and how either side takes in what the other sends."""

import time
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from big.memory.shared import MAX_TOPIC_LENGTH, MAX_TOPICS, keep_items
from big.memory.shared_items import ITEM, Item, SharedWrapper
from big.memory.wrappers import site_of
from big.sources.addresses import origin

PATH = "big-sync/1"
MAX_IDS = 10_000  # Of one topic.
BATCH = 50  # Items in one message. Each batch is committed by itself, which is what lets a sync resume.
MAX_MESSAGE_BYTES = 4_000_000

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Ids = Annotated[list[Id], Meta(max_length=MAX_IDS)]
Topic = Annotated[str, Meta(min_length=1, max_length=2 * MAX_TOPIC_LENGTH)]


class Topics(Struct):
    topics: Annotated[list[Topic], Meta(max_length=MAX_TOPICS)]


class Inventory(Struct):
    """What the sender offers on a topic and, in a reply, which of the other's items it lacks."""

    topic: Topic
    offered: Ids
    wanted: Ids = []


class Order(Struct):
    topic: Topic
    ids: Annotated[list[Id], Meta(max_length=BATCH)]


class Parcel(Struct):
    """Its items are checked one by one, so that a bad one does not spoil the rest."""

    topic: Topic
    items: Annotated[dict[Id, msgspec.Raw], Meta(max_length=BATCH)]


class Receipt(Struct):
    kept: Annotated[int, Meta(ge=0, le=BATCH)]


def batches(ids: Collection[str]) -> Iterator[list[str]]:
    ordered = sorted(ids)
    return (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH))


def parcel_of(topic: str, ids: list[str], findings: Mapping[str, Item]) -> Parcel:
    return Parcel(topic, {one: msgspec.Raw(msgspec.json.encode(findings[one])) for one in ids if one in findings})


def take_in(peer: str, topic: str, items: Mapping[str, msgspec.Raw]) -> int:
    """Gives how many were kept."""
    return keep_items(peer, topic, {one: _checked(one, raw) for one, raw in items.items()}, time.time())


def _checked(claimed_id: str, raw: msgspec.Raw) -> Item | None:
    try:
        item = ITEM.decode(raw)
        if isinstance(item, SharedWrapper):
            from big.extractors.teaching.wrapper import Wrapper

            site_of(item.site)
            Wrapper.from_json(item.file)
        else:
            site_of(item.url)
            origin(item.url)
    except (ValueError, RecursionError):
        return None
    return item if item.id == claimed_id else None
