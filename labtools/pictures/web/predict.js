// The rules of classify and regress, for one point. A test holds the two to the same answers.

const rowCount = data.target.values.length;

function length(gaps) {
  const root = (unit) => Math.sqrt(gaps.reduce((sum, gap) => sum + (gap / unit) * (gap / unit), 0)) * unit;
  const plain = root(1);
  // Squares of numbers beyond 1e±140 leave the range of a float.
  return plain < 1e-140 ? root(2 ** -600) : plain > 1e140 ? root(2 ** 600) : plain;
}

// The k nearest rows and all that are tied for kth, nearest first; equal distances in row order.
function neighborhood(point, k, scale) {
  const measure = (feature, value) => (scale ? (value - feature.mean) / (feature.sd || Infinity) : value);
  const ranking = data.target.values.map((value, row) => {
    const gaps = data.features.map((f, i) => measure(f, f.values[row]) - measure(f, point[i]));
    return { row, value, distance: length(gaps) };
  });
  ranking.sort((a, b) => a.distance - b.distance || a.row - b.row);
  const reach = ranking[k - 1].distance * (1 + data.tie);
  return ranking.filter((neighbor) => neighbor.distance <= reach);
}

// Pairs of class number and votes, most votes first. A tie goes to the class that was met first.
function tally(neighbors) {
  const votes = new Map();
  for (const { value } of neighbors) votes.set(value, (votes.get(value) ?? 0) + 1);
  return [...votes].sort((a, b) => b[1] - a[1]);
}

function average(neighbors) {
  return neighbors.reduce((sum, { value }) => sum + value, 0) / neighbors.length;
}
