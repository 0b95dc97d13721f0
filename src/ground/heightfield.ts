/**
 * The ground's shape: a grid of heights centred on the origin.
 *
 * Each cell is two triangles, split from its north-west to its south-east corner exactly as the terrain mesh is, so
 * queries agree with what is drawn. Outside the grid, the edge's heights carry on.
 */
import type { vec3 } from 'gl-matrix';
import { clamp, lerp } from '../math/scalar.ts';

export interface Heightfield {
  readonly columns: number;
  readonly rows: number;
  /** Metres along X and Z. */
  readonly sizeX: number;
  readonly sizeZ: number;
  /** Metres, row by row from the north-west corner. */
  readonly heights: Float32Array;
}

/** A rectangle of samples or texels, both ends included. */
export interface GridRect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function columnAt(field: Heightfield, x: number): number {
  return clamp(x / field.sizeX + 0.5, 0, 1) * (field.columns - 1);
}

export function rowAt(field: Heightfield, z: number): number {
  return clamp(z / field.sizeZ + 0.5, 0, 1) * (field.rows - 1);
}

export function heightAt(field: Heightfield, x: number, z: number): number {
  const { columns, rows, heights } = field;
  const u = columnAt(field, x);
  const v = rowAt(field, z);
  const column = Math.min(u | 0, columns - 2);
  const row = Math.min(v | 0, rows - 2);
  const across = u - column;
  const down = v - row;
  const at = row * columns + column;
  const first = heights[at];
  const middle = heights[across > down ? at + 1 : at + columns];
  return (
    first + (middle - first) * Math.max(across, down) + (heights[at + columns + 1] - middle) * Math.min(across, down)
  );
}

/** A cell to the east, west, south and north. */
const SIDE_X = [1, -1, 0, 0];
const SIDE_Z = [0, 0, 1, -1];

/** The smooth normal that lights the ground: central differences, blended across each cell. */
export function normalAt(out: vec3, field: Heightfield, x: number, z: number): vec3 {
  const { columns, rows, heights } = field;
  const stepX = field.sizeX / (columns - 1);
  const stepZ = field.sizeZ / (rows - 1);
  let slopeX = 0;
  let slopeZ = 0;
  for (let side = 0; side < 4; side++) {
    const u = columnAt(field, x + SIDE_X[side] * stepX);
    const v = rowAt(field, z + SIDE_Z[side] * stepZ);
    const column = Math.min(u | 0, columns - 2);
    const row = Math.min(v | 0, rows - 2);
    const at = row * columns + column;
    const north = lerp(heights[at], heights[at + 1], u - column);
    const height = lerp(north, lerp(heights[at + columns], heights[at + columns + 1], u - column), v - row);
    slopeX += height * SIDE_X[side];
    slopeZ += height * SIDE_Z[side];
  }
  slopeX /= 2 * stepX;
  slopeZ /= 2 * stepZ;
  const up = 1 / Math.sqrt(slopeX * slopeX + slopeZ * slopeZ + 1);
  out[0] = -slopeX * up;
  out[1] = up;
  out[2] = -slopeZ * up;
  return out;
}

/** Metres along the longer side of a cell. */
export const cellOf = ({ sizeX, sizeZ, columns, rows }: Heightfield): number =>
  Math.max(sizeX / (columns - 1), sizeZ / (rows - 1));
