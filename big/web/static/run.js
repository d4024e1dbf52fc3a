// One finished run: its heading, and a tab for each way to look at it.

import { answerTab } from "./answer.js";
import { get, report } from "./api.js";
import { startRun } from "./ask.js";
import { boardTab } from "./board.js";
import { h } from "./dom.js";
import { action, awaited, chips, empty, failure, heading } from "./parts.js";
import { plansTab } from "./plans.js";
import { timelineTab } from "./timeline.js";

const TITLES = { "": "Answer", timeline: "Timeline", plans: "Plans", board: "Blackboard" };
const TRACE_TABS = { timeline: timelineTab, plans: plansTab, board: boardTab };

export async function runView({ run, tab = "" }) {
  const trace = tab && awaited(TRACE_TABS[tab](run));
  const answer = await get(`runs/${run}/answer`).catch((error) => ({ error })); // A killed run still has a trace.
  const actions = !report &&
    !answer.error && [
      h("a.button", { href: `/api/runs/${run}/report`, download: true }, "Save report"),
      action("button", "Ask again", () => startRun(`runs/${run}/again`)),
    ];
  const link = ([name, title]) =>
    h(
      "a",
      {
        href: `#/runs/${run}${name && "/"}${name}`,
        "aria-current": name === tab && "page",
        "data-first": name === tab && tab !== "",
      },
      title,
    );
  const ownTab = () => (answer.error ? empty("No answer to show", failure(answer.error)) : answerTab(answer));
  return [
    heading(answer.words ?? `Run ${run}`, answer.understood && chips(answer.understood), actions),
    h("nav.tabs", { "aria-label": "Views of the run" }, Object.entries(TITLES).map(link)),
    trace || ownTab(),
  ];
}
