// The panel beside the picture: the verdict, the hint, the moves, the robot and the command.

import { $, copy, element, write } from "./dom.js";
import { edit } from "./edits.js";
import { notify } from "./notice.js";
import { acting, isCurrent, isSecret, state, update, watch } from "./state.js";
import { caption, secondRoute, verdict } from "./words.js";

function drawVerdict(state) {
  const answer = state.opening ? null : state.answer, [headline, detail] = verdict(answer);
  $("work").dataset.status = answer?.status ?? "reading";
  $("work").ariaBusy = Boolean(answer) && !isCurrent();
  write("headline", headline);
  write("detail", detail);
  write("census", answer?.census?.replaceAll(" ", "\u00a0").replaceAll(",\u00a0", "\u00a0· "));
  $("retry").hidden = answer?.status !== "error" || answer.refused;
  $("hint").hidden = !answer?.route;
  $("takeaway").hidden = $("method").hidden = !answer?.corridor;
  $("repeat").hidden = !answer?.command;
  $("original").hidden = !state.picture?.source.unsaved;
}

function drawCommand({ answer }) {
  // A line may break between flags, but not at their hyphens.
  const parts = answer?.command?.split(/(?<= )(?=--)/) ?? [];
  $("command").replaceChildren(...parts.map((part) => element("span", {}, part)));
  write("copy", "Copy");
}

function drawMoves({ answer, reveal, attempt, tool }) {
  const { grid, route } = answer ?? {};
  $("grid").hidden = !route?.moves || Boolean(attempt) || tool === "trace";
  if ($("grid").hidden) return;
  write("grid-size", `Moves on its ${grid.columns} × ${grid.rows} grid`);
  write("moves", route.moves.slice(0, Math.round((route.moves.length * reveal) / 100)));
  write("copy-moves", "Copy");
}

function drawMore({ answer, edits, routes, tool }) {
  $("more").hidden = !answer?.start;
  $("swap-ends").disabled = Boolean(edits.ends);
  $("further").ariaPressed = tool === "further";
  $("second").ariaPressed = routes > 1;
  $("second").disabled = routes === 1 && (!answer?.route || isSecret() || Boolean(edits.via));
  write("others", routes > 1 && answer?.routes > 1 && !isSecret() ? secondRoute(answer) : "");
}

function drawRobot({ answer, edits: { clearance } }) {
  const commands = (!isSecret() && answer?.route?.commands) || [];
  $("driving").hidden = !commands.length;
  write("commands", commands.map((command) => command.join(" ")).join("\n"));
  write("copy-commands", "Copy");
  $("robot").hidden = !answer?.start;
  if (answer?.unit) write("radius-unit", answer.unit === "px" ? "pixels" : answer.unit);
  if (document.activeElement !== $("radius") || !clearance) $("radius").value = clearance ? parseFloat(clearance) : "";
  if (clearance || answer?.route?.waypoints) $("robot").open = true;
}

export function startPanel() {
  watch(["answer", "edits", "view", "routes", "opening", "picture"], drawVerdict);
  watch(["answer"], drawCommand);
  watch(["answer", "reveal", "attempt", "tool"], drawMoves);
  watch(["answer", "edits", "reveal", "attempt", "tool"], drawRobot);
  watch(["answer", "edits", "routes", "reveal", "attempt", "tool"], drawMore);
  watch(["answer", "tool", "anchor", "view", "attempt", "mark"], (state) => {
    write("caption", caption(state));
    $("caption").classList.toggle("prompt", acting() !== "move");
  });
  watch(["reveal"], ({ reveal }) => {
    $("reveal").value = reveal;
    write("revealed", reveal === 100 ? "the whole route" : reveal ? `the first ${reveal}%` : "nothing");
  });
  $("reveal").oninput = ({ target }) => update({ reveal: target.valueAsNumber });
  $("retry").onclick = () => update({ answer: null });
  $("copy").onclick = () => copy("command", "copy");
  $("copy-moves").onclick = () => copy("moves", "copy-moves");
  $("copy-commands").onclick = () => copy("commands", "copy-commands");
  $("radius").onchange = ({ target: { value, valueAsNumber, validity } }) => {
    if (validity.valid) return edit({ clearance: valueAsNumber > 0 ? `${Number(value)}${state.answer?.unit ?? "px"}` : null });
    notify("A radius is a number, and cannot be less than 0");
    $("radius").blur();
    drawRobot(state);
  };
}
