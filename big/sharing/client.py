"""Syncs with another agent, both ways."""

import asyncio
from typing import TypeVar

import aiohttp
import msgspec
from msgspec import Struct
from yarl import URL

from big.memory.shared import list_topics, reconcile, topic_key
from big.model.errors import BadInput
from big.sharing.findings import findings_on
from big.sharing.protocol import (
    MAX_MESSAGE_BYTES,
    PATH,
    Inventory,
    Order,
    Parcel,
    Receipt,
    Topics,
    batches,
    parcel_of,
    take_in,
)

PATIENCE_SECONDS = 60  # For one message.
RESUME = "What has been exchanged is kept: run it again to resume."
_REFUSALS = {
    401: "does not accept the token. Ask its owner for a new one, from 'big share invite'.",
    403: "has stopped sharing a topic. Run it again.",
    404: "does not speak this version of BIG's sync. Check the address against what 'big share' printed.",
}

Message = TypeVar("Message", bound=Struct)


class Exchange(Struct):
    """How many items of one topic went each way."""

    topic: str
    received: int = 0
    refused: int = 0  # Of those that the peer sent.
    sent: int = 0
    declined: int = 0  # By the peer.


def peer_address(typed: str) -> URL:
    """No message repeats what was typed, as it may hold a token."""
    try:
        address = URL(typed.strip() if "://" in typed else f"http://{typed.strip()}")
    except ValueError:
        address = URL()
    if address.scheme not in ("http", "https") or not address.host:
        raise BadInput("that is not a peer's address. Give the one that its 'big share' printed.")
    if address.user or address.password or address.query_string or address.fragment:
        raise BadInput("a peer's address must not hold a token or parameters. Put the token in BIG_SYNC_TOKEN.")
    return address


async def sync(address: URL, token: str) -> list[Exchange]:
    """One exchange for each topic that both sides share. The peer learns of no other."""
    if not (topics := list_topics()):
        raise BadInput("no topic is chosen, so nothing can be exchanged. Choose one with 'big share add TOPIC'.")
    if not (token and token.isascii() and token.isprintable()):
        raise BadInput("that is not a token. Give the line that the peer's 'big share invite' printed.")
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json", "Accept-Encoding": "identity"}
    timeout = aiohttp.ClientTimeout(total=PATIENCE_SECONDS)
    async with aiohttp.ClientSession(headers=headers, timeout=timeout, auto_decompress=False) as session:
        peer = _Peer(session, address)
        theirs = (await peer.ask("topics", None, Topics)).topics
        return [await peer.exchange(topic) for topic in topics if topic_key(topic) in theirs]


class _Peer:
    def __init__(self, session: aiohttp.ClientSession, address: URL) -> None:
        self._session, self._address = session, address
        self.name = f"{address.host_port_subcomponent}{address.path.rstrip('/')}"

    async def exchange(self, words: str) -> Exchange:
        topic, exchange = topic_key(words), Exchange(words)
        findings = await asyncio.to_thread(findings_on, topic)
        theirs = await self.ask("compare", Inventory(topic, list(findings)), Inventory)
        for ids in batches(reconcile(self.name, topic, theirs.offered) - findings.keys()):
            parcel = await self.ask("fetch", Order(topic, ids), Parcel)
            items = {one: raw for one, raw in parcel.items.items() if one in ids}
            kept = take_in(self.name, topic, items)
            exchange.received += kept
            exchange.refused += len(items) - kept
        for ids in batches(findings.keys() & theirs.wanted):
            receipt = await self.ask("send", parcel_of(topic, ids, findings), Receipt)
            exchange.sent += len(ids)
            exchange.declined += max(0, len(ids) - receipt.kept)
        return exchange

    async def ask(self, step: str, message: Struct | None, form: type[Message]) -> Message:
        url, body = self._address / PATH / step, bytearray()
        try:
            async with self._session.post(url, data=msgspec.json.encode(message), allow_redirects=False) as reply:
                if reply.status != 200:
                    raise BadInput(f"{self.name} {_REFUSALS.get(reply.status, f'answered {reply.status}. {RESUME}')}")
                async for piece in reply.content.iter_any():
                    body += piece
                    if len(body) > MAX_MESSAGE_BYTES:
                        raise BadInput(f"{self.name} sent over {MAX_MESSAGE_BYTES:,} bytes at once. Tell its owner.")
            return msgspec.json.decode(bytes(body), type=form)
        except aiohttp.ClientConnectorError as error:
            cause = "its certificate is not trusted" if isinstance(error, aiohttp.ClientSSLError) else error.strerror
            raise BadInput(f"cannot reach {self.name}: {cause}. Check that 'big share' runs there.") from None
        except (aiohttp.ClientError, TimeoutError):
            raise BadInput(f"{self.name} broke off, or fell silent. {RESUME}") from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise BadInput(f"{self.name} sent something other than BIG's sync. Check the address.") from None
