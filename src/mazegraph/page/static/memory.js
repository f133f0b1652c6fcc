// Keeps the work on each picture in the browser, and the last few files, so that neither is ever lost.

import { looking } from "./camera.js";
import { notify } from "./notice.js";
import { state, watch } from "./state.js";

const WORK = ["edits", "history", "future", "cuts", "attempt"]; // what the user has made
const KEPT = [...WORK, "view", "reveal", "routes"];
const MOST_STEPS = 200; // of undo
const MOST_FILES = 8;

const keyOf = (digest) => `mazegraph ${digest}`;
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

let known = {}; // the work as this tab last read or wrote it
let warned = false;

function stored(storage, digest) {
  try {
    return JSON.parse(window[storage].getItem(keyOf(digest)));
  } catch {
    return null; // Storage may be switched off, and the page works without it.
  }
}

function warn() {
  if (!warned) notify("This browser's storage is full or switched off, so your work is not being kept. Download Edits to save it");
  warned = true;
}

function store(storage, digest, work) {
  try {
    window[storage].setItem(keyOf(digest), JSON.stringify(work));
  } catch {
    warn();
  }
}

/** Release 0.2 kept the robot's radius beside the edits. */
const upgraded = ({ clearance, ...work }) => (clearance ? { ...work, edits: { ...work.edits, clearance } } : work);

/** The work on a picture: this tab's own, or else the latest of any tab. */
export function workOn({ digest, edits }) {
  const work = { edits, ...upgraded(stored("sessionStorage", digest) ?? stored("localStorage", digest) ?? {}) };
  known = work;
  return work.attempt?.path ? { ...work, tool: "trace" } : work;
}

/** All tabs share one copy. A tab changes it only by new work, and Undo then leads to what that displaced. */
export function keepWork() {
  if (!state.picture || state.dragging) return;
  const { digest } = state.picture, shared = stored("localStorage", digest);
  const work = Object.fromEntries(KEPT.map((key) => [key, state[key]]));
  Object.assign(work, { history: work.history.slice(-MOST_STEPS), lookAt: looking() });
  const differs = (other) => !same(work.edits, other.edits) || !same(work.attempt, other.attempt ?? null);
  const isNew = differs(known), isBehind = shared && differs(upgraded(shared));
  if (isNew || !isBehind) store("sessionStorage", digest, work);
  if (isNew && shared && !same(shared.edits, known.edits)) work.history = [...work.history, ...shared.history, shared.edits].slice(-MOST_STEPS);
  if (isNew || !shared) store("localStorage", digest, work);
  else if (!isBehind) store("localStorage", digest, { ...work, history: shared.history });
  known = work;
}

const settled = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

/** Gives undefined if the browser refuses. */
async function withFiles(use) {
  try {
    const opening = indexedDB.open("mazegraph");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "digest" });
    const database = await settled(opening), transaction = database.transaction("files", "readwrite");
    const request = use(transaction.objectStore("files"));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    database.close();
    return request.result;
  } catch {
    return undefined;
  }
}

/** The files that were open last, the latest first: each with its `digest`, `name`, `page` and `source`. */
export const recent = async () => ((await withFiles((files) => files.getAll())) ?? []).sort((a, b) => b.time - a.time);

/** A file of several pages is kept once, with the page that each digest stands for in `seen`. */
export async function keepFile({ digest, name, page, pages, source }) {
  const isSameFile = (old) => old.page && old.name === name && old.source.file?.size === source.file?.size;
  const earlier = pages > 1 ? (await recent()).filter(isSameFile) : [];
  const seen = Object.assign({}, ...earlier.map((old) => ({ ...old.seen, [old.digest]: old.page })));
  if (!(await withFiles((files) => files.put({ digest, name, page: pages > 1 && page, seen, source, time: Date.now() })))) return warn();
  for (const old of earlier) if (old.digest !== digest) await withFiles((files) => files.delete(old.digest));
  for (const old of (await recent()).slice(MOST_FILES)) await withFiles((files) => files.delete(old.digest));
}

/** Release 0.2 filed a text or a map under its walls alone. That work passes to the file that it was done on. */
export async function inherit({ digest, formerly, source }) {
  const work = digest !== formerly && !stored("localStorage", digest) && stored("localStorage", formerly);
  if (!work) return;
  const old = (await recent()).find((each) => each.digest === formerly)?.source.file;
  if (old && source.file && (await old.text()) !== (await source.file.text())) return;
  store("localStorage", digest, stored("sessionStorage", formerly) ?? work);
  if (!stored("localStorage", digest)) return;
  localStorage.removeItem(keyOf(formerly));
  await withFiles((files) => files.delete(formerly));
}

export async function forget() {
  await withFiles((files) => files.clear());
  for (const name of ["sessionStorage", "localStorage"]) {
    for (const key of Object.keys(window[name])) if (key.startsWith(keyOf(""))) window[name].removeItem(key);
  }
}

export function startMemory() {
  watch([...KEPT, "dragging"], keepWork);
  addEventListener("pagehide", keepWork);
}
