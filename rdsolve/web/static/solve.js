// The Solve tab: the shortest line, and for a forced win, the reply to any defence.

import { board } from "./board.js";
import { h } from "./dom.js";
import { verdict } from "./edit.js";
import { filmControls, pause, seek } from "./film.js";
import { Game } from "./game.js";
import { Job, POSITION } from "./jobs.js";
import { limitFields, limits } from "./limits.js";
import { command } from "./notice.js";
import { applyDraft, fileHistory, open, puzzle } from "./puzzle.js";
import { change, state } from "./store.js";
import { controls, gameBoard, played } from "./table.js";
import { aside, banner, button, row, section } from "./widgets.js";

const TONES = { shortest: "good", none: "bad", found: "unsure", undecided: "unsure", stopped: "unsure" };

export const solving = new Job("solved", { lasting: true, done: () => show(null) });

// What the server needs for a game from the puzzle's position, in which the user plays `side`.
export const puzzleGame = (side) => ({
  key: POSITION,
  about: () => ({ text: state.file.text, side, length: solving.answer?.length }),
});

const defences = new Game("defences", { ...puzzleGame("opponents"), thinking: "Finding the reply" });

const run = (task, label) => command(async () => {
  await applyDraft();
  show(null);
  await solving.start(task, label, limits());
});

// `state.shown` is null for the main line, a refutation's number, or "defences".
const defending = () => solving.answer?.defences && state.shown === "defences";

function shownFilm() {
  if (!solving.answer || defending()) return null;
  return solving.answer.refutations?.[state.shown]?.film ?? solving.answer.film;
}

function show(shown) {
  pause();
  change({ shown, frame: 0 });
}

const stepping = (by) => () => shownFilm() && seek(shownFilm(), state.frame + by);
export const keys = { ArrowLeft: stepping(-1), ArrowRight: stepping(1) };
export const leave = pause;
export const enter = () => defending() && defences.resume();
export const history = () => (defending() ? defences.history() : fileHistory());

function answer({ status, verdict: words, notes, defences: any, refutations = [] }) {
  const tryDefences = () => command(async () => {
    await defences.resume();
    show("defences");
  });
  const refutation = ({ say, film }, index) =>
    h("li", {}, film ? button(say, () => show(index), { class: "wide", "aria-pressed": state.shown === index }) : say);
  return [
    banner(TONES[status] ?? "info", h("strong", { id: "verdict" }, words), !defending() && notes.map((note) => aside(note))),
    any && row(
      button("The longest defence", () => show(null), { "aria-pressed": state.shown === null }),
      button("Try your own defence", tryDefences, { "aria-pressed": state.shown === "defences" })),
    refutations.length > 0 && section("The quickest threats, and what stops them", h("ul", { class: "plain" }, refutations.map(refutation))),
  ];
}

// A search, or an answer, for some other position than the one on screen.
function elsewhere() {
  const back = ({ file }) => button("Go back to it", () => open(file), { class: "link" });
  if (solving.request && !solving.running) {
    return h("div", { class: "job" }, h("div", {}, aside("A search for another position is still running. ", back(solving.request))), solving.cancelButton());
  }
  return state.solved && !solving.answer && !solving.running && aside("The last answer was for another position. ", back(state.solved));
}

export function draw() {
  const { view } = puzzle;
  if (defending() && defences.ready) {
    return { stage: gameBoard(defences), panel: [answer(solving.answer), controls(defences), played(defences)] };
  }
  const blocked = view.violations.length > 0;
  const asking = section(`${view.hero}'s shortest win`,
    limitFields(view.turns, "none"),
    solving.bar() ?? row(
      button("Solve", () => run("solve", "Solving"), { class: "primary", disabled: blocked || Boolean(view.obstacle) }),
      button("Replay the programs", () => run("replay", "Replaying"), { disabled: blocked })));
  const film = shownFilm();
  return {
    stage: board(film?.frames[state.frame] ?? view),
    panel: [asking, (blocked || view.obstacle) && verdict(view), elsewhere(), solving.answer && answer(solving.answer), film && filmControls(film)],
  };
}
