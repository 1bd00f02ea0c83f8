// The one message that the page shows at a time, and the queue that the user's commands wait in.

import { Refusal } from "./api.js";
import { h } from "./dom.js";
import { redraw } from "./store.js";
import { bullets, button, row, sentence, violationList } from "./widgets.js";

let current = null;

// Each of `offers` is a button: { label, act }.
export function notify(text, { tone = "info", violations = [], details = [], offers = [] } = {}) {
  if (document.activeElement?.closest("#notice")) current?.opener?.focus({ preventScroll: true });
  current = text && { text: sentence(text), tone, violations, details, offers, opener: document.activeElement };
  redraw();
}

// The server begins a complaint with the key at fault. A control has that key as its `name`.
function labelled(message) {
  const [, key, cause] = message.match(/^([\w.]+): (.*)$/s) ?? [];
  const control = key && document.querySelector(`[name="${key}"]`);
  const label = control && (control.dataset.label ?? control.labels?.[0]?.firstChild.textContent);
  return label ? `${label}: ${cause}` : message;
}

export function complain(error) {
  if (!(error instanceof Refusal)) reportError(error);
  notify(labelled(error.message), { tone: "bad", violations: error.violations });
}

let last = Promise.resolve();
let waiting = 0;

// Commands run one after another, so that quick clicks each see the result of the one before.
export function command(work, { quiet = false } = {}) {
  waiting += 1;
  document.body.ariaBusy = "true";
  last = last
    .then(() => {
      if (!quiet && current) notify(null);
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
      bullets(current.details),
      current.offers.length > 0 && row(current.offers.map(({ label, act }) => button(label, act)))),
    button("×", () => notify(null), { class: "plain", "aria-label": "Dismiss" }));
  return h("div", { id: "notice", role: "alert", "data-key": "notice" }, box);
}
