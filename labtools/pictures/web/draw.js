// The picture. With two features it is a scatter plot. With one, the classes get a lane each, or a
// measured target gets the upright axis.

const byId = (id) => document.getElementById(id);
const across = data.features[0];
const up = data.features[1] ?? (data.classes ? null : data.target);
const [lowest, highest] = [Math.min(...data.target.values), Math.max(...data.target.values)];
const dotSize = rowCount < 60 ? 11 : rowCount < 500 ? 8 : rowCount < 1500 ? 6 : 4;
let box; // the plotting area: its left and top within the stage, and its width and height
let spots; // where each row is drawn, within the box

const shorten = (text, most) => ([...text].length > most ? [...text].slice(0, most - 1).join("") + "…" : text);
const exact = (value) => Number(value.toPrecision(15)); // 0.1 * 3 is 0.30000000000000004
const rounded = (value, digits) => String(Math.abs(value) >= 10 ** digits && Math.abs(value) < 1e15 ? Math.round(value) : Number(value.toPrecision(digits)));
const extent = (axis) => axis.limits[1] - axis.limits[0];
const toX = (value) => ((value - across.limits[0]) / extent(across)) * box.width;
const toY = (value) => ((up.limits[1] - value) / extent(up)) * box.height;

function shape(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const key in attributes) element.setAttribute(key, attributes[key]);
  element.textContent = text;
  return element;
}

// The smallest of 1, 2, 5, 10, 20 and so on that divides the axis into at most this many steps.
function stepOf(axis, steps) {
  const least = extent(axis) / steps;
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((multiple) => power * multiple >= least);
}

function ticksOf(axis, most) {
  const step = stepOf(axis, most);
  const first = Math.ceil(axis.limits[0] / step);
  const count = Math.floor(axis.limits[1] / step) - first + 1;
  return Array.from({ length: count }, (_, i) => exact((first + i) * step));
}

function lookOf(value) {
  if (data.classes) return data.classes[value];
  const shade = Math.round(((value - lowest) / (highest - lowest || 1)) * (data.shades.length - 1));
  return { color: data.shades[shade], shape: data.circle };
}

function dot(value, [x, y], size) {
  const look = lookOf(value);
  return shape("path", { d: look.shape, fill: look.color, transform: `translate(${x} ${y}) scale(${size})` });
}

// In a lane, rows with the same value are piled up, so that every one of a tie can be seen.
function piles() {
  const heights = new Map();
  const levels = across.values.map((x, row) => {
    const pile = `${data.target.values[row]} ${Math.round(toX(x) / 2)}`;
    heights.set(pile, (heights.get(pile) ?? 0) + 1);
    return heights.get(pile) - 1;
  });
  const lane = box.height / data.classes.length;
  const tallest = Math.max(...heights.values());
  const rise = Math.min(dotSize + 2, (0.8 * lane) / tallest);
  return levels.map((level, row) => (data.target.values[row] + 0.5) * lane + ((tallest - 1) / 2 - level) * rise);
}

function drawBackground() {
  const { clientWidth, clientHeight } = byId("stage");
  const height = Math.max(clientHeight - 48, 50);
  const sideTicks = up ? ticksOf(up, Math.max(3, height / 36)) : [];
  const left = up ? 28 + 7.5 * Math.max(...sideTicks.map((tick) => String(tick).length)) : 8;
  box = { left, top: 8, width: Math.max(clientWidth - left - 10, 50), height };
  const [right, bottom] = [left + box.width, box.top + height];
  for (const [key, value] of Object.entries({ x: left, y: box.top, width: box.width, height })) {
    byId("window").setAttribute(key, value);
  }

  const parts = [];
  const title = (axis, room, place) => shape("text", { class: "title", ...place }, shorten(axis.title, Math.floor(room / 7.5)));
  const letters = Math.max(...ticksOf(across, 10).map((tick) => String(tick).length));
  for (const tick of ticksOf(across, Math.max(2, Math.min(12, box.width / (14 + 7 * letters))))) {
    const x = left + toX(tick);
    parts.push(shape("line", { x1: x, x2: x, y1: box.top, y2: bottom }), shape("text", { x, y: bottom + 11 }, tick));
  }
  for (const tick of sideTicks) {
    const y = box.top + toY(tick);
    parts.push(shape("line", { x1: left, x2: right, y1: y, y2: y }), shape("text", { class: "side", x: left - 5, y }, tick));
  }
  for (const [code, { name }] of (up || data.classes.length > 10 ? [] : data.classes).entries()) {
    const y = box.top + (code * height) / data.classes.length;
    parts.push(shape("line", { x1: left, x2: right, y1: y, y2: y }), shape("text", { class: "lane", x: left + 4, y: y + 12 }, shorten(name, 24)));
  }
  parts.push(shape("path", { d: `M${left},${up ? box.top : bottom}V${bottom}H${right}` }));
  parts.push(title(across, box.width, { x: left + box.width / 2, y: bottom + 30 }));
  if (up) parts.push(title(up, height + 16, { transform: `translate(9 ${box.top + height / 2}) rotate(-90)` }));
  byId("axes").replaceChildren(...parts);

  const ys = up ? up.values.map(toY) : piles();
  byId("near").classList.toggle("piled", !up);
  spots = across.values.map((x, row) => [toX(x), ys[row]]);
  byId("dots").replaceChildren(...spots.map((spot, row) => dot(data.target.values[row], spot, dotSize)));
}

function drawNeighbors(point, neighbors, scale) {
  const flat = point.length === 1;
  const x = toX(point[0]);
  const y = !up ? box.height / 2 : toY(flat ? average(neighbors) : point[1]);
  byId("star").setAttribute("transform", `translate(${box.left + x} ${box.top + y})`);

  // The outline of all the places as near as the last neighbor. A feature that counts for nothing
  // stretches it out of sight.
  const [rx, ry = 1e5] = data.features.map((feature, i) => {
    const reach = neighbors.at(-1).distance * (scale ? feature.sd : 1);
    const pixels = (reach / extent(feature)) * [box.width, box.height][i];
    return scale && !feature.sd ? 1e5 : Math.min(Math.max(pixels, 0.5), 1e5);
  });
  const band = { x: x - rx, y: -2, width: 2 * rx, height: box.height + 4 };
  byId("reach").replaceChildren(flat ? shape("rect", band) : shape("ellipse", { cx: x, cy: y, rx, ry }));

  const links = flat ? "" : neighbors.map(({ row }) => `M${x},${y}L${spots[row]}`).join("");
  byId("links").replaceChildren(shape("path", { d: links }));
  byId("near").replaceChildren(...neighbors.map(({ row, value }) => dot(value, spots[row], dotSize + 2)).reverse());
}

function drawLegend() {
  const entry = (...contents) => {
    const span = byId("legend").appendChild(document.createElement("span"));
    span.append(...contents);
    return span;
  };
  if (!data.classes) {
    entry(`${shorten(data.target.title, 24)}: ${rounded(lowest, 3)}`);
    Object.assign(entry(), { className: "ramp" }).style.background = `linear-gradient(to right, ${data.shades})`;
    entry(rounded(highest, 3));
    return;
  }
  data.classes.slice(0, 10).forEach(({ name }, code) => {
    const key = shape("svg", { viewBox: "-0.65 -0.65 1.3 1.3", "aria-hidden": true });
    key.append(dot(code, [0, 0], 1));
    entry(key, shorten(name, data.classes.length > 4 ? 14 : 24));
  });
  if (data.classes.length > 10) entry(`and ${data.classes.length - 10} more`);
}

// A bar that the classes share as they share the vote, or in the shade of the average.
function drawBar(neighbors) {
  const shares = data.classes ? tally(neighbors).sort((a, b) => a[0] - b[0]) : [[average(neighbors), 1]];
  const pieces = shares.map(([value, votes]) => {
    const piece = document.createElement("span");
    Object.assign(piece.style, { flexGrow: votes, background: lookOf(value).color });
    return piece;
  });
  byId("bar").replaceChildren(...pieces);
}
