// The puzzle on the bench: its file's text, the server's view of it, and undo and redo.

import { ask } from "./api.js";
import { command, notify } from "./notice.js";
import { change, state } from "./store.js";

const HISTORY = 200;
const STONES = { kind: "stone" };

export const puzzle = { view: null };

function settle(view, changes) {
  puzzle.view = view;
  change(changes);
}

// The tool in hand may name a piece that another puzzle doesn't have.
async function viewOf(text) {
  try {
    return { ...(await ask("view", { text, tool: state.tool })), tool: state.tool };
  } catch (error) {
    if (state.tool.kind === "stone") throw error;
    return { ...(await ask("view", { text, tool: STONES })), tool: STONES };
  }
}

function record(file, view, tool) {
  const same = JSON.stringify(file) === JSON.stringify(state.file);
  const history = same ? {} : { past: [...state.past, state.file].slice(-HISTORY), future: [] };
  settle(view, { ...history, file, tool, draft: null });
}

// `file` is { name, text, linked }; a linked one is the file that the server was started on.
export async function load(file) {
  const { view, tool } = await viewOf(file.text);
  record(file, view, tool);
}

export const open = (file) => command(() => load(file));

export const choose = (tool) =>
  command(async () => settle((await ask("view", { text: state.file.text, tool })).view, { tool }));

export const edit = (wanted) =>
  command(async () => {
    const made = typeof wanted === "function" ? wanted(puzzle.view) : wanted;
    // A span that was begun is now finished, and the tool's player may be leaving.
    const tool = made.op === "seat" ? STONES : { ...state.tool, from: undefined };
    const { text, view, objections } = await ask("edit", { text: state.file.text, edit: made, tool });
    if (!objections) return record({ ...state.file, text }, view, tool);
    notify(`That ${made.op} would break ${objections.length > 1 ? "these rules" : "a rule"}:`, {
      tone: "bad",
      violations: objections,
      offer: { label: "Place it anyway", act: () => edit({ ...made, force: true }) },
    });
  });

const travel = (from, to) =>
  command(async () => {
    const file = state[from].at(-1);
    if (!file) return;
    const { view, tool } = await viewOf(file.text);
    const history = { [from]: state[from].slice(0, -1), [to]: [...state[to], state.file] };
    settle(view, { ...history, file, tool, draft: null });
  });

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

// An answer belongs to a position, and outlasts a change of title or of [expect].
export const isCurrent = (answer) => answer?.key === puzzle.view.key;
