/**
 * Everything solid that is not terrain. Copies of a model share one tree of triangles, in the model's space; a hashed
 * grid over X and Z finds the copies near a query.
 */
import { mat4, type ReadonlyMat4, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { visitBox } from '../bvh/box.ts';
import type { Bvh } from '../bvh/bvh.ts';
import { type Box, Patch, vector } from './patch.ts';

export interface Shape extends Box {
  bvh: Bvh;
  /** A trunk or post, which may pass between the camera and the player. */
  slender: boolean;
}

export interface Solid extends Box {
  readonly id: number;
  readonly shape: Shape;
  readonly matrix: mat4;
  readonly inverse: mat4;
  /** Takes a point on it from where it was a step ago to where it is. */
  readonly motion: mat4;
  /** Solids that have moved, and very large ones, are in a short list and not in the grid. */
  loose: boolean;
  lastQuery: number;
}

const CELL_METRES = 8;
/** Cells repeat after this many along each axis: far solids that share one fail the box test. */
const GRID_SIDE = 256;
const LARGEST_GRIDDED_METRES = 256;

/** As a 32-bit integer, so that loops over cells end however far off a position is. */
const cellOf = (metres: number): number => Math.floor(metres / CELL_METRES) | 0;
const bucketOf = (column: number, row: number): number =>
  (row & (GRID_SIDE - 1)) * GRID_SIDE + (column & (GRID_SIDE - 1));
const matrix64 = (): mat4 => mat4.identity(new Float64Array(16) as unknown as mat4);

export function emptyBox(): Box {
  return { min: vector(), max: vector() };
}

/** The box round two points, grown by `margin`. */
export function boxAround(out: Box, a: ReadonlyVec3, b: ReadonlyVec3, margin: number): Box {
  for (let axis = 0; axis < 3; axis++) {
    out.min[axis] = Math.min(a[axis], b[axis]) - margin;
    out.max[axis] = Math.max(a[axis], b[axis]) + margin;
  }
  return out;
}

/** Arvo's method, Graphics Gems (1990). */
function transformBox(out: Box, { min, max }: Box, m: ReadonlyMat4): void {
  for (let row = 0; row < 3; row++) {
    out.min[row] = out.max[row] = m[12 + row];
    for (let column = 0; column < 3; column++) {
      const a = m[column * 4 + row] * min[column];
      const b = m[column * 4 + row] * max[column];
      out.min[row] += Math.min(a, b);
      out.max[row] += Math.max(a, b);
    }
  }
}

export function overlaps(a: Box, b: Box): boolean {
  for (let axis = 0; axis < 3; axis++) if (a.min[axis] > b.max[axis] || a.max[axis] < b.min[axis]) return false;
  return true;
}

export class Solids {
  readonly byId = new Map<number, Solid>();
  private readonly buckets = new Map<number, Solid[]>();
  private readonly loose: Solid[] = [];
  private readonly patch = new Patch();
  private readonly localBox = emptyBox();
  private worldBox = emptyBox();
  private visited!: Solid;
  private query = 0;

  add(id: number, shape: Shape, matrix: ReadonlyMat4): void {
    this.remove(id);
    const matrices = { matrix: matrix64(), inverse: matrix64(), motion: matrix64() };
    const solid: Solid = { id, shape, ...emptyBox(), ...matrices, loose: false, lastQuery: 0 };
    this.place(solid, matrix);
    solid.loose = vec3.distance(solid.min, solid.max) > LARGEST_GRIDDED_METRES;
    this.byId.set(id, solid);
    for (const list of this.listsOf(solid)) list.push(solid);
  }

  remove(id: number): void {
    const solid = this.byId.get(id);
    if (!solid) return;
    for (const list of this.listsOf(solid)) list.splice(list.indexOf(solid), 1);
    this.byId.delete(id);
  }

  /** Call once a step for a solid that may move. What stands on it is carried along. */
  move(id: number, matrix: ReadonlyMat4): void {
    const solid = this.byId.get(id);
    if (!solid) return;
    if (!solid.loose) {
      this.remove(id);
      solid.loose = true;
      this.byId.set(id, solid);
      this.loose.push(solid);
    }
    mat4.multiply(solid.motion, matrix, solid.inverse);
    this.place(solid, matrix);
  }

  /** Whether something that may move touches the box. */
  isRestless(box: Box): boolean {
    for (let i = 0; i < this.loose.length; i++) if (overlaps(this.loose[i], box)) return true;
    return false;
  }

  /** The triangles in a small box. The result is overwritten by the next call. */
  gather(box: Box, skipSlender = false): Patch {
    this.patch.count = 0;
    this.worldBox = box;
    this.query++;
    this.gatherFrom(this.loose, box, skipSlender);
    for (let row = cellOf(box.min[2]); row <= cellOf(box.max[2]); row++) {
      for (let column = cellOf(box.min[0]); column <= cellOf(box.max[0]); column++) {
        const bucket = this.buckets.get(bucketOf(column, row));
        if (bucket) this.gatherFrom(bucket, box, skipSlender);
      }
    }
    return this.patch;
  }

  private gatherFrom(solids: Solid[], box: Box, skipSlender: boolean): void {
    for (let i = 0; i < solids.length; i++) {
      const solid = solids[i];
      if (solid.lastQuery === this.query || (skipSlender && solid.shape.slender) || !overlaps(solid, box)) continue;
      solid.lastQuery = this.query;
      this.visited = solid;
      transformBox(this.localBox, box, solid.inverse);
      visitBox(solid.shape.bvh, this.localBox.min, this.localBox.max, this.collect);
    }
  }

  private readonly collect = (corners: Float32Array, at: number): void => {
    this.patch.add(corners, at, this.visited.matrix, this.visited.id, this.worldBox);
  };

  private place(solid: Solid, matrix: ReadonlyMat4): void {
    mat4.copy(solid.matrix, matrix);
    transformBox(solid, solid.shape, matrix);
    // A prop scaled to nothing is how games hide one; an inside-out box touches no query.
    if (mat4.invert(solid.inverse, matrix)) return;
    solid.max[1] = -Infinity;
    mat4.identity(solid.motion);
  }

  private listsOf({ loose, min, max }: Solid): Solid[][] {
    if (loose) return [this.loose];
    const lists: Solid[][] = [];
    for (let row = cellOf(min[2]); row <= cellOf(max[2]); row++) {
      for (let column = cellOf(min[0]); column <= cellOf(max[0]); column++) {
        const list = this.buckets.get(bucketOf(column, row)) ?? [];
        this.buckets.set(bucketOf(column, row), list);
        lists.push(list);
      }
    }
    return lists;
  }
}
