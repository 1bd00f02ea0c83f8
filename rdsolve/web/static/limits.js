// How far and for how long a search may go. Each tab that searches has its own.

import { h } from "./dom.js";
import { change, state } from "./store.js";
import { field, number } from "./widgets.js";

const own = () => state.limits[state.tab] ?? {};

export const limits = () => ({ turns: own().turns || null, seconds: own().seconds || null });

export function limitFields(usualTurns, usualSeconds) {
  const limit = (name, placeholder) =>
    number(own()[name], (value) => change({ limits: { ...state.limits, [state.tab]: { ...own(), [name]: value } } }), { name, placeholder });
  return h("div", { class: "fields" },
    field("Turns ahead", limit("turns", usualTurns)),
    field("Time limit (s)", limit("seconds", usualSeconds)));
}
