"""List scheduling: plays the chosen methods forward in expected time, and drops those that would break a limit."""

from heapq import heappop, heappush
from math import inf

from big.scheduler.precedence import Gate, Precedence
from big.scheduler.problem import Link
from big.scheduler.tally import CERTAIN, Tally
from big.taems.distributions import TOLERANCE, at_most
from big.taems.model import Record


class Run(Record, frozen=True):
    method: int
    start: float
    finish: float
    quality: float
    chance: float
    cost: float


class Timeline:
    """A lane stands idle only to keep a deadline."""

    def __init__(self, precedence: Precedence) -> None:
        self.problem = problem = precedence.problem
        self.precedence = precedence
        self.tally = Tally(problem, timed=True)
        self.runs: list[Run] = []
        self.cost = 0.0
        self.now = 0.0
        # How many methods were dropped, or ran too late to earn their whole quality.
        self.misses = 0
        self._level = [resource.state for resource in problem.resources]
        self._users = [0] * len(problem.resources)
        self._started: dict[int, Run] = {}
        self._active_since: dict[int, float] = {}
        self._not_before = {method: problem.graph.release[method] for method in precedence.values}
        self._unfinished = {gate: len(gate.before) for gate in precedence.gates}
        self._closed_gates = {method: len(gates) for method, gates in precedence.waits_at.items() if gates}
        self._ready: list[tuple[float, int]] = []
        self._short_of: list[list[tuple[float, int]]] = [[] for _ in problem.resources]
        self._sleeping: list[tuple[float, int]] = []
        self._running: list[tuple[float, int]] = []
        for method in precedence.values:
            if method not in self._closed_gates:
                self._release(method)
        self._play()
        self.tally.settle()

    def _play(self) -> None:
        ready, running, sleeping, lanes = self._ready, self._running, self._sleeping, self.problem.lanes
        while True:
            while ready and len(running) < lanes:
                method = heappop(ready)[1]
                if sleeping and len(running) + 1 == lanes and self._would_make_late(method, *sleeping[0]):
                    heappush(sleeping, (sleeping[0][0] + TOLERANCE / 2, method))
                else:
                    self._start(method)
            if running or sleeping:
                wakes = sleeping[0][0] if sleeping else inf
                self.now = min(running[0][0], wakes) if running else wakes
                while running and running[0][0] <= self.now + TOLERANCE:
                    self._finish(heappop(running)[1])
                while sleeping and sleeping[0][0] <= self.now + TOLERANCE:
                    self._release(heappop(sleeping)[1])
            elif not self._break_deadlock():
                return

    def _would_make_late(self, method: int, wakes: float, sleeper: int) -> bool:
        """Whether taking the last lane now costs a more important method, not yet free to start, its deadline."""
        duration, rank = self.problem.duration, self.precedence.rank
        latest_start = self.problem.graph.deadline[sleeper] - duration[sleeper]
        return rank[sleeper] < rank[method] and wakes <= latest_start < self.now + duration[method]

    def _release(self, method: int) -> None:
        if self._not_before[method] > self.now + TOLERANCE:
            heappush(self._sleeping, (self._not_before[method], method))
        else:
            heappush(self._ready, (self.precedence.rank[method], method))

    def _start(self, method: int) -> None:
        problem = self.problem
        for draw in problem.draws[method]:
            if not self._has_room(draw.resource, draw.over(problem.duration[method])):
                heappush(self._short_of[draw.resource], (self.precedence.rank[method], method))
                self._wake_for(method, but=draw.resource)
                return
        run = self._expect(method)
        length = run.finish - run.start
        if (
            run.finish > problem.horizon + TOLERANCE
            or self.cost + run.cost > problem.money + TOLERANCE
            or not (run.quality or self._needed_anyway(method))
            or (length > problem.duration[method] + TOLERANCE and not self._can_stretch(method, length))
        ):
            self._drop(method)
            return
        self.cost += run.cost
        self._started[method] = run
        heappush(self._running, (run.finish, len(self.runs)))
        self.runs.append(run)
        for draw in problem.draws[method]:
            # What a method produces for good is there only once it has finished.
            if draw.amount > 0 or not problem.resources[draw.resource].consumable:
                self._level[draw.resource] -= draw.over(length)
            self._users[draw.resource] += 1
        self._wake_for(method)

    def _has_room(self, index: int, amount: float) -> bool:
        resource, level = self.problem.resources[index], self._level[index] - amount
        if level >= resource.depleted_at - TOLERANCE if amount > 0 else level <= resource.overloaded_at + TOLERANCE:
            return True
        if not self.problem.soft[index]:
            return not amount
        # Beyond a soft bound, waiting is worth it only if the bound would hold once the other users are done.
        helps_to_wait = resource.depleted_at <= resource.state - amount <= resource.overloaded_at
        return resource.consumable or not (self._users[index] and helps_to_wait)

    def _can_stretch(self, method: int, length: float) -> bool:
        return all(self._has_room(draw.resource, draw.over(length)) for draw in self.problem.draws[method])

    def _wake_for(self, method: int, but: int = -1) -> None:
        """Gives the first in line for each of the method's resources another try, if it now has room."""
        for draw in self.problem.draws[method]:
            line = self._short_of[draw.resource]
            if line and draw.resource != but:
                first = line[0][1]
                for wanted in self.problem.draws[first]:
                    if wanted.resource == draw.resource:
                        if self._has_room(wanted.resource, wanted.over(self.problem.duration[first])):
                            heappush(self._ready, heappop(line))
                        break

    def _expect(self, method: int) -> Run:
        problem = self.problem
        quality, chance = problem.quality[method], problem.chance[method]
        stretch, cost = 1.0, problem.cost[method]
        for link in (*problem.incoming[method], *problem.limited_by.get(method, ())):
            active = self._activity(link, method)
            if link.kind in ("enables", "disables"):
                allowed = active if link.kind == "enables" else 1 - active
                quality *= allowed
                chance *= allowed
            elif active:
                quality *= 1 + active * link.quality
                if problem.limits.worst_case:
                    active = float(link.kind != "facilitates" or active >= CERTAIN)
                stretch *= 1 + active * link.duration
                cost *= 1 + active * link.cost
        deadline = problem.graph.deadline[method]
        if deadline < inf and quality:
            left = deadline - self.now
            on_time = at_most(problem.durations(method), left / stretch) if stretch else float(left >= 0)
            self.misses += on_time < CERTAIN
            quality *= on_time
            chance *= on_time
        return Run(
            method, self.now, self.now + stretch * problem.duration[method], quality, chance * bool(quality), cost
        )

    def _activity(self, link: Link, method: int) -> float:
        """The chance that the effect is active now."""
        problem, source = self.problem, link.source
        if link.kind == "limits":
            taken = sum(
                draw.over(problem.duration[method]) for draw in problem.draws[method] if draw.resource == source
            )
            resource, level = problem.resources[source], self._level[source] - taken
            return float(not resource.depleted_at - TOLERANCE <= level <= resource.overloaded_at + TOLERANCE)
        if self._active_since.get(source, inf) + link.delay <= self.now + TOLERANCE:
            return self.tally.chance[source] * link.share
        if link.kind == "hinders" and not link.delay:
            # A hinderer that is still running counts too: real durations vary, and no plan should rest on that race.
            running = [self._started[each] for each in problem.graph.methods_below(source) if each in self._started]
            return max([run.chance for run in running if run.finish > self.now], default=0.0) * link.share
        return 0.0

    def _needed_anyway(self, method: int) -> bool:
        """A method with no quality can still complete a sequence or fill a resource."""
        return self.problem.completes(method) or any(draw.amount < 0 for draw in self.problem.draws[method])

    def _drop(self, method: int) -> None:
        self.misses += 1
        self._wake_for(method)
        self._pass_gates(method)

    def _finish(self, position: int) -> None:
        problem, run = self.problem, self.runs[position]
        method = run.method
        self.tally.put(method, run.quality, run.chance, len(self.tally.history) + 1)
        if not problem.sources.isdisjoint(problem.above[method]):
            self.tally.settle()
        for node in (method, *problem.above[method]):
            if self.tally.chance[node]:
                self._active_since.setdefault(node, self.now)
        for draw in problem.draws[method]:
            self._users[draw.resource] -= 1
            if not problem.resources[draw.resource].consumable:
                self._level[draw.resource] += draw.amount
            elif draw.amount < 0:
                self._level[draw.resource] -= draw.over(run.finish - run.start)
        self._wake_for(method)
        self._pass_gates(method)

    def _pass_gates(self, method: int) -> None:
        for gate in self.precedence.leads_to.get(method, ()):
            if gate in self._unfinished:
                self._unfinished[gate] -= 1
                if not self._unfinished[gate] or (gate.link and self.tally.chance[gate.link.source] >= CERTAIN):
                    self._open(gate)

    def _open(self, gate: Gate) -> None:
        del self._unfinished[gate]
        arrives = self._active_since.get(gate.link.source, -inf) + gate.link.delay if gate.link else 0.0
        for method in gate.after:
            self._not_before[method] = max(self._not_before[method], arrives)
            self._closed_gates[method] -= 1
            if not self._closed_gates[method]:
                self._release(method)

    def _break_deadlock(self) -> bool:
        """Nothing runs: give up on a resource, or else open the gate that matters least. False when all is done."""
        lines = [line for line in self._short_of if line]
        if lines and not self._unfinished:
            for line in lines:
                self._drop(heappop(line)[1])
        elif self._unfinished:
            gate = min(self._unfinished, key=self._importance)
            if lines and self._importance(gate):
                self._drop(heappop(lines[0])[1])
                return True
            if gate.sequence is not None:
                self.tally.out_of_sequence.add(gate.sequence)
            self._open(gate)
        else:
            return False
        return True

    def _importance(self, gate: Gate) -> int:
        """A gate whose enabler already has quality matters no more."""
        return 0 if gate.link and self.tally.chance[gate.link.source] else gate.importance()
