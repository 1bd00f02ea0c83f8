// The board and controls of a game in progress, for whichever side the user plays.

import { board } from "./board.js";
import { h } from "./dom.js";
import { line } from "./line.js";
import { notify } from "./notice.js";
import { card, plank, player } from "./pieces.js";
import { underEveryReading } from "./trial.js";
import { aside, banner, button, revealing, row, section } from "./widgets.js";

const MOST_REPLIES = 4;

const addPart = (game, part) => game.act(({ parts }) => ({ parts: [...parts, part] }));

export function gameBoard(game) {
  const { view } = game;
  const refuse = ({ why, label, action }) => notify(`${label}: not allowed`, {
    tone: "bad", violations: why, offers: action ? [underEveryReading({ text: view.trial, action })] : [],
  });
  const act = (target) => (target.why.length ? refuse(target) : addPart(game, target.send.part));
  return board(view, { targets: view.targets, free: view.free, act, place: (point) => addPart(game, point) });
}

function programming(game, cards) {
  const { colour, slots, hand, offered, commit } = game.view;
  const slot = (each) => {
    if (!each.card) return h("span", { class: "card empty" }, each.slot);
    const drop = () => game.act(({ draft }) => ({ draft: draft.filter((name) => name !== each.card) }));
    return card(each.card, each.fixed ? null : drop, each.fixed ? {} : { "aria-label": `Take back ${each.card}` });
  };
  const pick = (name) => game.act(({ draft }) => ({ draft: game.view.offered.includes(name) ? [...draft, name] : draft }));
  return section(`Program ${colour}'s cards`,
    cards,
    h("div", { class: "cards slots", role: "group", "aria-label": "Your program" }, slots.map(slot)),
    h("div", { class: "cards", role: "group", "aria-label": "Your hand" },
      hand.map((name) => card(name, () => pick(name), { disabled: !offered.includes(name) }))),
    button("Commit the cards", () => game.decide({ commit }), { class: "primary", disabled: !commit }));
}

function comingCards({ table, slot, colour, stage }) {
  const hidden = (each) => stage === "commit" && each.colour === colour;
  const telling = table.filter((each) => !hidden(each) && (each.facts || each.cards.some((name) => name !== "wait")));
  return telling.length > 0 && h("div", { class: "coming" }, telling.map((each) => [
    player(each.colour),
    h("div", { class: "cards", role: "group", "aria-label": `${each.colour}'s cards from slot ${slot}` },
      each.cards.map((name, ahead) => card(name, null, { class: `small ${!ahead && each.colour === colour ? "now" : ""}` }))),
    each.facts && aside(each.facts),
  ]));
}

function choosing(game, cards) {
  const { colour, slot, prompt, planks, held, discard, others } = game.view;
  const hold = (each) => plank(each, () => game.act(() => ({ held: each.name })), {
    "aria-pressed": each.name === held, class: each.fits ? "large" : "large laid",
  });
  return section(`Slot ${slot}: ${colour}'s ${game.view.card}`,
    h("p", { class: "prompt" }, prompt),
    planks && row(planks.map(hold)),
    others.length > 0 && row(others.map(({ part, label }) => button(label, () => addPart(game, part)))),
    discard && aside(planks.find(({ name }) => name === held).fits ? `At this table ${held} may be misjudged. ` : `${held} fits nowhere. `,
      button("Play it and lose it", () => addPart(game, discard), { class: "link" })),
    cards);
}

function showing(game, cards) {
  const { colour, slot, offered } = game.view;
  return section(`Slot ${slot}: pick ${colour}'s card`,
    h("div", { class: "cards", role: "group", "aria-label": `${colour}'s hand` },
      offered.map((name) => card(name, () => game.decide({ show: name })))),
    cards);
}

const waiting = (game, cards) => [cards, game.engine.bar() ?? button("Let the other side move", () => game.act(() => ({})))];

// What the other side has done since the user's last decision.
const replies = ({ entries, news }) => news > 0 && h("ul", { class: "replies", "aria-label": "Replies", "aria-live": "polite" },
  entries.slice(-news).slice(-MOST_REPLIES).map(({ colour, card: name, text }) => h("li", {}, player(colour), " ", h("code", {}, name), `: ${text}`)));

// `cards` shows those of this turn, and `ending` adds to the banner of a game that is over.
export function controls(game, { cards = comingCards(game.view), ending = null, extra = null, restart = null } = {}) {
  const { stage, say, beaten } = game.view;
  const step = { commit: programming, choose: choosing, reveal: showing, engine: waiting }[stage];
  return [
    revealing(game.record.moves.length, h("div", { class: "stack", "data-key": "decision" },
      replies(game.view),
      step ? step(game, cards) : banner(stage === "lost" || beaten ? "bad" : "good", h("strong", { id: "outcome" }, say), ending))),
    h("div", { class: "row", "data-key": "game buttons" },
      extra,
      button("Take back", () => game.takeBack(), { "data-repeats": "", disabled: !game.canTakeBack }),
      restart ?? button("Start again", () => game.restart(), { disabled: !game.canTakeBack })),
  ];
}

export const played = ({ view }) => view.entries.length > 0 && line(view.entries);
