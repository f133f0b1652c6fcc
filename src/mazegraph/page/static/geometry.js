// Points are [x, y], and lines are [x0, y0, x1, y1].

export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const between = (a, b, share = 0.5) => a.map((from, axis) => from + share * (b[axis] - from));
export const endsOf = (line) => [line.slice(0, 2), line.slice(2)];
export const cornersOf = ([x0, y0, x1, y1]) => [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];

const cross = (a, b) => a[0] * b[1] - a[1] * b[0];

/** The share of the way along a line at which it comes nearest to `point`. */
function nearestShare(line, point) {
  const [a, b] = endsOf(line), way = minus(b, a), to = minus(point, a);
  return Math.min(Math.max((to[0] * way[0] + to[1] * way[1]) / distance(a, b) ** 2 || 0, 0), 1);
}

export const distanceTo = (line, point) => distance(point, between(...endsOf(line), nearestShare(line, point)));

/** What is left of a `wall`, in no, one or two pieces, when a `gap` opens a door of that `width` in it. */
export function opened(wall, gap, width) {
  const [a, b] = endsOf(wall), [c, d] = endsOf(gap), length = distance(a, b);
  const along = cross(minus(a, c), minus(b, a)) / cross(minus(d, c), minus(b, a));
  const touching = [c, d, ...(along > 0 && along < 1 ? [between(c, d, along)] : [])];
  const shares = touching.filter((at) => distanceTo(wall, at) < width / 4).map((at) => nearestShare(wall, at));
  if (!shares.length) return [wall];
  const first = Math.min(...shares) - width / 2 / length, last = Math.max(...shares) + width / 2 / length;
  const pieces = [[0, first], [last, 1]].filter(([from, to]) => (to - from) * length > width / 2);
  return pieces.map((piece) => piece.flatMap((share) => between(a, b, share)).map((value) => Number(value.toFixed(1))));
}
