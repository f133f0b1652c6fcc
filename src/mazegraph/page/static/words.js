// What the page says: the verdict, and the caption under the picture.

import { sentence } from "./dom.js";
import { acting } from "./state.js";

const VIEWS = {
  route: "Drag S or E, and the route follows.",
  walls: "The walls as they were read. Blue is outside the maze.",
  graph: "Discs are junctions, and squares are dead ends.",
  filled: "Dead ends are filled from purple to yellow. The way through is left.",
  front: "The distance from the start, from purple (near) to yellow (far).",
};
const TOOLS = {
  wall: "Draw a line where a wall is missing.",
  gap: "Draw a line through a wall to open it.",
  bridge: "Draw a line between two corridors that a bridge joins.",
  ruler: "Draw a line along something whose length you know.",
  crop: "Drag a box round the maze, or tap two opposite corners.",
  floor: "Tap the floor of the maze.",
  wall_colour: "Tap a wall.",
  corners: "Drag the four corners onto those of the maze.",
  further: "Tap another end. The route goes to the nearest.",
  trace: "Trace your way from S to E. Lift your finger and go on as you like.",
};

const BLOCKED = { robot: "The robot is too wide.", outside: "An end is shut out of the maze, so drag it in, or draw a gap." };

function measured({ route: { length, unit }, lattice, corridor }) {
  const digits = length >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  const counted = `${lattice && corridor <= 1 ? "step" : "pixel"}${length === 1 ? "" : "s"}`;
  return `${length.toLocaleString("en-GB", digits)}\u00a0${["px", "steps"].includes(unit) ? counted : unit}`;
}

function advice(doubts) {
  return `Tap ${doubts.length === 1 ? "the" : "each"} circle and say what is there.`;
}

/** A headline and a sentence or two. */
export function verdict(answer) {
  switch (answer?.status) {
    case "solved":
      return ["Solved", `The shortest route is ${measured(answer)} long.`];
    case "uncertain":
      return ["Not sure", `This route of ${measured(answer)} may be wrong. ${advice(answer.doubts)}`];
    case "no-route": {
      if (answer.blocked) return ["No route", `${BLOCKED[answer.blocked]} ${sentence(answer.because)}`];
      const more = answer.doubts.length ? " If a circled wall is really open, tap it." : "";
      return ["No route", `Nothing joins the start to the end.${more}`];
    }
    case "no-ends": {
      const more = answer.candidates.length ? " The numbered spots are likely, but any point will do." : "";
      return ["Where are the ends?", `Tap the start, then the end.${more}`];
    }
    case "no-maze":
      return ["No maze found", "If there is one, tap Ends and place them, or mend the reading below."];
    case "several":
      return ["Which maze?", `There are ${answer.mazes.length} here. Tap the one to solve.`];
    case "error":
      return ["Cannot solve this", sentence(answer.error)];
    default:
      return ["Reading the picture", "This takes a moment, and longer the very first time."];
  }
}

export function secondRoute(answer) {
  const [other] = answer.alternatives ?? [];
  return other ? `The blue route is ${measured({ ...answer, route: { ...answer.route, ...other } })} long.` : "There is no second route.";
}

/** What is said of an attempt. */
export function marking(mark) {
  if (!mark) return "Marking…";
  const right = `right, ${mark.shortest ? "and" : "but not"} a shortest route`;
  const words = mark.fault ? `wrong: ${mark.fault.why}` : mark.finished ? right : "unfinished: no mistake so far";
  return sentence(mark.status === "uncertain" ? `the maze may be misread, but it seems ${words}` : words);
}

export function caption({ answer, anchor, view, attempt, mark }) {
  const tool = acting();
  if (attempt && ["move", "trace"].includes(tool)) return marking(mark);
  if (anchor && tool === "crop") return "Now tap the opposite corner.";
  if (tool === "ends") return anchor ? "Now tap the end." : "Tap the start.";
  if (tool !== "move") return anchor ? "Now tap the other end of the line." : TOOLS[tool];
  if (view !== "route") return answer?.layer ? VIEWS[view] : "";
  if (answer?.status === "no-route") return answer.layer ? "Orange is reached from the start, and blue from the end." : "";
  return answer?.route ? VIEWS.route : "";
}
