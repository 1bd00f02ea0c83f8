// The form for house rules, each in words.

import { h } from "./dom.js";
import { number } from "./widgets.js";

const worded = (words) => words[0].toUpperCase() + words.slice(1);

function rule({ key, value, usual, words, meanings, about }, set) {
  const props = { class: `rule ${value === usual ? "" : "changed"}`, title: about, "data-key": key };
  if (!meanings) {
    return h("label", props, h("span", {}, worded(words)), number(value, (each) => set(key, each), { name: `rules.${key}`, min: 0 }));
  }
  const option = ([each, said]) => h("label", {},
    h("input", { type: "radio", name: `rules.${key}`, "data-label": worded(words), checked: each === value, onchange: () => set(key, each) }),
    h("span", {}, worded(said), each === usual && h("small", {}, " (usual)")));
  return h("div", { ...props, class: `${props.class} reading`, role: "radiogroup", "aria-label": worded(words) }, meanings.map(option));
}

// `set(key, value)` changes one of the server's `rules`.
export function houseRules(rules, set) {
  const part = (title, readings) => [h("h3", {}, title), rules.filter((each) => each.is_reading === readings).map((each) => rule(each, set))];
  return [part("Where tables read the rulebook differently", true), part("Pieces and limits", false)];
}

export const changedRules = (rules) => rules.filter(({ value, usual }) => value !== usual)
  .map(({ value, words, meanings }) => meanings?.find(([each]) => each === value)[1] ?? `${words}: ${value}`);
