// Turning a real game's cards over slot by slot, at a pace that a person can follow.

import { h } from "./dom.js";
import { card, player } from "./pieces.js";
import { change, redraw, state } from "./store.js";
import { field, select } from "./widgets.js";

const PACES = [[900, "steadily"], [1800, "slowly"], [400, "quickly"], [0, "at once"]];

let queue = [];
let timer = null;

const pace = () => Number(state.pace ?? PACES[0][0]);

// The frame on screen, while the page is behind the game.
export const frameShown = () => queue[0];

export function skip() {
  clearTimeout(timer);
  [queue, timer] = [[], null];
  redraw();
}

function runOn() {
  timer = queue.length ? setTimeout(() => (queue.shift(), runOn()), pace()) : null;
  redraw();
}

export function turnOver(frames) {
  if (!pace()) return;
  queue.push(...frames);
  if (!timer) runOn();
}

export const paceField = () => field("Cards turn over", select(PACES, pace(), (value) => change({ pace: value })));

// This turn's cards, a row for each player. The card of `colour` in `slot` is the one in play.
export function cardRows({ cards: rows, slot, colour }) {
  const cell = (own) => ({ card: name, outcome, done }, index) => {
    if (!name) return h("span", { class: "card small empty" }, index + 1);
    const now = index + 1 === slot && (!colour || own === colour);
    if (name === "hidden") return h("span", { class: "card small back", role: "img", "aria-label": "face down" });
    return card(name, null, {
      class: ["small", outcome, done && "done", now && "now"].filter(Boolean).join(" "),
      title: [name, outcome].filter(Boolean).join(" "),
      "data-key": "face",
    });
  };
  return h("div", { class: "coming turn", role: "group", "aria-label": "This turn's cards" },
    rows.map(({ colour: own, cards }) => [player(own), h("div", { class: "cards", role: "group", "aria-label": `${own}'s cards` }, cards.map(cell(own)))]));
}
