// Marking the user's own way through: a line on the picture, or one that a finger traces.

import * as api from "./api.js";
import { $, place, write } from "./dom.js";
import { addStroke } from "./edits.js";
import { notify } from "./notice.js";
import { question, state, update, watch } from "./state.js";
import { takeTool } from "./tools.js";
import { marking } from "./words.js";

async function judge({ picture, attempt, edits }) {
  update({ mark: null });
  if (!attempt) return;
  const isWanted = () => attempt === state.attempt && edits === state.edits;
  try {
    const mark = await api.judge(picture, question(), attempt.path);
    if (isWanted()) update({ mark });
  } catch (error) {
    if (!isWanted()) return;
    if (!attempt.path) update({ attempt: null });
    notify(error.message);
  }
}

/** A stroke goes on from where the last one stopped. */
export function tracing(first) {
  const before = state.attempt?.path ?? [], stroke = [first];
  return {
    to(point) {
      stroke.push(point);
      update({ sketch: [...before, ...stroke].flat() });
    },
    end: () => addStroke(stroke),
  };
}

function drawMark({ answer, attempt, mark, tool }) {
  $("attempt").hidden = !answer?.start;
  $("trace").ariaPressed = tool === "trace";
  $("clear-attempt").hidden = !attempt;
  write("marking", attempt ? marking(mark) : "");
  $("stage").dataset.mark = mark?.status ?? "";
  const points = mark?.points ?? attempt?.path;
  for (const path of $("tried").children) path.setAttribute("d", points ? `M${points[0]}L${points.join(" ")}` : "");
  place($("fault"), mark?.fault?.at);
}

export function startAttempt() {
  $("trace").onclick = () => {
    takeTool(state.tool === "trace" ? "move" : "trace");
    $("stage").scrollIntoView({ block: "nearest" });
  };
  $("find-line").onclick = () => {
    takeTool("move");
    update({ attempt: { path: null } });
  };
  $("clear-attempt").onclick = () => update({ attempt: null, undone: [...state.undone, state.attempt] });
  watch(["attempt", "edits"], judge);
  watch(["answer", "attempt", "mark", "tool"], drawMark);
}
