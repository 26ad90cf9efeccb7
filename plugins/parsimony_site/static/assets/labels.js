// Gives every point of a scatter plot a label that covers no point and no other label.

const LABEL_HEIGHT = 15;
const DOT_ROOM = 7;
const DISTANCES = [10, 20, 34, 52];
const DIRECTIONS = [0, 4, 7, 1, 5, 3, 6, 2].map((eighth) => {
  const angle = (eighth * Math.PI) / 4;
  return [Math.cos(angle), Math.sin(angle)];
});

const around = (x, y, room) => ({
  left: x - room,
  right: x + room,
  top: y - room,
  bottom: y + room,
});

/** Which pixels of a plot are in use. Those outside it always are. */
function occupancy(area) {
  const width = Math.ceil(area.right) + 1;
  const used = new Uint8Array(width * (Math.ceil(area.bottom) + 1));
  return {
    take({ left, right, top, bottom }) {
      for (let y = Math.max(Math.floor(top), 0); y < bottom; y++)
        used.fill(1, y * width + Math.max(left, 0), y * width + Math.min(right, width));
    },
    isFree({ left, right, top, bottom }) {
      if (left < area.left || right > area.right || top < area.top || bottom > area.bottom)
        return false;
      for (let y = Math.floor(top); y < bottom; y++)
        for (let x = Math.floor(left); x < Math.floor(right); x++)
          if (used[y * width + x]) return false;
      return true;
    },
  };
}

/**
 * Labels each point {x, y, texts} with the first of its texts that has room close by, clear of
 * the `segments`. Earlier points choose first. The rest get their last text at the nearest free
 * place, however far, with a line that leads to it.
 */
function placeLabels(points, segments, area) {
  const [solid, lines] = [occupancy(area), occupancy(area)];
  for (const { x, y } of points) solid.take(around(x, y, DOT_ROOM));
  for (const ends of segments)
    d3.quantize((share) => lines.take(around(...d3.interpolateArray(...ends)(share), 1)), 60);

  const labels = new Map();
  function settleOn(label) {
    if (!label) return;
    labels.set(label.point, label);
    solid.take(label);
    trailOf(label).forEach(lines.take);
  }
  const isClear = (box) =>
    solid.isFree(box) && lines.isFree(box) && trailOf(box).every(solid.isFree);
  for (const point of points)
    settleOn(point.texts.flatMap((text) => closeBy(point, text, area)).find(isClear));
  for (const point of points.filter((point) => !labels.has(point)))
    settleOn(nearestFree(point, solid, area));
  return [...labels.values()];
}

function labelAt(point, text, width, distance, [dx, dy], area) {
  const [x, y] = [point.x + dx * distance, point.y + dy * distance];
  let left = x + (width * (Math.round(dx) - 1)) / 2;
  // Straight above or below its point, a label may slide sideways to stay in the plot.
  if (!Math.round(dx)) left = Math.max(area.left, Math.min(left, area.right - width));
  const top = y + (LABEL_HEIGHT * (Math.round(dy) - 1)) / 2;
  return {
    point,
    text,
    x,
    y,
    distance,
    left,
    top,
    right: left + width,
    bottom: top + LABEL_HEIGHT,
  };
}

/** Small boxes along the line that leads to a label. One that is next to its point has none. */
const trailOf = ({ point, x, y, distance }) =>
  d3
    .range(14 / distance, 1, 6 / distance)
    .map((share) => around(point.x + (x - point.x) * share, point.y + (y - point.y) * share, 1));

function closeBy(point, text, area) {
  const width = textWidth(text) + 4;
  return DISTANCES.flatMap((distance) =>
    DIRECTIONS.map((direction) => labelAt(point, text, width, distance, direction, area)),
  );
}

function nearestFree(point, solid, area) {
  const text = point.texts.at(-1);
  const width = textWidth(text) + 4;
  for (let distance = 16; distance < area.right + area.bottom; distance += 8) {
    for (const angle of d3.range(0, 2 * Math.PI, 10 / distance)) {
      const label = labelAt(point, text, width, distance, [Math.cos(angle), Math.sin(angle)], area);
      if (solid.isFree(label)) return label;
    }
  }
}
