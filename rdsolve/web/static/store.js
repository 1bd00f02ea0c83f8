// What the page remembers across a reload, and the call that redraws it.
//
// Each browser tab keeps a whole state of its own. It shares only the keys that it changes, so an
// idle tab overwrites nothing, and a new tab starts from the newest value of each.

export const state = {};

// These describe one file, so they are shared together or not at all.
const FILE_KEYS = ["file", "past", "future", "base", "saved"];

// The file that the server was started on, which this state is about.
export let home = null;
export let remembered = true;

const attempt = (work) => {
  try {
    return work() ?? true;
  } catch {
    return false;
  }
};

export const read = (store, key) => attempt(() => [JSON.parse(window[store].getItem(key))])[0] ?? null;

// A value that finds no room leaves no older one in its place.
export function write(store, key, value) {
  const written = attempt(() => window[store].setItem(key, JSON.stringify(value ?? null)));
  if (!written) attempt(() => window[store].removeItem(key));
  return written;
}

const stored = (key) => `rdsolve 2 ${key} ${home}`;

function recall(store) {
  const names = attempt(() => Object.keys(window[store])) || [];
  const keys = names.map((name) => name.split(" ")[2]).filter((key, index) => stored(key) === names[index]);
  // The first release kept everything under one name.
  const older = read(store, `rdsolve 1 ${home}`) ?? {};
  const kept = [...FILE_KEYS, "survey"].filter((key) => key in older).map((key) => [key, older[key]]);
  return Object.fromEntries([...kept, ...keys.map((key) => [key, read(store, stored(key))])]);
}

// The file itself goes first, in case the browser has no room for its history.
function persist(store, keys) {
  const failed = keys.filter((key) => !write(store, stored(key), state[key]));
  return !failed.includes("file");
}

export function restore(name, defaults, drawing) {
  [home, draw] = [name, drawing];
  const own = recall("sessionStorage");
  const reloaded = "file" in own;
  Object.assign(state, defaults, reloaded ? own : recall("localStorage"));
  remembered = persist("sessionStorage", Object.keys(state));
  return { reloaded };
}

// What is not `shared` stays in this tab: running searches, and answers, which can be large.
export function change(changes, { shared = true } = {}) {
  const keys = Object.keys(changes).filter((key) => changes[key] !== state[key]);
  Object.assign(state, changes);
  const aboutFile = keys.some((key) => FILE_KEYS.includes(key));
  const common = shared ? [...new Set([...(aboutFile ? FILE_KEYS : []), ...keys])] : [];
  const kept = [persist("sessionStorage", keys), persist("localStorage", common)];
  if (keys.includes("file")) remembered = kept.includes(true);
  redraw();
}

let draw = () => {};
let due = false;
let held = false;

export function redraw() {
  if (due) return;
  due = true;
  if (!held) queueMicrotask(flush);
}

function flush() {
  if (held || !due) return;
  due = false;
  draw();
}

// Redraws wait while a button is pressed, since a button that moves then loses its click.
export function holdRedraws(holding) {
  held = holding;
  queueMicrotask(flush);
}
