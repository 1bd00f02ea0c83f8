// Starting up, the frame round the tabs, and the keys that work everywhere.

import { ask } from "./api.js";
import { gliding } from "./board.js";
import * as design from "./design.js";
import { h, render } from "./dom.js";
import * as edit from "./edit.js";
import { fileButtons, freshFile, isUnsaved, save, server, upload } from "./files.js";
import { resumeJobs } from "./jobs.js";
import { revealCurrent } from "./line.js";
import { command, complain, noticeBox, notify } from "./notice.js";
import * as play from "./play.js";
import { load, puzzle, redo, undo } from "./puzzle.js";
import * as solve from "./solve.js";
import { change, remembered, restore, state } from "./store.js";
import * as survey from "./measuring.js";
import { button, iconButton } from "./widgets.js";

// A tab has draw(), and may have enter(), leave() and keys.
const TABS = { edit, solve, play, design, survey };
const LABELS = { edit: "Edit", solve: "Solve", play: "Play", design: "Design", survey: "Your set" };
const app = document.getElementById("app");

function switchTo(tab) {
  TABS[state.tab].leave?.();
  change({ tab });
  notify(null);
  scrollTo(0, 0);
}

function tabs() {
  const names = Object.keys(TABS);
  const onkeydown = (event) => {
    const by = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const index = (names.indexOf(state.tab) + by) % names.length;
    switchTo(names[index]);
    event.currentTarget.children[index].focus();
    event.preventDefault();
  };
  return h("nav", { role: "tablist", onkeydown }, names.map((name) => button(LABELS[name], () => switchTo(name), {
    role: "tab",
    class: name === "solve" && solve.solving.running ? "working" : "",
    "aria-selected": name === state.tab,
    tabindex: name === state.tab ? 0 : -1,
  })));
}

const header = () => h("header", {},
  h("img", { src: "/static/icon.svg", alt: "", width: 34, height: 34 }),
  h("div", { class: "name" },
    h("h1", {}, puzzle.view.title || "River Dragons"),
    h("small", {}, state.file.name, isUnsaved() && " · unsaved", !remembered && " · this browser won't keep it over a reload")),
  h("div", { class: "row files" }, fileButtons()),
  h("div", { class: "row" },
    iconButton("undo", "Undo", undo, { disabled: !state.past.length }),
    iconButton("redo", "Redo", redo, { disabled: !state.future.length })));

let entered = null;

function draw() {
  if (!puzzle.view) return render(app, noticeBox());
  // A tab is entered again when the position under it changes.
  if (entered !== `${state.tab} ${puzzle.view.key}`) {
    entered = `${state.tab} ${puzzle.view.key}`;
    command(() => TABS[state.tab].enter?.(), { quiet: true });
  }
  const { stage, panel } = TABS[state.tab].draw();
  document.title = `${puzzle.view.title || state.file.name} · River Dragons workbench`;
  gliding(() => render(app, [
    header(),
    h("main", {},
      tabs(),
      h("div", { class: "stage" }, stage),
      h("div", { class: "panel", role: "tabpanel", "aria-label": LABELS[state.tab], "data-key": state.tab }, panel)),
    noticeBox(),
  ]));
  revealCurrent();
}

function onKey(event) {
  if (!puzzle.view || event.defaultPrevented || event.altKey) return;
  const typing = event.target.matches("input:not([type=checkbox], [type=file]), textarea");
  const letter = event.key.toLowerCase();
  let act = typing || event.target.matches("select") ? null : TABS[state.tab].keys?.[event.key];
  if (event.ctrlKey || event.metaKey) {
    act = { s: save, ...(typing ? {} : { z: event.shiftKey ? redo : undo, y: redo }) }[letter];
    if (act && typing) event.target.blur();
  }
  if (event.key === "Escape") notify(null);
  if (!act) return;
  event.preventDefault();
  act();
}

async function start() {
  const [begun, library] = await Promise.all([ask("start"), ask("library")]);
  const { file } = Object.assign(server, begun, library);
  const named = file && { name: file.name, text: file.text, linked: true };
  const { reloaded } = restore(file?.path ?? file?.name ?? "", {
    file: named ?? freshFile(), base: file?.text, saved: file?.text, past: [], future: [], draft: null,
    tab: "edit", tool: { kind: "stone" }, jobs: {}, frame: 0, shown: null, turns: "", seconds: "",
  }, draw);
  const { draft } = state;
  const changed = file && file.text !== state.base;
  if (changed || (file && !reloaded && !state.file.linked)) {
    await load(named);
    change({ base: file.text, saved: file.text });
    if (changed) notify(`${file.name} has changed on disk, and was read again. Undo brings back what was here`);
  } else {
    await load(state.file).then(() => change({ draft }), async (error) => {
      await load(named ?? freshFile());
      complain(error);
    });
  }
  if (file?.problem) notify(file.problem, { tone: "bad" });
  resumeJobs();
}

document.addEventListener("keydown", onKey);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  upload([...event.dataTransfer.files]);
});
command(start).then(draw);
