// The tools. Most take two points, from a drag or from two taps.

import { magnified } from "./camera.js";
import { $, asked } from "./dom.js";
import { add, addEnd, addStroke, edit, ends, hint, redo, replace, undo } from "./edits.js";
import { distance, distanceTo } from "./geometry.js";
import { acting, isCurrent, isSecret, isTrying, state, update, watch } from "./state.js";

const FINGER = 14; // pixels of the screen: how near two taps are to be one place
const LINES = ["wall", "gap", "bridge"];
const TELLING = ["filled", "front"]; // views that show the way

export const drawsLines = () => [...LINES, "ruler", "crop"].includes(state.tool);

export const takeTool = (tool) => update({ tool, anchor: null, sketch: null, corners: null, doubt: null, selected: null });

export const preview = (first, second) => update({ sketch: [...first, ...second] });

/** The smallest ring round `point` that asks about a wall. */
function doubtAt(point) {
  const isHit = ({ at, radius, replies }) => replies.wall && magnified(distance(at, point) - radius) < FINGER / 2;
  return isCurrent() && state.answer.doubts?.filter(isHit).sort((a, b) => a.radius - b.radius)[0];
}

function correctionAt(point) {
  const all = LINES.flatMap((kind) => (state.edits[`${kind}s`] ?? []).map((line) => ({ key: `${kind}s`, line })));
  const [nearest] = all.sort((a, b) => distanceTo(a.line, point) - distanceTo(b.line, point));
  return nearest && magnified(distanceTo(nearest.line, point)) < FINGER ? nearest : null;
}

export function tap(point) {
  const tool = acting(), doubt = !state.anchor && LINES.includes(tool) && doubtAt(point);
  if (doubt) update({ doubt });
  else if (state.doubt) update({ doubt: null });
  else if (tool === "move") update({ selected: correctionAt(point) });
  else if (tool === "trace") addStroke([point]);
  else if (tool === "further") {
    addEnd(point);
    takeTool("move");
  } else if (tool === "floor" || tool === "wall_colour") mendWith({ [tool]: point, walls: null });
  else if (state.anchor) finish(state.anchor, point);
  else if (tool !== "corners") update({ anchor: point });
}

function mendWith(hints) {
  takeTool("move");
  hint(hints);
}

export function finish(first, second) {
  const tool = acting(), line = [...first, ...second];
  // A double tap is one tap, except that a wall of no length plugs the corridor.
  if (magnified(distance(first, second)) < FINGER && !["wall", "gap"].includes(tool)) return update({ sketch: null });
  update({ anchor: null, sketch: tool === "ruler" ? line : null });
  if (tool === "ruler") askLength(line);
  else if (tool === "crop") mendWith({ crop: line });
  else if (tool !== "ends") add(`${tool}s`, line);
  else {
    const holds = ([x0, y0, x1, y1]) => [first, second].every(([x, y]) => x >= x0 && x <= x1 && y >= y0 && y <= y1);
    const crop = state.answer?.mazes?.find(holds), chosen = state.edits.hints?.crop;
    if (crop && chosen && !holds(chosen)) replace({ hints: { crop }, start: first, end: second });
    else edit({ start: first, end: second, ends: null });
    takeTool("move");
  }
}

async function askLength(line) {
  const reply = asked("ruler");
  $("ruler-length").select();
  if (await reply) edit({ ruler: `${line},${$("ruler-length").valueAsNumber}${$("ruler-unit").value}` });
  takeTool("move");
}

function drawTools({ view, answer, history, future, anchor, attempt, undone }) {
  const tool = acting(), unread = !answer || answer.status === "several";
  Object.assign($("stage").dataset, { tool, view });
  for (const input of $("tools").elements) {
    const needsWalls = answer?.status === "no-maze" && !["move", "ends"].includes(input.value);
    Object.assign(input, { checked: input.value === tool, disabled: unread || needsWalls });
  }
  for (const input of document.getElementsByName("view")) {
    const needsEnds = !answer?.start && !["route", "walls"].includes(input.value);
    const tells = isSecret() && TELLING.includes(input.value);
    Object.assign(input, { checked: input.value === view, disabled: unread || needsEnds || tells });
  }
  $("undo").disabled = !anchor && !(isTrying() ? attempt : history.length);
  $("redo").disabled = !(isTrying() ? undone : future).length;
}

export function startTools() {
  $("tools").onchange = ({ target }) => takeTool(target.value);
  $("swap-ends").onclick = () => edit({ start: ends().end, end: ends().start, via: state.edits.via?.toReversed() });
  $("further").onclick = () => takeTool(state.tool === "further" ? "move" : "further");
  $("second").onclick = () => update({ routes: state.routes > 1 ? 1 : 2 });
  $("views").onchange = $("method-views").onchange = ({ target }) => update({ view: target.value });
  $("undo").onclick = undo;
  $("redo").onclick = redo;
  watch(["reveal", "attempt", "tool", "view"], ({ view }) => isSecret() && TELLING.includes(view) && update({ view: "route" }));
  watch(["tool", "view", "answer", "history", "future", "anchor", "reveal", "attempt", "undone"], drawTools);
}
