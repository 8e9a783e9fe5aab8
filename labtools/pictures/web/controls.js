// The mouse, the finger, the keyboard, and the answer in words.

const fields = data.features.map((_, i) => byId("xy"[i]));
const stage = byId("stage");
// The point moves in round steps, so that the numbers in the fields are exactly where it is.
const snap = (value, step) => exact(Math.round(value / step) * step);
let point = startingPoint();

// Near the middle, where there is most to see: a split vote, and neighbors that the star cannot hide.
function startingPoint() {
  const at = (sds) => data.features.map((f, i) => {
    const place = Math.min(Math.max(f.mean + sds[i] * f.sd, Math.min(...f.values)), Math.max(...f.values));
    return snap(place, stepOf(f, 80));
  });
  if (data.features.length === 1) return at([0]);
  const offsets = [0, -0.4, 0.4, -0.8, 0.8];
  const places = offsets.flatMap((x) => offsets.map((y) => at([x, y])));
  const interest = places.map((place) => {
    const neighbors = neighborhood(place, byId("k").valueAsNumber, true);
    return (tally(neighbors).length > 1) + Math.min(neighbors.at(-1).distance, 0.45);
  });
  return places[interest.indexOf(Math.max(...interest))];
}

function listed(phrases, most) {
  const shown = phrases.length > most ? [...phrases.slice(0, most), `${phrases.length - most} more`] : phrases;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown[0];
}

function announce(neighbors, k) {
  const nameOf = (value) => (data.classes ? shorten(data.classes[value].name, 28) : rounded(value, 4));
  const votes = data.classes ? tally(neighbors) : [];
  const count = neighbors.length;
  const notes =
    (count > k ? ` A tie for place ${k} makes ${count} neighbors.` : "") +
    (votes.length > 1 && votes[0][1] === votes[1][1] ? " The nearer neighbor breaks the tied vote." : "");
  const rows = neighbors.map((n) => `row ${n.row} (${nameOf(n.value)}, ${rounded(n.distance, 2)} away)`);
  byId("prediction").textContent = `Prediction: ${nameOf(data.classes ? votes[0][0] : average(neighbors))}`;

  // Say as much as there is room for.
  for (let most = 10; most > 0; most--) {
    const reason = data.classes
      ? `Votes: ${listed(votes.map(([code, n]) => `${n} for ${nameOf(code)}`), most + 1)}.`
      : `The average ${shorten(data.target.title, 28)} of ${count} neighbor${count > 1 ? "s" : ""}.`;
    byId("reason").textContent = reason + notes;
    byId("neighbors").textContent = `Nearest: ${listed(rows, most)}.`;
    if (byId("answer").scrollHeight <= byId("answer").clientHeight) return;
  }
  byId("answer").style.height = `${byId("answer").scrollHeight}px`;
}

function update() {
  const [k, scale] = [byId("k").valueAsNumber, Boolean(byId("scale")?.checked)];
  const neighbors = neighborhood(point, k, scale);
  byId("k-value").textContent = k;
  drawNeighbors(point, neighbors, scale);
  drawBar(neighbors);
  announce(neighbors, k);
}

function redraw() {
  drawBackground();
  update();
}

function moveTo(place) {
  point = data.features.map((feature, i) => {
    const step = stepOf(feature, 500);
    const [low, high] = [Math.ceil(feature.limits[0] / step), Math.floor(feature.limits[1] / step)];
    return snap(Math.min(Math.max(place[i], low * step), high * step), step);
  });
  fields.forEach((field, i) => (field.value = point[i]));
  update();
}

function follow(event) {
  const corner = stage.getBoundingClientRect();
  const x = (event.clientX - corner.left - box.left) / box.width;
  const y = 1 - (event.clientY - corner.top - box.top) / box.height;
  moveTo(data.features.map((feature, i) => feature.limits[0] + [x, y][i] * extent(feature)));
}

stage.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  stage.setPointerCapture(event.pointerId);
  byId("answer").setAttribute("aria-busy", true); // a screen reader waits for the end of the drag
  follow(event);
});
stage.addEventListener("pointermove", (event) => stage.hasPointerCapture(event.pointerId) && follow(event));
stage.addEventListener("lostpointercapture", () => byId("answer").removeAttribute("aria-busy"));

stage.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const steps = point.length === 1 ? [way[0] + way[1]] : way;
  moveTo(data.features.map((f, i) => point[i] + steps[i] * stepOf(f, 80) * (event.shiftKey ? 5 : 1)));
});

// A typed place may be anywhere. The axis stretches to hold it, and shrinks back afterward.
fields.forEach((field, i) => {
  const feature = data.features[i];
  const [low, high] = feature.limits;
  field.value = point[i];
  field.addEventListener("input", () => {
    const value = field.valueAsNumber;
    if (!(Math.abs(value) <= 1e300)) return;
    point[i] = value;
    const margin = 0.04 * (Math.max(high, value) - Math.min(low, value));
    feature.limits = [value < low ? value - margin : low, value > high ? value + margin : high];
    redraw();
  });
  field.addEventListener("blur", () => (field.value = point[i]));
});

byId("k").addEventListener("input", update);
byId("scale")?.addEventListener("input", update); // one feature has no such switch
drawLegend();
redraw();
// The answer's box may have grown to suit a narrow frame: JupyterLab can load one with no width at all.
addEventListener("resize", () => {
  byId("answer").style.height = "";
  redraw();
});
// In the next frame, because a redraw can itself change the stage's size.
new ResizeObserver(() => requestAnimationFrame(redraw)).observe(stage);
