"""Draws a schedule as a Gantt chart, with one row a method."""

from collections.abc import Sequence
from math import floor, log10

from big.taems.distributions import highest, mean
from big.taems.schedule import Element, EvaluatedElement
from big.taems.svg import ACCENT, FAINT, MARGIN, RULE, add, canvas, markup, shortened, text_width

ROW, BAR, PLOT_WIDTH = 22, 14, 620
TOP = MARGIN + 2 * ROW
MAX_TICKS = 8
QUALITY_WIDTH = 90


def draw_gantt(elements: Sequence[Element | EvaluatedElement]) -> str:
    """SVG. A bar spans the expected times, and its whisker reaches the latest finish."""
    rows = [_expected(element) for element in elements]
    labels = [shortened(element.method) for element in elements]
    left = MARGIN + max(map(text_width, labels), default=0) + MARGIN
    end = max((latest for _, latest in rows), default=0.0) or 1.0
    scale, bottom, right = PLOT_WIDTH / end, TOP + ROW * len(rows), left + PLOT_WIDTH + QUALITY_WIDTH
    svg = canvas("Schedule", right + MARGIN, bottom + MARGIN)
    add(svg, "text", "time: bars are expected, whiskers reach the latest finish", x=left, y=MARGIN + 8, fill=FAINT)
    add(svg, "text", "quality", x=right, y=TOP - 8, fill=FAINT, text_anchor="end")
    for tick in _ticks(end):
        add(svg, "path", d=f"M{left + tick * scale:.1f} {TOP - 4}V{bottom}", stroke=RULE)
        add(svg, "text", f"{tick:g}", x=left + tick * scale, y=TOP - 8, fill=FAINT, text_anchor="middle")
    for index, (label, (element, latest)) in enumerate(zip(labels, rows, strict=True)):
        middle, group = TOP + ROW * (index + 0.5), add(svg, "g")
        start, finish = left + element.start * scale, left + element.finish * scale
        add(group, "title", f"{element.method}: {element.start:.4g} to {element.finish:.4g}")
        add(group, "text", label, x=MARGIN, y=middle + 4)
        if latest > element.finish:
            add(
                group, "path", d=f"M{finish:.1f} {middle}H{left + latest * scale:.1f}m0 -4v8", stroke=FAINT, fill="none"
            )
        fill = ACCENT if element.quality else FAINT
        add(group, "rect", x=start, y=middle - BAR / 2, width=max(1.5, finish - start), height=BAR, rx=2, fill=fill)
        add(group, "text", f"{element.quality:.4g}", x=right, y=middle + 4, fill=FAINT, text_anchor="end")
    return markup(svg)


def _expected(element: Element | EvaluatedElement) -> tuple[Element, float]:
    """With its latest finish."""
    if isinstance(element, Element):
        return element, element.finish
    expected = Element(element.method, mean(element.start), mean(element.finish), mean(element.quality))
    return expected, highest(element.finish)


def _ticks(end: float) -> list[float]:
    magnitude = 10.0 ** floor(log10(end / MAX_TICKS))
    step = next(magnitude * factor for factor in (1, 2, 5, 10, 20) if end / (magnitude * factor) <= MAX_TICKS)
    return [step * index for index in range(floor(end / step + 1e-9) + 1)]
