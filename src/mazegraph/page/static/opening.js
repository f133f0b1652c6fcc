// Getting a file: chosen, taken, dropped, pasted, or an example.

import * as api from "./api.js";
import { $, asked, element } from "./dom.js";
import { replace } from "./edits.js";
import { open } from "./navigation.js";
import { notify } from "./notice.js";
import { state } from "./state.js";

let limit = Infinity;

/** Open a source, or a promise of one. `unsaved` in it says that the user has no copy on disk. */
async function openSource(name, coming) {
  const unsure = await open(name, async () => {
    const source = await coming;
    if (source.file.size + (source.image?.size ?? 0) > limit) {
      throw new Error(`the file is too large: the limit is ${limit / 1e6} MB`);
    }
    return api.open(source);
  });
  const walls = unsure && (await asked("digits"));
  if (walls) openSource(name, { ...(await coming), walls });
}

async function loadEdits(file) {
  const { picture } = state;
  try {
    const edits = await api.readEdits(file);
    if (!picture) notify("Open the picture first, and then its edits");
    else if (picture === state.picture) replace(edits, true);
  } catch (error) {
    notify(`Cannot load “${file.name}”: ${error.message}`);
  }
}

/** Open the first of some files or, if one is a map's YAML, that with its picture; and then any edits file. */
async function openFiles([...files], unsaved) {
  const edits = files.find(({ name }) => /\.json$/i.test(name)), yaml = files.find(({ name }) => /\.ya?ml$/i.test(name));
  const others = files.filter((file) => file !== yaml && file !== edits);
  if (yaml) {
    const text = await yaml.slice(0, 1e5).text();
    await openSource(yaml.name, { file: yaml, image: others.find(({ name }) => text.includes(name)) ?? others[0] });
  } else if (others.length) await openSource(others[0].name, { file: others[0], unsaved });
  if (edits) loadEdits(edits);
}

const openText = (text) => text.trim() && openFiles([new File([text], "pasted.txt")], true);

function paste({ target, clipboardData }) {
  if (target.closest?.("input[type=number], textarea")) return;
  if (clipboardData.files.length) openFiles(clipboardData.files, true);
  else if (clipboardData.getData("text").includes("\n")) openText(clipboardData.getData("text"));
}

function listenForFiles() {
  $("choose").onclick = $("another").onclick = () => $("file").click();
  $("take").onclick = () => $("photo").click();
  $("load-edits").onclick = () => $("edits-file").click();
  $("type").onclick = async () => {
    $("text").value = "";
    if (await asked("typing")) openText($("text").value);
  };
  for (const input of [$("file"), $("photo"), $("edits-file")]) {
    input.onchange = () => {
      if (input === $("edits-file")) loadEdits(input.files[0]);
      else openFiles(input.files, input === $("photo"));
      input.value = ""; // The same file may be chosen again.
    };
  }
  addEventListener("paste", paste);

  const invite = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    invite(event.dataTransfer.types.includes("Files"));
  });
  addEventListener("dragleave", () => invite(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    invite(false);
    openFiles(event.dataTransfer.files);
  });
}

function offer({ name, title }) {
  const thumbnail = element("img", { alt: "", loading: "lazy", draggable: false, src: api.exampleAddress(name) });
  const onclick = () => openSource(name, api.example(name).then((file) => ({ file, unsaved: true })));
  return element("button", { onclick }, thumbnail, title);
}

/** Returns what the server says of itself. */
export async function startOpening() {
  listenForFiles();
  const start = await api.start();
  limit = start.limit;
  if (start.code) Object.assign($("code"), { src: start.code }).parentNode.hidden = false;
  $("examples").append(...start.examples.map(offer));
  return start;
}
