// Mouse, pen and fingers on the stage: tap, drag, pinch and wheel.

import { tracing } from "./attempt.js";
import * as camera from "./camera.js";
import { $ } from "./dom.js";
import { drag, drop, ends } from "./edits.js";
import { between, distance, minus } from "./geometry.js";
import { moveCorner } from "./mending.js";
import { state, update } from "./state.js";
import { drawsLines, finish, preview, tap } from "./tools.js";

const SLOP = { mouse: 8, pen: 10, touch: 14 }; // A pointer that moves fewer pixels than this has tapped.
const WHEEL = { pixel: 0.002, line: 0.05, pinch: 0.01 }; // A touchpad's pinch comes as a wheel with Ctrl.

const stage = $("stage");
const down = new Map(); // where each pressed pointer is
let gesture = null; // { from, moved, move(to, last), end(at), cancel() }

function spot(event) {
  const box = stage.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

const panning = () => ({ move: (to, last) => camera.pan(minus(to, last)) });

function movingEnd(name, from) {
  const grip = minus(from, camera.toStage(ends()[name]));
  return { move: (to) => drag(name, camera.toPicture(minus(to, grip))), end: drop, cancel: drop };
}

function movingCorner(index, from) {
  const grip = minus(from, camera.toStage(state.corners[index]));
  return { move: (to) => moveCorner(index, camera.toPicture(minus(to, grip))) };
}

function following(from) {
  const stroke = tracing(camera.toPicture(from));
  return { move: (to) => stroke.to(camera.toPicture(to)), end: stroke.end, cancel: () => update({ sketch: null }) };
}

function gestureFrom(from, mark) {
  if (mark === $("start") || mark === $("end")) return movingEnd(mark.id, from);
  if (mark?.parentNode === $("corners")) return movingCorner([...$("corners").children].indexOf(mark), from);
  return state.tool === "trace" ? following(from) : drawsLines() ? drawing(from) : panning();
}

function drawing(from) {
  const first = camera.toPicture(from);
  return {
    move: (to) => preview(first, camera.toPicture(to)),
    end: (at) => finish(first, camera.toPicture(at)),
    cancel: () => update({ sketch: null }),
  };
}

function press(event) {
  if (!state.picture || event.button > 1 || event.target.closest("#question, #corners-bar")) return;
  const from = spot(event), mark = event.target.closest("button");
  down.set(event.pointerId, from);
  gesture?.cancel?.();
  if (down.size > 1) gesture = null;
  else if (event.button === 1) gesture = { ...panning(), from, moved: true };
  else gesture = { ...gestureFrom(from, mark), from, mark };
}

function move(event) {
  const last = down.get(event.pointerId), to = spot(event);
  if (!last) {
    if (state.anchor && drawsLines() && stage.contains(event.target)) preview(state.anchor, camera.toPicture(to));
    return;
  }
  if (gesture && !gesture.moved && distance(to, gesture.from) < (SLOP[event.pointerType] ?? SLOP.touch)) return;
  down.set(event.pointerId, to);
  // Capture waits for a move, because it would take a plain click away from a mark.
  stage.setPointerCapture(event.pointerId);
  if (down.size === 2) pinch(last, to, [...down].find(([id]) => id !== event.pointerId)[1]);
  else if (gesture) {
    gesture.moved = true;
    gesture.move(to, last);
  }
}

function pinch(last, to, other) {
  camera.zoom(distance(to, other) / distance(last, other) || 1, between(last, other));
  camera.pan(minus(between(to, other), between(last, other)));
}

function release(event) {
  if (!down.delete(event.pointerId)) return;
  const ended = gesture;
  gesture = down.size === 1 ? { ...panning(), moved: true } : null;
  if (event.type === "pointercancel") ended?.cancel?.();
  else if (ended?.moved) ended.end?.(spot(event));
  else if (ended && (!ended.mark || ended.mark.point)) tap(meant(ended));
}

/** A phone sends a near miss to a likely end too. But any point will do, so only a tap on its badge means it. */
function meant({ from, mark }) {
  return mark && distance(from, camera.toStage(mark.point)) <= mark.offsetWidth / 2 ? mark.point : camera.toPicture(from);
}

function wheel(event) {
  event.preventDefault();
  const rate = event.deltaMode ? WHEEL.line : event.ctrlKey ? WHEEL.pinch : WHEEL.pixel;
  camera.zoom(Math.exp(-event.deltaY * rate), spot(event));
}

export function startPointers() {
  stage.addEventListener("pointerdown", press);
  stage.addEventListener("wheel", wheel, { passive: false });
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}
