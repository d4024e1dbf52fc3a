// The list of past runs.

import { get, remove } from "./api.js";
import { startRun } from "./ask.js";
import { h } from "./dom.js";
import { moment, percent } from "./format.js";
import { action, card, empty, heading, refresh, row, table } from "./parts.js";

export async function runsView() {
  const runs = await get("runs");
  if (!runs.length) {
    const ways = h(
      "div.actions",
      h("a.button.primary", { href: "#/" }, "Ask something"),
      action("button", "Run the demo", () => startRun("demo")),
    );
    return [
      heading("Runs"),
      empty("No runs yet", h("p", "Each question is kept here with its evidence, also those from the terminal."), ways),
    ];
  }
  return [
    heading("Runs"),
    card(null, table(["Question", "Pick", "Price", "Confidence", "When", ""], runs.map(runRow), { stacks: true })),
  ];
}

function runRow({ id, words, started, going, summary, price }) {
  const forget = async () => {
    if (!confirm(`Forget the run “${words}”, with its trace and pages?`)) return;
    await remove(`runs/${id}`);
    refresh();
  };
  const state = going ? "Still thinking…" : summary ? "Nothing qualified" : "No answer";
  return row(
    h("a.strong", { href: `#/runs/${id}${going ? "/live" : summary ? "" : "/timeline"}` }, words),
    summary?.pick ?? h("span.faint", state),
    price,
    summary?.pick && `${percent(summary.confidence)} sure`,
    h("span.faint", moment(started)),
    !going && action("button.small", "Forget", forget),
  );
}
