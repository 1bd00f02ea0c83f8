// A line of play, as rows of cards turn by turn.

import { h } from "./dom.js";
import { card, paint } from "./pieces.js";

function byTurn(entries) {
  const turns = new Map();
  entries.forEach((entry, index) => {
    if (!turns.has(entry.turn)) turns.set(entry.turn, []);
    turns.get(entry.turn).push({ ...entry, number: index + 1 });
  });
  return [...turns];
}

// `at` counts the entries that have happened. `go`, if given, makes each a button.
export function line(entries, { at = entries.length, go = null, noun = "Turn" } = {}) {
  const item = ({ number, slot, colour, action, text, outcome, card: name }) => {
    const body = [
      h("span", { class: "slot" }, slot),
      card(name, null, { class: `small ${outcome ?? ""}` }),
      h("span", {}, h("code", {}, h("b", {}, colour), ` ${action}`), h("small", {}, text)),
    ];
    const props = { class: number > at ? "ahead" : "", "aria-current": number === at ? "step" : null, vars: paint(colour) };
    return h("li", props, go ? h("button", { type: "button", onclick: () => go(number) }, body) : h("div", {}, body));
  };
  return h("div", { class: "line", "data-key": "line" },
    byTurn(entries).map(([turn, own]) => [h("h3", {}, `${noun} ${turn}`), h("ol", {}, own.map(item))]));
}

// Scrolls the list alone, never the page.
export function revealCurrent() {
  for (const list of document.querySelectorAll(".line")) {
    const current = list.querySelector("[aria-current]");
    if (!current || list.revealed === current) continue;
    list.revealed = current;
    list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
  }
}
