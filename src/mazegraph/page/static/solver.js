// Keeps the answer in step with the edits: one request at a time, and always for the latest.

import * as api from "./api.js";
import { without } from "./edits.js";
import { notify } from "./notice.js";
import { isCurrent, question, state, update, watch } from "./state.js";

const REFUSED = 422;

let awaited = null; // the picture that a request is out for
let sound = null; // the last question about this picture that was not refused

async function ask() {
  const { picture } = state, asked = question();
  awaited = picture;
  const reply = await api.solve(picture, asked).catch(({ message, status, culprit }) => {
    return { status: "error", error: message, refused: status === REFUSED, culprit };
  });
  if (picture !== state.picture) return; // Another was opened meanwhile.
  awaited = null;
  if (reply.status !== "error") sound = asked;
  // Only a drag shows answers that are already out of date: they are what makes the route follow.
  if (!state.dragging && !isCurrent(asked)) keepUp();
  else if (!takeBack({ ...reply, ...asked })) update({ answer: { ...reply, ...asked }, doubt: null });
}

/** The edits without the one that was refused. An end goes back to where it was, or else is asked for again. */
function mended(edits, [key, value]) {
  if (key === "end" && edits.ends) key = "ends";
  if (key !== "start" && key !== "end") return without(edits, key, value);
  if (String(edits[key]) !== String(value) && Array.isArray(edits[key])) return edits;
  const { start, end, ...rest } = edits, before = sound?.edits ?? {};
  return String(before[key]) === String(edits[key]) ? rest : { ...rest, start: before.start, end: before.end };
}

/** Once a change is meant, take it back if the library refuses it. Those made after it stay. */
function takeBack({ refused, culprit, error }) {
  if (!refused || state.dragging) return false;
  const { edits, history } = state;
  const has = (each) => JSON.stringify(mended(each, culprit)) !== JSON.stringify(each);
  if (culprit && has(edits)) {
    const first = history.indexOf(sound?.edits) + 1 || history.length, since = [...history.slice(first), edits];
    // The step that brought it goes, and the later ones lose it. If a crop has spoilt an old one, no step goes.
    const brought = history[first - 1] && !has(history[first - 1]) ? since.findIndex(has) : -1;
    const steps = [...history.slice(0, first), ...since.filter((_, i) => i !== brought).map((each) => mended(each, culprit))];
    const wasPlacing = ["start", "end"].includes(culprit[0]) && ["start", "end"].every((name) => String(edits[name]) !== String(state.answer?.[name]));
    update({ edits: steps.at(-1), history: steps.slice(0, -1), ...(wasPlacing && sound && { tool: "ends" }) });
  } else if (state.routes > 1 && sound?.routes === 1) update({ routes: 1 });
  else if (history.length) update({ edits: history.at(-1), history: history.slice(0, -1) });
  else return false;
  notify(error);
  return true;
}

function keepUp() {
  if (!state.picture || awaited === state.picture) return;
  if (!isCurrent()) ask();
  else takeBack(state.answer);
}

export function startSolver() {
  watch(["picture"], () => (sound = null));
  watch(["picture", "edits", "view", "routes", "answer", "dragging"], keepUp);
}
