// The forms for house rules, the puzzle's own words, and its file as text.

import { h } from "./dom.js";
import { houseRules } from "./house-rules.js";
import { command } from "./notice.js";
import { applyDraft, edit, typeText, undo } from "./puzzle.js";
import { state } from "./store.js";
import { button, drawer, field, input, row } from "./widgets.js";

export const rulesDrawer = (view) => drawer("House rules", houseRules(view.rules, (key, value) => edit({ op: "rule", key, value })));

export function wordsDrawer(view) {
  const set = (key) => (value) => edit({ op: "set", key, value });
  const long = (key) => h("textarea", { rows: 2, value: view[key], onchange: (event) => set(key)(event.target.value) });
  return drawer("Title and hint",
    field("Title", input(view.title, set("title"))),
    field("Author", input(view.author, set("author"))),
    field("Description", long("description")),
    field("Hint", long("hint")));
}

export function sourceDrawer() {
  const { text, draft } = state.file;
  return drawer("The file as text",
    h("textarea", {
      class: "source", rows: 16, spellcheck: "false", "aria-label": "The file's text",
      value: draft ?? text,
      oninput: (event) => typeText(event.target.value),
    }),
    row(
      button("Apply", () => command(applyDraft), { disabled: draft === undefined }),
      button("Discard", undo, { disabled: draft === undefined })));
}
