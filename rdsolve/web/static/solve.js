// The Solve tab: the shortest line, and for a forced win, the reply to any defence.

import { board } from "./board.js";
import { h } from "./dom.js";
import { verdict } from "./edit.js";
import { filmControls, pause, seek } from "./film.js";
import { Game } from "./game.js";
import { Job } from "./jobs.js";
import { command } from "./notice.js";
import { isCurrent, open, puzzle } from "./puzzle.js";
import { change, state } from "./store.js";
import { controls, gameBoard, history } from "./table.js";
import { aside, banner, button, field, number, row, section } from "./widgets.js";

const TONES = { shortest: "good", none: "bad", found: "unsure", undecided: "unsure", stopped: "unsure" };

const defences = new Game("defences", "opponents");

export const solving = new Job("solve", (result, { key, file }) => {
  pause();
  change({ solved: { ...result, key, file }, frame: 0, shown: null, defences: null });
});

export const limits = () => ({ turns: state.turns || null, seconds: state.seconds || null });

export const limitFields = (usual, usualTime = "none") => h("div", { class: "fields" },
  field("Turns ahead", number(state.turns, (turns) => change({ turns }), { placeholder: usual })),
  field("Time limit (s)", number(state.seconds, (seconds) => change({ seconds }), { placeholder: usualTime })));

const run = (task, label) => command(() => solving.start(task, label, limits()));

// `state.shown` is null for the main line, a refutation's number, or "defences".
function shownFilm() {
  if (!isCurrent(state.solved) || state.shown === "defences") return null;
  return state.shown === null ? state.solved.film : state.solved.refutations[state.shown].film;
}

function show(shown) {
  pause();
  change({ shown, frame: 0 });
}

const stepping = (by) => () => shownFilm() && seek(shownFilm(), state.frame + by);
export const keys = { ArrowLeft: stepping(-1), ArrowRight: stepping(1) };
export const leave = pause;
export const enter = () => isCurrent(state.solved) && state.shown === "defences" && defences.resume();

function answer({ status, verdict: words, notes, defences: any, refutations = [] }) {
  const tryDefences = () => command(async () => {
    await defences.resume();
    show("defences");
  });
  const refutation = ({ say, film }, index) =>
    h("li", {}, film ? button(say, () => show(index), { class: "wide", "aria-pressed": state.shown === index }) : say);
  return [
    banner(TONES[status] ?? "info", h("strong", { id: "verdict" }, words), notes.map((note) => aside(note))),
    any && row(
      button("The longest defence", () => show(null), { "aria-pressed": state.shown === null }),
      button("Try your own defence", tryDefences, { "aria-pressed": state.shown === "defences" })),
    refutations.length > 0 && section("The quickest threats, and what stops them", h("ul", { class: "plain" }, refutations.map(refutation))),
  ];
}

export function draw() {
  const { view } = puzzle;
  const legal = !view.violations.length;
  const asking = section(`${view.hero}'s shortest win`,
    limitFields(view.turns),
    solving.bar() ?? row(
      button("Solve", () => run("solve", "Solving"), { class: "primary", disabled: !legal }),
      button("Replay the programs", () => run("replay", "Replaying"), { disabled: !legal })));
  if (!isCurrent(state.solved)) {
    const earlier = state.solved && aside("The last answer was for another position. ",
      button("Go back to it", () => open(state.solved.file), { class: "link" }));
    return { stage: board(view), panel: [asking, !legal && verdict(view), earlier] };
  }
  const panel = [asking, answer(state.solved)];
  if (state.shown !== "defences") {
    return { stage: board(shownFilm().frames[state.frame]), panel: [panel, filmControls(shownFilm())] };
  }
  if (!defences.ready) return { stage: board(view), panel };
  return { stage: gameBoard(defences), panel: [panel, controls(defences), history(defences)] };
}
