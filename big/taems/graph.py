"""A valid structure with its nodes numbered, and with what each method inherits from the tasks above it."""

from collections.abc import Sequence
from math import inf

from big.taems.model import Effect, Method, Qaf, Structure, Task, weighting_factor


def parents_first(tasks: Sequence[Task]) -> list[Task]:
    """Each task before its subtasks. Tasks on or below a cycle are left out."""
    by_label = {task.label: task for task in tasks}
    unseen_parents = dict.fromkeys(by_label, 0)
    for task in tasks:
        for label in task.subtasks:
            if label in by_label:
                unseen_parents[label] += 1
    ordered = [task for task in tasks if not unseen_parents[task.label]]
    for task in ordered:
        for label in task.subtasks:
            if label in by_label:
                unseen_parents[label] -= 1
                if not unseen_parents[label]:
                    ordered.append(by_label[label])
    return ordered


class Graph:
    """Methods come first, in the structure's order, and every task comes after its subtasks."""

    def __init__(self, structure: Structure) -> None:
        self.structure = structure
        tasks = parents_first(structure.tasks)[::-1]
        self.nodes: list[Method | Task] = [*structure.methods, *tasks]
        self.size = len(self.nodes)
        self.method_count = len(structure.methods)
        self.methods = range(self.method_count)
        self.tasks = range(self.method_count, self.size)
        self.number = number = {node.label: index for index, node in enumerate(self.nodes)}
        self.resource_number = {resource.label: index for index, resource in enumerate(structure.resources)}
        self.qaf: list[Qaf | None] = [None] * self.method_count
        self.qaf += [task.qaf for task in tasks]
        self.children: list[Sequence[int]] = [()] * self.method_count
        self.children += [[number[label] for label in task.subtasks] for task in tasks]
        self.weight = [weighting_factor(node) if node.attributes else 1.0 for node in self.nodes]
        self.parents: list[tuple[int, ...]] = [()] * self.size
        self.release = [max(node.arrival_time or 0.0, node.earliest_start_time or 0.0) for node in self.nodes]
        self.deadline = [inf if node.deadline is None else node.deadline for node in self.nodes]
        for task in reversed(self.tasks):
            self._hand_down(task)
        self.roots = [task for task in reversed(self.tasks) if not self.parents[task]]
        self._methods_below: dict[int, list[int]] = {}

    def _hand_down(self, task: int) -> None:
        release, deadline = self.release[task], self.deadline[task]
        for child in self.children[task]:
            self.parents[child] += (task,)
            if release > self.release[child]:
                self.release[child] = release
            if deadline < self.deadline[child]:
                self.deadline[child] = deadline

    def below(self, node: int) -> list[int]:
        """The node and all that is under it, each after its subtasks."""
        found, unvisited = {node}, [node]
        while unvisited:
            for child in self.children[unvisited.pop()]:
                if child not in found:
                    found.add(child)
                    unvisited.append(child)
        return sorted(found)

    def methods_below(self, node: int) -> Sequence[int]:
        if node < self.method_count:
            return (node,)
        if node not in self._methods_below:
            self._methods_below[node] = [each for each in self.below(node) if each < self.method_count]
        return self._methods_below[node]

    def targets(self, effect: Effect) -> Sequence[int]:
        return self.methods_below(self.number[effect.target])
