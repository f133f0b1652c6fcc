// Which part of the picture is on the stage. A point x, y is shown at left + x * scale, top + y * scale.

import { $, setVariables } from "./dom.js";
import { state, watch } from "./state.js";

const MARGIN = 18; // room for a badge at the picture's edge
const LARGEST_PIXEL = 48;
const SHARP = 3; // From this scale, pixels are drawn as squares.
export const ZOOM_STEP = 1.5;

const stage = $("stage");
let scale = 1, left = 0, top = 0, fitted = true;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const room = () => [stage.clientWidth, stage.clientHeight];
export const centre = () => room().map((side) => side / 2);
export const toStage = ([x, y]) => [left + x * scale, top + y * scale];
export const magnified = (length) => length * scale;

/** The nearest point of the picture, with no more digits than a pointer can mean. */
export function onPicture(point) {
  const digits = scale > SHARP ? 1 : 0;
  return point.map((value, axis) => Number(clamp(value, 0, state.picture.size[axis] - 1).toFixed(digits)));
}

export const toPicture = ([x, y]) => onPicture([(x - left) / scale, (y - top) / scale]);

const fittingScale = () =>
  Math.min(...room().map((side, axis) => Math.max(side - 2 * MARGIN, 1) / state.picture.size[axis]));

/** Put `point` of the picture at `spot` of the stage, as far as leaves the picture under the centre. */
function look(point, spot, newScale, isFitted = false) {
  [scale, fitted] = [newScale, isFitted];
  [left, top] = centre().map((middle, axis) =>
    clamp(spot[axis] - point[axis] * scale, middle - (state.picture.size[axis] - 1) * scale, middle),
  );
  setVariables(stage, { scale, left, top });
  $("world").setAttribute("transform", `translate(${left} ${top}) scale(${scale})`);
  stage.classList.toggle("enlarged", scale >= SHARP);
  stage.classList.toggle("fitted", fitted);
  stage.dispatchEvent(new Event("look"));
}

export function fit() {
  if (state.picture) look(state.picture.size.map((side) => (side - 1) / 2), centre(), fittingScale(), true);
}

/** The point at the centre and how far it is enlarged, which suit a stage of any size; null if it is fitted. */
export const looking = () =>
  fitted ? null : { point: centre().map((middle, axis) => (middle - [left, top][axis]) / scale), zoom: scale / fittingScale() };

function begin({ picture, lookAt }) {
  if (picture && lookAt) look(lookAt.point, centre(), lookAt.zoom * fittingScale());
  else fit();
}

export function pan([across, down]) {
  if (state.picture) look([0, 0], [left + across, top + down], scale);
}

export function zoom(factor, [x, y] = centre()) {
  if (!state.picture) return;
  const least = fittingScale();
  const newScale = clamp(scale * factor, least / ZOOM_STEP, Math.max(LARGEST_PIXEL, 2 * least));
  look([(x - left) / scale, (y - top) / scale], [x, y], newScale);
}

/** Pan to `point` if it is out of sight, and zoom in on it if the scale is under `least`. */
export function bringIntoView(point, least = 0) {
  const hidden = toStage(point).some((at, axis) => at < 0 || at > room()[axis]);
  if (hidden || scale < least) look(point, hidden ? centre() : toStage(point), Math.max(scale, least));
}

/** Fill the stage with a box x0, y0, x1, y1 of the picture. */
export function frame([x0, y0, x1, y1]) {
  const fitting = Math.min(...room().map((side, axis) => (side - 2 * MARGIN) / [x1 - x0, y1 - y0][axis]));
  look([(x0 + x1) / 2, (y0 + y1) / 2], centre(), fitting);
}

export function startCamera() {
  new ResizeObserver(() => (fitted ? fit() : pan([0, 0]))).observe(stage);
  watch(["picture"], begin);
  $("zoom-in").onclick = () => zoom(ZOOM_STEP);
  $("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
  $("zoom-fit").onclick = fit;
}
