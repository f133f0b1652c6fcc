// The keyboard. Arrows move the end that has the focus, or else the picture under a crosshair.

import * as camera from "./camera.js";
import { removeSelected } from "./corrections.js";
import { $ } from "./dom.js";
import { drag, drop, ends, redo, undo } from "./edits.js";
import { moveCorner } from "./mending.js";
import { state, update } from "./state.js";
import { drawsLines, preview, takeTool, tap } from "./tools.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN = 8; // pixels of the screen
const STRIDE = 6; // Shift makes a step this many times longer.
const ZOOMS = {
  "+": () => camera.zoom(camera.ZOOM_STEP),
  "=": () => camera.zoom(camera.ZOOM_STEP),
  "-": () => camera.zoom(1 / camera.ZOOM_STEP),
  0: camera.fit,
};

const crosshair = () => camera.toPicture(camera.centre());

function nudge(name, way) {
  const step = Math.max(1, (state.answer?.corridor ?? 0) / 2);
  const point = camera.onPicture(ends()[name].map((value, axis) => value + way[axis] * step));
  drag(name, point);
  camera.bringIntoView(point);
}

function nudgeCorner(index, way) {
  const step = Math.max(...state.picture.size) / 200;
  moveCorner(index, camera.onPicture(state.corners[index].map((value, axis) => value + way[axis] * step)));
}

function scroll(way) {
  camera.pan(way.map((sign) => -sign * PAN));
  if (state.anchor && drawsLines()) preview(state.anchor, crosshair());
}

function escape() {
  if (state.doubt || state.selected) update({ doubt: null, selected: null });
  else if (state.anchor) undo();
  else takeTool("move");
}

/** What a key does where the focus is, if anything. */
function action({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return !altKey && { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  const way = ARROWS[key]?.map((sign) => sign * (shiftKey ? STRIDE : 1));
  if (way && (target === $("start") || target === $("end"))) return () => nudge(target.id, way);
  if (way && target.parentNode === $("corners")) return () => nudgeCorner([...$("corners").children].indexOf(target), way);
  if (way && target === $("stage")) return () => scroll(way);
  if ((key === "Enter" || key === " ") && target === $("stage")) return () => tap(crosshair());
  return { Escape: escape, Delete: removeSelected, Backspace: removeSelected, ...ZOOMS }[key];
}

export function startKeys() {
  addEventListener("keydown", (event) => {
    const act = state.picture && !event.target.closest?.("dialog, input[type=number]") && action(event);
    if (!act) return;
    event.preventDefault();
    act();
  });
  for (const badge of [$("start"), $("end")]) {
    badge.onkeyup = ({ key }) => key in ARROWS && drop();
    badge.onblur = drop;
    badge.onfocus = () => camera.bringIntoView(ends()[badge.id]);
  }
}
