// The puzzle on the bench: its file's text, the server's view of it, and undo and redo.
//
// A file is { id, name, text }. It is `linked` if the server was started on it, and `edited` once
// changed. `draft` is text that has been typed in its place and not yet applied.

import { Refusal, ask } from "./api.js";
import { command, notify } from "./notice.js";
import { change, state } from "./store.js";
import { trackUnsaved } from "./unsaved.js";

const HISTORY = 200;
const STONES = { kind: "stone" };

export const puzzle = { view: null };

// The tool in hand may name a piece that another puzzle doesn't have.
async function viewOf(text) {
  try {
    return { ...(await ask("view", { text, tool: state.tool })), tool: state.tool };
  } catch (error) {
    if (state.tool.kind === "stone") throw error;
    return { ...(await ask("view", { text, tool: STONES })), tool: STONES };
  }
}

function settle({ view = puzzle.view, tool = state.tool }, changes = {}) {
  const before = state.file;
  puzzle.view = view;
  change({ tool, ...changes });
  if (changes.file) trackUnsaved(before, changes.file);
}

const after = (file) => ({ past: [...state.past, file].slice(-HISTORY), future: [] });
const applied = () => ({ ...state.file, draft: undefined });

export const showStored = async () => settle(await viewOf(state.file.text));

export async function load(file) {
  settle(await viewOf(file.text), { file: { id: Math.random(), ...file }, ...after(state.file) });
}

export const open = (file) => command(() => load(file));

// A new version of the same file.
export async function revise(text, shown = null) {
  const changes = text !== state.file.text && { file: { ...applied(), text, edited: true }, ...after(applied()) };
  settle(shown ?? (await viewOf(text)), changes || {});
}

export const markKept = () => settle({}, { file: { ...state.file, edited: false } });

export const typeText = (text) => settle({}, { file: { ...state.file, draft: text === state.file.text ? undefined : text } });

// Whatever uses the file calls this first, so that typed text is never left out.
export async function applyDraft() {
  if (state.file.draft === undefined) return;
  await revise(state.file.draft).catch(({ message }) => {
    throw new Refusal({ error: `The text that you typed can't be used yet: ${message}. Correct it or discard it, under “The file as text”` });
  });
}

export const choose = (tool) =>
  command(async () => settle({ ...(await ask("view", { text: state.file.text, tool })), tool }));

// `refused(edit)` gives more offers for a piece that would break a rule.
export const edit = (wanted, refused = () => []) =>
  command(async () => {
    await applyDraft();
    const made = typeof wanted === "function" ? wanted(puzzle.view) : wanted;
    // A span that was begun is now finished, and the tool's player may be leaving.
    const tool = made.op === "seat" ? STONES : { ...state.tool, from: undefined };
    const { text, view, objections, note } = await ask("edit", { text: state.file.text, edit: made, tool });
    if (!objections) return revise(text, { view, tool }).then(() => note && notify(note));
    notify(`That ${made.op} would break ${objections.length > 1 ? "these rules" : "a rule"}:`, {
      tone: "bad",
      violations: objections,
      offers: [{ label: "Place it anyway", act: () => edit({ ...made, force: true }) }, ...refused(made)],
    });
  });

const travel = (from, to) =>
  command(async () => {
    const untyping = from === "past" && state.file.draft !== undefined;
    const file = untyping ? applied() : state[from].at(-1);
    if (!file) return;
    const rest = untyping ? state[from] : state[from].slice(0, -1);
    settle(await viewOf(file.text), { file, [from]: rest, [to]: [...state[to], state.file] });
  });

export const undo = () => travel("past", "future");

// What Undo and Redo do where the puzzle is on screen. Each is missing if there is nothing to do.
export const fileHistory = () => ({
  undo: (state.past.length > 0 || state.file.draft !== undefined) && undo,
  redo: state.future.length > 0 && (() => travel("future", "past")),
});

// The same, but only from one puzzle to another: it changes no position.
export function openingHistory() {
  const opens = (file) => file && file.id !== state.file.id && state.file.draft === undefined;
  const { undo: back, redo: on } = fileHistory();
  return { undo: opens(state.past.at(-1)) && back, redo: opens(state.future.at(-1)) && on };
}
