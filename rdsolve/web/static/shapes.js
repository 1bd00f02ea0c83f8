// The server's shapes as SVG, in the picture's own units.

import { s } from "./dom.js";

// A disc, or with `to`, a bar with round ends.
export function outline({ at, to, r }, props = {}) {
  if (!to) return s("circle", { cx: at[0], cy: at[1], r, ...props });
  const [dx, dy] = [to[0] - at[0], to[1] - at[1]];
  const transform = `translate(${at}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  const width = Math.hypot(dx, dy) + 2 * r;
  return s("rect", { x: -r, y: -r, width, height: 2 * r, rx: r, transform, ...props });
}

export const middle = ({ at, to = at }) => [(at[0] + to[0]) / 2, (at[1] + to[1]) / 2];

export const caption = ([x, y], size, words) =>
  s("text", { class: "caption", x, y: y + size * 0.35, "font-size": size, "stroke-width": size / 3 }, words);

export function pointOf(event) {
  const svg = event.currentTarget.ownerSVGElement;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [x, y];
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const isPress = (event) => event.key === "Enter" || event.key === " ";
export const within = (point, size) => point.map((at, axis) => Math.min(Math.max(Math.round(at), 0), size[axis]));
