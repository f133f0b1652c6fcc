// Getting a picture: chosen, taken, dropped, pasted, an example, or the one that this tab had before.

import * as api from "./api.js";
import { $, element, write } from "./dom.js";
import { recall } from "./memory.js";
import { dismiss, notify } from "./notice.js";
import { FRESH, update, watch } from "./state.js";

const HINT = 15; // per cent of the route

let limit = Infinity;
let latest = null; // Only the file that was asked for last may be shown.

function show(picture, rest = {}) {
  update({ ...FRESH, reveal: $("no-spoilers").checked ? HINT : FRESH.reveal, picture, ...rest });
  scrollTo(0, 0);
}

/** Open a file, or a promise of one. `unsaved` says that the user has no copy on disk. */
async function open(name, coming, unsaved = false, image = undefined) {
  const mine = (latest = {});
  dismiss();
  update({ opening: name });
  try {
    const file = await coming;
    if (file.size + (image?.size ?? 0) > limit) throw new Error(`the file is too large: the limit is ${limit / 1e6} MB`);
    const picture = await api.upload({ file, image });
    if (latest === mine) show({ ...picture, file, image, unsaved });
  } catch (error) {
    if (latest !== mine) return;
    update({ opening: null });
    notify(`Cannot open “${name}”: ${error.message}`);
  }
}

/** Open the first of some files or, if one is a map's YAML, that with its picture. */
async function openFirst([...files], unsaved) {
  const yaml = files.find(({ name }) => /\.ya?ml$/i.test(name));
  if (!yaml) return files[0] && open(files[0].name, files[0], unsaved);
  const others = files.filter((file) => file !== yaml), text = await yaml.slice(0, 1e5).text();
  return open(yaml.name, yaml, unsaved, others.find(({ name }) => text.includes(name)) ?? others[0]);
}

function listenForFiles() {
  $("choose").onclick = $("another").onclick = () => $("file").click();
  $("take").onclick = () => $("photo").click();
  $("file").onchange = $("photo").onchange = ({ target }) => {
    openFirst(target.files, target === $("photo"));
    target.value = ""; // The same file may be chosen again.
  };
  addEventListener("paste", (event) => openFirst(event.clipboardData.files, true));

  const invite = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    invite(event.dataTransfer.types.includes("Files"));
  });
  addEventListener("dragleave", () => invite(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    invite(false);
    openFirst(event.dataTransfer.files);
  });
}

function offer({ name, title }) {
  const thumbnail = element("img", { alt: "", loading: "lazy", draggable: false, src: api.exampleAddress(name) });
  return element("button", { onclick: () => open(name, api.example(name), true) }, thumbnail, title);
}

function showScreen({ picture, opening }) {
  const name = opening ?? picture?.name;
  $("welcome").hidden = Boolean(name);
  $("work").hidden = $("another").hidden = !name;
  write("name", name);
  document.title = name ? `${name} – mazegraph` : "mazegraph";
}

export async function startOpening() {
  listenForFiles();
  $("home").onclick = () => {
    latest = null;
    show(null);
  };
  const start = await api.start();
  limit = start.limit;
  $("examples").append(...start.examples.map(offer));
  const before = recall(start.run);
  if (!latest) show(start.given, before);
  watch(["picture", "opening"], showScreen);
}
