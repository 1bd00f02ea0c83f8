// What the page remembers across a reload, and the call that redraws it.

export const state = {};

let key = null;
let draw = () => {};
let due = false;

const attempt = (work) => {
  try {
    return work() ?? true;
  } catch {
    return false;
  }
};

// A tab keeps its own state. A new tab starts from whichever changed last.
export function restore(name, defaults, drawing) {
  key = `rdsolve 1 ${name}`;
  draw = drawing;
  const read = (store) => attempt(() => JSON.parse(window[store].getItem(key)) ?? false);
  const own = read("sessionStorage");
  Object.assign(state, defaults, own || { ...read("localStorage"), jobs: {} });
  return { reloaded: Boolean(own) };
}

export let remembered = true;

function persist() {
  // If the browser has no room for everything, the puzzle itself matters most.
  const least = { ...state, past: [], future: [], solved: null };
  const write = (store) =>
    [state, least].some((kept) => attempt(() => window[store].setItem(key, JSON.stringify(kept))));
  remembered = ["sessionStorage", "localStorage"].map(write).some(Boolean);
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

export function change(changes = {}) {
  Object.assign(state, changes);
  persist();
  redraw();
}
