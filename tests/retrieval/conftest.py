from decimal import Decimal

import pytest

from big.retrieval.fetcher import Fetcher
from big.retrieval.http import HttpTransport
from big.retrieval.ledger import Ledger


@pytest.fixture
async def new_fetcher():
    """Makes fetchers on the real transport, and closes them after the test."""
    made = []

    def make(cap=100, **options):
        made.append(Fetcher(HttpTransport(), Ledger(Decimal(cap)), **options))
        return made[-1]

    yield make
    for fetcher in made:
        await fetcher.close()


@pytest.fixture
def fetcher(new_fetcher):
    return new_fetcher()
