// The list of the user's changes, from which any one can be deleted.

import { bringIntoView } from "./camera.js";
import { $, element, place } from "./dom.js";
import { hint, remove, replace } from "./edits.js";
import { between, endsOf } from "./geometry.js";
import { state, update, watch } from "./state.js";

const LISTS = { walls: "Wall", gaps: "Gap", bridges: "Bridge", via: "Checkpoint", ends: "End", accepted: "Answer" };
const HINTS = { crop: "Crop", floor: "Floor colour", wall_colour: "Wall colour", walls: "Swap", threshold: "Threshold" };
const OTHERS = { corners: "Corners", size: "Size", ruler: "Ruler", clearance: "Radius" };

export const removeSelected = () => state.selected && remove(state.selected.key, state.selected.line);

function select(key, line) {
  update({ selected: { key, line }, doubt: null });
  bringIntoView(between(...endsOf(line)));
}

function chip(name, discard, show) {
  const cross = element("button", { ariaLabel: `Delete ${name.toLowerCase()}`, onclick: discard }, "×");
  return element("li", {}, show ? element("button", { onclick: show }, name) : element("span", {}, name), cross);
}

function drawList({ edits }) {
  const named = (names, values = {}) => Object.entries(names).filter(([key]) => key in values);
  const chips = [
    ...named(HINTS, edits.hints).map(([key, name]) => chip(name, () => hint({ [key]: null }))),
    ...named(OTHERS, edits).map(([key, name]) => chip(name, () => replace({ ...edits, [key]: null }))),
    ...named(LISTS, edits).flatMap(([key, name]) =>
      edits[key].map((item, i) => {
        const isLine = Array.isArray(item) && item.length === 4;
        return chip(`${name} ${i + 1}`, () => remove(key, item), isLine && (() => select(key, item)));
      }),
    ),
  ];
  $("change-list").replaceChildren(...chips);
  $("changes").hidden = !Object.keys(edits).length;
}

export function startCorrections() {
  watch(["edits"], drawList);
  watch(["selected"], ({ selected }) => place($("delete"), selected && between(...endsOf(selected.line))));
  $("delete").onclick = removeSelected;
  $("restart").onclick = () => replace({});
}
