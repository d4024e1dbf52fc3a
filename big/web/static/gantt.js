// A Gantt chart of a run's work: a band for each source, with as many lanes as it had methods at once.

import { h, svg } from "./dom.js";
import { duration, hostOf, scale, sentence, shortened, ticks } from "./format.js";

const LANE = 12;
const BAND_TITLE = 20;
const AXIS = 24;
const COLOURS = {
  discover: "other",
  search: "search",
  "look up": "lookup",
  details: "read",
  read: "read",
  reread: "read",
};
const LEGEND = { other: "prepare", search: "search", lookup: "look up reviews", read: "read a page", failed: "failed" };

export function ganttLegend(withPlanned) {
  const entries = Object.entries(withPlanned ? { ...LEGEND, planned: "planned" } : LEGEND);
  return h(
    "ul.legend",
    entries.map(([colour, text]) => h("li", h(`i.${colour}`), sentence(text))),
  );
}

/** A bar without an end runs until `now`. The bars `ahead` are scheduled and not yet begun. */
export function gantt(width, { bars, ahead = [], now, isLive = false }) {
  const bands = new Map();
  for (const bar of bars) {
    if (!bands.has(bar.source)) bands.set(bar.source, []);
    bands
      .get(bar.source)
      .push({ ...bar, end: bar.end ?? now, colour: bar.trouble ? "failed" : (COLOURS[bar.kind] ?? "other") });
  }
  if (ahead.length)
    bands.set(
      "Scheduled next",
      ahead.map((bar) => ({ ...bar, colour: "planned" })),
    );
  const last = Math.max(now * (isLive ? 1.15 : 1), ...ahead.map((bar) => Math.min(bar.end, 2 * now + 1)), 0.1);
  const marks = ticks(bars[0]?.start ?? 0, last, width / 110);
  const x = scale(marks, 2, width - 2);
  let top = AXIS;
  const drawn = [...bands].map(([source, ofSource]) => {
    const band = svg(
      "g",
      { transform: `translate(0 ${top})` },
      svg("text.band", { x: 6, y: 13 }, shortened(hostOf(source), 60)),
    );
    const laneEnds = [];
    for (const bar of ofSource) {
      const free = laneEnds.findIndex((end) => end <= bar.start);
      const lane = free < 0 ? laneEnds.length : free;
      laneEnds[lane] = bar.end;
      const box = {
        x: x(bar.start),
        y: BAND_TITLE + lane * LANE,
        width: Math.max(1.5, x(bar.end) - x(bar.start) - 1),
        height: LANE - 3,
        rx: 2,
      };
      band.append(
        svg(`rect.${bar.colour}`, box, svg("title", [bar.label, bar.why, bar.trouble].filter(Boolean).join("\n"))),
      );
    }
    top += BAND_TITLE + laneEnds.length * LANE + 6;
    return band;
  });
  const anchorOf = (index) => (index === 0 ? "start" : index === marks.length - 1 ? "end" : "middle");
  return svg(
    "svg.chart.gantt",
    { viewBox: `0 0 ${width} ${top}`, role: "img", "aria-label": `Gantt chart of ${bars.length} methods` },
    marks.map((mark, index) => [
      svg("line.grid", { x1: x(mark), x2: x(mark), y1: AXIS - 6, y2: top }),
      svg("text", { x: x(mark), y: 12, "text-anchor": anchorOf(index) }, duration(mark)),
    ]),
    drawn,
    isLive && svg("line.now", { x1: x(now), x2: x(now), y1: AXIS - 6, y2: top }),
  );
}
