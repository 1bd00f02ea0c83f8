// The "Your set" tab: from a photo of a real board to a board file.

import { ask } from "./api.js";
import { picture } from "./board.js";
import { h } from "./dom.js";
import { download } from "./files.js";
import { markedPhoto } from "./marks.js";
import { command, notify } from "./notice.js";
import { decode, keepPhoto, photoNamed, recallPhoto } from "./photo.js";
import { load } from "./puzzle.js";
import { change, state } from "./store.js";
import { aside, banner, button, counted, drawer, field, filePicker, input, number, revealing, row, section } from "./widgets.js";

const CORNERS = ["top left", "top right", "bottom right", "bottom left"];
const MEASURES = {
  stone_radius: "A stone's radius",
  village_radius: "A village's radius",
  island_radius: "An island's radius",
  plank_width: "A plank's width",
  bearing: "Overlap at a plank's end",
};
const HISTORY = 200;
let usual = null;

const photo = () => photoNamed(state.survey?.photo);

export async function enter() {
  usual ??= await ask("survey");
  const { measures, plank_lengths: lengths } = usual;
  if (!state.survey) change({ survey: { marks: [], kind: "corner", width: "", height: "", measures, lengths: lengths.join(" ") } }, { shared: false });
  await recallPhoto(state.survey.photo);
}

const earlier = () => state.surveys ?? { past: [], future: [] };
const pickKind = (kind) => change({ survey: { ...state.survey, kind } });

const amend = (changes) => change({
  survey: { ...state.survey, ...changes },
  surveys: { past: [...earlier().past, state.survey].slice(-HISTORY), future: [] },
});

export function history() {
  const travel = (from, to) => earlier()[from].length > 0 && (() => command(async () => {
    const survey = earlier()[from].at(-1);
    if (!survey) return;
    await recallPhoto(survey.photo);
    change({ survey, surveys: { [from]: earlier()[from].slice(0, -1), [to]: [...earlier()[to], state.survey] } });
  }));
  return { undo: travel("past", "future"), redo: travel("future", "past") };
}

const ofKind = (kind) => state.survey.marks.filter((mark) => mark.kind === kind);
const freeCorner = () => CORNERS.find((name) => !ofKind("corner").some((mark) => mark.name === name));
const cornersFirst = (marks) => [
  ...CORNERS.flatMap((name) => marks.filter((mark) => mark.kind === "corner" && mark.name === name)),
  ...marks.filter(({ kind }) => kind !== "corner"),
];

function setMarks(marks) {
  let islands = 0;
  amend({ marks: cornersFirst(marks).map((mark) => (mark.kind === "island" ? { ...mark, name: String((islands += 1)) } : mark)) });
}

function add(at) {
  const { kind, marks } = state.survey;
  const colour = Object.keys(usual.paints).find((each) => !ofKind("village").some(({ name }) => name === each));
  const name = { corner: freeCorner(), village: colour ?? "", island: "" }[kind];
  if (name === undefined) return notify("All four corners are marked; drag one to move it");
  setMarks([...marks, { kind, name, at }]);
  if (kind === "corner" && !freeCorner()) pickKind("village");
}

const alter = (index, changes) => setMarks(state.survey.marks.with(index, { ...state.survey.marks[index], ...changes }));
const remove = (index) => setMarks(state.survey.marks.toSpliced(index, 1));

export const choosePhoto = ([file]) => command(async () => {
  await enter();
  const id = await decode(file);
  const use = async (changes) => {
    if (!(await keepPhoto(file, id))) notify("This browser won't keep the photo; after a reload, choose it again");
    amend({ photo: id, ...changes });
  };
  const { marks, photo: marked } = state.survey;
  if (!marks.length || id === marked) return use();
  notify(`The photo here has ${counted(marks.length, "mark")}. What should ${file.name} start with?`, {
    offers: [
      { label: "No marks", act: () => command(() => use({ marks: [], kind: "corner" })) },
      { label: "The same marks", act: () => command(use) },
    ],
  });
});

function question() {
  const { width, height, measures, lengths } = state.survey;
  return {
    photo: photo().size,
    corners: ofKind("corner").map(({ at }) => at),
    villages: ofKind("village").map(({ name, at }) => ({ colour: name, at })),
    islands: ofKind("island").map(({ at }) => at),
    width,
    height: height || null,
    measures,
    plank_lengths: lengths.split(/[\s,]+/).filter(Boolean),
  };
}

const measure = () => command(async () => {
  const asked = question();
  if (!asked.width) return notify("Give the length of the top edge", { tone: "bad" });
  change({ measured: { ...(await ask("survey", asked)), asked: JSON.stringify(asked) } });
});

function marking() {
  const { kind, marks } = state.survey;
  const tool = (each, label) => button(`${label} (${ofKind(each).length})`, () => pickKind(each),
    { "aria-pressed": kind === each, name: `${each}s`, "data-label": label });
  const advice = {
    corner: freeCorner() ? `Point at the ${freeCorner()} corner of the board.` : "All four corners are marked.",
    village: "Point at the centre of each village, and correct its colour here.",
    island: "Point at the centre of each island. They are numbered as you go.",
  };
  const colour = (mark) => input(mark.name, (name) => alter(marks.indexOf(mark), { name: name.trim().toLowerCase() }),
    { "aria-label": `Colour of village ${ofKind("village").indexOf(mark) + 1}`, size: 7 });
  const last = marks.findLastIndex((mark) => mark.kind === kind);
  return section("2. Mark it",
    row(tool("corner", "Corners"), tool("village", "Villages"), tool("island", "Islands")),
    h("p", { class: "prompt" }, advice[kind]),
    kind === "village" && row(ofKind("village").map(colour)),
    aside("Drag a mark to move it, or double-click to delete it. ",
      last >= 0 && button(`Delete the last ${kind}`, () => remove(last), { class: "link" })));
}

function measuring() {
  const { width, height, lengths, measures } = state.survey;
  const size = ([key, value]) =>
    field(MEASURES[key], number(value, (each) => amend({ measures: { ...measures, [key]: each } }), { name: key, min: 0 }));
  return section("3. Measure it, in millimetres",
    h("div", { class: "fields" },
      field("Top edge", number(width, (each) => amend({ width: each }), { name: "width" })),
      field("Left edge", number(height, (each) => amend({ height: each }), { name: "height", placeholder: "try from the photo" }))),
    field("Planks' lengths, shortest first", input(lengths, (each) => amend({ lengths: each }), { name: "plank_lengths" })),
    drawer("Other measures", h("div", { class: "fields" }, Object.entries(measures).map(size))),
    row(button("Make the board", measure, { class: "primary" })));
}

function result() {
  if (state.measured?.asked !== JSON.stringify(question())) return null;
  const { svg, size, spans, goals, warnings, file, game, settled, asked } = state.measured;
  if (!settled) return revealing(asked, banner("unsure", h("strong", {}, "Give the length of the left edge too."), aside(warnings[0])));
  const use = () => command(async () => {
    await load({ name: "puzzle.toml", text: game });
    change({ tab: "edit" });
  });
  return revealing(asked, section("4. Check and save it",
    h("div", { class: "preview" }, picture(svg)),
    aside(`${size.join(" × ")} mm, with ${counted(spans, "span")} that a plank can reach. Goals: `,
      Object.entries(goals).map((pair) => pair.join(" → ")).join(", "), "."),
    warnings.map((warning) => banner("unsure", warning)),
    row(
      button("Save the board file", () => download("board.toml", file), { class: "primary" }),
      button("Start a game on it", use))));
}

export function draw() {
  const shown = usual && photo();
  const picker = usual && filePicker(shown ? "Choose another photo" : "Choose a photo", { accept: "image/*", class: shown ? "" : "primary" }, choosePhoto);
  const first = section("1. Photograph your board",
    !shown && h("p", {}, "The standard board is our own layout, so your copy will differ. Measure yours, and every answer will fit your table."),
    aside("Take it from above, with all four corners in view. The photo stays in this browser."),
    row(picker));
  if (!shown) return { stage: h("div", { class: "blank" }, "Choose a photo, or drop it here."), panel: first };
  return {
    stage: markedPhoto(shown, state.survey.marks, usual.paints, { add, remove, move: (index, at) => alter(index, { at }) }),
    panel: [first, marking(), measuring(), result()],
  };
}
