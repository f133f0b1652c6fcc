// Which picture is on show. The address names it, so Back, Forward and Reload all return to the work.

import * as api from "./api.js";
import { $, element, write } from "./dom.js";
import { forget, keepFile, keepWork, recent, workOn } from "./memory.js";
import { dismiss, notify } from "./notice.js";
import { FRESH, state, update, watch } from "./state.js";

const HINT = 15; // per cent of the route

const seen = new Map(); // the pictures of this visit, by their digests
let started = false;
let latest = null; // Only the picture that was asked for last may be shown.

function show(picture) {
  keepWork();
  const address = picture ? `#${picture.digest}` : "#";
  if (address !== (location.hash || "#")) history.pushState("visited", "", address);
  const work = picture && { edits: picture.edits, ...workOn(picture), ...($("no-spoilers").checked && { reveal: HINT }) };
  update({ ...FRESH, picture, ...work });
  showScreen(state);
  scrollTo(0, 0);
  if (!picture) return listRecent();
  seen.set(picture.digest, picture);
  keepFile(picture);
}

/** Show the picture that `fetch` gives. Returns the error, if there is one that the user can answer. */
export async function open(name, fetch) {
  const mine = (latest = {});
  dismiss();
  update({ opening: name });
  try {
    const picture = await fetch();
    if (latest === mine) show(picture);
  } catch (error) {
    if (latest !== mine) return;
    update({ opening: null });
    if (error.needs) return error;
    notify(`Cannot open “${name}”: ${error.message}`);
  }
}

function goHome() {
  latest = null;
  show(null);
}

async function follow() {
  const digest = location.hash.slice(1);
  if (!digest) return goHome();
  if (seen.has(digest)) return open(seen.get(digest).name, () => seen.get(digest));
  const kept = (await recent()).find((each) => each.digest === digest);
  await open(kept?.name ?? "the picture", () => api.open(kept?.source ?? {}));
}

async function listRecent() {
  const lines = (await recent()).map(({ name, page, source }) => {
    const onclick = () => open(name, () => api.open(source));
    return element("button", { className: "button", onclick }, page ? `${name}, page ${page}` : name);
  });
  $("recent-list").replaceChildren(...lines);
  $("recent").hidden = !lines.length;
}

function showScreen({ picture, opening }) {
  const name = opening ?? picture?.name;
  $("welcome").hidden = Boolean(name) || !started;
  $("work").hidden = $("another").hidden = !name;
  write("name", name);
  document.title = name ? `${name} – mazegraph` : "mazegraph";
  $("pager").hidden = !(picture?.pages > 1);
  if (!picture) return;
  Object.assign($("page"), { value: picture.page, max: picture.pages });
  write("pages", `of ${picture.pages}`);
  $("previous").disabled = picture.page <= 1;
  $("next").disabled = picture.page >= picture.pages;
}

function turnTo(page) {
  const { picture } = state;
  open(picture.name, () => api.turn(picture, Math.min(Math.max(Math.round(page) || 1, 1), picture.pages)));
}

/** Before anything measures the stage, which has no size while it is hidden. */
export const startScreens = () => watch(["picture", "opening"], showScreen);

export function startNavigation({ given }) {
  $("home").onclick = goHome;
  $("previous").onclick = () => turnTo(state.picture.page - 1);
  $("next").onclick = () => turnTo(state.picture.page + 1);
  $("page").onchange = ({ target }) => turnTo(target.valueAsNumber);
  $("forget").onclick = () => forget().then(() => (seen.clear(), listRecent()));
  addEventListener("popstate", follow);
  started = true;
  const isFirstVisit = !history.state && !location.hash;
  history.replaceState("visited", "");
  if (!latest && given && isFirstVisit) show({ ...given, source: {} });
  else if (!latest) follow();
}
