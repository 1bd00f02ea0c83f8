// Plain controls and bits of text that every panel uses.

import { h, s } from "./dom.js";

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// A message that begins with a file's or a key's name keeps that name's spelling.
export function sentence(text) {
  const begun = /^[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return /[.:?!]$/.test(begun) ? begun : `${begun}.`;
}

export const button = (label, act, props = {}) =>
  h("button", { type: "button", onclick: () => act(), ...props }, label);

export const row = (...children) => h("div", { class: "row" }, children);
export const aside = (...children) => h("p", { class: "aside" }, children);
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

export const group = (label, ...children) => h("div", { class: "group" }, h("span", {}, label), row(children));

export const checkbox = (label, checked, act) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", checked: Boolean(checked), onchange: (event) => act(event.target.checked) }), label);

export const section = (title, ...children) =>
  h("section", { "data-key": title }, h("h2", {}, title), children);

export const drawer = (title, ...children) =>
  h("details", { "data-key": title }, h("summary", {}, title), h("div", { class: "stack" }, children));

export const input = (value, act, props = {}) =>
  h("input", { value: value ?? "", onchange: (event) => act(event.target.value), ...props });

export const number = (value, act, props = {}) => input(value, act, { type: "number", min: 1, ...props });

// On a closed list, an arrow or a letter would choose at once. Here it opens the list.
function openList(event) {
  const browsing = /^(Arrow.*|Page.*|Home|End|\S)$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
  if (!browsing || !event.currentTarget.showPicker || event.target !== event.currentTarget) return;
  event.preventDefault();
  event.currentTarget.showPicker();
}

// Each choice is a value, [value, label], or an element.
export function select(choices, value, act, props = {}) {
  const option = (each) => (Array.isArray(each) ? h("option", { value: each[0] }, each[1]) : h("option", { value: each }, each));
  return h("select", { value, onchange: (event) => act(event.target.value), onkeydown: openList, ...props },
    choices.map((each) => (each.tag ? each : option(each))));
}

// A list of things to do, which shows its prompt again after each.
export const menu = (prompt, choices, act, props) =>
  select([h("option", { value: "", disabled: true }, prompt), ...choices], "", act, props);

export function filePicker(label, props, act) {
  const chosen = (event) => {
    const files = [...event.target.files];
    event.target.value = "";
    if (files.length) act(files);
  };
  return h("label", { class: `button ${props.class ?? ""}` }, label,
    h("input", { ...props, type: "file", class: "unseen", onchange: chosen }));
}

export const violationList = (violations) =>
  violations.length > 0 && h("ol", { class: "violations" },
    violations.map(({ rule, message }) => h("li", {}, h("code", {}, rule), " ", message)));

export const bullets = (items) => items.length > 0 && h("ul", { class: "bullets" }, items.map((item) => h("li", {}, item)));

export const banner = (tone, ...children) =>
  h("div", { class: `banner ${tone}`, role: "status", "data-key": "banner" }, children);

// The same element, scrolled into view when it appears and whenever `news` changes.
export const revealing = (news, element) => ({ ...element, props: { ...element.props, "data-news": news } });

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  first: "M6 5v14M19 5l-9 7 9 7z",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  last: "M18 5v14M5 5l9 7-9 7z",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  erase: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  pawn: "M12 3a3.5 3.5 0 0 1 2 6.4c2.5 2 4 5.6 4 11.6H6c0-6 1.5-9.6 4-11.6A3.5 3.5 0 0 1 12 3z",
  stone1: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12z",
  stone2: "M7 10a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM17 5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9z",
  plank1: "m3 15 16-10 2.5 4-16 10z",
  plank2: "M3 6h18v4H3zM3 14h18v4H3z",
  remove: "M4 16h16v4H4zM12 12V3M8 7l4-4 4 4",
  move1: "M4 12h15M13 6l6 6-6 6",
  move2: "m5 6 6 6-6 6M13 6l6 6-6 6",
  jump: "M3 18C5 3 18 3 20 17M16 14l4 4 2.5-5M11.5 16v3",
  dragon: "M12 21c-4 0-7-3-7-7 0-3 2-4 3-7 1 1 2 2 2 4 2-2 3-5 2-8 4 2 7 7 7 11s-3 7-7 7z",
  cross: "M3 17c3-9 15-9 18 0M3 17v3M21 17v3M12 10v5",
  push: "M3 12h11M10 8l4 4-4 4M19 5v14",
  whirlpool: "M12 12a2 2 0 0 1 4 0 5 5 0 0 1-10 0 7.5 7.5 0 0 1 14-3",
  clear: "M3 9c3-3 6 3 9 0s6 3 9 0M3 16c3-3 6 3 9 0s6 3 9 0",
  pay: "M7 4h10v16H7zM10 12h4",
  pass: "M6 12h12",
  wait: "M6 12h.01M12 12h.01M18 12h.01",
  "?": "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 20h.01",
};

export const icon = (name) =>
  name in ICONS &&
  s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: ICONS[name] }));

export const iconButton = (name, label, act, props = {}) =>
  button(icon(name), act, { class: "square", "aria-label": label, title: label, "data-repeats": "", ...props });
