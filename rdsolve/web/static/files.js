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
  Object.assign(document.createElement("a"), { href, download: name }).click();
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

const downloadPuzzle = () => download(state.file.name, state.file.text);

export const save = () =>
  command(async () => {
    if (!canSave()) return downloadPuzzle();
    const { text, name } = state.file;
    change({ ...(await ask("save", { text, base: state.base })), saved: text });
    notify(`Saved ${name}`, { tone: "good" });
  });

const openShipped = (name) => command(async () => load({ ...(await ask("shipped", { name })), shipped: name }));

export function nextPuzzleButton() {
  const playable = server.puzzles.filter((each) => each.playable).map(({ name }) => name);
  const next = playable.includes(state.file.shipped) && playable[playable.indexOf(state.file.shipped) + 1];
  return next && button("Next puzzle", () => openShipped(next), { class: "primary" });
}

function shelves(puzzles) {
  const group = (name) => h("optgroup", { label: name.replace("-", " ") },
    puzzles.filter(({ shelf }) => shelf === name).map((each) => h("option", { value: each.name }, each.title)));
  return [...new Set(puzzles.map(({ shelf }) => shelf))].map(group);
}

// Hundreds of options, described once: a redraw passes over what it has seen.
const options = {};

export function shippedPicker(label, { playable = false } = {}) {
  options[playable] ??= shelves(server.puzzles.filter((each) => each.playable || !playable));
  return h("select", { class: "picker", value: "", "aria-label": label, onchange: (event) => openShipped(event.target.value) },
    h("option", { value: "", disabled: true }, `${label}…`), options[playable]);
}

export const fileButtons = () => [
  button("New", () => open(freshFile())),
  filePicker("Open", { accept: ".toml,.json,.txt", multiple: true }, upload),
  shippedPicker("Puzzles"),
  canSave() && button("Save", save, { title: `Save to ${server.file.path}` }),
  button("Download", () => command(downloadPuzzle)),
];
