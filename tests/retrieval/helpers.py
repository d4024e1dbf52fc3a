import asyncio
from decimal import Decimal

from big.model.exchange import Reply, Request
from big.model.source import Terms
from big.retrieval.fetcher import Fetcher
from big.retrieval.ledger import Ledger

NAMED = Terms(named=True)
SHOP = "https://shop.example"


def get(fetcher, url, terms=NAMED, fee=0, **options):
    return fetcher.fetch(Request(url=url, fee=Decimal(fee)), terms, **options)


def now():
    return asyncio.get_running_loop().time()


class Scripted:
    """A transport for tests of pace in virtual time. `script(n)` gives page request n's latency, status and headers."""

    def __init__(self, script=lambda number: (0.1, 200, {}), robots=""):
        self.script, self.robots = script, robots
        self.starts, self.loads, self.in_flight = [], [], 0

    def fetcher(self, cap=100, **options):
        return Fetcher(self, Ledger(Decimal(cap)), **options)

    async def send(self, request, terms):
        if request.url.endswith("/robots.txt"):
            return Reply(url=request.url, status=200, headers={}, body=self.robots.encode())
        seconds, status, headers = self.script(len(self.starts))
        self.in_flight += 1
        self.starts.append(round(now(), 3))
        self.loads.append(self.in_flight)
        try:
            await asyncio.sleep(seconds)
        finally:
            self.in_flight -= 1
        return Reply(url=request.url, status=status, headers=headers, body=b"page")

    async def close(self):
        pass
