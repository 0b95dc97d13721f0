/**
 * A fixed square of tile entities that wraps round the camera: the row left behind becomes the row ahead.
 * A tile is surveyed when it is next in range after moving or after the ground has changed under it.
 */
import type { ReadonlyVec3 } from 'gl-matrix';
import { seesBox } from '../../src/core/frustum.ts';
import { clamp } from '../../src/core/math.ts';
import { BLOCK_CELLS, includeBlocks } from '../../src/core/terrain/height-bounds.ts';
import { columnAt, type GridRect, rowAt } from '../../src/core/terrain/heightfield.ts';
import type { App } from '../../src/engine/app.ts';
import type { View } from '../../src/render/view.ts';
import { createSquares, type Squares } from './rings.ts';
import { addGrassTile, GrassTile, PLOTS, TILE_SIZE } from './tile.ts';

const PLOT_RANGE = 16;
const PLOT_SIZE = TILE_SIZE / 4;

export interface TilePool {
  /** What is in view: plots of the near tiles, and the far tiles whole. */
  readonly plots: Squares;
  readonly tiles: Squares;
  drawn: number;
  culled: number;
  stream(view: View): void;
  dispose(): void;
}

/** `reach` is how far from its root any part of a plant can be. */
export function createTilePool(app: App, radius: number, reach: number): TilePool {
  const { field, bounds: pyramid, splat } = app.ground;
  const { cell, bounds, grows, stale } = GrassTile;
  const half = Math.ceil(radius / TILE_SIZE);
  const side = half * 2 + 1;
  const tiles = Int32Array.from({ length: side * side }, () => app.spawn());
  for (const tile of tiles) addGrassTile(app.world, tile);
  const offsets = offsetsByDistance(half);
  const wrapped = Int32Array.from({ length: side * 3 }, (_, i) => i % side);
  const range = new Float32Array(2);

  function survey(tile: number, column: number, row: number): void {
    const west = column * TILE_SIZE;
    const north = row * TILE_SIZE;
    const east = west + TILE_SIZE;
    const south = north + TILE_SIZE;
    range[0] = Infinity;
    range[1] = -Infinity;
    const left = (columnAt(field, west) / BLOCK_CELLS) | 0;
    const top = (rowAt(field, north) / BLOCK_CELLS) | 0;
    const right = (columnAt(field, east) / BLOCK_CELLS) | 0;
    includeBlocks(range, 0, pyramid[0], left, top, right, (rowAt(field, south) / BLOCK_CELLS) | 0);
    const at = tile * 6;
    bounds[at] = west - reach;
    bounds[at + 1] = range[0] - reach;
    bounds[at + 2] = north - reach;
    bounds[at + 3] = east + reach;
    bounds[at + 4] = range[1] + reach;
    bounds[at + 5] = south + reach;
    const onLand = Math.max(west, -east) < field.sizeX / 2 && Math.max(north, -south) < field.sizeZ / 2;
    grows[tile] = +(onLand && range[1] > (app.level.water?.level ?? -Infinity) && isSown(west, north));
    cell[tile * 2] = column;
    cell[tile * 2 + 1] = row;
    stale[tile] = 0;
  }

  function isSown(west: number, north: number): boolean {
    const { width, height, weights } = splat[0];
    const right = texelAt(west + TILE_SIZE, field.sizeX, width, 1);
    const bottom = texelAt(north + TILE_SIZE, field.sizeZ, height, 1);
    for (let y = texelAt(north, field.sizeZ, height, 0); y <= bottom; y++)
      for (let x = texelAt(west, field.sizeX, width, 0); x <= right; x++)
        if (weights[(y * width + x) * 4] >= app.level.grass.threshold) return true;
    return false;
  }

  /** `rect` is in a grid of `columns` by `rows` over the terrain. */
  function markStale(rect: GridRect, columns: number, rows: number): void {
    const toTile = (index: number, count: number, size: number): number => ((index / count - 0.5) * size) / TILE_SIZE;
    const margin = BLOCK_CELLS + 2;
    const [left, right] = [rect.left - margin, rect.right + margin].map((x) => toTile(x, columns, field.sizeX));
    const [top, bottom] = [rect.top - margin, rect.bottom + margin].map((z) => toTile(z, rows, field.sizeZ));
    for (const tile of tiles) {
      const column = cell[tile * 2];
      const row = cell[tile * 2 + 1];
      if (column + 1 >= left && column <= right && row + 1 >= top && row <= bottom) stale[tile] = 1;
    }
  }
  const stopListening = [
    app.ground.heightsChanged.listen((rect) => markStale(rect, field.columns, field.rows)),
    app.ground.splatChanged.listen(({ map, rect }) => markStale(rect, splat[map].width, splat[map].height)),
  ];

  /** Lists a square, if the box at `boxes[at]` is in view and in range. Returns whether it is. */
  function offer(squares: Squares, tile: number, plot: number, boxes: Float32Array, at: number, view: View): boolean {
    if (!seesBox(view.frustum, boxes, at)) return false;
    const { records, count } = squares;
    records[count * 4] = cell[tile * 2];
    records[count * 4 + 1] = cell[tile * 2 + 1];
    records[count * 4 + 2] = plot;
    measure(records, count * 4 + 3, boxes, at, view.eye);
    if (records[count * 4 + 3] >= radius) return false;
    squares.count++;
    return true;
  }

  /** Writes the distance from the eye to the nearest root in a box. */
  function measure(out: Float32Array, to: number, boxes: Float32Array, at: number, eye: ReadonlyVec3): void {
    let sum = 0;
    for (let k = 0; k < 3; k++)
      sum += Math.max(boxes[at + k] + reach - eye[k], eye[k] - boxes[at + 3 + k] + reach, 0) ** 2;
    out[to] = Math.sqrt(sum);
  }

  const plotBox = new Float32Array(6);
  function offerPlots(tile: number, view: View): void {
    for (let plot = 0; plot < PLOTS; plot++) {
      // Bayer's order, as in sprout.glsl.
      const spread = plot ^ (plot >> 1);
      plotBox[0] = bounds[tile * 6] + (((plot & 1) << 1) | ((plot >> 2) & 1)) * PLOT_SIZE;
      plotBox[2] = bounds[tile * 6 + 2] + (((spread & 1) << 1) | ((spread >> 2) & 1)) * PLOT_SIZE;
      plotBox[3] = plotBox[0] + PLOT_SIZE + reach * 2;
      plotBox[5] = plotBox[2] + PLOT_SIZE + reach * 2;
      plotBox[1] = bounds[tile * 6 + 1];
      plotBox[4] = bounds[tile * 6 + 4];
      offer(pool.plots, tile, plot, plotBox, 0, view);
    }
  }

  const pool: TilePool = {
    plots: createSquares((Math.ceil(PLOT_RANGE / TILE_SIZE) * 2 + 1) ** 2 * PLOTS),
    tiles: createSquares(offsets.length / 2),
    drawn: 0,
    culled: 0,
    stream(view) {
      const { eye } = view;
      const eyeColumn = Math.floor(eye[0] / TILE_SIZE) | 0;
      const eyeRow = Math.floor(eye[2] / TILE_SIZE) | 0;
      // Where the eye's tile is in the square, plus a side, so that no offset makes it negative.
      const across = (eyeColumn - Math.floor(eyeColumn / side) * side + side) | 0;
      const down = (eyeRow - Math.floor(eyeRow / side) * side + side) | 0;
      pool.plots.count = pool.tiles.count = pool.drawn = pool.culled = 0;
      for (let i = 0; i < offsets.length; i += 2) {
        const column = eyeColumn + offsets[i];
        const row = eyeRow + offsets[i + 1];
        const tile = tiles[wrapped[down + offsets[i + 1]] * side + wrapped[across + offsets[i]]];
        if (stale[tile] || cell[tile * 2] !== column || cell[tile * 2 + 1] !== row) survey(tile, column, row);
        if (!grows[tile]) continue;
        if (!offer(pool.tiles, tile, 0, bounds, tile * 6, view)) {
          pool.culled++;
          continue;
        }
        pool.drawn++;
        if (pool.tiles.records[pool.tiles.count * 4 - 1] >= PLOT_RANGE) continue;
        pool.tiles.count--;
        offerPlots(tile, view);
      }
    },
    dispose() {
      for (const stop of stopListening) stop();
      for (const tile of tiles) app.despawn(tile);
    },
  };
  return pool;
}

/** The texel whose centre lies before `position` or, with `after` of 1, the one after. */
function texelAt(position: number, size: number, texels: number, after: number): number {
  return clamp(Math.floor((position / size + 0.5) * texels - 0.5) + after, 0, texels - 1);
}

function offsetsByDistance(half: number): Int16Array {
  const offsets: [number, number][] = [];
  const gap = (offset: number): number => Math.max(Math.abs(offset) - 1, 0);
  for (let row = -half; row <= half; row++)
    for (let column = -half; column <= half; column++)
      if (Math.hypot(gap(column), gap(row)) < half) offsets.push([column, row]);
  return Int16Array.from(offsets.sort((a, b) => Math.hypot(...a) - Math.hypot(...b)).flat());
}
