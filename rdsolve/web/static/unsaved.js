// Edited puzzles that are in no file yet, from every tab. Each stays listed until it is saved.

import { home, read, state, write } from "./store.js";

const KEY = "rdsolve unsaved";
const MOST = 30;

const all = () => read("localStorage", KEY) ?? [];
const same = (a, b) => a.name === b.name && a.text === b.text && a.draft === b.draft;

export const isUnsaved = ({ draft, linked, text, edited }) =>
  draft !== undefined || (linked ? text !== state.saved : Boolean(edited));

// A later version takes the place of the one that it came from, and of no other. So two tabs that
// edit one puzzle differently each keep an entry.
export function trackUnsaved(before, after) {
  const replaced = [after, ...(before.id === after.id ? [before] : [])];
  const others = all().filter(({ file }) => !replaced.some((each) => same(each, file)));
  const own = isUnsaved(after) ? [{ file: after, home, when: Date.now() }] : [];
  if (own.length || isUnsaved(before) || before === after) write("localStorage", KEY, [...own, ...others].slice(0, MOST));
}

// Those that are not on screen, the newest first. One from another server's file can't be saved here.
export const unsavedElsewhere = () =>
  all()
    .filter(({ file }) => !same(file, state.file))
    .map(({ file, when, home: its }) => ({ when, file: its === home ? file : { ...file, linked: false, edited: true } }));

export const forgetUnsaved = () => write("localStorage", KEY, all().filter(({ file }) => same(file, state.file)));
