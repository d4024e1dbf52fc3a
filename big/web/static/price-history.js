// A watch's prices over time, as steps: a price holds until the next reading.

import { fill, h, svg, withWidth } from "./dom.js";
import { hostOf, moment, money, scale, shortened, ticks } from "./format.js";

const HEIGHT = 190;
const MARGIN = { top: 10, right: 12, bottom: 26, left: 60 };
const COLOURS = ["read", "search", "offer", "lookup", "failed", "other"];

/** The first series is the best product's. Those in another currency would not share its axis. */
export function priceHistory(history, checked, below) {
  const { currency } = history[0];
  const series = history.filter((each) => each.currency === currency).slice(0, COLOURS.length);
  const threshold = below?.currency === currency ? [Number(below.amount)] : [];
  const points = series.flatMap((each) => each.points);
  const amounts = [...points.map((point) => Number(point.price)), ...threshold];
  const prices = ticks(0.95 * Math.min(...amounts), 1.05 * Math.max(...amounts), 4);
  const first = Math.min(...points.map((point) => point.time));
  const last = Math.max(checked ?? 0, first + 1, ...points.map((point) => point.time));
  const chart = h("div");

  function draw(width) {
    const x = scale([first, last], MARGIN.left, width - MARGIN.right);
    const y = scale(prices, HEIGHT - MARGIN.bottom, MARGIN.top);
    const across = (description, price) => svg(description, { x1: x(first), x2: x(last), y1: y(price), y2: y(price) });
    const step = ({ time, price, in_stock }, next) =>
      svg(
        in_stock ? "g" : "g.gone",
        svg("title", `${money(price, currency)}, ${moment(time)}${in_stock ? "" : ", out of stock"}`),
        svg("path", { d: `M${x(time)} ${y(price)}H${x(next?.time ?? last)}V${y(next?.price ?? price)}` }),
        svg("circle", { cx: x(time), cy: y(price), r: 3.5 }),
      );
    const drawing = svg(
      "svg.chart.history",
      { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": "Price history" },
      prices.map((mark) => [
        across("line.grid", mark),
        svg("text", { x: MARGIN.left - 10, y: y(mark) + 4, "text-anchor": "end" }, money(mark, currency)),
      ]),
      svg("text", { x: width < 400 ? 0 : x(first), y: HEIGHT - 6 }, moment(first)),
      svg("text", { x: x(last), y: HEIGHT - 6, "text-anchor": "end" }, moment(last)),
      threshold.map((price) => across("line.threshold", price)),
      series
        .map((each, index) =>
          svg(
            `g.${COLOURS[index]}`,
            each.points.map((point, at) => step(point, each.points[at + 1])),
          ),
        )
        .reverse(),
    );
    fill(chart, drawing);
  }

  const entry = ({ name, url }, index) => h("li", h(`i.${COLOURS[index]}`), `${shortened(name, 36)} at ${hostOf(url)}`);
  return [withWidth(chart, draw), h("ul.legend", series.map(entry))];
}
