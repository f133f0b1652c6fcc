// Which picture is on show. The address names it, so Back, Forward and Reload all return to the work.

import * as api from "./api.js";
import { $, element, write } from "./dom.js";
import { forget, inherit, keepFile, keepWork, recent, workOn } from "./memory.js";
import { dismiss, notify } from "./notice.js";
import { FRESH, state, update, watch } from "./state.js";

const HINT = 15; // per cent of the route

const seen = new Map(); // the pictures of this visit, by their digests
let started = false;
let wanted = 1; // the page that is on its way
let latest = null; // Only the picture that was asked for last may be shown.

function show(picture) {
  keepWork();
  const address = picture ? `#${picture.digest}` : "#";
  if (address !== (location.hash || "#")) history.pushState("visited", "", address);
  const work = picture && { ...workOn(picture), ...($("no-spoilers").checked && { reveal: HINT }) };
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
    await inherit(picture);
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
  const kept = (await recent()).find((each) => each.digest === digest || each.seen?.[digest]);
  const source = { ...kept?.source, page: kept?.seen?.[digest] ?? kept?.source.page };
  await open(kept?.name ?? "the picture", () => api.open(source, digest));
}

async function listRecent() {
  const lines = (await recent()).map(({ name, page, source, digest }) => {
    const onclick = () => open(name, () => api.open(source, digest));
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
  Object.assign($("page"), { value: opening ? wanted : picture.page, max: picture.pages });
  write("pages", `of ${picture.pages}`);
  $("previous").disabled = $("page").valueAsNumber <= 1;
  $("next").disabled = $("page").valueAsNumber >= picture.pages;
}

function turnTo(page) {
  const { picture } = state;
  wanted = Math.min(Math.max(Math.round(page) || 1, 1), picture.pages);
  $("page").value = wanted;
  open(picture.name, () => api.turn(picture, wanted));
}

/** Before anything measures the stage, which has no size while it is hidden. */
export const startScreens = () => watch(["picture", "opening"], showScreen);

export function startNavigation({ given }) {
  $("home").onclick = goHome;
  $("previous").onclick = () => turnTo((state.opening ? wanted : state.picture.page) - 1);
  $("next").onclick = () => turnTo((state.opening ? wanted : state.picture.page) + 1);
  $("page").onchange = ({ target }) => turnTo(target.valueAsNumber);
  $("forget").onclick = () => forget().then(() => (seen.clear(), listRecent()));
  addEventListener("popstate", follow);
  started = true;
  const isFirstVisit = !history.state && !location.hash;
  history.replaceState("visited", "");
  if (!latest && given && isFirstVisit) open(given.name, () => api.withFiles(given));
  else if (!latest) follow();
}
