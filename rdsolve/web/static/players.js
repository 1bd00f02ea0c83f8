// The form for who plays, and each player's reserve, hand and program.

import { h } from "./dom.js";
import { card, plank, player } from "./pieces.js";
import { edit } from "./puzzle.js";
import { aside, button, checkbox, drawer, field, group, input, menu, number, row, select } from "./widgets.js";

const set = (key, colour) => (value) => edit({ op: "set", key, value, colour });

// A list is changed as it stands when the edit's turn comes, so quick clicks add up.
const amend = (key, colour, changed) =>
  edit((view) => ({ op: "set", key, colour, value: changed(view.players.find((each) => each.colour === colour)[key]) }));

const adder = (label, choices, act, props) => menu("+ add", choices, act, { class: "adder", "aria-label": label, ...props });

// A complaint about one of a player's keys names the row that shows it.
const named = (colour, key, words) => ({ name: `players.${colour}.${key}`, "data-label": `${colour}'s ${words}` });

function reserve({ colour }, { planks }) {
  const keep = (name, where) => edit({ op: "keep", name, where });
  return group("Reserve",
    planks.filter(({ where }) => where === colour).map((each) =>
      plank(each, () => keep(each.name, null), { "aria-label": `Take ${each.name} from ${colour}` }, `${each.name} ×`)),
    adder(`Add to ${colour}'s reserve`, planks.filter(({ where }) => where !== colour).map(({ name }) => name),
      (name) => keep(name, colour)));
}

function hand({ colour, cards, hand: held }) {
  const toggle = (name) => amend("hand", colour, (now) => (now.includes(name) ? now.filter((c) => c !== name) : [...now, name]));
  return group("Hand", cards.map((name) =>
    card(name, () => toggle(name), { class: "small", "aria-pressed": held.includes(name), "aria-label": `${colour} holds ${name}` })));
}

function played({ colour, cards, played: used }) {
  const drop = (index) => amend("played", colour, (now) => now.toSpliced(index, 1));
  return group("Played",
    used.map((name, index) => card(name, () => drop(index), { class: "small", "aria-label": `Unplay ${colour}'s ${name}` })),
    adder(`Add to ${colour}'s played cards`, cards, (name) => amend("played", colour, (now) => [...now, name]), named(colour, "played", "played cards")));
}

function program({ colour, cards, program: entries, then }, { hero }) {
  const rewrite = (index, ...entry) => amend("program", colour, (now) => now.toSpliced(index, 1, ...entry));
  const entry = (written, index) => h("span", { class: "entry" },
    input(written, (value) => rewrite(index, ...(value.trim() ? [value] : [])), {
      "aria-label": `${colour}'s entry ${index + 1}`, size: Math.max(written.length, 6), spellcheck: "false",
    }),
    button("×", () => rewrite(index), { class: "plain", "aria-label": `Delete ${colour}'s entry ${index + 1}` }));
  const choices = [...(colour === hero ? [] : ["wait"]), ["?", "? (any card)"], ...cards];
  return [
    group("Program", entries.map(entry),
      adder(`Add to ${colour}'s program`, choices, (name) => amend("program", colour, (now) => [...now, name]), named(colour, "program", "program"))),
    colour !== hero && group("Then",
      select([["wait", "waits"], ["?", "plays any cards"]], then, set("then", colour), { "aria-label": `${colour} then` })),
  ];
}

export function playersDrawer(view) {
  const colours = view.players.map(({ colour }) => colour);
  const forfeits = view.rules.find(({ key }) => key === "remove_loses_turn").value;
  const seat = (colour) =>
    button(player(colour), () => edit({ op: "seat", colour }), { "aria-pressed": colours.includes(colour), "aria-label": `${colour} plays` });
  return drawer("Players and programs",
    row(Object.keys(view.paints).map(seat)),
    h("div", { class: "fields" },
      field("Hero", select(colours, view.hero, set("hero"))),
      field("First player", select(colours, view.first, set("first"))),
      field("Slot", number(view.slot, set("slot"), { name: "slot", max: view.slots })),
      field("Next to resolve", select(colours, view.next, set("next"), { name: "next" }))),
    view.players.map((each) => h("fieldset", { "data-key": each.colour },
      h("legend", {}, player(each.colour), each.colour === view.hero && " (hero)"),
      reserve(each, view), hand(each), (view.slot > 1 || each.played.length > 0) && played(each), program(each, view),
      forfeits && checkbox("Has lost the rest of this turn", each.forfeited, set("forfeited", each.colour)))),
    aside("A program has one entry for each slot. An opponent makes a bare card's choices against the hero; type them after it, as in “move1 red3”, to fix them."));
}
