/**
 * Chooses the squares of terrain to draw: Strugar's continuous distance-dependent level of detail (CDLOD).
 *
 * Every patch is the same grid; each level's is twice the size of the last. Toward the end of its range, a patch's odd
 * vertices slide onto its even ones, so that it has become the next level by the time it meets it. Distance is
 * measured on the map, not in space: then no spike, however tall, can put patches two levels apart side by side.
 */
import type { ReadonlyVec3 } from 'gl-matrix';
import type { Ground } from '../../src/ground/ground.ts';
import { BLOCK_CELLS } from '../../src/ground/height-bounds.ts';
import { type Horizon, hidesBox } from '../../src/ground/horizon.ts';
import { type Frustum, seesBox } from '../../src/math/frustum.ts';

export const PATCH_CELLS = 16;
/** Morphing starts at this share of a level's range. */
export const MORPH_START = 0.8;
/** In patch widths. With less, a patch could meet a coarser one that has itself begun to morph. */
export const MIN_RANGE = (2 * Math.SQRT2) / (2 * MORPH_START - 1);
/** The most that can be in view where cells are square. Oblong cells make more, in proportion. */
const SQUARE_PATCHES = 2048;
const PATCH_DEPTH = Math.log2(PATCH_CELLS / BLOCK_CELLS);

export interface PatchList {
  /** Nearest first, four numbers each: first column, first row, cells a step, and the range in metres. */
  readonly patches: Float32Array;
  count: number;
  culled: number;
  /** `range` is how many of its own widths each level reaches from the eye. */
  select(eye: ReadonlyVec3, frustum: Frustum, range: number, horizon?: Horizon): void;
}

export function createPatchList({ field, bounds }: Ground): PatchList {
  const cellX = field.sizeX / (field.columns - 1);
  const cellZ = field.sizeZ / (field.rows - 1);
  const { columns, rows } = bounds[PATCH_DEPTH];
  const capacity = Math.min(Math.ceil(SQUARE_PATCHES * Math.max(cellX / cellZ, cellZ / cellX)), columns * rows);
  const box = new Float32Array(6);
  let finestRange = 0;
  let hider: Horizon | undefined;

  function visit(level: number, column: number, row: number, eye: ReadonlyVec3, frustum: Frustum): void {
    const blocks = bounds[level + PATCH_DEPTH];
    if (column >= blocks.columns || row >= blocks.rows) return;
    const cells = PATCH_CELLS << level;
    box[0] = column * cells * cellX - field.sizeX / 2;
    box[1] = blocks.ranges[(row * blocks.columns + column) * 2];
    box[2] = row * cells * cellZ - field.sizeZ / 2;
    box[3] = box[0] + cells * cellX;
    box[4] = blocks.ranges[(row * blocks.columns + column) * 2 + 1];
    box[5] = box[2] + cells * cellZ;
    if (!seesBox(frustum, box) || hidesBox(hider, box)) {
      list.culled++;
      return;
    }

    const dx = Math.max(box[0] - eye[0], eye[0] - box[3], 0);
    const dz = Math.max(box[2] - eye[2], eye[2] - box[5], 0);
    const range = finestRange * (1 << level);
    if (level > 0 && dx * dx + dz * dz < (range * range) / 4) {
      const nearest = (eye[0] * 2 > box[0] + box[3] ? 1 : 0) + (eye[2] * 2 > box[2] + box[5] ? 2 : 0);
      for (let i = 0; i < 4; i++)
        visit(level - 1, column * 2 + ((i ^ nearest) & 1), row * 2 + ((i ^ nearest) >> 1), eye, frustum);
    } else if (list.count < capacity) {
      const at = list.count++ * 4;
      list.patches[at] = column * cells;
      list.patches[at + 1] = row * cells;
      list.patches[at + 2] = 1 << level;
      list.patches[at + 3] = range;
    }
  }

  const list: PatchList = {
    patches: new Float32Array(capacity * 4),
    count: 0,
    culled: 0,
    select(eye, frustum, range, horizon) {
      hider = horizon;
      list.count = list.culled = 0;
      finestRange = Math.max(range, MIN_RANGE) * PATCH_CELLS * Math.max(cellX, cellZ);
      visit(bounds.length - 1 - PATCH_DEPTH, 0, 0, eye, frustum);
    },
  };
  return list;
}

/**
 * A patch's triangles, over vertices numbered row by row. Cells split as the heightfield's do. They come in columns
 * four cells wide, so that a GPU which remembers few vertices shades fewer of them twice.
 */
export function patchIndices(): Uint16Array {
  const side = PATCH_CELLS + 1;
  const cornerOf = (cell: number): number =>
    ((cell >> 2) % PATCH_CELLS) * side + Math.floor(cell / 4 / PATCH_CELLS) * 4 + (cell & 3);
  return Uint16Array.from(
    Array.from({ length: PATCH_CELLS ** 2 }, (_, cell) => cornerOf(cell)).flatMap((corner) => [
      ...[corner, corner + side, corner + side + 1],
      ...[corner, corner + side + 1, corner + 1],
    ]),
  );
}
