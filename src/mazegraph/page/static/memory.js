// Keeps a tab's work when the page is reloaded.

import { watch } from "./state.js";

const KEY = "mazegraph";

/** What this tab held during this `run` of the server, if anything. From now on its work is stored. */
export function recall(run) {
  const stored = attempt(() => JSON.parse(sessionStorage.getItem(KEY)));
  watch(["picture", "edits", "dragging", "reveal"], ({ picture, edits, history, dragging, reveal }) => {
    if (dragging) return;
    const work = picture && { picture: { ...picture, file: undefined, image: undefined }, edits, history, reveal };
    attempt(() => sessionStorage.setItem(KEY, JSON.stringify({ run, work })));
  });
  return (stored?.run === run && stored.work) || {};
}

/** Storage may be full or switched off, and the page works without it. */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
