"""What choosing a method uses up, with time taken as a stock of work, and what the criteria charge for it."""

from math import floor, inf

from big.scheduler.problem import Problem
from big.taems.criteria import Aspects
from big.taems.distributions import TOLERANCE
from big.taems.model import Record

# Each distinct deadline bounds the work that is due by it. A spread of them catches nearly as much as all.
MAX_DEADLINE_BUDGETS = 12
FEW_ROUNDS = 5
# With no weight on quality, a method that is free should still run.
LEAST_QUALITY_SLIDER = 1e-6


class Budget(Record, frozen=True):
    """`kind` is what the amounts grow with: "cost", "duration", or "" for neither."""

    capacity: float
    amounts: dict[int, float]
    kind: str = ""


class Prices(Record, frozen=True):
    """The quality that a unit of cost, and a unit of time, must buy."""

    cost: float = 0.0
    duration: float = 0.0


class Budgets:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        graph = problem.graph
        self.methods = [method for method in graph.methods if problem.runnable[method]]
        self.width = 0.0
        every = [*self._resource_budgets(), *self._lane_budgets()]
        if problem.money < inf:
            costs = {method: problem.cost[method] for method in self.methods if problem.cost[method]}
            every.append(Budget(problem.money, costs, "cost"))
        self.binding: list[Budget] = []
        self.needs: list[list[tuple[int, float]]] = [[] for _ in graph.methods]
        # All that a method uses as one number, in which scarce budgets count most.
        self.effort = [TOLERANCE * (1 + duration) for duration in problem.duration]
        for budget in every:
            demand = sum([amount for amount in budget.amounts.values() if amount > 0])
            if demand > budget.capacity + TOLERANCE:
                self._bind(budget, demand)

    def _bind(self, budget: Budget, demand: float) -> None:
        index = len(self.binding)
        self.binding.append(budget)
        scarcity = (1 - budget.capacity / demand) / (budget.capacity or demand)
        for method, amount in budget.amounts.items():
            self.needs[method].append((index, amount))
            if amount > 0:
                self.effort[method] += amount * scarcity

    def _resource_budgets(self) -> list[Budget]:
        """Also finds `width`: how many methods can run at once."""
        problem = self.problem
        amounts: list[dict[int, float]] = [{} for _ in problem.resources]
        held: set[int] = set()
        for method in self.methods:
            for draw in problem.draws[method]:
                drawn = amounts[draw.resource]
                drawn[method] = drawn.get(method, 0.0) + draw.over(problem.duration[method])
        budgets = []
        for resource, drawn, soft in zip(problem.resources, amounts, problem.soft, strict=True):
            if soft or not drawn:
                continue
            room = max(0.0, resource.state - resource.depleted_at)
            if resource.consumable:
                budgets.append(Budget(room, drawn))
            elif min(drawn.values()) > 0:
                held.update(drawn)
                self.width += min(len(drawn), room * len(drawn) / sum(drawn.values()))
                if problem.horizon < inf:
                    budgets += self._holding_budgets(room, drawn)
        self.width = max(1.0, min(problem.lanes, self.width + len(self.methods) - len(held)))
        return budgets

    def _holding_budgets(self, room: float, held: dict[int, float]) -> list[Budget]:
        """The work on a resource is bounded. When only a few methods fit end to end, so is their number."""
        problem = self.problem
        work = {method: amount * problem.duration[method] for method, amount in held.items()}
        budgets = [Budget(room * problem.horizon, work, "duration")]
        shortest = min([problem.duration[method] for method in held])
        if shortest * FEW_ROUNDS > problem.horizon and not any(link.duration < 0 for link in problem.links):
            slots = floor(room / min(held.values()) + TOLERANCE) * floor(problem.horizon / shortest + TOLERANCE)
            budgets.append(Budget(slots, dict.fromkeys(held, 1.0)))
        return budgets

    def _lane_budgets(self) -> list[Budget]:
        problem, deadline = self.problem, self.problem.graph.deadline
        if problem.lanes == inf:
            return []
        earning = [method for method in self.methods if problem.quality[method]]
        deadlines = sorted({deadline[method] for method in earning if deadline[method] < problem.horizon}, reverse=True)
        due = [
            (moment, [method for method in earning if deadline[method] <= moment])
            for moment in deadlines[:: len(deadlines) // MAX_DEADLINE_BUDGETS + 1]
        ]
        return [
            Budget(moment * problem.lanes, {method: problem.duration[method] for method in methods}, "duration")
            for moment, methods in [*due, (problem.horizon, self.methods)]
        ]

    def prices(self, goodness: Aspects) -> Prices:
        """Design-to-Criteria scales each aspect by its range: here, from doing nothing to a rough best-quality plan."""
        if not goodness.cost and not goodness.duration:
            return Prices()
        quality, cost, work = self._rough_best()
        unit = quality / max(goodness.quality, LEAST_QUALITY_SLIDER * (goodness.cost + goodness.duration))
        return Prices(
            unit * goodness.cost / cost if cost else 0.0,
            unit * goodness.duration * self.width / work if work else 0.0,
        )

    def _rough_best(self) -> tuple[float, float, float]:
        problem, qaf = self.problem, self.problem.graph.qaf
        value = [reach * quality for reach, quality in zip(problem.reach, problem.quality, strict=False)]
        best_alternative: dict[int, int] = {}
        for method in self.methods:
            above = problem.above[method]
            group = above[0] if above and qaf[above[0]] in ("q_exactly_one", "q_max") else method
            if group not in best_alternative or value[method] > value[best_alternative[group]]:
                best_alternative[group] = method
        room = [budget.capacity for budget in self.binding]
        quality = cost = work = 0.0
        for method in sorted(best_alternative.values(), key=lambda method: -value[method] / self.effort[method]):
            if all(room[budget] > 0 for budget, _ in self.needs[method]):
                for budget, amount in self.needs[method]:
                    room[budget] -= amount
                quality += value[method]
                cost += problem.mean_cost[method]
                work += problem.mean_duration[method]
        return quality, cost, work

    def charges(self, prices: Prices) -> list[float]:
        """Each method's price in quality. It pays for the share of the parallel width that it takes."""
        per_second = prices.duration / self.width
        return [
            prices.cost * cost + per_second * duration
            for cost, duration in zip(self.problem.mean_cost, self.problem.mean_duration, strict=True)
        ]
