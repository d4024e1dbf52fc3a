import msgspec
import pytest

import big
from big.model.events import Started
from big.model.source import SourceSpec
from tests.servers import serve_in_thread
from tests.shops import KETTLES, VERDICTS, magazine, shop

WISHES = {"max_price": "100 USD", "weights": "price=20,quality=80"}


@pytest.fixture
def recorded(tmp_path):
    path, events = tmp_path / "run.warc", []
    with serve_in_thread(shop(KETTLES, delay=0.01)) as store, serve_in_thread(magazine(VERDICTS)) as press:
        sources = [store.url(), SourceSpec(url=press.url(), role="reviews")]
        answer = big.ask("electric kettle", source=sources, record=path, time=50, on_event=events.append, **WISHES)
    return path, answer, events


def replayed(path, words="electric kettle", **wishes):
    events = []
    answer = big.ask(words, replay=path, on_event=events.append, **WISHES | wishes)
    return answer, events


def test_a_replay_does_and_recommends_what_the_recorded_run_did(recorded):
    path, live, live_events = recorded
    answer, events = replayed(path)
    assert [(p.name, p.score) for p in answer.products] == [(p.name, p.score) for p in live.products]
    assert answer.decision_confidence == live.decision_confidence
    assert answer.spent.requests == live.spent.requests
    methods = [[event.method for event in log if isinstance(event, Started)] for log in (events, live_events)]
    assert methods[0] == methods[1]


@pytest.mark.parametrize("wishes", [{}, {"weights": "price=90,quality=10"}])
def test_a_replay_gives_the_same_trace_each_time(recorded, wishes):
    first, second = (msgspec.json.encode(replayed(recorded[0], **wishes)[1]) for _ in range(2))
    assert first == second


def test_a_request_that_the_recording_lacks_is_named(recorded):
    answer, _ = replayed(recorded[0], "toaster")
    assert not answer.products
    assert "q=toaster is not in the recording" in answer.sources[0].status


def test_a_recording_is_not_overwritten_by_its_own_replay(recorded):
    with pytest.raises(big.BadInput, match="another file"):
        replayed(recorded[0], record=recorded[0])
