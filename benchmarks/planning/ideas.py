"""What each idea in the planner earns, on generated markets in virtual time.

python -m benchmarks.planning.ideas ideas|scarce|heavy|judging [--markets N] [--arms N]
python -m benchmarks.planning.ideas curve [--picture FILE.svg]
"""

import argparse
import gc
import math
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from benchmarks.market.fixed_judging import by_network, by_page, by_words, by_words_then_page
from benchmarks.market.generator import generate
from benchmarks.market.grades import Grade, figures, paired, printed
from benchmarks.market.policies import Policy, crawl, greedy_only, one_reading_level, queue
from benchmarks.market.simulation import simulate
from benchmarks.market.varieties import generate_crowded, generate_scarce
from benchmarks.market.world import World
from big.agent.inquiry import Inquiry

FIRST_SEED = 3000  # The planner's constants were tuned on seeds below this.
HEAVY = {"page_bytes": 2_000_000, "latency": 0.15, "products": 200}
SCARCE_SECONDS, CROWDED_SECONDS = 12, 2
CURVE_SECONDS = (2.5, 5, 10, 20, 40)


@dataclass(frozen=True)
class Arm:
    policy: Policy | None = None
    seconds: float = 10
    wishes: dict[str, object] = field(default_factory=dict)


STUDIES: dict[str, Callable[[], dict[str, Arm]]] = {
    "ideas": lambda: {
        "rank order": Arm(crawl, wishes={"cost": 0}),
        "greedy plan": Arm(greedy_only, wishes={"cost": 0}),
        "CP-SAT plan": Arm(wishes={"cost": 0}),
        "CP-SAT plan, $0.20 to spend": Arm(wishes={"cost": 0.2}),
    },
    "scarce": lambda: {
        "plain queue": Arm(queue(), SCARCE_SECONDS),
        "scheduler": Arm(None, SCARCE_SECONDS),
        "queue that holds money back": Arm(queue(holds_money=True), SCARCE_SECONDS),
        "greedy scheduler alone": Arm(greedy_only, SCARCE_SECONDS),
    },
    "heavy": lambda: (
        {f"{level} only": Arm(one_reading_level(level), seconds=4) for level in ("lqld", "mqmd", "hqhd")}
        | {"planned mix": Arm(seconds=4)}
    ),
    "judging": lambda: {
        "planned mix": Arm(None, CROWDED_SECONDS),
        "lqld only": Arm(by_words, CROWDED_SECONDS),
        "mqmd only": Arm(by_network, CROWDED_SECONDS),
        "hqhd only": Arm(by_page, CROWDED_SECONDS),
        "lqld, then hqhd": Arm(by_words_then_page, CROWDED_SECONDS),
    },
    "curve": lambda: {
        f"{name} {seconds}": Arm(policy, seconds)
        for name, policy in (("crawler", crawl), ("BIG", None))
        for seconds in CURVE_SECONDS
    },
}
MARKETS: dict[str, Callable[[int], World]] = {
    "scarce": generate_scarce,
    "heavy": partial(generate, **HEAVY),
    "judging": generate_crowded,
}


def grade_market(study: str, arms: int | None, seed: int) -> dict[str, Grade]:
    gc.set_threshold(100_000)
    world = MARKETS.get(study, generate)(seed)
    grades = {}
    for name, arm in list(STUDIES[study]().items())[:arms]:
        adjust = partial(_use, arm.policy)
        grades[name] = simulate(world, world.tasks[0], arm.seconds, adjust, **arm.wishes).grade
    return grades


def _use(policy: Policy | None, inquiry: Inquiry) -> None:
    inquiry.on_start = policy


def curve_picture(regrets: dict[str, float]) -> str:
    top = math.ceil(max(regrets.values()) * 20) / 20

    def x(seconds: float) -> float:
        return 70 + 440 * math.log(seconds / CURVE_SECONDS[0]) / math.log(CURVE_SECONDS[-1] / CURVE_SECONDS[0])

    def y(regret: float) -> float:
        return 270 - 240 * regret / top

    parts = ['<rect width="600" height="320" fill="white"/>']
    for regret in (step / 20 for step in range(round(top * 20) + 1)):
        parts.append(f'<path d="M70 {y(regret):.0f}H510" stroke="#ddd"/>')
        parts.append(f'<text x="60" y="{y(regret) + 4:.0f}" text-anchor="end">{regret:.2f}</text>')
    parts += [f'<text x="{x(s):.0f}" y="290" text-anchor="middle">{s:g} s</text>' for s in CURVE_SECONDS]
    parts.append('<text x="290" y="310" text-anchor="middle">Deadline</text><text x="24" y="16">Mean regret</text>')
    for name, colour in (("crawler", "#888"), ("BIG", "#1261c4")):
        points = [(x(seconds), y(regrets[f"{name} {seconds}"])) for seconds in CURVE_SECONDS]
        line = " ".join(f"{across:.0f},{down:.0f}" for across, down in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2.5"/>')
        parts += [f'<circle cx="{across:.0f}" cy="{down:.0f}" r="4" fill="{colour}"/>' for across, down in points]
        parts.append(f'<text x="520" y="{points[-1][1] + 4:.0f}" fill="{colour}">{name}</text>')
    head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 320" font-family="sans-serif" font-size="13">'
    return "\n".join([head, *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("--markets", type=int, default=100)
    parser.add_argument("--arms", type=int, help="only the first N of the ways that are compared")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--picture", type=Path, help="where to draw the curve")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + options.markets)
        markets = list(pool.map(partial(grade_market, options.study, options.arms), seeds))
    results = {name: figures([grades[name] for grades in markets]) for name in markets[0]}
    for name, result in results.items():
        print(f"{name:<28}", printed(result))
    first, *others = results
    for name in others:
        comparison = paired([grades[name] for grades in markets], [grades[first] for grades in markets])
        print(f"{name}, against {first}:", printed(comparison))
    if options.picture:
        options.picture.write_text(curve_picture({name: result["regret"] for name, result in results.items()}))


if __name__ == "__main__":
    main()
