"""Draws a structure as a tree with one row a node, and its effects as arrows in the right margin."""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from xml.etree.ElementTree import Element

from big.taems.distributions import mean
from big.taems.graph import Graph
from big.taems.model import Effect, Method, Record, Resource, Structure, Task
from big.taems.svg import ACCENT, FAINT, INK, MARGIN, RULE, TINT, add, canvas, markup, shortened, text_width

ROW, BOX, INDENT, PADDING = 26, 20, 22, 7
TRACK, MAX_TRACKS = 9, 40
TOP = MARGIN + ROW
LEGEND_WIDTH = 720
# Colour and dashes.
STROKES = {
    "enables": ("#1b7f4b", "none"),
    "facilitates": ("#1b7f4b", "4 3"),
    "disables": ("#b42318", "none"),
    "hinders": ("#b42318", "4 3"),
}


class Row(Record, frozen=True):
    """A shared node is drawn whole once, and is `repeated` under its other parents."""

    part: Method | Task | Resource
    depth: int = 0
    parent: int | None = None
    repeated: bool = False


def draw_structure(structure: Structure, chosen: Collection[str] = ()) -> str:
    """SVG of a valid structure, with the `chosen` methods filled."""
    chosen = set(chosen)
    rows = [*_tree(Graph(structure)), *map(Row, structure.resources)]
    notes = _notes(structure, rows)
    notes_left = max((_left(row) + _box_width(row) for row in rows), default=0) + 2 * PADDING
    right = notes_left + max(map(text_width, notes), default=0) + PADDING
    place = {
        row.part.label: at for at, row in enumerate(rows) if not row.repeated and not isinstance(row.part, Resource)
    }
    arrows = _tracks([effect for effect in structure.effects if effect.kind in STROKES], place)
    width = right + TRACK * (3 + max((track for _, track in arrows), default=0)) + MARGIN
    svg = canvas("Task structure", max(width, LEGEND_WIDTH), TOP + ROW * len(rows) + MARGIN)
    _legend(svg)
    for index, note in enumerate(notes):
        if index % 2 == 0:
            add(
                svg,
                "rect",
                x=MARGIN / 2,
                y=_middle(index) - ROW / 2,
                width=right - MARGIN / 2,
                height=ROW,
                fill="#f5f7fa",
            )
        add(svg, "text", note, x=notes_left, y=_middle(index) + 4, fill=FAINT)
    for index, row in enumerate(rows):
        _box(svg, row, index, isinstance(row.part, Method) and row.part.label in chosen)
    for effect, track in arrows:
        _arrow(
            svg,
            effect,
            right,
            right + TRACK * (2 + track),
            _middle(place[effect.source]),
            _middle(place[effect.target]),
        )
    return markup(svg)


def _tree(graph: Graph) -> list[Row]:
    rows: list[Row] = []
    drawn: set[int] = set()
    tops = [*graph.roots, *(method for method in graph.methods if not graph.parents[method])]
    unvisited: list[tuple[int, int, int | None]] = [(node, 0, None) for node in reversed(tops)]
    while unvisited:
        node, depth, parent = unvisited.pop()
        if node not in drawn:
            unvisited += [(child, depth + 1, len(rows)) for child in reversed(graph.children[node])]
        rows.append(Row(graph.nodes[node], depth, parent, node in drawn))
        drawn.add(node)
    return rows


def _notes(structure: Structure, rows: list[Row]) -> list[str]:
    resources: dict[str, dict[str, None]] = {}
    for use in structure.uses:
        resources.setdefault(use.method, {})[f"{'+' if use.produces else '−'}{use.resource}"] = None
    limited = {effect.source for effect in structure.effects if effect.kind == "limits"}
    return [" · ".join(_facts(row, " ".join(resources.get(row.part.label, ())), limited)) for row in rows]


def _facts(row: Row, resources: str, limited: set[str]) -> Iterator[str]:
    part = row.part
    if isinstance(part, Resource):
        yield f"{'consumable' if part.consumable else 'reusable'} resource at {part.state:.4g}"
        yield f"{'soft' if part.label in limited else 'hard'} bounds {part.depleted_at:.4g} to {part.overloaded_at:.4g}"
        return
    if row.repeated:
        yield "shared, see above"
        return
    if isinstance(part, Task):
        yield part.qaf or "no QAF"
    else:
        for aspect in ("quality", "duration", "cost"):
            yield f"{aspect[0]} {sum(each.density * mean(getattr(each, aspect)) for each in part.outcomes):.4g}"
        if not part.local:
            yield "non-local"
    if part.earliest_start_time:
        yield f"from {part.earliest_start_time:g}"
    if part.deadline is not None:
        yield f"by {part.deadline:g}"
    if resources:
        yield shortened(resources)


def _left(row: Row) -> float:
    return MARGIN + INDENT * row.depth


def _middle(index: int) -> float:
    return TOP + ROW * (index + 0.5)


def _box_width(row: Row) -> float:
    return text_width(shortened(row.part.label)) + 2 * PADDING


def _box(svg: Element, row: Row, index: int, chosen: bool) -> None:
    left, middle, group = _left(row), _middle(index), add(svg, "g")
    add(group, "title", "; ".join([row.part.label, *(f"{each.name}: {each.text}" for each in row.part.attributes)]))
    if row.parent is not None:
        path = f"M{left - INDENT / 2} {_middle(row.parent) + BOX / 2}V{middle}H{left}"
        add(group, "path", d=path, fill="none", stroke=FAINT)
    is_task = isinstance(row.part, Task)
    add(
        group,
        "rect",
        x=left,
        y=middle - BOX / 2,
        width=_box_width(row),
        height=BOX,
        rx=BOX / 2 if is_task else 0,
        fill=ACCENT if chosen else TINT if is_task else "white",
        stroke=RULE if isinstance(row.part, Resource) else ACCENT,
        stroke_dasharray="3 2" if row.repeated else "none",
    )
    add(group, "text", shortened(row.part.label), x=left + PADDING, y=middle + 4, fill="white" if chosen else INK)


def _tracks(effects: list[Effect], place: dict[str, int]) -> list[tuple[Effect, int]]:
    """Arrows whose rows overlap get different tracks, until those run out."""
    spans = [sorted((place[effect.source], place[effect.target])) for effect in effects]
    busy: list[tuple[int, int]] = []
    free: list[int] = []
    tracks = []
    for (top, bottom), effect in sorted(zip(spans, effects, strict=True), key=lambda pair: pair[0]):
        while busy and busy[0][0] < top:
            heappush(free, heappop(busy)[1])
        track = heappop(free) if free else len(busy)
        heappush(busy, (bottom, track))
        tracks.append((effect, track % MAX_TRACKS))
    return tracks


def _arrow(svg: Element, effect: Effect, edge: float, track: float, source: float, target: float) -> None:
    colour, dashes = STROKES[effect.kind]
    # Arrows leave below the middle of a row and arrive above it, so that the two can be told apart.
    source, target = source + 4, target - 4
    group = add(svg, "g", fill=colour)
    add(group, "title", f"{effect.source} {effect.kind} {effect.target}")
    add(
        group,
        "path",
        d=f"M{edge:.1f} {source}H{track:.1f}V{target}H{edge + 6:.1f}",
        fill="none",
        stroke=colour,
        stroke_dasharray=dashes,
    )
    add(group, "circle", cx=edge + 2, cy=source, r=2.5)
    add(group, "path", d=f"M{edge:.1f} {target}l8 -3.5v7z")


def _legend(svg: Element) -> None:
    left: float = MARGIN
    add(svg, "rect", x=left, y=MARGIN - 2, width=22, height=12, fill=ACCENT)
    for name in ("scheduled", *STROKES):
        if name in STROKES:
            add(svg, "path", d=f"M{left} {MARGIN + 4}h22", stroke=STROKES[name][0], stroke_dasharray=STROKES[name][1])
        add(svg, "text", name, x=left + 28, y=MARGIN + 8, fill=FAINT)
        left += 48 + text_width(name)
