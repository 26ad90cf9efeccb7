// Places the labels of a scatter plot so that none covers a point, a line or another label.

const LABEL_HEIGHT = 15;
const DOT_ROOM = 7;
const DISTANCES = [10, 20, 34, 52, 74, 100];
const DIRECTIONS = [0, 4, 7, 1, 5, 3, 6, 2].map((eighth) => {
  const angle = (eighth * Math.PI) / 4;
  return [Math.cos(angle), Math.sin(angle)];
});

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const within = (a, b) =>
  a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
const around = (x, y, room) => ({
  left: x - room,
  right: x + room,
  top: y - room,
  bottom: y + room,
});

/**
 * Gives each point {x, y, texts} a label with the first of its texts that has room, nearest
 * first. Earlier points choose first; one with no room at all gets no label.
 */
function placeLabels(points, segments, area) {
  const taken = points.map(({ x, y }) => around(x, y, DOT_ROOM));
  const onLine = segments.flatMap((ends) =>
    d3.quantize((share) => around(...d3.interpolateArray(...ends)(share), 1), 40),
  );
  const hits = (box, others) => others.some((other) => overlap(box, other));
  const isFree = (box) =>
    within(box, area) &&
    !hits(box, onLine) &&
    ![box, ...box.trail].some((part) => hits(part, taken));
  return points.flatMap((point) => {
    const label = point.texts.flatMap((text) => candidates(point, text, area)).find(isFree);
    if (!label) return [];
    taken.push(label, ...label.trail);
    return [label];
  });
}

function candidates(point, text, area) {
  const width = textWidth(text) + 4;
  return DISTANCES.flatMap((distance) =>
    DIRECTIONS.map(([dx, dy]) => {
      const along = (length) => [point.x + dx * length, point.y + dy * length];
      const [x, y] = along(distance);
      let left = x + (width * (Math.round(dx) - 1)) / 2;
      // Straight above or below its point, a label may slide sideways to stay in the plot.
      if (!Math.round(dx)) left = Math.max(area.left, Math.min(left, area.right - width));
      const top = y + (LABEL_HEIGHT * (Math.round(dy) - 1)) / 2;
      const trail = d3.range(14, distance, 6).map((length) => around(...along(length), 1));
      return {
        point,
        text,
        x,
        y,
        trail,
        left,
        top,
        right: left + width,
        bottom: top + LABEL_HEIGHT,
      };
    }),
  );
}
