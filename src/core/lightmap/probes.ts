/**
 * Light probes, for whatever has no lightmap. A probe's bytes:
 *
 *   0-2    mean light over all normals, RGB           3-11   how red, green and blue change along X, Y and Z
 *   12     sun visibility                             13-18  free distance toward +X, -X, +Y, -Y, +Z, -Z
 *
 * A probe counts only for points within its free distances, which keeps daylight from coming through a wall.
 * A buried probe has none.
 */
import type { ReadonlyVec3 } from 'gl-matrix';
import { type CellGrid, cellIndex, PROBE_SPACING, PROBES_ACROSS } from './cells.ts';
import { DECODED_LIGHT, decodeSigned } from './encoding.ts';
import type { ByteImage } from './packing.ts';

export const PROBE = { color: 0, gradient: 3, sun: 12, reach: 13, bytes: 19 } as const;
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
  let total = 0;
  for (let corner = 0; corner < 8; corner++) {
    const i = Math.floor(x) + (corner & 1);
    const layer = Math.floor(y) + ((corner >> 1) & 1);
    const k = Math.floor(z) + (corner >> 2);
    const probe = probeAt(grid, i, layer, k);
    if (probe < 0) continue;
    let weight = 1;
    let nearness = 1;
    let free = 0;
    for (let axis = 0; axis < 3; axis++) {
      const offset = axis === 0 ? x - i : axis === 1 ? y - layer : z - k;
      const reach = probe + PROBE.reach + axis * 2;
      const distance = Math.abs(offset);
      const beyond = distance - data[offset < 0 ? reach + 1 : reach] / 255;
      nearness *= 1 - distance;
      // The weight falls steeply but smoothly behind a wall, so that a point hidden from all eight still gets light.
      weight *= (1.001 - distance) * (beyond > 0 ? Math.max(Math.exp(-40 * beyond), 1e-6) : 1);
      free += data[reach] + data[reach + 1];
    }
    coverage += nearness;
    if (free === 0) continue;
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
