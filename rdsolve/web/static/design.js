// The Design tab: the scenario's analysis, and its [expect] table.

import { board } from "./board.js";
import { h } from "./dom.js";
import { verdict } from "./edit.js";
import { Job, TEXT } from "./jobs.js";
import { limitFields, limits } from "./limits.js";
import { command, notify } from "./notice.js";
import { applyDraft, puzzle, revise } from "./puzzle.js";
import { change } from "./store.js";
import { aside, banner, bullets, button, revealing, row, section } from "./widgets.js";

const analysing = new Job("analysis", { subject: TEXT });
const verifying = new Job("verified", { subject: TEXT });
const proposing = new Job("proposal", { subject: TEXT });

const run = (job, task, label) => () => command(() => applyDraft().then(() => job.start(task, label, limits())));
const tone = (status) => ({ passed: "good", undecided: "unsure" }[status] ?? "bad");

const findings = ({ findings: found }) =>
  h("dl", { class: "findings" }, found.map(([heading, words]) => [h("dt", {}, heading), h("dd", {}, words)]));

const verified = ({ status, say, failures }) => banner(tone(status), h("strong", {}, say), bullets(failures));

function proposal({ text, say, changes, status, failures, drops }) {
  const safe = status === "passed" && !drops.length;
  const dismiss = () => change({ proposal: null });
  const write = () => command(async () => {
    if (!proposing.answer) return;
    await revise(text);
    dismiss();
    notify("[expect] is written. Undo takes it back", { tone: safe ? "good" : "unsure" });
  });
  const changed = ({ key, old, now }) => [
    old !== null && h("del", {}, `− ${key} = ${old}`),
    now !== null && h("ins", {}, `+ ${key} = ${now}`),
  ];
  return banner(drops.length && status === "passed" ? "unsure" : tone(status),
    h("strong", {}, say),
    bullets(failures),
    changes.length > 0 && h("pre", { class: "changes", "aria-label": "What will change" }, changes.map(changed)),
    changes.length > 0 && row(
      button(safe ? "Write it" : "Write it anyway", write, { class: safe ? "primary" : "" }),
      button("Leave the file as it is", dismiss)));
}

export function draw() {
  const { view } = puzzle;
  const [legal, dragons] = [!view.violations.length, view.game === "dragons"];
  const analysis = section("Analysis",
    aside("Is the puzzle sound? Which pieces and cards does it need, and how hard is it?"),
    limitFields(view.expect ? "as in [expect]" : view.turns, "default"),
    analysing.bar() ?? row(button("Analyse", run(analysing, "analyse", "Analysing"), { class: "primary", disabled: !(legal && dragons) })),
    analysing.answer && findings(analysing.answer));
  const expectations = section("Expected answer",
    view.expect ? h("pre", { id: "expect" }, view.expect)
      : aside("With an [expect] table, rdsolve verify tells you when a change spoils the puzzle."),
    proposing.bar() ?? verifying.bar() ?? row(
      button("Save the answer as [expect]", run(proposing, "expect", "Working out the answer"), { disabled: !dragons }),
      button("Verify", run(verifying, "verify", "Verifying"), { disabled: !view.expect })),
    verifying.answer && revealing("verified", verified(verifying.answer)),
    proposing.answer && revealing("proposal", proposal(proposing.answer)));
  return { stage: board(view), panel: [!legal && verdict(view), analysis, expectations] };
}
