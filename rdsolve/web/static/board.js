// The server's picture of a position, with what can be pointed at laid over it.

import { h, parseSvg, s } from "./dom.js";
import { freeLayer, pointedPoint } from "./free.js";
import { holdings } from "./pieces.js";
import { outline } from "./shapes.js";
import { pointedAt, targetLayer } from "./targets.js";

let parsed = { text: null, svg: null };

export function picture(text, ...layers) {
  if (parsed.text !== text) parsed = { text, svg: parseSvg(text) };
  return s("svg", { ...parsed.svg.props, role: "group" }, parsed.svg.children, layers);
}

function readout(pointed, idle) {
  if (!pointed) return h("p", { class: "readout" }, idle);
  return h("p", { class: `readout ${pointed.why.length ? "bad" : "lit"}` },
    h("strong", {}, pointed.label),
    pointed.why.map(({ rule, message }) => [" ", h("code", {}, rule), ` ${message}.`]));
}

const wantedLayer = ({ wanted = [] }) =>
  s("g", { class: "guides", "data-key": "wanted" }, wanted.map((shape) => outline(shape, { class: "wanted" })));

// `scene` has `svg`, `state`, `holdings`, and the places that are `wanted` for the goal.
// `act` gets a target, and `place` a free point.
export function board(scene, { targets = [], free = null, act, place } = {}) {
  const layers = [wantedLayer(scene), free && freeLayer(free, place), targetLayer(targets, act)];
  return [
    h("div", { id: "board" }, picture(scene.svg, layers)),
    readout(pointedAt(targets) ?? (free && pointedPoint()), scene.state),
    holdings(scene),
  ];
}

const pawns = () => [...document.querySelectorAll("#board [data-kind=pawn]")];

// Redraws the page, and lets each pawn that has moved glide to its new place.
export function gliding(draw) {
  const pose = (pawn) => pawn.getAttribute("transform").replace(/translate\((\S+) (\S+)\)/, "translate($1px, $2px)");
  const before = new Map(pawns().map((pawn) => [pawn.dataset.name, pose(pawn)]));
  draw();
  if (matchMedia("(prefers-reduced-motion)").matches || before.size !== pawns().length) return;
  for (const pawn of pawns()) {
    const from = before.get(pawn.dataset.name);
    if (from && from !== pose(pawn)) {
      pawn.animate([{ transform: from }, { transform: pose(pawn) }], { duration: 380, easing: "ease-in-out" });
    }
  }
}
