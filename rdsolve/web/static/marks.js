// The photo with its marks, which can be added, dragged, nudged and deleted.

import { h, s } from "./dom.js";
import { paint } from "./pieces.js";
import { ARROWS, caption, outline, pointOf, within } from "./shapes.js";
import { redraw } from "./store.js";
import { Surface } from "./surface.js";

const surface = new Surface();
let dragged = null;
// A double click that adds a mark presses on it only once, and must not delete it again.
let presses = 0;

// `marks` are { kind, name, at }. `add(at)`, `move(index, at)` and `remove(index)` change them.
export function markedPhoto({ size, url }, marks, paints, { add, move, remove }) {
  const unit = Math.max(...size) / 55;
  const shown = marks.map((mark, index) => (dragged?.index === index ? { ...mark, at: dragged.at } : mark));
  const beside = ([x, y], name) => {
    const half = 0.4 * unit * name.length;
    return [Math.min(Math.max(x, half), size[0] - half), y + (y < 3 * unit ? 1.8 : -1.8) * unit];
  };
  const draw = ({ kind, name, at }, index) => s("g", {
    class: `mark ${kind}`,
    role: "button",
    tabindex: 0,
    "aria-label": `${kind} ${name}`,
    vars: kind === "village" ? paint(name, paints) : {},
    onpointerdown: (event) => {
      presses += 1;
      event.currentTarget.setPointerCapture(event.pointerId);
      dragged = { index, at, grip: pointOf(event).map((each, axis) => at[axis] - each) };
    },
    onpointermove: (event) => {
      if (dragged?.index !== index) return;
      dragged.at = within(pointOf(event).map((each, axis) => each + dragged.grip[axis]), size);
      redraw();
    },
    onpointerup: () => {
      if (dragged && dragged.at !== marks[index].at) move(index, dragged.at);
      dragged = null;
    },
    onpointercancel: () => (dragged = null),
    ondblclick: () => presses > 1 && remove(index),
    onkeydown: (event) => {
      if (event.key === "Delete" || event.key === "Backspace") remove(index);
      else if (event.key in ARROWS) move(index, within(at.map((each, axis) => each + ARROWS[event.key][axis]), size));
      else return;
      event.preventDefault();
    },
  }, outline({ at, r: unit }), outline({ at, r: unit / 8 }, { class: "pin" }), caption(beside(at, name), 1.2 * unit, name));
  const corners = shown.filter(({ kind }) => kind === "corner").map(({ at }) => at);
  return h("div", { id: "photo" },
    s("svg", { viewBox: `0 0 ${size.join(" ")}`, role: "group", "aria-label": "Your board's photo" },
      s("image", { href: url, width: size[0], height: size[1] }),
      s(corners.length === 4 ? "polygon" : "polyline", { class: "edges", points: corners.join(" ") }),
      surface.layer({ size, step: Math.ceil(unit), label: "Mark a point", act: (at) => ((presses = 0), add(at)) }),
      s("g", { "data-key": "marks" }, shown.map(draw)),
      surface.cursor && outline({ at: surface.cursor, r: unit }, { class: "ghost", "data-key": "cursor" })));
}
