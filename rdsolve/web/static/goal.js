// The form for what the hero is after. Places, stones and spans are pointed at on the board.

import { h } from "./dom.js";
import { player } from "./pieces.js";
import { choose, edit } from "./puzzle.js";
import { state } from "./store.js";
import { aside, button, checkbox, drawer, field, group, number, revealing, select, sentence } from "./widgets.js";

const set = (key) => (value) => edit({ op: "goal", key, value: value || null });

const ADVICE = {
  pawns: "Point at a village or a plank. For any plank across a span, point at an island and then at the other end.",
  stones: "Point at each island that must have a stone.",
  planks: "Point at the two ends of a span. They need no stones yet.",
};

function pointer(label, key, name, props) {
  const held = state.tool.kind === "goal" && state.tool.key === key && state.tool.name === name;
  return button(label, () => choose(held ? { kind: "stone" } : { kind: "goal", key, name }), { "aria-pressed": held, ...props });
}

export function goalDrawer({ aim: { table, words, clauses, is_win: isWin }, players }) {
  const colours = players.map(({ colour }) => colour);
  const falls = (colour) =>
    button(player(colour), () => set("fell")(colour), { "aria-pressed": Boolean(table.fell?.includes(colour)), "aria-label": `Goal: ${colour} falls` });
  const clause = ({ words: said, edit: drop }) => button(`${said} ×`, () => edit(drop), { class: "tag", "aria-label": `Drop: ${said}` });
  return drawer("Goal",
    h("p", { id: "goal", class: "prompt" }, sentence(`the goal is that ${words}`)),
    clauses.length > 0 && h("div", { class: "row" }, clauses.map(clause)),
    group("Gets to", colours.map((colour) => pointer(player(colour), "pawns", colour, { "aria-label": `Goal: where ${colour} gets to` }))),
    group("Falls", colours.map(falls)),
    group("Built", pointer("A stone", "stones"), pointer("A plank", "planks")),
    state.tool.kind === "goal" && revealing(state.tool.key, aside(ADVICE[state.tool.key])),
    h("div", { class: "fields" },
      field("Who must win", select([["", "not named"], ...colours], table.winner ?? "", set("winner"), { name: "goal.winner" })),
      field("Or: slots to survive", number(table.survive, set("survive"), { name: "goal.survive" }))),
    checkbox("The opponents help", table.help, set("help")),
    !isWin && h("div", {}, button("Back to a plain win", () => edit({ op: "goal" }))));
}
