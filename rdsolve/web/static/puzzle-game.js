// Playing a puzzle: the user is the hero, with hints, and a judgement of the line at the end.

import { board } from "./board.js";
import { h } from "./dom.js";
import { verdict } from "./edit.js";
import { nextPuzzleButton, shippedPicker } from "./files.js";
import { Game } from "./game.js";
import { hintList } from "./hints.js";
import { Job } from "./jobs.js";
import { command } from "./notice.js";
import { openingHistory, puzzle } from "./puzzle.js";
import { puzzleGame } from "./solve.js";
import { change, state } from "./store.js";
import { controls, gameBoard, played } from "./table.js";
import { aside, button, section } from "./widgets.js";

const game = new Game("played", {
  ...puzzleGame("hero"),
  thinking: "The opponents are thinking",
  changed: ({ stage }) => stage === "won" && !judging.answer && !judging.running && judge(),
});

const hintsShown = () => (state.hintsShown?.moment === game.moment() ? state.hintsShown.count : 0);
const showAnotherHint = () => change({ hintsShown: { moment: game.moment(), count: hintsShown() + 1 } });

const hinting = new Job("hints", { subject: game.moment, done: showAnotherHint });
const judging = new Job("judged", { subject: game.moment });
const judge = () => judging.start("judge", "Checking for a shorter line", game.question());

const isPlayable = ({ game: name, violations, obstacle } = puzzle.view) => name === "dragons" && !violations.length && !obstacle;
export const enter = () => isPlayable() && game.resume();
export const history = () => game.history(openingHistory());

// The designer's hint comes first, at the start of the game. The solver's follow, one at a time.
function allHints() {
  const own = puzzle.view.hint && !game.record.moves.length ? [{ say: puzzle.view.hint }] : [];
  return [...own, ...(hinting.answer?.hints ?? [])];
}

const hint = () => command(async () => {
  game.keep({ ...game.record, hinted: true });
  if (hintsShown() < allHints().length) showAnotherHint();
  else if (!hinting.answer) await hinting.start("hints", "Working out a hint", game.question());
});

function ending() {
  if (game.view.stage !== "won") return null;
  if (!judging.answer) return judging.bar() ?? button("Was it shortest?", () => command(judge));
  return h("p", { id: "judgement" }, judging.answer.say, game.record.hinted && " You had hints.");
}

function aimOf({ aim, goal }) {
  if (aim.is_win) return `Reach village ${goal} in as few slots as you can.`;
  return `The goal is that ${aim.words}${aim.table.survive ? "" : ", in as few slots as you can"}.`;
}

export function draw() {
  const { view } = puzzle;
  const task = section(view.title || "This position",
    view.description && h("p", {}, view.description),
    aside(view.game === "dragons"
      ? `You are ${view.hero}. ${aimOf(view)} ${view.opponents}`
      : "The bridges game can be stepped through under Solve. Pick another puzzle to play."),
    shippedPicker("Pick a puzzle", { playable: true }));
  if (!isPlayable() || !game.ready) return { stage: board(view), panel: [task, view.game === "dragons" && !isPlayable() && verdict(view)] };
  const spent = hinting.answer && hintsShown() >= allHints().length;
  const deciding = ["commit", "choose", "reveal"].includes(game.view.stage);
  const extra = game.view.stage === "won" ? nextPuzzleButton() : button("Hint", hint, { disabled: !deciding || hinting.running || Boolean(spent) });
  return {
    stage: gameBoard(game),
    panel: [task, controls(game, { ending: ending(), extra }), hintList(game, allHints().slice(0, hintsShown())), hinting.bar(), played(game)],
  };
}
