// The marks that can be pressed: the two ends, and the places that may be ends.

import { bringIntoView, magnified } from "./camera.js";
import { $, element, place } from "./dom.js";
import { ends } from "./edits.js";
import { distance } from "./geometry.js";
import { acting, state, watch } from "./state.js";
import { tap } from "./tools.js";

const APART = 30; // pixels of the screen: the width of a badge

function drawEnds({ anchor, answer }) {
  const placing = acting() === "ends", { start, end } = placing && anchor ? { start: anchor } : ends();
  place($("start"), start);
  place($("end"), end);
  place($("anchor"), !placing && anchor);
  const checkpoints = (answer?.via ?? []).map((at, i) => place(element("span", { className: "mark badge" }, i + 1), at));
  const others = (answer?.further ?? []).map((at) => place(element("span", { className: "mark badge further" }, "E"), at));
  $("via").replaceChildren(...checkpoints, ...others);
}

function candidate(point, index) {
  const button = element("button", { className: "mark badge candidate" }, index + 1);
  button.ariaLabel = `Likely end ${index + 1}`;
  button.point = point;
  button.onclick = ({ detail }) => detail || tap(point); // By a key. A pointer's taps are all handled alike.
  button.onfocus = () => bringIntoView(point);
  return place(button, point);
}

/** A spot that would lie under another, or under the start, waits until the picture is enlarged. */
function spaceCandidates() {
  const shown = state.anchor ? [state.anchor] : [];
  $("candidates").hidden = acting() !== "ends";
  [...$("candidates").children].forEach((button, i) => {
    const point = state.answer?.candidates?.[i];
    button.hidden = !point || shown.some((other) => magnified(distance(point, other)) < APART);
    if (!button.hidden) shown.push(point);
  });
}

export function startMarks() {
  watch(["answer", "edits", "tool", "anchor"], drawEnds);
  watch(["answer"], ({ answer }) => $("candidates").replaceChildren(...(answer?.candidates ?? []).map(candidate)));
  watch(["answer", "tool", "anchor"], spaceCandidates);
  $("stage").addEventListener("look", spaceCandidates);
}
