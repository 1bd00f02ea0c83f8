// Placing a stone anywhere: the zones that spacing closes, and what a stone at the cursor reaches.

import { ask } from "./api.js";
import { s } from "./dom.js";
import { caption, middle, outline } from "./shapes.js";
import { redraw } from "./store.js";
import { Surface } from "./surface.js";

let text = null;
let probed = null;
let asking = false;

// One question at a time, always about the newest point.
async function probe() {
  if (asking) return;
  asking = true;
  while (surface.cursor && !(probed?.point === String(surface.cursor) && probed.text === text)) {
    const question = { text, point: String(surface.cursor) };
    probed = { ...question, ...(await ask("probe", question).catch(() => null)) };
    redraw();
  }
  asking = false;
}

const surface = new Surface(probe);

const answer = () => (surface.cursor && probed?.at && probed.text === text ? probed : null);

export function pointedPoint() {
  const found = answer();
  if (!found) return null;
  const reached = found.reaches.map(({ name, size, mm }) => `${name} (${mm} mm, size ${size})`);
  const label = `A stone at ${found.point} reaches ${reached.join(", ") || "nothing yet"}`;
  return { label: found.why.length ? `A stone at ${found.point}` : label, why: found.why };
}

function ghost({ at, reach, reaches, why }, r) {
  return [
    outline({ at, r: reach }, { class: "reach" }),
    reaches.map(({ to, size }) => [
      s("line", { class: "ray", x1: at[0], y1: at[1], x2: to[0], y2: to[1] }),
      caption(middle({ at, to }), reach / 8, `size ${size}`),
    ]),
    outline({ at, r }, { class: `ghost ${why.length ? "illegal" : "legal"}` }),
  ];
}

export function freeLayer(free, act) {
  text = free.text;
  probe();
  const step = Math.max(Math.round(free.size[0] / 52), 1);
  return [
    s("g", { class: "guides", "data-key": "guides" },
      free.zones.map((zone) => outline(zone, { class: `zone ${zone.kind}` })),
      answer() && ghost(answer(), free.r)),
    surface.layer({ size: free.size, step, label: "Put a stone anywhere", act: (point) => act(String(point)) }),
  ];
}
