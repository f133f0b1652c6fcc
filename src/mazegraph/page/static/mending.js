// Help with the reading: a crop, samples of colour, the walls' shade, four corners, and one of several mazes.

import { fit, frame, onPicture } from "./camera.js";
import { $, asked, element, place, setVariables } from "./dom.js";
import { hint, replace } from "./edits.js";
import { between, cornersOf } from "./geometry.js";
import { state, update, watch } from "./state.js";
import { takeTool } from "./tools.js";

const INSET = 0.15; // of the way to the middle: where the corners first lie, if nothing shows where they belong

const whole = () => [0, 0, ...state.picture.size.map((side) => side - 1)];

function take(tool) {
  takeTool(state.tool === tool ? "move" : tool);
  $("stage").scrollIntoView({ block: "nearest" });
  if (state.tool === "crop") fit();
  if (state.tool !== "corners") return;
  const box = cornersOf(state.edits.hints?.crop ?? whole()), middle = between(box[0], box[2]);
  const corners = state.edits.corners ?? state.answer?.grid?.corners ?? box.map((at) => between(at, middle, INSET));
  update({ corners: corners.map(onPicture) });
}

export const moveCorner = (index, point) => update({ corners: state.corners.with(index, point) });

function swap() {
  const { floor, wall_colour, walls } = state.edits.hints ?? {};
  if (floor || wall_colour) hint({ floor: wall_colour, wall_colour: floor });
  else hint({ walls: (walls ?? state.answer?.shade) === "light" ? "dark" : "light" });
}

async function askSize() {
  if (!(await asked("size"))) return;
  const size = ["size-width", "size-height"].map((id) => $(id).valueAsNumber + $("size-unit").value).join(",");
  replace({ ...state.edits, size });
}

function box(crop, index) {
  const [x0, y0, x1, y1] = crop;
  const button = element("button", { className: "mark box", ariaLabel: `Maze ${index + 1}`, onclick: () => (hint({ crop }), frame(crop)) });
  setVariables(button, { wide: x1 - x0, high: y1 - y0 });
  return place(button, between([x0, y0], [x1, y1]));
}

function drawMending({ answer, picture, tool, edits }) {
  $("mend").hidden = !answer || answer.status === "several" || picture?.exact;
  for (const button of $("mend-tools").children) button.ariaPressed = button.value ? button.value === tool : null;
  $("set-size").hidden = !edits.corners && !answer?.grid;
}

export function startMending() {
  for (const button of $("mend-tools").children) if (button.value) button.onclick = () => take(button.value);
  $("swap").onclick = swap;
  $("set-size").onclick = askSize;
  $("whole").onclick = () => hint({ crop: whole() });
  $("another-maze").onclick = () => (replace({}), fit());
  $("corners-cancel").onclick = () => takeTool("move");
  $("corners-done").onclick = () => {
    replace({ ...state.edits, corners: state.corners });
    takeTool("move");
  };
  watch(["answer", "tool", "edits"], drawMending);
  watch(["answer"], ({ answer }) => {
    $("boxes").replaceChildren(...(answer?.status === "several" ? answer.mazes : []).map(box));
    $("whole").hidden = answer?.status !== "several";
    $("another-maze").hidden = !answer?.mazes?.length || answer.status === "several";
  });
  watch(["corners"], ({ corners }) => {
    $("corners-bar").hidden = !corners;
    [...$("corners").children].forEach((handle, i) => place(handle, corners?.[i]));
  });
}
