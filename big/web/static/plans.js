// The TÆMS structure behind each plan that a run adopted.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { counted, duration } from "./format.js";
import { awaited, card, empty, field } from "./parts.js";

export async function plansTab(run) {
  const plans = await get(`runs/${run}/plans`);
  if (!plans.length) return empty("No plans", h("p", "There was nothing that the run could do."));
  const fullest = plans.reduce((best, plan) => (plan.methods > best.methods ? plan : best));
  const tree = h("div");
  const show = (number) => fill(tree, awaited(drawing(run, number)));
  const option = ({ number, time, solver, methods }) =>
    h(
      "option",
      { value: number, selected: number === fullest.number },
      `Plan ${number}, at ${duration(time)}: ${counted(methods, "method")} (${solver})`,
    );
  show(fullest.number);
  return card(
    "TÆMS task structure",
    field("Plan", h("select", { onchange: ({ target }) => show(target.value) }, plans.map(option))),
    tree,
  );
}

async function drawing(run, number) {
  const { tree, methods, scheduled } = await get(`runs/${run}/plans/${number}`);
  const summary = `The scheduler chose ${scheduled} of ${counted(methods, "method")}.`;
  // As an image, SVG can run nothing.
  const image = h("img.tree", {
    src: `data:image/svg+xml,${encodeURIComponent(tree)}`,
    alt: `The tree of plan ${number}. ${summary}`,
  });
  return [h("p.faint", summary), h("div.scrolls", { tabindex: 0 }, image)];
}
