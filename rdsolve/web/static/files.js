// Opening and saving puzzle files, and the shipped puzzles.

import { Refusal, ask } from "./api.js";
import { h } from "./dom.js";
import { command, notify } from "./notice.js";
import { applyDraft, load, markKept, open } from "./puzzle.js";
import { change, state } from "./store.js";
import { forgetUnsaved, unsavedElsewhere } from "./unsaved.js";
import { button, counted, filePicker, menu } from "./widgets.js";

// What the server said at the start: { file, fresh, limit, puzzles }.
export const server = {};

export const freshFile = () => ({ name: "puzzle.toml", text: server.fresh });
const canSave = () => Boolean(state.file.linked && server.file?.path);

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

// Typed text that has a mistake is downloaded as it stands: with no server, this is the way out.
const downloadPuzzle = () =>
  command(async () => {
    const refusal = await applyDraft().catch((error) => error);
    download(state.file.name, state.file.draft ?? state.file.text);
    if (refusal) throw refusal;
    if (state.file.linked && !canSave()) change({ saved: state.file.text });
    markKept();
  });

const saveLinked = () =>
  command(async () => {
    await applyDraft();
    const { text, name } = state.file;
    change({ ...(await ask("save", { text, base: state.base, path: server.file.path })), saved: text });
    markKept();
    notify(`Saved ${name}`, { tone: "good" });
  });

export const save = () => (canSave() ? saveLinked() : downloadPuzzle());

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
  return menu(`${label}…`, options[playable], openShipped, { class: "picker", "aria-label": label });
}

function unsavedPicker() {
  const kept = unsavedElsewhere();
  const label = ({ file, when }) => `${file.name}, ${new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`;
  const forget = () => notify(`Forget the unsaved edits to ${counted(kept.length, "puzzle")}?`, {
    offers: [{ label: "Forget them", act: () => command(forgetUnsaved) }],
  });
  return kept.length > 0 && menu(`Unsaved (${kept.length})`,
    [...kept.map((each, index) => [index, label(each)]), ["forget", "Forget these…"]],
    (index) => (kept[index] ? open(kept[index].file) : forget()),
    { class: "picker unsaved", "aria-label": "Unsaved edits", "data-key": "unsaved" });
}

export const fileButtons = () => [
  button("New", () => open(freshFile())),
  filePicker("Open", { accept: ".toml,.json,.txt", multiple: true }, upload),
  shippedPicker("Puzzles"),
  unsavedPicker(),
  canSave() && button("Download", downloadPuzzle),
];

export const saveButton = () =>
  canSave() ? button("Save", save, { title: `Save to ${server.file.path}` }) : button("Download", save);
