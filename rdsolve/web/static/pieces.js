// Planks, cards and players as they appear off the board.

import { h } from "./dom.js";
import { icon } from "./widgets.js";

let palette = {};

// The colours of the board on screen.
export const usePaints = (paints) => (palette = paints);

export function paint(colour, paints = palette) {
  return Object.hasOwn(paints, colour) ? paints[colour] : { fill: "#b3b9c0", ink: "#1d2733" };
}

export const player = (colour) =>
  h("span", { class: "player", vars: paint(colour) }, icon("pawn"), colour);

const pressable = (act, props) => (act ? ["button", { type: "button", onclick: () => act(), ...props }] : ["span", props]);

export function plank({ name, colour, size }, act = null, props = {}, label = name) {
  const vars = { ...paint(colour), size };
  return h(...pressable(act, { ...props, class: `plank ${props.class ?? ""}`, vars }), label);
}

export function card(name, act = null, props = {}) {
  const [kind, colour] = name.split("-");
  const own = { ...props, class: `card ${props.class ?? ""}`, "data-card": kind, vars: paint(colour) };
  return h(...pressable(act, { "aria-label": act ? name : null, title: name, ...own }),
    icon(kind), h("span", {}, colour ?? (name === "?" ? "any" : name)));
}

export const holdings = (scene) =>
  h("dl", { class: "holdings", "aria-label": "Reserves", vars: { rows: Math.ceil(scene.holdings.length / 3) } },
    scene.holdings.map(({ colour, planks = [], cards = [] }) => h("div", {},
      h("dt", {}, player(colour)),
      h("dd", {},
        planks.map((each) => plank(each, null, { title: each.name }, each.colour === colour ? each.size : each.name)),
        cards.map((name) => h("span", { class: "tag" }, name)),
        planks.length + cards.length === 0 && h("span", { class: "aside" }, "none")))));
