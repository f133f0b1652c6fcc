// Saving files.

import * as api from "./api.js";
import { $, element } from "./dom.js";
import { notify } from "./notice.js";
import { question, state, watch } from "./state.js";

const KEPT = 60_000; // milliseconds, for the browser to read the file in

const NAMES = { edits: "edits.json", waypoints: "waypoints.csv", "clean-svg": "clean.svg", "clean-pdf": "clean.pdf" };

function save(content, name) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT);
}

async function download(button) {
  const { picture, view } = state, kind = button.value;
  const stem = picture.name.replace(/^.*[\\/]/, "").replace(/(.)\.[^.]*$/, "$1");
  const name = `${stem}.${NAMES[kind] ?? `${view}.${kind}`}`;
  button.ariaBusy = true;
  try {
    save(await api.download(picture, kind, question()), name);
  } catch (error) {
    notify(error.message);
  }
  button.ariaBusy = false;
}

export function startDownloads() {
  for (const button of $("downloads").children) button.onclick = () => download(button);
  watch(["answer"], ({ answer }) => {
    const has = { waypoints: answer?.route, "clean-svg": answer?.corridor, "clean-pdf": answer?.corridor };
    for (const button of $("downloads").children) button.disabled = !(button.value in has ? has[button.value] : answer?.command);
  });
  $("save-picture").onclick = () => save(state.picture.source.file, state.picture.name);
}
