import { pagesOf } from './cases.js';
import { timePage } from './clock.js';

const [COLUMNS, ROWS] = [96, 54];

/** Differences between neighbouring cells of a coarse grid: where the edges are, whatever the overall light. */
function edgesOf(picture) {
  const context = new OffscreenCanvas(COLUMNS, ROWS).getContext('2d', { willReadFrequently: true });
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, COLUMNS, ROWS);
  const { data } = context.getImageData(0, 0, COLUMNS, ROWS);
  const edges = [];
  for (let at = 0; at < data.length - COLUMNS * 4; at++)
    if (at % 4 < 3 && (at >> 2) % COLUMNS < COLUMNS - 1)
      edges.push(data[at + 4] - data[at], data[at + COLUMNS * 4] - data[at]);
  return edges;
}

/** The correlation of two pictures' edges: 1 if they are in the same places, and near 0 if unrelated. */
function likeness(a, b) {
  const dot = (u, v) => u.reduce((sum, value, i) => sum + value * v[i], 0);
  return Number((dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1)).toFixed(2));
}

/**
 * Times one case's pages, one after another, and returns a row for each. A page that fails gets an `error`.
 * `query` adds options to every page, `only` keeps the peers whose label matches, and `more` adds [label, address] pairs.
 * `onRow` hears of each row as it is made.
 */
export async function compare(name, { query, only = '', more = [], onRow, shots = false, ...settings } = {}) {
  const { width = 1920, height = 1080 } = settings;
  const [ours, ...peers] = pagesOf(name, query);
  const rows = [];
  let ourEdges;
  for (const [engine, page] of [ours, ...peers.filter(([label]) => new RegExp(only).test(label)), ...more]) {
    const row = { case: name, engine, page, size: `${width}x${height}` };
    const start = performance.now();
    try {
      const { picture, ...figures } = await timePage(page, { ...settings, width, height });
      const edges = edgesOf(picture);
      if (rows.length === 0) ourEdges = edges;
      else if (ourEdges) figures.likeness = likeness(ourEdges, edges);
      rows.push({
        ...row,
        ...figures,
        seconds: Math.round((performance.now() - start) / 100) / 10,
        shot: shots ? picture.toDataURL('image/jpeg', 0.85) : undefined,
      });
    } catch (error) {
      rows.push({ ...row, error: error.message });
    }
    onRow?.(rows.at(-1));
  }
  return rows;
}
