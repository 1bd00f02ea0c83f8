// Opening and saving puzzle files, and the shipped puzzles.

import { Refusal, ask } from "./api.js";
import { h } from "./dom.js";
import { command, notify } from "./notice.js";
import { load, open } from "./puzzle.js";
import { change, state } from "./store.js";
import { button, filePicker } from "./widgets.js";

// What the server said at the start: { file, fresh, limit, puzzles }.
export const server = {};

export const freshFile = () => ({ name: "puzzle.toml", text: server.fresh });
export const canSave = () => Boolean(state.file.linked && server.file?.path);
export const isUnsaved = () => canSave() && state.file.text !== state.saved;

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal({ error: `${file.name}: can't read it` }));
    reader.readAsDataURL(file);
  });

export const upload = (chosen) =>
  command(async () => {
    const large = chosen.find((file) => file.size > server.limit);
    if (large) {
      const limit = server.limit.toLocaleString("en");
      throw new Refusal({ error: `${large.name}: the file is over the size limit of ${limit} bytes` });
    }
    const files = await Promise.all(chosen.map(async (f) => ({ name: f.name, data: await base64(f) })));
    await load(await ask("open", { files }));
  });

function downloadPuzzle() {
  const { name, text } = state.file;
  download(text.trimStart().startsWith("{") ? name : name.replace(/\.json$/i, ".toml"), text);
}

export const save = () =>
  command(async () => {
    if (!canSave()) return downloadPuzzle();
    const { text, name } = state.file;
    change({ ...(await ask("save", { text, base: state.base })), saved: text });
    notify(`Saved ${name}`, { tone: "good" });
  });

export function shippedPicker(label, { playable = false } = {}) {
  const listed = server.puzzles.filter((each) => each.playable || !playable);
  const shelves = [...new Set(listed.map(({ shelf }) => shelf))];
  const chosen = ({ target: { value } }) => command(async () => load(await ask("shipped", { name: value })));
  return h("select", { class: "picker", value: "", "aria-label": label, onchange: chosen },
    h("option", { value: "", disabled: true }, `${label}…`),
    shelves.map((name) => h("optgroup", { label: name.replace("-", " ") },
      listed.filter(({ shelf }) => shelf === name).map((each) => h("option", { value: each.name }, each.title)))));
}

export const fileButtons = () => [
  button("New", () => open(freshFile())),
  filePicker("Open", { accept: ".toml,.json,.txt", multiple: true }, upload),
  shippedPicker("Puzzles"),
  canSave() && button("Save", save, { title: `Save to ${server.file.path}` }),
  button("Download", () => command(downloadPuzzle)),
];
