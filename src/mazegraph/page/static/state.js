// All that this tab knows. Values are replaced and never changed, so identity tells what is new.

export const FRESH = {
  picture: null, // as the server describes it, with the `source` that it came from
  opening: null, // the name of a file that is on its way to the server
  edits: {}, // as in an edits file
  history: [], // earlier edits, for undo
  future: [], // undone edits, for redo
  dragging: false, // an end is on the move, so `edits` is not yet meant
  view: "route",
  routes: 1, // how many to show
  cuts: [], // each { gap, wall, pieces }: what a gap has left of a wall that the user drew
  answer: null, // the server's last, with the `edits`, `view` and `routes` that it is for
  tool: "move",
  anchor: null, // the first of a tool's two points
  sketch: null, // the line that is being drawn
  corners: null, // four points, while they are being dragged into place
  doubt: null, // the one that is being asked about
  selected: null, // a correction: the `key` of its list, and its `line`
  attempt: null, // { path, strokes } to be marked, with where each stroke begins; no path means a line on the picture
  undone: [], // undone attempts, for redo
  mark: null, // what the server said of that
  lookAt: null, // the part of the picture to show first
  reveal: 100, // per cent of the route
};

export const state = { ...FRESH };

const watchers = [];

/** Call `react` now, and whenever one of `keys` changes. */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react(state);
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => changes[key] !== state[key]);
  Object.assign(state, changes);
  for (const { keys, react } of watchers) if (keys.some((key) => changed.includes(key))) react(state);
}

/** All that an answer depends on, besides the picture. */
export const question = () => ({ edits: state.edits, view: state.view, routes: state.routes });

/** Whether an answer, by default the one on show, is to the present question. */
export const isCurrent = (answer = state.answer) =>
  Object.entries(question()).every(([key, value]) => answer?.[key] === value);

/** The tool that a tap uses. Where the page asks for the ends, Move gives them. */
export const acting = () => (state.tool === "move" && state.answer?.status === "no-ends" ? "ends" : state.tool);

export const isTrying = () => Boolean(state.attempt) || state.tool === "trace";

/** Whether the user wants to find the way, and may not be shown it. */
export const isSecret = () => state.reveal < 100 || isTrying();
