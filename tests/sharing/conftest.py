import asyncio
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

import big
from big.memory import shared
from big.model.source import SourceSpec
from big.sharing.client import peer_address, sync
from tests.servers import serve_in_thread
from tests.shops import KETTLES, VERDICTS, magazine, shop

BIG = [sys.executable, "-c", "from big.cli.main import main; main()"]
TOPIC = "electric kettle"


@contextmanager
def at_home(path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BIG_HOME", str(path))
        yield


class Friend:
    """Another home, whose `big share` runs in a process of its own. It has read one shop and one magazine."""

    def __init__(self, home, shop_site, magazine_site):
        self.home, self.shop, self.magazine = home, shop_site, magazine_site
        self.reviews = SourceSpec(url=magazine_site.url(), role="reviews", trust="high")
        with self.at_home():
            self.ask("electric kettle for grandmother", also=self.reviews)
            shared.add_topic("Electric Kettles")
            shared.add_topic("toaster")
            self.token = shared.invite("sam")

    def at_home(self):
        return at_home(self.home)

    def ask(self, words=TOPIC, **options):
        return big.ask(words, **{"source": self.shop.url(), "max_price": 80, "time": 120} | options)

    def sync(self):
        (exchange,) = asyncio.run(sync(peer_address(self.url), self.token))
        return exchange


@pytest.fixture(scope="module")
def friend(tmp_path_factory):
    home = tmp_path_factory.mktemp("friend")
    with serve_in_thread(shop(KETTLES)) as shop_site, serve_in_thread(magazine(VERDICTS)) as magazine_site:
        friend = Friend(home, shop_site, magazine_site)
        command, environment = [*BIG, "share", "--port", "0"], os.environ | {"BIG_HOME": str(home)}
        with (
            (home / "log").open("w") as log,
            subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log, text=True) as process,
        ):
            try:
                friend.url = process.stdout.readline().strip()
                friend.name = friend.url.removeprefix("http://").rstrip("/")
                yield friend
            finally:
                process.terminate()
        assert process.returncode == 0 and friend.token not in (home / "log").read_text()


@pytest.fixture
def topic():
    return shared.add_topic(TOPIC)
