// A game in progress. The page keeps the decisions, and the server says where they lead.

import { ask } from "./api.js";
import { Job } from "./jobs.js";
import { command, notify } from "./notice.js";
import { isCurrent, puzzle } from "./puzzle.js";
import { change, state } from "./store.js";

const AFRESH = { moves: [], parts: [], draft: [], held: "" };

// The user decides for `side`. `changed(view)` runs after every change.
export class Game {
  view = null;

  constructor(name, side, changed = () => {}) {
    Object.assign(this, { name, side, changed });
    this.engine = new Job(`${name} engine`, async ({ moves, note }, about) => {
      if (!isCurrent(about)) return;
      if (note) notify(note);
      await this.go({ moves });
    });
  }

  get record() {
    return isCurrent(state[this.name]) ? state[this.name] : { ...AFRESH, key: puzzle.view.key };
  }

  get ready() {
    return isCurrent(this.view) && isCurrent(state[this.name]);
  }

  question(record = this.record) {
    const { moves, parts, draft, held } = record;
    const length = isCurrent(state.solved) ? state.solved.length : null;
    return { text: state.file.text, side: this.side, moves, parts, draft, held, length };
  }

  async go(changes) {
    const wanted = { ...this.record, ...changes };
    const view = await ask("game", this.question(wanted));
    const draft = view.stage === "commit" ? wanted.draft : [];
    this.view = { ...view, key: wanted.key };
    change({ [this.name]: { ...wanted, moves: view.moves, parts: view.parts ?? [], draft } });
    if (view.stage === "engine") {
      const label = this.side === "hero" ? "The opponents are thinking" : "Finding the reply";
      await this.engine.start("other-side", label, this.question());
    } else await this.engine.stop();
    await this.changed(view);
  }

  resume() {
    return this.ready ? null : this.go({});
  }

  // `changes(record)` sees the record as it stands when this command's turn comes.
  act(changes) {
    return command(() => this.go(changes(this.record)));
  }

  decide(move) {
    return this.act(({ moves }) => ({ moves: [...moves, move], parts: [], draft: [] }));
  }

  get canTakeBack() {
    return this.record.parts.length + this.record.draft.length + this.view.own.length > 0;
  }

  takeBack() {
    return this.act(({ moves, parts, draft }) => {
      if (parts.length || draft.length) return { parts: parts.slice(0, -1), draft: draft.slice(0, -1) };
      return { moves: moves.slice(0, this.view.own.at(-1)) };
    });
  }

  restart() {
    return this.act(() => ({ ...AFRESH, hinted: false }));
  }
}
