"""The state of a resource while a schedule plays, in every scenario at once."""

from dataclasses import dataclass

import numpy as np

from big.taems.distributions import TOLERANCE
from big.taems.model import Resource, Use
from big.taems.scenarios import Column


@dataclass(frozen=True, slots=True)
class Booking:
    use: Use
    amount: Column
    start: Column
    finish: Column


class Stock:
    def __init__(self, resource: Resource) -> None:
        self.resource = resource
        self.bookings: list[Booking] = []
        # The state after the bookings that are over in every scenario, which are then forgotten.
        self._settled: Column | float = resource.state

    def out_of_bounds(self, moment: Column, starting: list[Booking]) -> Column:
        """1 where the state is beyond a bound once the `starting` method has taken or given its own share."""
        level = self._settled + sum((self._change(each) for each in starting), np.zeros_like(moment))
        open_bookings = []
        for booking in self.bookings:
            begun, over = booking.start <= moment + TOLERANCE, booking.finish <= moment + TOLERANCE
            counts = (over if booking.use.produces else begun) if self.resource.consumable else begun & ~over
            change = self._change(booking) * counts
            level = level + change
            if over.all():
                self._settled = self._settled + change
            else:
                open_bookings.append(booking)
        self.bookings = open_bookings
        beyond = (level < self.resource.depleted_at - TOLERANCE) | (level > self.resource.overloaded_at + TOLERANCE)
        return beyond.astype(float)

    def _change(self, booking: Booking) -> Column:
        change = booking.amount if booking.use.produces else -booking.amount
        timed = booking.use.per_time_unit and self.resource.consumable
        return change * (booking.finish - booking.start) if timed else change
