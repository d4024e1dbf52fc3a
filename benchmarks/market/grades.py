"""Sums up many trials."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean, median, stdev

NEAR_ENOUGH = 0.02


@dataclass(frozen=True)
class Grade:
    seconds: float
    requests: int
    confidence: float
    regret: float | None = None
    f1: float | None = None
    group: str = ""


def figures(grades: list[Grade]) -> dict[str, float]:
    found: dict[str, float] = {}
    if regrets := [grade.regret for grade in grades if grade.regret is not None]:
        claims = sorted((g.confidence, g.regret <= NEAR_ENOUGH) for g in grades if g.regret is not None)
        thirds = [claims[len(claims) * third // 3 : len(claims) * (third + 1) // 3] for third in range(3)]
        pairs = [
            (hit > miss) + (hit == miss) / 2 for hit, is_hit in claims if is_hit for miss, was in claims if not was
        ]
        found = {
            "regret": fmean(regrets),
            "regret_error": stdev(regrets) / len(regrets) ** 0.5 if len(regrets) > 1 else 0.0,
            "hits": fmean(hit for _, hit in claims),
            "confidence": fmean(confidence for confidence, _ in claims),
            "calibration_error": sum(abs(sum(c - hit for c, hit in third)) for third in thirds) / len(claims),
            "confidence_auc": fmean(pairs) if pairs else float("nan"),
        }
    by_group = defaultdict(list)
    for grade in grades:
        if grade.f1 is not None:
            by_group[f"f1_{grade.group}"].append(grade.f1)
    found |= {name: fmean(values) for name, values in by_group.items()}
    return found | {"seconds": median(g.seconds for g in grades), "requests": fmean(g.requests for g in grades)}


def printed(named: dict[str, float]) -> str:
    return " ".join(f"{name}={value:.{4 if name.startswith('regret') else 3}f}" for name, value in named.items())
