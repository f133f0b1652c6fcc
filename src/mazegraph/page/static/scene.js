// Draws the picture, the view's layer, the route and the corrections.

import { backdropAddress, revive } from "./api.js";
import { $, place, setVariables, write } from "./dom.js";
import { cornersOf } from "./geometry.js";
import { state, watch } from "./state.js";

function drawPicture({ picture }) {
  // A new element, because one with a new source shows its old picture until the next has loaded.
  const image = $("picture").cloneNode();
  image.removeAttribute("src");
  $("picture").replaceWith(image);
  if (!picture) return;
  const show = () => (image.src = backdropAddress(picture));
  image.addEventListener("error", () => revive(picture).then(show, () => {}), { once: true });
  show();
  setVariables($("stage"), { width: picture.size[0], height: picture.size[1] });
}

let layerShown = null;

function drawLayer({ answer }) {
  if (answer?.corridor) setVariables($("stage"), { corridor: answer.corridor });
  const image = $("layer"), layer = (answer?.view === state.view && answer.layer) || null;
  if (layer === layerShown) return;
  layerShown = layer;
  URL.revokeObjectURL(image.src);
  image.onload = () => (image.hidden = !layerShown);
  if (layer) image.src = URL.createObjectURL(new Blob([layer], { type: "image/svg+xml" }));
  else image.hidden = true;
}

/** Path data for the first `share` of a route: the stretches in the open, and those under a bridge. */
function stretches({ points, under }, share) {
  const lengths = points.slice(1).map(([x, y], i) => Math.hypot(x - points[i][0], y - points[i][1]));
  const covered = new Set(under), data = { open: "", under: "" };
  let left = share < 1 ? share * lengths.reduce((sum, length) => sum + length, 0) : Infinity;
  for (let i = 0, last = null; i < lengths.length && left > 0; left -= lengths[i++]) {
    const kind = covered.has(i) ? "under" : "open", part = Math.min(1, left / lengths[i]);
    const to = points[i].map((from, axis) => from + part * (points[i + 1][axis] - from));
    data[kind] += `${kind === last ? "" : `M${points[i]}`}L${to}`;
    last = kind;
  }
  return data;
}

function drawRoute({ answer, reveal, attempt, tool }) {
  const share = attempt || tool === "trace" ? 0 : reveal / 100;
  const { open = "", under = "" } = answer?.route ? stretches(answer.route, share) : {};
  [open, open, under].forEach((data, i) => $("route").children[i].setAttribute("d", data));
  $("other").replaceChildren(...(share === 1 ? (answer?.alternatives ?? []) : []).flatMap(({ points }) => cased("other", points.flat())));
}

const outline = (corners) => [...corners, corners[0]].flat();

/** A line through x, y, x, y and so on, with a rim. */
function cased(kind, line) {
  return [`${kind} casing`, kind].map((classes) => {
    const path = document.createElementNS($("lines").namespaceURI, "path");
    path.setAttribute("class", classes);
    path.setAttribute("d", `M${line.slice(0, 2)}L${line.slice(2)}`);
    return path;
  });
}

function drawSketch({ sketch, tool, corners }) {
  if (corners || (sketch && tool === "crop")) return $("sketch").replaceChildren(...cased("frame", outline(corners ?? cornersOf(sketch))));
  $("sketch").replaceChildren(...(sketch ? cased(tool, sketch) : []));
}

function drawCorrections({ edits, selected }) {
  const drawn = (kind) => (edits[`${kind}s`] ?? []).flatMap((line) => cased(line === selected?.line ? `${kind} selected` : kind, line));
  const frames = [edits.hints?.crop && cornersOf(edits.hints.crop), edits.corners].filter(Boolean);
  const samples = [edits.hints?.floor, edits.hints?.wall_colour].filter(Boolean);
  const lines = [
    ...frames.flatMap((corners) => cased("frame", outline(corners))),
    ...samples.flatMap((at) => cased("sample", [...at, ...at])),
    ...["gap", "wall", "bridge"].flatMap(drawn),
  ];
  const ruler = edits.ruler?.split(","), line = ruler?.slice(0, 4).map(Number);
  $("corrections").replaceChildren(...lines, ...(ruler ? cased("ruler", line) : []));
  place($("measure"), ruler && [(line[0] + line[2]) / 2, (line[1] + line[3]) / 2]);
  write("measure", ruler?.[4].replace(/[a-z]+$/, " $&"));
}

export function startScene() {
  watch(["picture"], drawPicture);
  watch(["answer", "view"], drawLayer);
  watch(["answer", "reveal", "attempt", "tool"], drawRoute);
  watch(["edits", "selected"], drawCorrections);
  watch(["sketch", "corners"], drawSketch);
  watch(["opening", "picture"], ({ opening }) => $("work").classList.toggle("opening", Boolean(opening)));
}
