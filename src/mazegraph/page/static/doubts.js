// The doubts: a ring on the picture and a line in the panel for each, and the question that they ask.

import { bringIntoView, magnified, toStage } from "./camera.js";
import { $, element, place, sentence, setVariables, write } from "./dom.js";
import { add } from "./edits.js";
import { isCurrent, state, update, watch } from "./state.js";
import { takeTool } from "./tools.js";

const SMALLEST_RING = 22; // its radius in pixels of the screen, as in stage.css
const SPACE = 8;

const rings = new Map();

function open(doubt) {
  if (!isCurrent()) return;
  if (state.tool !== "move") takeTool("move");
  bringIntoView(doubt.at, SMALLEST_RING / Math.max(doubt.radius, 1));
  update({ doubt });
  $("stage").scrollIntoView({ block: "nearest" });
  $("question").focus({ preventScroll: true });
}

function button(doubt, index, properties, ...children) {
  const made = element("button", { ...properties, onclick: () => open(doubt) }, ...children);
  made.dataset.number = index + 1;
  return made;
}

function drawDoubts({ answer }) {
  const doubts = answer?.doubts ?? [];
  rings.clear();
  doubts.forEach((doubt, i) => {
    const ring = button(doubt, i, { className: "mark doubt", ariaLabel: `Doubt ${i + 1}: ${doubt.why}` });
    setVariables(ring, { radius: doubt.radius });
    rings.set(doubt, place(ring, doubt.at));
  });
  // The small rings go on top, where a large one cannot cover them.
  $("doubts").replaceChildren(...doubts.toSorted((a, b) => b.radius - a.radius).map((doubt) => rings.get(doubt)));
  const lines = doubts.map((doubt, i) => element("li", {}, button(doubt, i, {}, sentence(doubt.why))));
  $("doubt-list").replaceChildren(...lines);
}

function drawQuestion({ doubt }) {
  if (!doubt && $("question").contains(document.activeElement)) $("stage").focus({ preventScroll: true });
  $("question").hidden = !doubt;
  for (const [each, ring] of rings) ring.ariaExpanded = each === doubt;
  if (!doubt) return;
  write("asked", doubt.replies.wall ? "Is there a wall here?" : "Does the picture agree with the route?");
  write("why", sentence(doubt.why));
  for (const button of $("replies").children) button.hidden = !(button.value in doubt.replies);
  $("say-misread").hidden = !doubt.replies.right;
  placeQuestion();
}

/** Below the ring, or above it where there is more room; always within the stage. */
function placeQuestion() {
  if (!state.doubt) return;
  const card = $("question"), { clientWidth, clientHeight } = $("stage");
  const [x, y] = toStage(state.doubt.at), clear = Math.max(SMALLEST_RING, magnified(state.doubt.radius)) + SPACE;
  const top = y < clientHeight / 2 ? y + clear : y - clear - card.offsetHeight;
  const within = (value, most) => `${Math.max(SPACE, Math.min(value, most - SPACE))}px`;
  card.style.left = within(x - card.offsetWidth / 2, clientWidth - card.offsetWidth);
  card.style.top = within(top, clientHeight - card.offsetHeight);
}

function showWalls() {
  update({ doubt: null, view: "walls" });
  $("mend").scrollIntoView({ block: "nearest" });
}

export function startDoubts() {
  watch(["answer"], drawDoubts);
  watch(["doubt"], drawQuestion);
  $("stage").addEventListener("look", placeQuestion);
  for (const button of $("replies").children) button.onclick = () => add(...state.doubt.replies[button.value]);
  $("say-misread").onclick = showWalls;
}
