/**
 * Light probes, for whatever has no lightmap. A probe's bytes:
 *
 *   0-2    mean light over all normals, RGB           3-11   how red, green and blue change along X, Y and Z
 *   12     sun visibility                             13-39  walls: 3 x 3 x 3 directions, X changing fastest
 *
 * Each byte of the walls says how near a surface is on the way to one of the 26 neighbouring probes. A probe counts
 * only for points on its own side of them, which keeps daylight out of a room. The middle byte is 0 if it is buried.
 */
import type { ReadonlyVec3 } from 'gl-matrix';
import { type CellGrid, cellIndex, PROBE_SPACING, PROBES_ACROSS } from './cells.ts';
import { DECODED_LIGHT, decodeSigned } from './encoding.ts';
import type { ByteImage } from './packing.ts';

export const PROBE = { color: 0, gradient: 3, sun: 12, walls: 13, isOpen: 26, bytes: 40 } as const;
/** A wall that stands 1/n of the way to a neighbour is stored as this times the root of n. */
export const WALL_SCALE = 16;
/** A gradient is stored as a share of the mean, over this: light from one direction reaches it. */
export const MAX_GRADIENT = 2;

/**
 * The numbers that `sampleProbes` writes, as four vec4s. The first three are red, green and blue: the light on a
 * normal n is max(dot(vec4(n, 1), that), 0). Then come sun visibility, and coverage: 1 among probes, falling to 0
 * where the plain sky should be used instead.
 */
export const PROBE_SAMPLE = { red: 0, green: 4, blue: 8, sun: 12, coverage: 13, length: 16 } as const;

/** Where a probe's bytes start, or -1. */
function probeAt(grid: CellGrid, i: number, layer: number, k: number): number {
  const column = Math.floor(i / PROBES_ACROSS);
  const row = Math.floor(k / PROBES_ACROSS);
  const stack = cellIndex(grid, column, row) * 3;
  if (stack < 0) return -1;
  const above = layer - grid.stacks[stack];
  if (!(above >= 0 && above < grid.stacks[stack + 1])) return -1;
  const within = (above * PROBES_ACROSS + k - row * PROBES_ACROSS) * PROBES_ACROSS + i - column * PROBES_ACROSS;
  return (grid.stacks[stack + 2] + within) * PROBE.bytes;
}

const offset = new Float64Array(3);
const STRIDES = [1, 3, 9];

/**
 * How much of a probe's light gets to `offset` from it. The offset is a sum of three of the probe's directions: along
 * an axis, a face's diagonal and the cube's. For a flat wall, the same sum of their nearnesses is 1 exactly on it.
 */
function passage(data: Uint8Array, probe: number): number {
  let first = 0;
  for (let axis = 1; axis < 3; axis++) if (Math.abs(offset[axis]) > Math.abs(offset[first])) first = axis;
  const swapped = Math.abs(offset[(first + 2) % 3]) > Math.abs(offset[(first + 1) % 3]);
  let at = probe + PROBE.isOpen;
  let nearness = 0;
  let through = 0;
  for (let step = 0; step < 3; step++) {
    const axis = (first + (swapped ? 2 * step : step)) % 3;
    at += offset[axis] < 0 ? -STRIDES[axis] : STRIDES[axis];
    const next = (data[at] / WALL_SCALE) ** 2;
    through += Math.abs(offset[axis]) * (next - nearness);
    nearness = next;
  }
  // It falls steeply but never to nothing, so that a point hidden from all eight probes still gets light.
  return 1 / (1 + 200 * Math.max(through - 0.9, 0) ** 2) ** 3;
}

/** For each corner of the cube round a point: where its probe's bytes start, and its weight. */
const starts = new Int32Array(8);
const weights = new Float64Array(8);
const STEP_TO_CORNER = [0, 1, 3, 4, 9, 10, 12, 13];

/** The weight of those probes that have a clear line to this one. It catches walls that end between two directions. */
function support(data: Uint8Array, corner: number): number {
  let sum = 0;
  for (let other = 0; other < 8; other++)
    if (data[starts[corner] + PROBE.isOpen + STEP_TO_CORNER[other] - STEP_TO_CORNER[corner]] < WALL_SCALE)
      sum += weights[other];
  return sum;
}

/** Blends the eight probes round `point` into `out`, from `at`. Allocates nothing. */
export function sampleProbes(
  out: Float32Array,
  at: number,
  grid: CellGrid,
  { data }: ByteImage,
  point: ReadonlyVec3,
): void {
  out.fill(0, at, at + PROBE_SAMPLE.length);
  const x = point[0] / PROBE_SPACING - 0.5;
  const y = point[1] / PROBE_SPACING - 0.5;
  const z = point[2] / PROBE_SPACING - 0.5;
  let coverage = 0;
  let most = 0;
  for (let corner = 0; corner < 8; corner++) {
    const i = Math.floor(x) + (corner & 1);
    const layer = Math.floor(y) + ((corner >> 1) & 1);
    const k = Math.floor(z) + (corner >> 2);
    const probe = probeAt(grid, i, layer, k);
    starts[corner] = probe;
    weights[corner] = 0;
    if (probe < 0) continue;
    offset[0] = x - i;
    offset[1] = y - layer;
    offset[2] = z - k;
    const share = (1 - Math.abs(offset[0])) * (1 - Math.abs(offset[1])) * (1 - Math.abs(offset[2]));
    coverage += share;
    if (data[probe + PROBE.isOpen]) weights[corner] = (share + 1e-3) * passage(data, probe);
    most = Math.max(most, weights[corner]);
  }
  let total = 0;
  for (let corner = 0; corner < 8; corner++) {
    if (weights[corner] === 0) continue;
    const probe = starts[corner];
    const weight = (weights[corner] / most) * (support(data, corner) / most) ** 2;
    total += weight;
    for (let channel = 0; channel < 3; channel++) {
      const mean = weight * DECODED_LIGHT[data[probe + PROBE.color + channel]];
      out[at + channel * 4 + 3] += mean;
      for (let axis = 0; axis < 3; axis++)
        out[at + channel * 4 + axis] +=
          mean * MAX_GRADIENT * decodeSigned(data[probe + PROBE.gradient + channel * 3 + axis]);
    }
    out[at + PROBE_SAMPLE.sun] += (weight * data[probe + PROBE.sun]) / 255;
  }
  if (total === 0) out[at + PROBE_SAMPLE.sun] = 1;
  else for (let i = 0; i <= PROBE_SAMPLE.sun; i++) out[at + i] /= total;
  out[at + PROBE_SAMPLE.coverage] = total > 0 ? coverage : 0;
}
