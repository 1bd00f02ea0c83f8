// The Solve tab: the shortest line, and for a forced win, the reply to any defence.

import { board } from "./board.js";
import { h } from "./dom.js";
import { verdict } from "./edit.js";
import { filmControls, frameOf, pause, seek } from "./film.js";
import { Game } from "./game.js";
import { Job, POSITION } from "./jobs.js";
import { limitFields, limits } from "./limits.js";
import { command } from "./notice.js";
import { card } from "./pieces.js";
import { applyDraft, edit, fileHistory, open, puzzle } from "./puzzle.js";
import { change, state } from "./store.js";
import { controls, gameBoard, played } from "./table.js";
import { aside, banner, button, drawer, field, input, revealing, row, section } from "./widgets.js";

const TONES = { shortest: "good", none: "bad", found: "unsure", undecided: "unsure", stopped: "unsure", same: "good", differ: "unsure" };

export const solving = new Job("solved", { lasting: true, done: () => show(null) });

// What the server needs for a game from the puzzle's position, in which the user plays `side`.
export const puzzleGame = (side) => ({
  key: POSITION,
  about: () => ({ text: state.file.text, side, length: solving.answer?.length }),
});

const defences = new Game("defences", { ...puzzleGame("opponents"), thinking: "Finding the reply" });

const run = (task, label, more = () => ({})) => command(async () => {
  await applyDraft();
  show(null);
  await solving.start(task, label, { ...limits(), ...more() });
});

// `state.shown` is null for the main line, the place of another in the answer, or "defences".
const defending = () => solving.answer?.defences && state.shown === "defences";

function shownFilm() {
  if (!solving.answer || defending()) return null;
  const [part, item] = String(state.shown).split(" ");
  return solving.answer.sections?.[part]?.items[item]?.film ?? solving.answer.film;
}

function show(shown, frame = 0) {
  pause();
  change({ shown, frame });
}

const stepping = (by) => () => shownFilm() && seek(shownFilm(), state.frame + by);
export const keys = { ArrowLeft: stepping(-1), ArrowRight: stepping(1) };
export const leave = pause;
export const enter = () => defending() && defences.resume();
export const history = () => (defending() ? defences.history() : fileHistory());

// At first, an answer shows the line of its first item.
const isShown = (place) => (state.shown ?? (solving.answer.film?.entries.length && "0 0")) === place;

// A part of an answer: variations, refutations, readings, or a mix of programs.
function part({ title, items }, number) {
  const item = ({ say, more, film, frame, rules, cards }, index) => {
    if (cards) return h("li", { class: "row mix" }, items.length > 1 && h("b", {}, say), cards.map((name) => card(name, null, { class: "small" })));
    const [words, place] = [h("span", {}, say, more && h("small", {}, more)), `${number} ${index}`];
    const adopt = () => Object.entries(rules).forEach(([key, value]) => edit({ op: "rule", key, value }));
    return h("li", {},
      film ? button(words, () => show(place, frame), { class: "wide", "aria-pressed": isShown(place) }) : words,
      rules && button("Play by these rules", adopt, { class: "link" }));
  };
  return section(title, h("ul", { class: "plain branches" }, items.map(item)));
}

function answer({ status, verdict: words, notes, defences: any, sections = [] }) {
  const tryDefences = () => command(async () => {
    await defences.resume();
    show("defences");
  });
  return [
    revealing(words, banner(TONES[status] ?? "info", h("strong", { id: "verdict" }, words), !defending() && notes.map((note) => aside(note)))),
    any && row(
      button("The solution", () => show(null), { "aria-pressed": !defending() }),
      button("Try your own defence", tryDefences, { "aria-pressed": state.shown === "defences" })),
    !defending() && sections.map(part),
  ];
}

// The readings of one action, which need not be one that the board can offer.
const actionField = () => drawer("Settle one action",
  field(`An action of ${puzzle.view.hero}'s`, input(state.action, (action) => change({ action }), { name: "action", placeholder: "move2 pink2 pink", spellcheck: "false" })),
  row(button("Is it legal at every table?", () => run("readings", "Trying every reading", () => ({ action: state.action ?? "" })))));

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
  const [illegal, dragons] = [view.violations.length > 0, view.game === "dragons"];
  const blocked = illegal || Boolean(view.obstacle);
  const question = (label, task, doing, props) => button(label, () => run(task, doing), { disabled: blocked, ...props });
  const asking = section(dragons && !view.aim.is_win ? "The shortest way to the goal" : `${view.hero}'s shortest win`,
    dragons && !view.aim.is_win && aside(`The goal is that ${view.aim.words}.`),
    limitFields(view.turns, "none"),
    solving.bar() ?? row(
      question("Solve", "solve", "Solving", { class: "primary" }),
      dragons && question("Readings", "readings", "Trying every reading", { disabled: Boolean(view.obstacle), title: "Does it matter how the rulebook is read?" }),
      dragons && question("Odds", "odds", "Working out the odds", { title: "The chance in this turn, with cards secret" }),
      question("Replay the programs", "replay", "Replaying", { disabled: illegal })));
  const film = shownFilm();
  return {
    stage: board(film ? frameOf(film) : view),
    panel: [asking, blocked && verdict(view), elsewhere(), solving.answer && answer(solving.answer), film && filmControls(film), dragons && actionField()],
  };
}
