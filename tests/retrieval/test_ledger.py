from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from big.retrieval.ledger import Ledger

cents = st.integers(0, 60).map(lambda number: Decimal(number) / 100)


@given(st.lists(st.tuples(st.booleans(), cents, cents)))
def test_neither_a_run_nor_its_batch_passes_its_cap(calls):
    batch = Ledger(Decimal("1.5"))
    runs = [Ledger(Decimal(1), batch), Ledger(Decimal(1), batch)]
    for second, most, cost in calls:
        if runs[second].reserve(most):
            assert runs[second].spent <= 1
            assert batch.spent <= batch.cap
            runs[second].settle(most, cost)
    assert batch.spent == sum(run.spent for run in runs)
    assert batch.requests == sum(run.requests for run in runs)


def test_the_unused_part_of_a_reservation_comes_back():
    ledger = Ledger(Decimal(1))
    assert ledger.reserve(Decimal(1))
    assert not ledger.reserve(Decimal("0.01"))
    assert ledger.reserve(Decimal(0))
    ledger.settle(Decimal(1), Decimal("0.3"))
    assert (ledger.spent, ledger.left, ledger.requests) == (Decimal("0.3"), Decimal("0.7"), 2)
