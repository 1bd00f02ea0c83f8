// The Edit tab: tools for the pieces, and the verdict on the position.

import { board } from "./board.js";
import { h } from "./dom.js";
import { goalDrawer } from "./goal.js";
import { Job } from "./jobs.js";
import { command } from "./notice.js";
import { plank, player } from "./pieces.js";
import { playersDrawer } from "./players.js";
import { applyDraft, choose, edit, puzzle } from "./puzzle.js";
import { rulesDrawer, sourceDrawer, wordsDrawer } from "./settings.js";
import { state } from "./store.js";
import { underEveryReading } from "./trial.js";
import { aside, banner, button, counted, field, icon, row, section, select, violationList } from "./widgets.js";

const repairing = new Job("repair");

const ADVICE = {
  stone: "Point at an island to put a stone there, or at a stone to take it away.",
  free: "Point anywhere. Red zones are too close to another piece, and the ring shows what the longest plank reaches.",
  plank: "Legal spans are lit. Point at one, or at any two ends in turn.",
  pawn: "Point at a village or a plank.",
  erase: "Point at a plank, a stone or a pawn.",
  goal: "You are pointing at the goal. Pick a piece to edit the position again.",
};

const isHeld = ({ kind, name }) => state.tool.kind === kind && state.tool.name === name;
const toolButton = (label, tool, props) => button(label, () => choose(tool), { "aria-pressed": isHeld(tool), ...props });

// A tool that is picked by its key takes the focus to the board.
function pickUp(tool) {
  choose(tool);
  command(() => document.querySelector("#board [tabindex='0']")?.focus(), { quiet: true });
}

export const leave = () => command(applyDraft, { quiet: true });

export const keys = {
  s: () => pickUp({ kind: "stone" }),
  x: () => pickUp({ kind: "erase" }),
  p: () => pickUp({ kind: "pawn", name: puzzle.view.hero }),
  Escape: () => state.tool.from && choose({ ...state.tool, from: undefined }),
};
for (const size of [1, 2, 3, 4, 5, 6, 7, 8, 9]) {
  keys[size] = () => {
    const { planks = [], hero } = puzzle.view;
    const colour = planks.find(({ name }) => name === state.tool.name)?.colour ?? hero;
    const found = planks.find((each) => each.colour === colour && each.size === size);
    if (found) pickUp({ kind: "plank", name: found.name });
  };
}

function whereabouts({ span, where }) {
  if (span) return `on ${span}`;
  return where === "lost" ? "lost" : where ? `in ${where}'s reserve` : "in the box";
}

function tray({ planks, paints }) {
  const pick = (each) => {
    const tool = { kind: "plank", name: each.name };
    return plank(each, () => choose(tool), {
      class: each.span ? "laid" : "",
      "aria-label": each.name,
      "aria-pressed": isHeld(tool),
      title: `${each.name}, ${whereabouts(each)}`,
    }, each.size);
  };
  return h("div", { class: "tray", role: "group", "aria-label": "Planks" },
    Object.keys(paints).map((colour) => [
      h("span", {}, colour),
      h("div", {}, planks.filter((each) => each.colour === colour).map(pick)),
    ]));
}

function heldPlank({ planks, players }) {
  const held = planks.find(({ name }) => isHeld({ kind: "plank", name }));
  if (!held) return null;
  const places = [...players.map(({ colour }) => colour), "lost", ""].map((where) => [where, whereabouts({ where })]);
  const keep = (where) => edit({ op: "keep", name: held.name, where: where || null });
  return field(`${held.name} is`,
    select([...(held.span ? [[held.span, whereabouts(held)]] : []), ...places], held.span ?? held.where ?? "", keep));
}

function tools(view) {
  const pawn = ({ colour }) => toolButton(player(colour), { kind: "pawn", name: colour }, { "aria-label": `${colour}'s pawn` });
  const stuck = state.tool.kind === "plank" && !view.targets.some(({ quiet, held, why }) => !quiet && !held && !why.length);
  return section("Pieces",
    row(
      toolButton([icon("stone1"), "Stone"], { kind: "stone" }, { title: "S" }),
      toolButton([icon("erase"), "Erase"], { kind: "erase" }, { title: "X" }),
      view.players.map(pawn)),
    tray(view),
    aside(stuck ? `${state.tool.name} has no legal span here: it needs a stone within reach.` : ADVICE[view.free ? "free" : state.tool.kind]),
    heldPlank(view));
}

export function verdict({ violations, warnings, game, obstacle }) {
  const warned = warnings.map((warning) => aside(`Warning: ${warning}`));
  if (obstacle) return banner("unsure", h("strong", {}, "The pieces are legal, but this can't be solved or played."), aside(obstacle), warned);
  if (!violations.length) return banner("good", h("strong", {}, "The position is legal."), warned);
  const repair = () => command(() => repairing.start("repair", "Looking for a repair"));
  return banner("bad",
    h("strong", {}, `The position is illegal: ${counted(violations.length, "fault")}.`),
    violationList(violations),
    warned,
    repairing.answer
      ? h("p", {}, repairing.answer.say)
      : repairing.bar() ?? (game === "dragons" && button("Find the smallest repair", repair)));
}

const trial = (made) => (made.op === "pawn" ? [] : [underEveryReading({ edit: made })]);

export function draw() {
  const { view } = puzzle;
  if (view.game === "bridges") {
    const about = section("The bridges game", view.description && h("p", {}, view.description),
      aside("Step through its shortest line or its programs under Solve. To change it, edit the file's text."));
    return { stage: board(view), panel: [about, verdict(view), sourceDrawer()] };
  }
  const stage = board(view, {
    targets: view.targets,
    free: view.free && { ...view.free, text: state.file.text },
    act: ({ send }) => (send.tool ? choose(send.tool) : edit(send.edit, trial)),
    place: (name) => edit({ op: "stone", name }, trial),
  });
  return { stage, panel: [tools(view), verdict(view), playersDrawer(view), goalDrawer(view), rulesDrawer(view), wordsDrawer(view), sourceDrawer()] };
}
