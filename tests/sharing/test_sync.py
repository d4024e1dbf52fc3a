import json
import urllib.error
import urllib.request

import msgspec
import pytest
from aiohttp import web

from big.cli.main import run
from big.memory import shared
from big.memory.shared_items import SharedProduct, SharedVerdict, SharedWrapper
from big.model.errors import BadInput
from big.sharing import client, protocol
from tests.servers import serve_in_thread
from tests.shops import Item, shop

KEY = "electric kettle"
GOOD = SharedProduct(url="https://shop.example/1", name="Acme Kettle", price="20.00", currency="USD")


def held(name):
    (peer,) = (peer for peer in shared.list_peers() if peer.name == name)
    return peer.products, peer.verdicts, peer.wrappers, peer.refused


def post(friend, step, message, token=None):
    body = message if isinstance(message, bytes) else msgspec.json.encode(message)
    headers = {"Authorization": f"Bearer {friend.token if token is None else token}"}
    try:
        with urllib.request.urlopen(
            urllib.request.Request(f"{friend.url}{protocol.PATH}/{step}", body, headers)
        ) as reply:
            return json.load(reply)
    except urllib.error.HTTPError as error:
        with error:
            return error.code


def pretender(items, **routes):
    """A peer that offers these items, by id, whatever they are."""

    def answer(content):
        async def handle(request):
            return web.Response(body=msgspec.json.encode(content))

        return handle

    steps = {
        "topics": answer({"topics": [KEY]}),
        "compare": answer({"topic": KEY, "offered": list(items)}),
        "fetch": answer({"topic": KEY, "items": items}),
    }
    return serve_in_thread({f"/{protocol.PATH}/{step}": handler for step, handler in (steps | routes).items()})


def test_both_ways_and_a_second_sync_sends_nothing(friend, topic):
    items = [Item("Elmo K-500 Electric Kettle", "$30.00"), Item("Fenn T-1 Toaster", "$25.00")]
    with serve_in_thread(shop(items)) as own_shop:
        friend.ask(source=own_shop.url())
        friend.ask("toaster", source=own_shop.url())  # Only the friend has chosen this topic.
        first, second = friend.sync(), friend.sync()
        assert (first.sent, first.refused) == (1, 0) and first.received == sum(held(friend.name)) > 5
        assert (second.sent, second.received, second.refused) == (0, 0, 0)
        items[0].price = "$28.00"
        friend.ask(source=own_shop.url(), fresh=True)
    assert friend.sync().sent == 1
    with friend.at_home():
        assert held("sam") == (1, 0, 0, 0)  # The new price has replaced the old.


def test_an_interrupted_sync_resumes(friend, topic, monkeypatch):
    monkeypatch.setattr(protocol, "BATCH", 2)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        batches = protocol.batches

        def one_batch(ids):
            yield next(batches(ids))
            raise KeyboardInterrupt

        patch.setattr(client, "batches", one_batch)
        friend.sync()
    assert sum(held(friend.name)) == 2
    assert friend.sync().received == len(post(friend, "compare", {"topic": KEY, "offered": []})["offered"]) - 2


def test_what_is_sent_holds_no_query(friend):
    ids = post(friend, "compare", {"topic": KEY, "offered": []})["offered"]
    parcel = post(friend, "fetch", {"topic": KEY, "ids": ids})
    assert {item["kind"] for item in parcel["items"].values()} == {"product", "verdict"}
    assert "grandmother" not in json.dumps(parcel) and "Limescale" not in json.dumps(parcel)


@pytest.mark.parametrize("step", ["topics", "compare", "fetch", "send"])
def test_every_step_needs_the_token(friend, step):
    assert [post(friend, step, {}, token) for token in ("", "wrong", friend.token[:-1], "é")] == [401] * 4


def test_the_server_refuses_what_is_out_of_bounds(friend):
    assert post(friend, "compare", {"topic": "laptop", "offered": []}) == 403
    assert post(friend, "compare", {"topic": KEY, "offered": ["../x"]}) == 400
    assert post(friend, "compare", {"topic": KEY, "offered": [GOOD.id] * (protocol.MAX_IDS + 1)}) == 400
    assert post(friend, "send", b'{"items":{"%s":' % GOOD.id.encode() + b"[" * 100_000) == 400
    assert post(friend, "send", b" " * (protocol.MAX_MESSAGE_BYTES + 1)) == 413
    assert post(friend, "send", {"topic": KEY, "items": {GOOD.id: GOOD}}) == {"kept": 0}  # It was not asked for.


def test_a_forgotten_peer_loses_its_token(friend):
    with friend.at_home():
        token = shared.invite("kim")
        assert (
            post(friend, "topics", {}, token)["topics"]
            and token.encode() not in (friend.home / "memory.sqlite").read_bytes()
        )
        assert run(["share", "forget", "kim"]) == 0
    assert post(friend, "topics", {}, token) == 401


def test_bad_items_are_refused_one_by_one_and_not_asked_for_again(topic, monkeypatch, capsys):
    change = msgspec.structs.replace
    bad = [
        change(GOOD, url="javascript:alert(1)"),
        change(GOOD, url="http://shop.example:99999/"),
        change(GOOD, price="NaN"),
        change(GOOD, name="x" * 301),
        SharedVerdict(url=GOOD.url, product="Acme", quality=7.0),
        SharedWrapper(site="shop.example", file='{"fields": {}}'),
    ]
    items = {item.id: item for item in [GOOD, *bad]} | {"0" * 32: GOOD, "1" * 32: ["no", "item"]}
    monkeypatch.setenv("BIG_SYNC_TOKEN", "t")
    with pretender(items) as peer:
        assert run(["sync", peer.url()]) == run(["sync", peer.url()]) == 0
    assert held(peer.origin.removeprefix("http://")) == (1, 0, 0, 8)
    assert "received 1 (8 more refused" in capsys.readouterr().out
    assert sum(path.endswith("fetch") for path in peer.paths) == 1


def test_a_peer_cannot_pass_its_quota(topic, monkeypatch):
    monkeypatch.setattr(shared, "MAX_PEER_BYTES", 2.5 * len(msgspec.json.encode(GOOD)))
    items = [msgspec.structs.replace(GOOD, price=f"2{n}.00") for n in range(5)]
    assert protocol.take_in("kim", KEY, {item.id: msgspec.Raw(msgspec.json.encode(item)) for item in items}) == 2


async def flood(request):
    return web.Response(body=b" " * (protocol.MAX_MESSAGE_BYTES + 1))


async def redirect(request):
    return web.Response(status=307, headers={"Location": "/elsewhere"})


@pytest.mark.parametrize(
    ("handler", "cause"), [(flood, "bytes at once"), (redirect, "answered 307"), ("<p>", "other than")]
)
def test_a_strange_peer_ends_the_sync_with_one_line(topic, monkeypatch, capsys, handler, cause):
    monkeypatch.setenv("BIG_SYNC_TOKEN", "secret-token")
    with pretender({}, compare=handler) as peer:
        assert run(["sync", peer.url()]) == 2
    assert cause in capsys.readouterr().err and not any("secret" in path or "elsewhere" in path for path in peer.paths)


def test_the_command_says_what_is_missing(friend, tmp_path, monkeypatch, capsys):
    def refusal(*arguments):
        assert run(list(arguments)) == 2
        return capsys.readouterr().err

    monkeypatch.delenv("BIG_SYNC_TOKEN", raising=False)
    assert "nothing is shared" in refusal("share") and "token is required" in refusal("sync", friend.url)
    monkeypatch.setenv("BIG_SYNC_TOKEN", "wrong")
    assert "no topic is chosen" in refusal("sync", friend.url)
    assert "unencrypted" in refusal("sync", friend.url.replace("127.0.0.1", "127.1"))  # Not known as loopback.
    assert "hunter2" not in refusal("sync", f"{friend.url}?token=hunter2")
    assert run(["share", "add", "garden", "hose"]) == 0
    assert "nobody has a token" in refusal("share") and "does not accept the token" in refusal("sync", friend.url)
    (file := tmp_path / "token").write_text(f"\ufeff{friend.token}\r\n", encoding="utf-8")
    assert run(["sync", friend.url, "--token-file", str(file)]) == 1
    assert "no topic in common" in capsys.readouterr().err


@pytest.mark.parametrize("words", ["", "the", "x" * 101, "ket\x1btle"])
def test_bad_topics(words):
    with pytest.raises(BadInput, match="is not a topic"):
        shared.add_topic(words)
