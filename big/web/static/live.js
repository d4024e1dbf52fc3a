// A run while it thinks.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { counted, duration, percent } from "./format.js";
import { gantt, ganttLegend } from "./gantt.js";
import { action, card, chips, empty, failure, heading, meter } from "./parts.js";

const POLL_MILLISECONDS = 250;
const MORE_SECONDS = 30;
const LATEST_STEPS = 5;

export async function liveView({ run }, signal) {
  const first = await get(`runs/${run}/live`);
  const [figures, chart, latest, trouble] = [h("div.figures"), h("div"), h("ul.latest"), h("div")];
  const stop = action("button.primary", "Stop and answer", () => post(`runs/${run}/stop`));
  const extend = action("button", `Give it ${MORE_SECONDS} s more`, () =>
    post(`runs/${run}/extend`, { seconds: MORE_SECONDS }),
  );
  const view = h("div", first.words && heading(first.words, chips(first.understood), extend, stop), trouble, figures);
  view.append(card("Schedule", ganttLegend(true), chart), card("Why it is doing that", latest));

  function show(state) {
    if (signal.aborted) return;
    if (state.error)
      return fill(
        view,
        empty("The run failed", failure(new Error(state.error)), h("a.button", { href: "#/" }, "Ask again")),
      );
    if (state.over) return location.replace(`#/runs/${run}`);
    fill(trouble);
    fill(figures, figuresOf(state));
    fill(chart, gantt(chart.clientWidth || 800, { ...state, now: state.elapsed, isLive: true }));
    fill(
      latest,
      state.bars
        .slice(-LATEST_STEPS)
        .reverse()
        .map((bar) => h("li", h("span.faint", duration(bar.start)), bar.why)),
    );
    setTimeout(poll, POLL_MILLISECONDS);
  }

  function poll() {
    if (signal.aborted) return;
    get(`runs/${run}/live`).then(show, (error) => {
      fill(trouble, failure(error));
      setTimeout(poll, 8 * POLL_MILLISECONDS);
    });
  }

  show(first);
  return view;
}

function figuresOf({ progress, elapsed, deadline, budget }) {
  const figure = (title, value, ...below) => card(title, h("p.figure", value), below);
  const confidence = progress?.confidence;
  return [
    figure(
      "Leader",
      progress?.leader ?? "None yet",
      h("p.faint", progress?.leader ? `${progress.price}, of ${counted(progress.products, "product")}` : "Searching…"),
    ),
    figure("Confidence", confidence == null ? "–" : percent(confidence), meter(confidence ?? 0)),
    figure("Time", [duration(elapsed), h("small", ` of ${duration(deadline)}`)], meter(elapsed / deadline)),
    figure(
      "Money",
      [progress?.cost ?? "–", h("small", ` of ${budget}`)],
      h("p.faint", `${counted(progress?.requests ?? 0, "request")}, ${counted(progress?.documents ?? 0, "document")}`),
    ),
  ];
}
