// What the page says: the verdict, and the caption under the picture.

import { sentence } from "./dom.js";

const VIEWS = {
  route: "Drag S or E, and the route follows.",
  walls: "The walls as they were read. Blue is outside the maze.",
  graph: "Discs are junctions, and squares are dead ends.",
  filled: "Dead ends are filled from purple to yellow. The way through is left.",
  fronts: "The distance from the start, from purple (near) to yellow (far).",
};
const TOOLS = {
  wall: "Draw a line where a wall is missing.",
  gap: "Draw a line through a wall to open it.",
  bridge: "Draw a line between two corridors that a bridge joins.",
  ruler: "Draw a line along something whose length you know.",
};

function measured({ route: { length, unit }, lattice, corridor }) {
  const digits = length >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  const counted = `${lattice && corridor <= 1 ? "step" : "pixel"}${length === 1 ? "" : "s"}`;
  return `${length.toLocaleString("en-GB", digits)}\u00a0${["px", "steps"].includes(unit) ? counted : unit}`;
}

function advice(doubts) {
  if (!doubts.some((doubt) => doubt.replies)) return "Check it against the picture where it is circled.";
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
      const more = answer.doubts.length ? " If a circled wall is really open, tap it." : "";
      return ["No route", `Nothing joins the start to the end.${more}`];
    }
    case "no-ends": {
      const more = answer.candidates.length ? " The numbered spots are likely, but any point will do." : "";
      return ["Where are the ends?", `Tap the start, then the end.${more}`];
    }
    case "no-maze":
      return ["No maze found", "If there is one, crop the picture to it, or take it again closer and in even light."];
    case "error":
      return ["Cannot solve this", sentence(answer.error)];
    default:
      return ["Reading the picture", "This takes a moment, and longer the very first time."];
  }
}

export function caption({ answer, tool, anchor, view }) {
  if (tool === "ends") return anchor ? "Now tap the end." : "Tap the start.";
  if (tool !== "move") return anchor ? "Now tap the other end of the line." : TOOLS[tool];
  if (view !== "route") return answer?.layer ? VIEWS[view] : "";
  if (answer?.status === "no-route") return "Orange is reached from the start, and blue from the end.";
  return answer?.route ? VIEWS.route : "";
}
