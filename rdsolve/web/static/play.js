// The Play tab: the user is the hero, with hints, and a judgement of the line at the end.

import { board } from "./board.js";
import { h } from "./dom.js";
import { verdict } from "./edit.js";
import { nextPuzzleButton, shippedPicker } from "./files.js";
import { Game } from "./game.js";
import { Job } from "./jobs.js";
import { command } from "./notice.js";
import { isCurrent, puzzle } from "./puzzle.js";
import { change, state } from "./store.js";
import { controls, gameBoard, history } from "./table.js";
import { aside, button, section } from "./widgets.js";

// Hints and judgements are about one moment of one game.
const moment = () => JSON.stringify([puzzle.view.key, game.record.moves]);
const hintsNow = () => (state.hints?.moment === moment() ? state.hints : null);

const hinting = new Job("hints", ({ hints }, about) => {
  if (isCurrent(about) && hintsNow()) change({ hints: { ...state.hints, solver: hints, shown: state.hints.shown + 1 } });
});

const judging = new Job("judge", ({ say }, about) => {
  if (isCurrent(about)) change({ judged: { say, moment: moment() } });
});

const judge = () => judging.start("judge", "Checking for a shorter line", game.question());

const game = new Game("play", "hero", async ({ stage }) => {
  if (!hintsNow()) await hinting.stop();
  if (stage !== "won") await judging.stop();
  else if (state.judged?.moment !== moment()) await judge();
});

const isPlayable = () => puzzle.view.game === "dragons" && !puzzle.view.violations.length;
export const enter = () => isPlayable() && game.resume();

// The designer's hint comes first, at the start of the game. The solver's follow, one at a time.
function allHints() {
  const own = puzzle.view.hint && !game.record.moves.length ? [{ say: puzzle.view.hint }] : [];
  return [...own, ...(hintsNow()?.solver ?? [])];
}

const hint = () => command(async () => {
  const hints = hintsNow() ?? { moment: moment(), shown: 0, solver: null };
  const known = hints.shown < allHints().length;
  change({ hints: { ...hints, shown: hints.shown + known }, play: { ...game.record, hinted: true } });
  if (!known) await hinting.start("hints", "Working out a hint", game.question());
});

function hintList() {
  const shown = allHints().slice(0, hintsNow()?.shown ?? 0);
  return shown.length > 0 && h("ul", { class: "hints", "aria-label": "Hints", "aria-live": "polite" },
    shown.map(({ say, move }) => h("li", {}, say, " ", move && button("Do it", () => game.decide(move), { class: "link" }))));
}

function ending() {
  if (game.view.stage !== "won") return null;
  if (state.judged?.moment !== moment()) return judging.bar() ?? button("Was it shortest?", () => command(judge));
  return h("p", { id: "judgement" }, state.judged.say, game.record.hinted && " You had hints.");
}

export function draw() {
  const { view } = puzzle;
  const task = section(view.title || "This position",
    view.description && h("p", {}, view.description),
    aside(view.game === "dragons"
      ? `You are ${view.hero}. Reach village ${view.goal} in as few slots as you can.`
      : "The bridges game can be stepped through under Solve. Pick another puzzle to play."),
    shippedPicker("Pick a puzzle", { playable: true }));
  if (!isPlayable() || !game.ready) return { stage: board(view), panel: [task, view.violations.length > 0 && verdict(view)] };
  const spent = hintsNow()?.solver && hintsNow().shown >= allHints().length;
  const deciding = ["commit", "choose"].includes(game.view.stage);
  const extra = game.view.stage === "won" ? nextPuzzleButton() : button("Hint", hint, { disabled: !deciding || hinting.running || Boolean(spent) });
  return {
    stage: gameBoard(game),
    panel: [task, controls(game, { ending: ending(), extra }), hintList(), hinting.bar(), history(game)],
  };
}
