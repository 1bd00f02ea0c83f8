// Making one click mean one thing.

import { holdRedraws } from "./store.js";

export function guardClicks() {
  const release = () => holdRedraws(false);
  // Pressing a button ends the typing in a field, whose new value may move the button.
  addEventListener("mousedown", (event) => holdRedraws(!event.button && Boolean(event.target.closest("button, summary, .button"))), true);
  addEventListener("click", release);
  addEventListener("mouseup", () => setTimeout(release));
  for (const type of ["dragend", "blur", "keydown"]) addEventListener(type, release);
  // The second half of a double click would land on whatever the first has put there.
  addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest("button:not([data-repeats]), svg [tabindex]")) return;
    event.stopPropagation();
    release();
  }, true);
}
