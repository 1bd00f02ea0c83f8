// Hints for the decision that is due. One with a `move` can be followed with a click.

import { h } from "./dom.js";
import { bullets, button } from "./widgets.js";

export const hintList = (game, hints) =>
  hints.length > 0 && h("ul", { class: "hints", "aria-label": "Hints", "aria-live": "polite", "data-news": hints.map(({ say }) => say).join() },
    hints.map(({ say, move, details = [] }) =>
      h("li", {}, say, " ", move && button("Do it", () => game.decide(move), { class: "link" }), bullets(details))));
