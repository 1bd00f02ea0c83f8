// A real game, with secret cards: against the computer, between people, or recorded from a table.

import { board } from "./board.js";
import { h } from "./dom.js";
import { download, freshFile } from "./files.js";
import { Game } from "./game.js";
import { hintList } from "./hints.js";
import { Job } from "./jobs.js";
import { command } from "./notice.js";
import { player } from "./pieces.js";
import { load, open, puzzle } from "./puzzle.js";
import { reviewOf } from "./review.js";
import { seatingForm } from "./seating.js";
import { change, state } from "./store.js";
import { controls, gameBoard, played } from "./table.js";
import { cardRows, frameShown, paceField, skip, turnOver } from "./turning.js";
import { aside, button, drawer, menu, revealing, row, section } from "./widgets.js";

// How many steps have been shown, or are waiting to be.
let watched = null;

const game = new Game("realGame", {
  key: () => "in progress",
  about: ({ setup }) => ({ setup, watched }),
  route: "real-game",
  engine: "computer",
  thinking: "The computer is thinking",
  changed: ({ stage, steps, frames }) => {
    if (steps < watched) skip();
    watched = steps;
    turnOver(frames);
    return stage === "over" && review.begin();
  },
});

const advising = new Job("advice", { subject: game.moment });
const review = reviewOf(game);

// With another file on the bench, a new game is offered first, and a way back to this one.
export const isOn = () => Boolean(game.record.setup) && state.gameOn === state.file.id;
const showGame = () => change({ gameOn: state.file.id });
const showSeating = () => change({ gameOn: null, playing: { file: state.file.id, kind: "game" } });

export const enter = () => game.record.setup && game.resume();
export const history = () => (isOn() ? game.history() : {});
export const paints = () => isOn() && game.view?.paints;

const begin = (setup) => game.restart({ setup }).then(() => game.record.setup === setup && showGame());

function setUp() {
  if (puzzle.view.game !== "dragons") {
    const other = section("A new game", aside("The file on the bench is for the bridges game."), row(button("Use the standard board", () => open(freshFile()))));
    return { stage: board(puzzle.view), panel: other };
  }
  const leave = game.record.setup && button("Back to the game", showGame);
  return seatingForm(begin, leave);
}

function hintButton({ stage, seats }) {
  const hint = (colour) => command(() => advising.start("advise", "Looking for threats, and what to play", { ...game.question(), colour }));
  if (stage === "reveal") return menu("Hint for…", Object.keys(seats), hint, { "aria-label": "Hint for", disabled: advising.running });
  return stage !== "over" && button("Hint", hint, { disabled: stage === "engine" || advising.running || Boolean(advising.answer) });
}

const downloadRecord = (props) => button("Download the record", () => download("game.txt", game.view.record), props);

function aboutTheGame({ seats, goals, position }) {
  const examine = () => command(async () => {
    await load({ name: "position.toml", text: position });
    showGame();
    change({ tab: "solve" });
  });
  return drawer("This game",
    h("ul", { class: "plain" }, Object.entries(seats).map(([colour, seat]) => h("li", {}, player(colour), ` is bound for ${goals[colour]}. ${seat ?? "A person"}.`))),
    paceField(),
    row(game.view.stage !== "over" && downloadRecord(), button("Examine this position", examine)));
}

function turning(frame) {
  const { turn, slot, entry } = frame;
  return [
    section(`Turn ${turn}, slot ${slot}`,
      cardRows(frame),
      h("p", { class: `event ${entry?.outcome ?? ""}`, role: "status" },
        entry ? [player(entry.colour), " ", h("code", {}, entry.card), `: ${entry.text}`] : "The cards turn over.")),
    h("div", { class: "fields" }, paceField(), h("div", { class: "field end" }, button("Skip ahead", skip))),
  ].map((each) => revealing("turning", each));
}

function opposition({ seats }) {
  const computers = Object.keys(seats).filter((colour) => seats[colour]);
  if (game.record.setup.at_table) return "Recording a game at a table.";
  return computers.length ? `The computer plays ${computers.join(", ")}, and can't see your cards.` : "Look away while another person programs.";
}

export function draw() {
  if (!isOn()) return setUp();
  if (!game.ready) return { stage: board(puzzle.view), panel: row(button("New game", showSeating)) };
  const { view } = game;
  const frame = frameShown();
  if (frame) return { stage: board(frame), panel: turning(frame) };
  const over = view.stage === "over";
  const newGame = button("New game", showSeating, { class: over ? "primary" : "" });
  return {
    stage: (over && review.board()) || gameBoard(game),
    panel: [
      !over && aside(h("strong", {}, `Turn ${view.turn}. `), opposition(view)),
      controls(game, {
        cards: view.stage !== "commit" && cardRows(view),
        ending: over && row(downloadRecord()),
        extra: hintButton(view),
        restart: newGame,
      }),
      advising.answer && hintList(game, advising.answer.hints),
      advising.bar(),
      over && review.panel(),
      played(game),
      aboutTheGame(view),
    ],
  };
}
