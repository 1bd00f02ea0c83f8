// The things on the board that can be chosen, by pointer or by arrow keys and Enter.

import { s } from "./dom.js";
import { ARROWS, isPress, middle, outline } from "./shapes.js";
import { redraw } from "./store.js";

let hovered = null;
let focused = null;

// The nearest target that lies roughly in this direction.
function neighbour(from, targets, [dx, dy]) {
  const [x, y] = middle(from);
  const cost = (target) => {
    const [tx, ty] = middle(target);
    const ahead = (tx - x) * dx + (ty - y) * dy;
    return ahead > 0 ? ahead + 2 * Math.abs((tx - x) * dy - (ty - y) * dx) : Infinity;
  };
  return targets.reduce((best, each) => (cost(each) < cost(best) ? each : best), from);
}

export const pointedAt = (targets) => targets.find(({ name }) => name === hovered);

export function targetLayer(targets, act) {
  // Tab enters the board where it last left, unless something else is lit now.
  const lit = targets.filter(({ why, quiet }) => !why.length && !quiet);
  const entries = lit.length ? lit : targets;
  const entry = entries.find(({ name }) => name === focused) ?? entries[0];
  const hover = (name) => {
    hovered = name;
    redraw();
  };
  const draw = (target, index) => {
    const onkeydown = (event) => {
      if (isPress(event)) act(target);
      else if (event.key in ARROWS || event.key === "PageDown" || event.key === "PageUp") {
        // Arrows may miss one of two targets that overlap. The page keys visit them all.
        const turn = event.key === "PageUp" ? targets.length - 1 : 1;
        const next = event.key in ARROWS ? targets.indexOf(neighbour(target, targets, ARROWS[event.key])) : index + turn;
        event.currentTarget.parentNode.children[next % targets.length].focus();
      } else return;
      event.preventDefault();
    };
    const look = [target.why.length ? "illegal" : "legal", target.quiet && "quiet", target.held && "held"];
    return outline(target, {
      class: ["target", ...look.filter(Boolean)].join(" "),
      "data-key": target.name,
      role: "button",
      tabindex: target === entry ? 0 : -1,
      "aria-label": target.label + (target.why.length ? ` (breaks ${target.why.map(({ rule }) => rule).join(", ")})` : ""),
      onclick: () => act(target),
      onkeydown,
      onpointerenter: (event) => event.pointerType !== "touch" && hover(target.name),
      onpointerleave: () => hover(null),
      onfocus: (event) => {
        focused = target.name;
        if (event.target.matches(":focus-visible")) hover(target.name);
      },
      onblur: () => hover(null),
    });
  };
  // A legal target lies on top of an illegal one that crosses it.
  targets = [...targets.filter(({ why }) => why.length), ...targets.filter(({ why }) => !why.length)];
  return s("g", { "data-key": "targets" }, targets.map(draw));
}
