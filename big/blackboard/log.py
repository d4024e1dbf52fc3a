"""The one log of everything that happens in a run."""

from collections.abc import Callable

from big.model.events import Event

Listener = Callable[[Event], None]


class EventLog:
    """Stamps each event and hands it to every listener. It keeps none, so a long run does not grow."""

    def __init__(self, clock: Callable[[], float], listeners: list[Listener] | None = None) -> None:
        self.clock = clock
        self.listeners = listeners or []
        self.count = 0

    def emit(self, event: Event) -> None:
        event.time = round(self.clock(), 4)
        self.count += 1
        for listener in self.listeners:
            listener(event)
