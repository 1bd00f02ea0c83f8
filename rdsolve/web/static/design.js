// The Design tab: the scenario's analysis, and its [expect] table.

import { board } from "./board.js";
import { h } from "./dom.js";
import { verdict } from "./edit.js";
import { Job } from "./jobs.js";
import { command, notify } from "./notice.js";
import { load, puzzle } from "./puzzle.js";
import { limitFields, limits } from "./solve.js";
import { change, state } from "./store.js";
import { aside, banner, button, row, section } from "./widgets.js";

const analysing = new Job("analyse", (result, { file }) => change({ analysis: { ...result, text: file.text } }));

const expecting = new Job("expect", async (result, { task, file }) => {
  if (task === "verify") return change({ verified: { ...result, text: file.text } });
  if (file.text !== state.file.text) return notify("The puzzle changed meanwhile, so its [expect] was left alone");
  await load({ ...state.file, text: result.text });
  notify(result.say, { tone: "good" });
});

const run = (job, task, label) => () => command(() => job.start(task, label, limits()));

const findings = ({ findings: found }) =>
  h("dl", { class: "findings" }, found.map(([heading, words]) => [h("dt", {}, heading), h("dd", {}, words)]));

function verified() {
  if (state.verified?.text !== state.file.text) return null;
  const { status, say, failures } = state.verified;
  return banner({ passed: "good", undecided: "unsure" }[status] ?? "bad",
    h("strong", {}, say), failures.length > 0 && h("ul", {}, failures.map((failure) => h("li", {}, failure))));
}

export function draw() {
  const { view } = puzzle;
  const [legal, dragons] = [!view.violations.length, view.game === "dragons"];
  const analysis = section("Analysis",
    aside("Is the puzzle sound? Which pieces and cards does it need, and how hard is it?"),
    limitFields(view.expect ? "as in [expect]" : view.turns, "default"),
    analysing.bar() ?? row(button("Analyse", run(analysing, "analyse", "Analysing"), { class: "primary", disabled: !(legal && dragons) })),
    state.analysis?.text === state.file.text && findings(state.analysis));
  const expectations = section("Expected answer",
    view.expect ? h("pre", { id: "expect" }, view.expect)
      : aside("With an [expect] table, rdsolve verify tells you when a change spoils the puzzle."),
    expecting.bar() ?? row(
      button("Save the answer as [expect]", run(expecting, "expect", "Working out the answer"), { disabled: !dragons }),
      button("Verify", run(expecting, "verify", "Verifying"), { disabled: !view.expect })),
    verified());
  return { stage: board(view), panel: [!legal && verdict(view), analysis, expectations] };
}
