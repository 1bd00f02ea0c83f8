// Stepping through a line, or letting it play.

import { h } from "./dom.js";
import { line } from "./line.js";
import { puzzle } from "./puzzle.js";
import { change, state } from "./store.js";
import { iconButton } from "./widgets.js";

const MILLISECONDS = 900;
let timer = null;

export function pause() {
  clearInterval(timer);
  timer = null;
}

export function seek(film, frame) {
  pause();
  change({ frame: Math.min(Math.max(frame, 0), film.entries.length) });
}

export function toggle(film) {
  if (timer) return seek(film, state.frame);
  timer = setInterval(() => {
    if (state.frame + 1 >= film.entries.length) pause();
    change({ frame: Math.min(state.frame + 1, film.entries.length) });
  }, MILLISECONDS);
  change({ frame: state.frame < film.entries.length ? state.frame + 1 : 0 });
}

// The scene at the present step, with that step in words.
export function frameOf(film) {
  const at = Math.min(state.frame, film.entries.length);
  const [scene, entry] = [film.frames[at], film.entries[at - 1]];
  return { ...scene, state: [entry && h("strong", {}, `${entry.colour}: ${entry.text}. `), scene.state] };
}

export function filmControls(film) {
  const [at, end] = [state.frame, film.entries.length];
  if (!end) return null;
  return [
    h("div", { class: "row transport", "data-key": "transport" },
      iconButton("first", "To the start", () => seek(film, 0)),
      iconButton("back", "Previous step", () => seek(film, at - 1)),
      iconButton(timer ? "pause" : "play", timer ? "Pause" : "Play the line", () => toggle(film), { class: "square primary" }),
      iconButton("forward", "Next step", () => seek(film, at + 1)),
      iconButton("last", "To the end", () => seek(film, end)),
      h("output", { "aria-label": "Step" }, `${at} of ${end}`)),
    line(film.entries, { at, go: (frame) => seek(film, frame), noun: puzzle.view.game === "bridges" ? "Round" : "Turn" }),
  ];
}
