// Work that the server does in a worker process: starting it, its progress, and Cancel.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { command, complain, notify } from "./notice.js";
import { puzzle } from "./puzzle.js";
import { change, redraw, state } from "./store.js";
import { button, counted } from "./widgets.js";

const all = [];

// Leaving the page breaks off a request too. The second try keeps the job for after a reload.
const newsOf = (id) =>
  ask(`jobs/${id}`)
    .catch(() => new Promise((resolve) => setTimeout(resolve, 1000)).then(() => ask(`jobs/${id}`)))
    .catch(({ message }) => ({ error: message }));

// `done(result, about)` runs as a command. `about` has the puzzle's `key` and `file` at the start.
export class Job {
  constructor(name, done) {
    Object.assign(this, { name, done, progress: null });
    all.push(this);
  }

  get running() {
    return this.name in state.jobs;
  }

  // Call it from within a command.
  async start(task, label, body = {}) {
    await this.stop();
    const about = { key: puzzle.view.key, file: state.file, task, label, began: Date.now() };
    const { job } = await ask("jobs", { ...body, task, text: state.file.text });
    change({ jobs: { ...state.jobs, [this.name]: { ...about, id: job } } });
    this.follow();
  }

  forget() {
    const { [this.name]: _, ...jobs } = state.jobs;
    this.progress = null;
    change({ jobs });
  }

  async stop() {
    if (!this.running) return;
    // A refusal means that the job, or its server, is gone already.
    await ask(`jobs/${state.jobs[this.name].id}`, undefined, "DELETE").catch(() => {});
    this.forget();
  }

  async follow() {
    const about = state.jobs[this.name];
    const wanted = () => state.jobs[this.name]?.id === about.id;
    let news = { state: "running" };
    while (news.state === "running" && wanted()) {
      this.progress = news.progress;
      redraw();
      news = await newsOf(about.id);
    }
    command(async () => {
      if (!wanted()) return;
      this.forget();
      if (news.state === "done") await this.done(news.result, about);
      else notify(news.error ?? "The search was stopped", { tone: "bad", violations: news.violations });
    }, { quiet: true });
  }

  bar() {
    if (!this.running) return null;
    const { label, began } = state.jobs[this.name];
    const facts = [`${Math.floor((Date.now() - began) / 1000)} s`];
    if (this.progress?.lower_bound) facts.push(`no line is shorter than ${counted(this.progress.lower_bound, "slot")}`);
    if (this.progress?.nodes) facts.push(`${counted(this.progress.nodes, "position")} searched`);
    const cancel = () => command(() => this.stop().then(() => notify("Cancelled. Nothing was decided")));
    return h("div", { class: "job", "data-key": `job ${this.name}` },
      h("div", {}, h("strong", {}, `${label}…`), h("progress", { "aria-label": label }), h("small", {}, facts.join(" · "))),
      button("Cancel", cancel));
  }
}

export function resumeJobs() {
  for (const job of all.filter((each) => each.running)) job.follow().catch(complain);
}
