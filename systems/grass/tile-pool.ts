/**
 * A fixed square of tile entities that wraps round the camera: the row left behind becomes the row ahead.
 * A tile is refreshed when it is next in range after moving or after the ground has changed under it.
 */
import type { ReadonlyVec3 } from 'gl-matrix';
import type { App } from '../../src/engine/app.ts';
import { BLOCK_CELLS, includeBlocks } from '../../src/ground/height-bounds.ts';
import { columnAt, type GridRect, rowAt } from '../../src/ground/heightfield.ts';
import { texelWeight } from '../../src/ground/splat.ts';
import { clamp } from '../../src/math/scalar.ts';
import { addGrassTile, GrassTile, TILE_SIZE } from './tile.ts';

export interface TilePool {
  /** The first `count` are the tiles in range where something grows, nearest first. */
  readonly growing: Int32Array;
  count: number;
  follow(eye: ReadonlyVec3): void;
  dispose(): void;
}

/** `reach` is how far from its root any part of a plant can be. */
export function createTilePool(app: App, radius: number, reach: number): TilePool {
  const { field, splat } = app.ground;
  const { cell, grows, stale } = GrassTile;
  const half = Math.ceil(radius / TILE_SIZE);
  const side = half * 2 + 1;
  const tiles = Int32Array.from({ length: side * side }, () => app.spawn());
  for (const tile of tiles) addGrassTile(app.world, tile);
  const offsets = offsetsByDistance(half);
  const wrap = (index: number): number => ((index % side) + side) % side;
  let [eyeColumn, eyeRow, upToDate] = [0, 0, false];

  function listGrowing(): void {
    pool.count = 0;
    for (let i = 0; i < offsets.length; i += 2) {
      const column = eyeColumn + offsets[i];
      const row = eyeRow + offsets[i + 1];
      const tile = tiles[wrap(row) * side + wrap(column)];
      if (stale[tile] || cell[tile * 2] !== column || cell[tile * 2 + 1] !== row)
        refreshTile(app, tile, column, row, reach);
      if (grows[tile]) pool.growing[pool.count++] = tile;
    }
    upToDate = true;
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
    upToDate = false;
  }
  const stopListening = [
    app.ground.heightsChanged.listen((rect) => markStale(rect, field.columns, field.rows)),
    app.ground.splatChanged.listen(({ map, rect }) => markStale(rect, splat[map].width, splat[map].height)),
  ];

  const pool: TilePool = {
    growing: new Int32Array(offsets.length / 2),
    count: 0,
    follow(eye) {
      const column = Math.floor(eye[0] / TILE_SIZE) | 0;
      const row = Math.floor(eye[2] / TILE_SIZE) | 0;
      if (upToDate && column === eyeColumn && row === eyeRow) return;
      eyeColumn = column;
      eyeRow = row;
      listGrowing();
    },
    dispose() {
      for (const stop of stopListening) stop();
      for (const tile of tiles) app.despawn(tile);
    },
  };
  return pool;
}

const heights = new Float32Array(2);

/** Moves a tile to a cell, and finds its bounds and whether anything grows there. */
function refreshTile(app: App, tile: number, column: number, row: number, reach: number): void {
  const { field, bounds: pyramid } = app.ground;
  const { cell, bounds, grows, stale } = GrassTile;
  const west = column * TILE_SIZE;
  const north = row * TILE_SIZE;
  const east = west + TILE_SIZE;
  const south = north + TILE_SIZE;
  heights[0] = Infinity;
  heights[1] = -Infinity;
  const left = (columnAt(field, west) / BLOCK_CELLS) | 0;
  const top = (rowAt(field, north) / BLOCK_CELLS) | 0;
  const right = (columnAt(field, east) / BLOCK_CELLS) | 0;
  includeBlocks(heights, 0, pyramid[0], left, top, right, (rowAt(field, south) / BLOCK_CELLS) | 0);
  const at = tile * 6;
  bounds[at] = west - reach;
  bounds[at + 1] = heights[0] - reach;
  bounds[at + 2] = north - reach;
  bounds[at + 3] = east + reach;
  bounds[at + 4] = heights[1] + reach;
  bounds[at + 5] = south + reach;
  const onLand = Math.max(west, -east) < field.sizeX / 2 && Math.max(north, -south) < field.sizeZ / 2;
  grows[tile] = +(onLand && heights[1] > (app.level.water?.level ?? -Infinity) && hasGrass(app, west, north));
  cell[tile * 2] = column;
  cell[tile * 2 + 1] = row;
  stale[tile] = 0;
}

function hasGrass({ ground: { field, splat }, level }: App, west: number, north: number): boolean {
  const { width, height } = splat[0];
  const right = texelAt(west + TILE_SIZE, field.sizeX, width, 1);
  const bottom = texelAt(north + TILE_SIZE, field.sizeZ, height, 1);
  for (let y = texelAt(north, field.sizeZ, height, 0); y <= bottom; y++)
    for (let x = texelAt(west, field.sizeX, width, 0); x <= right; x++)
      if (texelWeight(splat[0], 0, x, y) >= level.grass.threshold) return true;
  return false;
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
