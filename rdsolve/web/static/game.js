// A game in progress. The page keeps the decisions, and the server says where they lead.

import { ask } from "./api.js";
import { Job } from "./jobs.js";
import { command, notify } from "./notice.js";
import { change, state } from "./store.js";

const AFRESH = { moves: [], parts: [], draft: [], held: "", undone: [], replaced: null };
const KEPT = 20;

// `key()` names the game on screen: each has its own record. `about(record)` tells the server which game
// it is. `route` answers for it, the task `engine` decides for the computer, and `changed(view)`
// runs after every change.
export class Game {
  view = null;

  constructor(name, { key, about, route = "game", engine = "other-side", thinking, changed = () => {} }) {
    Object.assign(this, { name, key, about, route, task: engine, thinking, changed });
    this.engine = new Job(`${name}Reply`, {
      subject: this.moment,
      done: async ({ moves, note }) => {
        if (note) notify(note);
        await this.go({ moves });
      },
    });
  }

  // The subject of whatever is about the present decision.
  moment = () => JSON.stringify([this.key(), this.record.setup?.seed, this.record.moves]);

  get record() {
    return state[this.name]?.find(({ key }) => key === this.key()) ?? { ...AFRESH, key: this.key() };
  }

  get ready() {
    return this.view?.key === this.key();
  }

  question(record = this.record) {
    const { moves, parts, draft, held } = record;
    return { ...this.about(record), moves, parts, draft, held };
  }

  keep(record) {
    if (JSON.stringify(record) === JSON.stringify(this.record)) return;
    const others = (state[this.name] ?? []).filter(({ key }) => key !== record.key);
    change({ [this.name]: [record, ...others].slice(0, KEPT) });
  }

  async go(changes) {
    const wanted = { ...this.record, ...changes };
    const view = await ask(this.route, this.question(wanted));
    const draft = view.stage === "commit" ? wanted.draft : [];
    this.view = { ...view, key: wanted.key };
    this.keep({ ...wanted, moves: view.moves, parts: view.parts ?? [], draft });
    if (view.stage === "engine" && !this.engine.running) await this.engine.start(this.task, this.thinking, this.question());
    await this.changed(view);
  }

  resume() {
    return this.go({});
  }

  // `changes(record)` sees the record as it stands when this command's turn comes. If the game has
  // moved on by then, what was pointed at is no longer on offer, and nothing happens.
  act(changes) {
    const step = () => this.moment() + this.record.parts;
    const pointedAt = step();
    return command(() => pointedAt === step() && this.go({ undone: [], ...changes(this.record) }));
  }

  decide(move) {
    return this.act(({ moves }) => ({ moves: [...moves, move], parts: [], draft: [] }));
  }

  get canTakeBack() {
    return this.record.parts.length + this.record.draft.length + this.view.own.length > 0;
  }

  takeBack() {
    return command(() => {
      if (!this.canTakeBack) return null;
      const { moves, parts, draft, undone } = this.record;
      const earlier = parts.length || draft.length
        ? { parts: parts.slice(0, -1), draft: draft.slice(0, -1) }
        : { moves: moves.slice(0, this.view.own.at(-1)) };
      return this.go({ ...earlier, undone: [...undone, { moves, parts, draft }] });
    });
  }

  restart(changes = {}) {
    const replacing = (record) => (record.moves.length ? { ...record, undone: [], replaced: null } : record.replaced);
    return command(() => this.go({ ...AFRESH, hinted: false, replaced: replacing(this.record), ...changes }));
  }

  // Undo takes a decision back, and at the start brings back a game that was started again.
  history(otherwise = {}) {
    if (!this.ready) return otherwise;
    const { undone, replaced } = this.record;
    const redo = () => command(() => this.go({ ...this.record.undone.at(-1), undone: this.record.undone.slice(0, -1) }));
    const restore = replaced && (() => this.act(() => replaced));
    return {
      undo: this.canTakeBack ? () => this.takeBack() : restore || otherwise.undo,
      redo: undone.length ? redo : otherwise.redo,
    };
  }
}
