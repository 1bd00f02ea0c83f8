// The Play tab: a real game, or the puzzle on the bench.

import { h } from "./dom.js";
import { command } from "./notice.js";
import * as puzzleGame from "./puzzle-game.js";
import { puzzle } from "./puzzle.js";
import * as realGame from "./real-game.js";
import { change, state } from "./store.js";
import { button } from "./widgets.js";

const KINDS = { game: realGame, puzzle: puzzleGame };

// Until the user picks, an empty river with several players means a game, and anything else a puzzle.
function kind() {
  if (state.playing?.file === state.file.id) return state.playing.kind;
  if (realGame.isOn()) return "game";
  const { is_bare: isBare, players, aim } = puzzle.view;
  return isBare && players.length > 1 && aim.is_win && !state.file.shipped ? "game" : "puzzle";
}

const pick = (picked) => change({ playing: { file: state.file.id, kind: picked } });

export const entering = kind;
export const enter = () => KINDS[kind()].enter();
export const history = () => KINDS[kind()].history();
export const paints = () => KINDS[kind()].paints?.();

export function draw() {
  const { stage, panel } = KINDS[kind()].draw();
  const choice = (each, label) => button(label, () => command(() => pick(each)), { "aria-pressed": each === kind() });
  const kinds = h("div", { class: "row kinds", "data-key": "kinds" }, choice("game", "A real game"), choice("puzzle", "A puzzle"));
  return { stage, panel: [kinds, panel] };
}
