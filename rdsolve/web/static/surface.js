// A surface where any point can be chosen, by pointer or with a cursor that the arrow keys move.

import { s } from "./dom.js";
import { ARROWS, isPress, pointOf, within } from "./shapes.js";
import { redraw } from "./store.js";

export class Surface {
  cursor = null;

  constructor(moved = () => {}) {
    this.moved = moved;
  }

  move(point) {
    if (String(point) === String(this.cursor)) return;
    this.cursor = point;
    this.moved(point);
    redraw();
  }

  // An arrow key moves the cursor by `step`, and with Shift by one unit.
  layer({ size, step, label, act }) {
    const centre = within([size[0] / 2, size[1] / 2], size);
    const onkeydown = (event) => {
      const at = this.cursor ?? centre;
      if (isPress(event)) act(at);
      else if (event.key in ARROWS) {
        const by = event.shiftKey ? 1 : step;
        this.move(within(at.map((each, axis) => each + by * ARROWS[event.key][axis]), size));
      } else return;
      event.preventDefault();
    };
    return s("rect", {
      class: "surface",
      "data-key": "surface",
      width: size[0],
      height: size[1],
      tabindex: 0,
      role: "application",
      "aria-label": `${label}. Arrow keys move the cursor, Shift moves it finely, Enter chooses.`,
      onclick: (event) => act(within(pointOf(event), size)),
      onpointermove: (event) => this.move(within(pointOf(event), size)),
      onpointerleave: () => this.move(null),
      onfocus: () => this.move(this.cursor ?? centre),
      onblur: () => this.move(null),
      onkeydown,
    });
  }
}
