// The review of a real game that is over: the moments that decided it, each with its position.

import { board } from "./board.js";
import { h } from "./dom.js";
import { Job } from "./jobs.js";
import { command } from "./notice.js";
import { change, state } from "./store.js";
import { aside, button, revealing, row, section } from "./widgets.js";

export function reviewOf(game) {
  const reviewing = new Job("review", { subject: game.moment, done: () => change({ reviewed: null }) });
  const start = () => reviewing.start("review", "Reviewing the game", game.question());
  const moment = ({ say, more }, index) => h("li", {},
    button(h("span", {}, say, h("small", {}, more)), () => change({ reviewed: state.reviewed === index ? null : index }),
      { class: "wide", "aria-pressed": state.reviewed === index }));
  return {
    begin: () => !reviewing.answer && !reviewing.running && start(),
    // The position at the moment that is picked, if one is.
    board() {
      const picked = reviewing.answer?.moments[state.reviewed];
      return picked && board(picked.scene);
    },
    panel() {
      if (!reviewing.answer) return reviewing.bar() ?? row(button("Review the game", () => command(start)));
      const { moments, notes } = reviewing.answer;
      return revealing(game.moment(), section("Review", h("ul", { class: "plain branches", id: "review" }, moments.map(moment)), notes.map((note) => aside(note))));
    },
  };
}
