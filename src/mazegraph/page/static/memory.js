// Keeps the work on each picture in the browser, and the last few files, so that neither is ever lost.

import { looking } from "./camera.js";
import { state, watch } from "./state.js";

const KEPT = ["edits", "history", "future", "view", "reveal", "clearance"];
const MOST_STEPS = 200; // of undo
const MOST_FILES = 8;

const keyOf = (digest) => `mazegraph ${digest}`;

/** Storage may be full or switched off, and the page works without it. */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** The work on a picture: this tab's own, or else the latest of any tab. */
export const workOn = ({ digest }) =>
  attempt(() => JSON.parse(sessionStorage.getItem(keyOf(digest)) ?? localStorage.getItem(keyOf(digest))));

export function keepWork() {
  if (!state.picture || state.dragging) return;
  const work = Object.fromEntries(KEPT.map((key) => [key, state[key]]));
  const text = JSON.stringify({ ...work, history: work.history.slice(-MOST_STEPS), lookAt: looking() });
  for (const name of ["sessionStorage", "localStorage"]) attempt(() => window[name].setItem(keyOf(state.picture.digest), text));
}

const settled = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

async function withFiles(use) {
  try {
    const opening = indexedDB.open("mazegraph");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "digest" });
    const database = await settled(opening);
    const result = await settled(use(database.transaction("files", "readwrite").objectStore("files")));
    database.close();
    return result;
  } catch {
    return null;
  }
}

/** The pictures that were open last, the latest first: each with its `digest`, `name`, `page` and `source`. */
export const recent = async () => ((await withFiles((files) => files.getAll())) ?? []).sort((a, b) => b.time - a.time);

export async function keepFile({ digest, name, page, pages, source }) {
  await withFiles((files) => files.put({ digest, name, page: pages > 1 && page, source, time: Date.now() }));
  for (const old of (await recent()).slice(MOST_FILES)) await withFiles((files) => files.delete(old.digest));
}

export async function forget() {
  await withFiles((files) => files.clear());
  for (const name of ["sessionStorage", "localStorage"]) {
    attempt(() => Object.keys(window[name]).forEach((key) => key.startsWith(keyOf("")) && window[name].removeItem(key)));
  }
}

export function startMemory() {
  watch([...KEPT, "dragging"], keepWork);
  addEventListener("pagehide", keepWork);
}
