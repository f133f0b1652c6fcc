// Changing the edits, and taking changes back.

import { opened } from "./geometry.js";
import { isTrying, state, update } from "./state.js";

const CALM = { dragging: false, doubt: null, selected: null };

/** Where the start and the end are: as given, or else as found. A loaded file may give them in words. */
export function ends() {
  const found = state.answer?.edits === state.edits || state.edits.ends ? (state.answer ?? {}) : {};
  const at = (name) => (Array.isArray(state.edits[name]) ? state.edits[name] : found[name]);
  return { start: at("start"), end: at("end") };
}

const isSet = (value) => value !== undefined && value !== null && (typeof value !== "object" || Object.keys(value).length > 0);
const tidy = (object) => Object.fromEntries(Object.entries(object).filter(([, value]) => isSet(value)));

/** Ends that were found are pinned by the first correction, or a new gap could move them. */
function pinned(changes) {
  const { end, ...edits } = tidy({ ...state.edits, ...tidy(ends()), ...changes });
  return tidy({ ...edits, end: edits.ends ? null : end });
}

/** One step to undo. A radius has the unit of the scale, and so goes when that changes. */
export function replace({ reading, ...edits }, loaded = false) {
  // Corrections keep the reading that they were drawn on, for as long as there are any and the hints stay.
  const drawn = ["walls", "gaps", "bridges"].some((key) => isSet(edits[key]));
  if (drawn && edits.hints === state.edits.hints) edits.reading = reading ?? state.answer?.reading;
  else if (drawn && reading !== state.edits.reading) edits.reading = reading;
  const rescaled = edits.ruler !== state.edits.ruler || edits.size !== state.edits.size;
  if (rescaled && edits.clearance === state.edits.clearance && !loaded) edits.clearance = null;
  update({ edits: tidy(edits), history: [...state.history, state.edits], future: [], ...CALM });
}

export const edit = (changes) => replace(pinned(changes));

/** Change how the picture is read. The ends that were found in the old reading are not kept. */
export const hint = (changes) => replace({ ...state.edits, hints: tidy({ ...state.edits.hints, ...changes }) });

const same = (a, b) => String(a) === String(b);

/** The walls with a `gap` opened in them. What it cuts is noted, so that deleting it can mend that. */
function cut(walls, gap) {
  const cuts = walls.map((wall) => ({ gap, wall, pieces: opened(wall, gap, state.answer?.corridor ?? 1) }));
  update({ cuts: [...state.cuts, ...cuts.filter(({ wall, pieces }) => pieces[0] !== wall)] });
  return cuts.flatMap(({ pieces }) => pieces);
}

/** The walls as they would be if a `gap` had never been drawn. */
function uncut(walls, gap, others) {
  const noted = (wall) => state.cuts.findLast((each) => same(each.wall, wall) && others.some((other) => same(other, each.gap)));
  for (const { wall, pieces } of state.cuts.filter((each) => same(each.gap, gap))) {
    const later = [], left = (piece) => (noted(piece) ? (later.push(noted(piece).gap), noted(piece).pieces.flatMap(left)) : [piece]);
    const remains = pieces.flatMap(left), has = (line) => walls.some((each) => same(each, line));
    if (has(wall) || !remains.every(has)) continue;
    walls = [...walls.filter((each) => !remains.some((piece) => same(piece, each))), ...later.reduce(cut, [wall])];
  }
  return walls;
}

/** Add to the walls, the gaps, the bridges or the accepted doubts. A gap also opens the user's own walls. */
export function add(key, item) {
  const { walls = [], [key]: list = [] } = state.edits;
  edit({ ...(key === "gaps" && { walls: cut(walls, item) }), [key]: [...list, item] });
}

export const addEnd = (point) => edit({ ends: [...(state.edits.ends ?? [ends().end]), point] });

export const without = (edits, key, item) => tidy({ ...edits, [key]: edits[key]?.filter((each) => !same(each, item)) });

export function remove(key, item) {
  const edits = without(state.edits, key, item);
  if (key === "gaps") edits.walls = uncut(edits.walls ?? [], item, edits.gaps ?? []);
  replace(edits.ends?.length === 1 ? { ...edits, end: edits.ends[0], ends: null } : edits);
}

let dragged = 0; // which of several ends is on the move

/** Move an end. All the moves until `drop` are one step to undo. */
export function drag(name, point) {
  const history = state.dragging ? state.history : [...state.history, state.edits], several = name === "end" && state.edits.ends;
  if (several && !state.dragging) dragged = Math.max(0, several.findIndex((each) => same(each, ends().end)));
  update({ edits: pinned(several ? { ends: several.with(dragged, point) } : { [name]: point }), history, future: [], ...CALM, dragging: true });
}

export const drop = () => update({ dragging: false });

/** Take the edits from the top of one pile, and put the present ones on the other. */
function step(from, to) {
  if (!state[from].length) return;
  update({ edits: state[from].at(-1), [from]: state[from].slice(0, -1), [to]: [...state[to], state.edits], ...CALM });
}

/** During an attempt, only its strokes are taken back. */
export function undo() {
  const { anchor, attempt, undone } = state;
  if (anchor) update({ anchor: null, sketch: null });
  else if (!isTrying()) step("history", "future");
  else if (attempt) {
    const { path, strokes = [] } = attempt;
    const earlier = strokes.length > 1 ? { path: path.slice(0, strokes.at(-1)), strokes: strokes.slice(0, -1) } : null;
    update({ attempt: earlier, undone: [...undone, attempt] });
  }
}

export function redo() {
  if (!isTrying()) step("future", "history");
  else if (state.undone.length) update({ attempt: state.undone.at(-1), undone: state.undone.slice(0, -1) });
}

export function addStroke(points) {
  const { path, strokes = [] } = state.attempt ?? {};
  update({ attempt: { path: [...(path ?? []), ...points], strokes: [...strokes, path?.length ?? 0] }, undone: [], sketch: null });
}
