// Changing the edits, and taking changes back.

import { opened } from "./geometry.js";
import { state, update } from "./state.js";

const CALM = { dragging: false, doubt: null, selected: null };

/** Where the start and the end are: as given, or else as found. A loaded file may give them in words. */
export function ends() {
  const found = state.answer?.edits === state.edits ? state.answer : {};
  const at = (name) => (Array.isArray(state.edits[name]) ? state.edits[name] : found[name]);
  return { start: at("start"), end: at("end") };
}

const isSet = (value) => value !== undefined && value !== null && (typeof value !== "object" || Object.keys(value).length > 0);
const tidy = (object) => Object.fromEntries(Object.entries(object).filter(([, value]) => isSet(value)));

/** Ends that were found are pinned by the first correction, or a new gap could move them. */
const pinned = (changes) => tidy({ ...state.edits, ...tidy(ends()), ...changes });

/** One step to undo. A radius has the unit of the scale, and so goes when that changes. */
export function replace({ reading, ...edits }) {
  // Corrections keep the reading that they were drawn on, for as long as there are any and the hints stay.
  const drawn = ["walls", "gaps", "bridges"].some((key) => isSet(edits[key]));
  if (drawn && edits.hints === state.edits.hints) edits.reading = reading ?? state.answer?.reading;
  else if (drawn && reading !== state.edits.reading) edits.reading = reading;
  const rescaled = edits.ruler !== state.edits.ruler || edits.size !== state.edits.size;
  const clearance = rescaled ? null : state.clearance;
  update({ edits: tidy(edits), history: [...state.history, state.edits], future: [], clearance, ...CALM });
}

export const edit = (changes) => replace(pinned(changes));

/** Change how the picture is read. The ends that were found in the old reading are not kept. */
export const hint = (changes) => replace({ ...state.edits, hints: tidy({ ...state.edits.hints, ...changes }) });

/** Add to the walls, the gaps, the bridges or the accepted doubts. A gap also opens the user's own walls. */
export function add(key, item) {
  const { walls = [], [key]: list = [] } = state.edits, width = state.answer?.corridor ?? 1;
  edit({ ...(key === "gaps" && { walls: walls.flatMap((wall) => opened(wall, item, width)) }), [key]: [...list, item] });
}

export const without = (edits, key, item) =>
  tidy({ ...edits, [key]: edits[key]?.filter((each) => String(each) !== String(item)) });

export const remove = (key, item) => replace(without(state.edits, key, item));

/** Move an end. All the moves until `drop` are one step to undo. */
export function drag(name, point) {
  const history = state.dragging ? state.history : [...state.history, state.edits];
  update({ edits: pinned({ [name]: point }), history, future: [], ...CALM, dragging: true });
}

export const drop = () => update({ dragging: false });

/** Take the edits from the top of one pile, and put the present ones on the other. */
function step(from, to) {
  if (!state[from].length) return;
  update({ edits: state[from].at(-1), [from]: state[from].slice(0, -1), [to]: [...state[to], state.edits], ...CALM });
}

export function undo() {
  if (state.anchor) update({ anchor: null, sketch: null });
  else step("history", "future");
}

export const redo = () => step("future", "history");
