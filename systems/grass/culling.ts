/** Lists what is in view: the near tiles as subtiles, and the far ones whole. */
import type { ReadonlyVec3 } from 'gl-matrix';
import { hidesBox } from '../../src/ground/horizon.ts';
import { seesBox } from '../../src/math/frustum.ts';
import type { View } from '../../src/render/view.ts';
import { createSquares, type Squares } from './rings.ts';
import { GrassTile, SUBTILES, TILE_SIZE } from './tile.ts';
import type { TilePool } from './tile-pool.ts';

/** Metres within which a tile is drawn as subtiles. */
const SUBTILE_RANGE = 16;
const SUBTILE_SIZE = TILE_SIZE / 4;
/** Subtiles' numbers, row by row: Bayer's order, as in plant.glsl. */
const BAYER = [0, 12, 3, 15, 8, 4, 11, 7, 2, 14, 1, 13, 10, 6, 9, 5];

export interface GrassInView {
  readonly subtiles: Squares;
  readonly tiles: Squares;
  /** Fills both lists, and returns how many of the pool's tiles are in them. */
  cull(view: View): number;
}

/** `reach` is the margin that the pool gave its tiles' bounds. */
export function createGrassInView(pool: TilePool, radius: number, reach: number): GrassInView {
  const { cell, bounds } = GrassTile;
  const subtiles = createSquares((Math.ceil(SUBTILE_RANGE / TILE_SIZE) * 2 + 1) ** 2 * SUBTILES);
  const tiles = createSquares(pool.growing.length);
  const subtileBox = new Float32Array(6);

  /** Lists a square if a root in the box at `boxes[at]` is in range. Returns whether one is. */
  function add(
    squares: Squares,
    tile: number,
    subtile: number,
    boxes: Float32Array,
    at: number,
    eye: ReadonlyVec3,
  ): boolean {
    const { records, count } = squares;
    let squared = 0;
    for (let k = 0; k < 3; k++) {
      const gap = Math.max(boxes[at + k] - eye[k], eye[k] - boxes[at + 3 + k]) + reach;
      if (gap > 0) squared += gap * gap;
    }
    if (squared >= radius * radius) return false;
    records[count * 4] = cell[tile * 2];
    records[count * 4 + 1] = cell[tile * 2 + 1];
    records[count * 4 + 2] = subtile;
    records[count * 4 + 3] = Math.sqrt(squared);
    squares.count++;
    return true;
  }

  function addSubtiles(tile: number, { frustum, eye, rays }: View): void {
    subtileBox[1] = bounds[tile * 6 + 1];
    subtileBox[4] = bounds[tile * 6 + 4];
    for (let i = 0; i < SUBTILES; i++) {
      // From front to back.
      const column = rays[8] > 0 ? i & 3 : 3 - (i & 3);
      const row = rays[10] > 0 ? i >> 2 : 3 - (i >> 2);
      const subtile = BAYER[row * 4 + column];
      subtileBox[0] = bounds[tile * 6] + column * SUBTILE_SIZE;
      subtileBox[2] = bounds[tile * 6 + 2] + row * SUBTILE_SIZE;
      subtileBox[3] = subtileBox[0] + SUBTILE_SIZE + reach * 2;
      subtileBox[5] = subtileBox[2] + SUBTILE_SIZE + reach * 2;
      if (seesBox(frustum, subtileBox)) add(subtiles, tile, subtile, subtileBox, 0, eye);
    }
  }

  return {
    subtiles,
    tiles,
    cull(view) {
      let seen = 0;
      subtiles.count = tiles.count = 0;
      for (let i = 0; i < pool.count; i++) {
        const tile = pool.growing[i];
        if (!seesBox(view.frustum, bounds, tile * 6) || hidesBox(view.horizon, bounds, tile * 6)) continue;
        if (!add(tiles, tile, 0, bounds, tile * 6, view.eye)) continue;
        seen++;
        if (tiles.records[tiles.count * 4 - 1] >= SUBTILE_RANGE) continue;
        tiles.count--;
        addSubtiles(tile, view);
      }
      return seen;
    },
  };
}
