// Setting up a real game: who sits where, on which board, under which rules.

import { ask } from "./api.js";
import { board } from "./board.js";
import { h } from "./dom.js";
import { server } from "./files.js";
import { changedRules, houseRules } from "./house-rules.js";
import { player } from "./pieces.js";
import { puzzle } from "./puzzle.js";
import { change, redraw, state } from "./store.js";
import { aside, button, checkbox, drawer, field, group, row, section, select } from "./widgets.js";

const [PERSON, COMPUTER] = ["person", "advice"];

const seated = (colours, hero = colours[0], seats = {}) =>
  Object.fromEntries(colours.map((colour) => [colour, seats[colour] || (colour === hero ? PERSON : COMPUTER)]));

// The form starts afresh from each position in Edit.
function form() {
  const { key, players, hero, seatings, is_bare: isBare } = puzzle.view;
  if (state.seating?.key === key) return state.seating;
  const colours = players.map(({ colour }) => colour);
  const seats = isBare && colours.length > 1 ? seated(colours, hero) : seated(seatings[0]);
  return { key, seats, first: hero, rules: {}, at_table: false, as_it_stands: false };
}

const amend = (changes) => change({ seating: { ...form(), ...changes } });

let preview = {};

// The opening position, once the server has drawn it. Starting the game reports any fault.
function opening(setup) {
  const asked = JSON.stringify(setup);
  if (preview.asked !== asked) {
    preview = { asked, scene: preview.key === puzzle.view.key && preview.scene, key: puzzle.view.key };
    ask("real-game", { setup }).then((scene) => preview.asked === asked && (preview.scene = scene), () => {}).then(redraw);
  }
  return preview.scene || puzzle.view;
}

// `begin(setup)` starts the game. `leave` is a button that goes back to the one in progress.
export function seatingForm(begin, leave) {
  const { paints, players, seatings, rules: own, hero, is_bare: isBare } = puzzle.view;
  const { key: _, ...chosen } = form();
  const { at_table: atTable, as_it_stands: asItStands } = chosen;
  const seats = asItStands ? seated(players.map(({ colour }) => colour), hero, chosen.seats) : chosen.seats;
  const colours = Object.keys(seats);
  const first = colours.includes(chosen.first) ? chosen.first : colours[0];
  const rules = own.map((each) => ({ ...each, value: chosen.rules[each.key] ?? each.value }));
  const count = (usual) => button(usual.length, () => amend({ seats: seated(usual), first: usual[0] }),
    { class: "square", "aria-pressed": usual.length === colours.length, "aria-label": `${usual.length} players` });
  const kinds = [...(asItStands ? [] : [["", "Nobody"]]), [PERSON, "A person"], ...(atTable ? [] : Object.entries(server.strengths))];
  const sit = (colour) => (kind) => amend({ seats: Object.fromEntries(Object.entries({ ...seats, [colour]: kind }).filter(([, each]) => each)) });
  const seat = (colour) => h("label", { class: `seat ${seats[colour] ? "" : "vacant"}` }, player(colour),
    select(kinds, seats[colour] ? (atTable ? PERSON : seats[colour]) : "", sit(colour), { "aria-label": `${colour}'s seat` }));
  const setup = { ...chosen, seats, first, text: state.file.text };
  const start = () => begin({ ...setup, seed: Math.floor(Math.random() * 2 ** 31) });
  const panel = [
    section("A new game",
      row(button(atTable ? "Start recording" : "Start the game", start, { class: "primary", disabled: colours.length < 2 }), leave),
      aside(atTable
        ? "Enter each card as it is turned over at your table, and point at what it does."
        : "Cards are secret, as at a table: the computer commits without seeing yours."),
      !asItStands && group("Players", seatings.map(count)),
      h("div", { class: "fields seats" }, (asItStands ? colours : Object.keys(paints)).map(seat)),
      !asItStands && colours.length > 0 && field("First player", select(colours, first, (each) => amend({ first: each }))),
      checkbox("Record a game at a real table", atTable, (each) => amend({ at_table: each })),
      !isBare && players.length > 1 && checkbox("Start from the position in Edit", asItStands, (each) => amend({ as_it_stands: each })),
      aside(`The board is that of ${state.file.name}; open a board file for another. `,
        `House rules: ${changedRules(rules).join("; ") || "none"}.`)),
    drawer("House rules for this game", houseRules(rules, (key, value) => amend({ rules: { ...chosen.rules, [key]: value } }))),
  ];
  return { stage: board(opening(setup)), panel };
}
