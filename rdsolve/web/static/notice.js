// The one message that the page shows at a time, and the queue that the user's commands wait in.

import { Refusal } from "./api.js";
import { h } from "./dom.js";
import { redraw } from "./store.js";
import { button, sentence, violationList } from "./widgets.js";

let current = null;

// `offer` is a button: { label, act }.
export function notify(text, { tone = "info", violations = [], offer = null } = {}) {
  current = text && { text: sentence(text), tone, violations, offer };
  redraw();
}

export function complain(error) {
  if (!(error instanceof Refusal)) reportError(error);
  notify(error.message, { tone: "bad", violations: error.violations });
}

let last = Promise.resolve();
let waiting = 0;

// Commands run one after another, so that quick clicks each see the result of the one before.
export function command(work, { quiet = false } = {}) {
  waiting += 1;
  document.body.ariaBusy = "true";
  last = last
    .then(() => {
      if (!quiet) current = null;
      return work();
    })
    .catch(complain)
    .finally(() => {
      redraw();
      queueMicrotask(() => (document.body.ariaBusy = String((waiting -= 1) > 0)));
    });
  return last;
}

export function noticeBox() {
  const box = current && h("div", { class: `notice ${current.tone}` },
    h("div", {},
      h("p", {}, current.text),
      violationList(current.violations),
      current.offer && button(current.offer.label, current.offer.act)),
    button("×", () => notify(null), { class: "plain", "aria-label": "Dismiss" }));
  return h("div", { id: "notice", role: "alert" }, box);
}
