// Work that the server does in a worker process: starting it, its progress, Cancel, and its answer.

import { Refusal, ask } from "./api.js";
import { h } from "./dom.js";
import { command, complain, notify } from "./notice.js";
import { puzzle } from "./puzzle.js";
import { change, redraw, state } from "./store.js";
import { button, counted } from "./widgets.js";

const all = [];

// An answer about the position outlasts a change of title or of [expect]. One about the text doesn't.
export const POSITION = () => puzzle.view.key;
export const TEXT = () => state.file.text;

// Leaving the page breaks off a request too. The second try keeps the job for after a reload.
const newsOf = (id) =>
  ask(`jobs/${id}`)
    .catch(() => new Promise((resolve) => setTimeout(resolve, 1000)).then(() => ask(`jobs/${id}`)))
    .catch(({ message }) => ({ error: message }));

// `subject()` names what is on screen. Progress and answers show only for the subject that they are
// about, and the work stops when that changes, unless it is `lasting`. `done(answer)` is a command.
export class Job {
  progress = null;

  constructor(name, { subject = POSITION, lasting = false, done = () => {} } = {}) {
    Object.assign(this, { name, subject, lasting, done });
    all.push(this);
  }

  // The request under way, whatever its subject.
  get request() {
    return state.jobs[this.name];
  }

  get running() {
    return this.request?.subject === this.subject();
  }

  get answer() {
    return state[this.name]?.subject === this.subject() ? state[this.name] : null;
  }

  // Call it from within a command.
  async start(task, label, body = {}) {
    await this.stop();
    const request = { subject: this.subject(), file: this.lasting && state.file, task, label, began: Date.now() };
    const { job } = await ask("jobs", { text: state.file.text, ...body, task });
    change({ jobs: { ...state.jobs, [this.name]: { ...request, id: job } } }, { shared: false });
    this.follow();
  }

  forget() {
    const { [this.name]: _, ...jobs } = state.jobs;
    this.progress = null;
    change({ jobs }, { shared: false });
  }

  async stop() {
    if (!this.request) return;
    // A refusal means that the job, or its server, is gone already.
    await ask(`jobs/${this.request.id}`, undefined, "DELETE").catch(() => {});
    this.forget();
  }

  async follow() {
    const { id, subject, file } = this.request;
    const own = () => this.request?.id === id;
    const wanted = () => this.lasting || this.running;
    let news = { state: "running" };
    while (news.state === "running" && own() && wanted()) {
      this.progress = news.progress;
      redraw();
      news = await newsOf(id);
    }
    command(async () => {
      if (!own()) return;
      if (news.state === "running") return wanted() ? void this.follow() : this.stop();
      const current = this.running;
      this.forget();
      if (news.state === "done") {
        change({ [this.name]: { ...news.result, subject, file } }, { shared: false });
        if (current) await this.done(this.answer);
      } else if (current) throw new Refusal({ error: "The search was stopped", ...news });
    }, { quiet: true });
  }

  cancelButton() {
    return button("Cancel", () => command(() => this.stop().then(() => notify("Cancelled. Nothing was decided"))));
  }

  bar() {
    if (!this.running) return null;
    const { label, began } = this.request;
    const facts = [`${Math.floor((Date.now() - began) / 1000)} s`];
    const bound = this.progress?.lower_bound;
    if (bound && this.request.task === "solve") facts.push(`no line is shorter than ${counted(bound, puzzle.view.game === "bridges" ? "turn" : "slot")}`);
    if (this.progress?.nodes) facts.push(`${counted(this.progress.nodes, "position")} searched`);
    return h("div", { class: "job", "data-key": `job ${this.name}`, "data-news": began },
      h("div", {}, h("strong", {}, `${label}…`), h("progress", { "aria-label": label }), h("small", {}, facts.join(" · "))),
      this.cancelButton());
  }
}

export function resumeJobs() {
  for (const job of all.filter((each) => each.request)) job.follow().catch(complain);
}
