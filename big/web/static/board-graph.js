// Draws the blackboard, from searches on the left to products on the right. A canvas, since facts can be very many.

import { h, withWidth } from "./dom.js";

export const KINDS = {
  results: { column: 0, colour: "search" },
  description: { column: 1, colour: "other" },
  mention: { column: 2, colour: "other" },
  document: { column: 2, colour: "read" },
  offer: { column: 3, colour: "offer" },
  review: { column: 3, colour: "lookup" },
  product: { column: 4, colour: "product" },
};
const COLUMNS = ["Searches", "Results", "Documents", "Offers, reviews", "Products"];
const HEIGHT = 440;
const WIDEST_PITCH = 22;
const CHOSEN_RADIUS = 8;
const REACH = 14;
// With more facts than this, all their edges would be a smear, so only those of the chosen one are drawn.
const MOST_FACTS_WITH_EDGES = 1500;

export function boardGraph(postings, onSelect) {
  const columns = COLUMNS.map(() => new Set());
  for (const { id, kind } of postings) columns[KINDS[kind].column].add(id);
  const canvas = h("canvas", {
    role: "img",
    "aria-label": "The blackboard as a graph. The list of facts has the same content.",
  });
  let [places, facts, selected] = [new Map(), new Map(), null];

  function nearest({ offsetX, offsetY }) {
    let [found, least] = [null, REACH];
    for (const [id, { x, y }] of places) {
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance < least && facts.has(id)) [found, least] = [id, distance];
    }
    return found;
  }

  function resize(width) {
    places = layOut(columns, width);
    Object.assign(canvas, { width: width * devicePixelRatio, height: HEIGHT * devicePixelRatio });
    draw(canvas, places, facts, selected);
  }

  function show(factsNow, id) {
    [facts, selected] = [factsNow, id];
    if (places.size) draw(canvas, places, facts, selected);
  }

  canvas.addEventListener("click", (event) => onSelect(nearest(event)));
  canvas.addEventListener("pointermove", (event) => (canvas.title = facts.get(nearest(event))?.content.text ?? ""));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => show(facts, selected));
  return {
    element: withWidth(
      h(
        "div.graph",
        h(
          "div.columns",
          COLUMNS.map((title) => h("span", title)),
        ),
        canvas,
      ),
      resize,
    ),
    show,
  };
}

/** Each column is a grid in order of arrival, so a fact keeps its place while time moves. */
function layOut(columns, width) {
  const places = new Map();
  const room = width / columns.length;
  columns.forEach((ids, column) => {
    const widest = Math.min(WIDEST_PITCH, Math.sqrt((0.45 * room * HEIGHT) / (ids.size || 1)));
    const across = Math.ceil(ids.size / Math.floor(HEIGHT / widest));
    const down = Math.ceil(ids.size / across);
    [...ids].forEach((id, index) => {
      const x = (column + 0.5) * room + ((index % across) - (across - 1) / 2) * widest;
      places.set(id, {
        x,
        y: CHOSEN_RADIUS + ((Math.floor(index / across) + 0.5) * (HEIGHT - 2 * CHOSEN_RADIUS)) / down,
        radius: Math.min(5, 0.36 * widest),
      });
    });
  });
  return places;
}

/** A fact, all that it rests on, and all that rests on it. */
function lineageOf(id, facts) {
  const [before, after] = [new Set([id]), new Set([id])];
  for (const each of before) facts.get(each)?.evidence.forEach((source) => before.add(source));
  for (let known = 0; known < after.size;) {
    known = after.size;
    for (const fact of facts.values()) if (fact.evidence.some((source) => after.has(source))) after.add(fact.id);
  }
  return new Set([...before, ...after]);
}

function draw(canvas, places, facts, selected) {
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const colours = Object.fromEntries(
    Object.entries(KINDS).map(([kind, { colour }]) => [kind, style.getPropertyValue(`--${colour}`)]),
  );
  const lineage = facts.has(selected) ? lineageOf(selected, facts) : null;
  const linked = lineage ?? (facts.size <= MOST_FACTS_WITH_EDGES ? facts : new Map());
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.globalAlpha = lineage ? 0.7 : 0.2;
  pen.strokeStyle = style.getPropertyValue(lineage ? "--accent" : "--faint");
  pen.beginPath();
  for (const id of linked.keys()) {
    for (const source of facts.get(id)?.evidence.filter((each) => linked.has(each) && facts.has(each)) ?? []) {
      const [from, to] = [places.get(source), places.get(id)];
      pen.moveTo(from.x, from.y);
      pen.bezierCurveTo((from.x + to.x) / 2, from.y, (from.x + to.x) / 2, to.y, to.x, to.y);
    }
  }
  pen.stroke();
  for (const { id, kind } of facts.values()) {
    const { x, y, radius } = places.get(id);
    pen.globalAlpha = !lineage || lineage.has(id) ? 1 : 0.2;
    pen.fillStyle = colours[kind];
    dot(pen, x, y, id === selected ? CHOSEN_RADIUS : Math.max(radius, lineage?.has(id) ? 3 : 0));
  }
}

/** A tiny one is a square, which looks the same and is drawn far sooner. */
function dot(pen, x, y, radius) {
  if (radius < 1.5) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}
