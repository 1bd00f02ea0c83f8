// Starting up, the frame round the tabs, and the keys that work everywhere.

import { ask } from "./api.js";
import { gliding } from "./board.js";
import * as design from "./design.js";
import { h, render, revealNews } from "./dom.js";
import * as edit from "./edit.js";
import { fileButtons, freshFile, save, saveButton, server, upload } from "./files.js";
import { resumeJobs } from "./jobs.js";
import { revealCurrent } from "./line.js";
import * as survey from "./measuring.js";
import { command, complain, noticeBox, notify } from "./notice.js";
import { usePaints } from "./pieces.js";
import * as play from "./play.js";
import { guardClicks } from "./pointer.js";
import { fileHistory, load, open, puzzle, showStored } from "./puzzle.js";
import * as solve from "./solve.js";
import { change, redraw, remembered, restore, state } from "./store.js";
import { isUnsaved, unsavedElsewhere } from "./unsaved.js";
import { button, iconButton } from "./widgets.js";

// A tab has draw(). It may have enter(), which also runs when entering() changes, leave(), keys,
// and the history() and paints() of what it shows.
const TABS = { edit, solve, play, design, survey };
const LABELS = { edit: "Edit", solve: "Solve", play: "Play", design: "Design", survey: "Your set" };
const app = document.getElementById("app");

const history = () => (TABS[state.tab].history ?? fileHistory)();

function switchTo(tab) {
  notify(null);
  TABS[state.tab].leave?.();
  change({ tab });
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
    class: name === "solve" && solve.solving.request ? "working" : "",
    "aria-selected": name === state.tab,
    tabindex: name === state.tab ? 0 : -1,
  })));
}

function header() {
  const { undo, redo } = history();
  return h("header", {},
    h("img", { src: "/static/icon.svg", alt: "", width: 34, height: 34 }),
    h("div", { class: "name" },
      h("h1", {}, puzzle.view.title || "River Dragons"),
      h("small", {}, state.file.name, isUnsaved(state.file) && " · unsaved", !remembered && " · this browser won't keep it over a reload")),
    h("div", { class: "row files" }, fileButtons()),
    h("div", { class: "row" },
      saveButton(),
      iconButton("undo", "Undo", undo, { disabled: !undo }),
      iconButton("redo", "Redo", redo, { disabled: !redo })));
}

let entered = null;

function draw() {
  if (!puzzle.view) return render(app, noticeBox());
  // A tab is entered again when the position under it changes.
  const entering = [state.tab, puzzle.view.key, TABS[state.tab].entering?.()].join();
  if (entered !== entering) {
    entered = entering;
    command(() => TABS[state.tab].enter?.(), { quiet: true });
  }
  usePaints(TABS[state.tab].paints?.() || puzzle.view.paints);
  const { stage, panel } = TABS[state.tab].draw();
  document.title = `${puzzle.view.title || state.file.name} · River Dragons workbench`;
  gliding(() => render(app, [
    header(),
    h("main", {},
      tabs(),
      h("div", { class: "stage" }, stage),
      // What a notice offers is then one Tab from the board.
      noticeBox(),
      h("div", { class: "panel", role: "tabpanel", "aria-label": LABELS[state.tab], "data-key": state.tab }, panel)),
  ]));
  revealCurrent();
  revealNews();
}

function onKey(event) {
  if (!puzzle.view || event.defaultPrevented || event.altKey) return;
  const typing = event.target.matches("input:not([type=checkbox], [type=radio], [type=file]), textarea");
  let act = typing || event.target.matches("select") ? null : TABS[state.tab].keys?.[event.key];
  if (event.ctrlKey || event.metaKey) {
    const travel = (way) => () => history()[way] && history()[way]();
    const travels = { z: travel(event.shiftKey ? "redo" : "undo"), y: travel("redo") };
    act = { s: save, ...(typing ? {} : travels) }[event.key.toLowerCase()];
    if (act && typing) event.target.blur();
  }
  if (event.key === "Escape") notify(null);
  if (!act) return;
  event.preventDefault();
  act();
}

function onDrop(event) {
  const files = [...event.dataTransfer.files];
  if (!files.length) return;
  event.preventDefault();
  if (!files[0].type.startsWith("image/")) return upload(files);
  switchTo("survey");
  survey.choosePhoto(files);
}

// Edits to the user's own file, or to the one just left, are never out of sight without a word.
function pointOutUnsaved(left) {
  const { file } = unsavedElsewhere().find((each) => each.file.linked || each.file.id === left.id) ?? {};
  if (file) notify(`${file.name} has unsaved edits that are not on screen`, { offers: [{ label: "Go back to them", act: () => open(file) }] });
}

async function start() {
  const [begun, library] = await Promise.all([ask("start"), ask("library")]);
  const { file } = Object.assign(server, begun, library);
  const first = file ? { name: file.name, text: file.text, linked: true } : freshFile();
  const { reloaded } = restore(file?.path ?? file?.name ?? "", {
    file: { id: 0, ...first }, base: file?.text, saved: file?.text, past: [], future: [],
    tab: "edit", tool: { kind: "stone" }, jobs: {}, frame: 0, shown: null, limits: {},
  }, draw);
  const left = state.file;
  const changed = file && file.text !== state.base;
  if (changed) change({ base: file.text, saved: file.text });
  if (changed || (file && !reloaded && !left.linked)) await load(first);
  else await showStored().catch((error) => load(first).then(() => complain(error)));
  if (changed) notify(`${file.name} has changed on disk, and was read again. Undo in Edit brings back what was here`);
  else pointOutUnsaved(left);
  if (file?.problem) notify(file.problem, { tone: "bad" });
  resumeJobs();
}

guardClicks();
document.addEventListener("keydown", onKey);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", onDrop);
addEventListener("storage", redraw);
command(start).then(draw);
