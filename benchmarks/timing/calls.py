"""The Python calls that `timing` measures, each in a process of its own. Each fails if it got no result.

Imports are late, so that a call pays only for its own.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import big

URL = "https://shop.example/"


def _text(path: str | Path) -> str:
    return Path(path).read_text(encoding="utf-8")


def _pages(path: str) -> list[Path]:
    return sorted(Path(path).iterdir()) if Path(path).is_dir() else [Path(path)]


def ask(question: str) -> None:
    """Prints the share of a core that replanning and the solver took."""
    from big.agent.execution import executor
    from big.agent.planning import solver

    planning: list[float] = []

    def metered(work: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any, **keywords: Any) -> Any:
            began = time.thread_time()
            try:
                return work(*arguments, **keywords)
            finally:
                planning.append(time.thread_time() - began)

        return run

    executor.Executor._replan, solver.solve = metered(executor.Executor._replan), metered(solver.solve)
    answer = big.ask(**json.loads(question))
    assert answer.products
    print(sum(planning) / answer.spent.seconds)


def refine(words: str) -> None:
    assert big.refine(words).products


def like(url: str, options: str) -> None:
    assert big.like(url, **json.loads(options))


def trace() -> None:
    from big.agent.tracing import timeline

    assert timeline(None)


def correct() -> None:
    from big.agent.correcting import unwanted

    assert unwanted(None, "1").answer


def extract(path: str) -> None:
    assert sum(bool(big.extract(_text(page), URL)) for page in _pages(path))


def extract_markup(path: str) -> None:
    print(sum(bool(big.extract(_text(page), URL, level="lqld")) for page in _pages(path)))


def extruct(path: str) -> None:
    from extruct import extract

    syntaxes = ["json-ld", "microdata", "opengraph"]
    print(sum(any(extract(_text(page), syntaxes=syntaxes, uniform=True).values()) for page in _pages(path)))


def read_page(path: str) -> None:
    assert big.read_page(_text(path), URL).offers


def extract_listing(path: str) -> None:
    assert big.extract_listing(_text(path), URL)


def teach(path: str, price: str) -> None:
    assert big.teach([(_text(path), {"price": price})]).apply(_text(path))


def schedule(path: str, deadline: str, cost: str) -> None:
    from big.scheduler.design import design
    from big.taems.reader import read
    from big.taems.schedule import Limits

    assert design(read(Path(path)).structure, Limits(duration=float(deadline), cost=float(cost)))


def same_product(path: str) -> None:
    offers = [{"name": title} for title in _text(path).splitlines()]
    assert big.same_product(list(zip(offers, reversed(offers), strict=True)))


def relevance(path: str, words: str) -> None:
    assert big.relevance(words, _text(path).splitlines())


def read_reviews(path: str) -> None:
    assert big.read_reviews(_text(path).splitlines())


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
