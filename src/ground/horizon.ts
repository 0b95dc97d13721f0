/**
 * What the land hides from an eye. The map round the eye is cut into sectors and rings, and each cell holds the
 * steepest line of sight that the ground out to its ring blocks. Turning the camera changes none of it.
 */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { clamp } from '../math/scalar.ts';
import type { Ground } from './ground.ts';

const SECTORS = 512;
/** Ring n lies (n + FIRST_RING)² × RING_SCALE metres out: from 8 m to 2 km, and closer together nearby. */
const [RINGS, FIRST_RING, RING_SCALE] = [60, 4, 0.5];
/** The ground is taken to be lower by so many metres and by a share of its distance, for what lies between samples. */
const [MARGIN, MARGIN_SLOPE] = [0.4, 0.006];
/** Metres that the eye may move before sectors are worked out again. It is well within the margin. */
const STRAY = 0.15;
/** An eye high above the ground flies fast. It may stray further by this share of its height, up to so many metres. */
const [HIGH_STRAY, MOST_HIGH_STRAY] = [0.05, 2];

export interface Horizon {
  /** Call before asking, whenever the eye may have moved. Without an eye, nothing is hidden. */
  lookFrom(eye?: ReadonlyVec3): void;
  /** Whether all of an upright cylinder is hidden. It is the x, y and z of the middle of its top, then its radius. */
  hides(cylinder: Float64Array): boolean;
  /** Call when the heights or the holes have changed. */
  invalidate(): void;
}

/** From 0 to 4 round the compass, without trigonometry. It grows by between 0.5 and 1 a radian. */
function bearingOf(x: number, z: number): number {
  const along = x / (Math.abs(x) + Math.abs(z));
  return z >= 0 ? 1 - along : 3 + along;
}

/** East and south, along a sector's first edge. */
function directionOf(sector: number): [number, number] {
  const bearing = (sector * 4) / SECTORS;
  const east = bearing <= 2 ? 1 - bearing : bearing - 3;
  const south = (1 - Math.abs(east)) * (bearing <= 2 ? 1 : -1);
  const length = Math.hypot(east, south);
  return [east / length, south / length];
}

export function createHorizon(ground: Ground): Horizon {
  const slopes = new Float32Array(SECTORS * RINGS);
  /** How many rings of each sector have been worked out. That goes no further than a question needs. */
  const known = new Uint8Array(SECTORS);
  const directions = Float64Array.from(Array.from({ length: SECTORS }, (_, sector) => directionOf(sector)).flat());
  /** Metres along each sector to a hole. Ground beyond that may be seen under, so it hides nothing. */
  const solidTo = new Float32Array(SECTORS);
  const from = vec3.fromValues(Infinity, 0, 0);
  let isOn = false;
  /** That further stray, by which the ground is also taken to be lower. */
  let leeway = 0;

  /** Works out the next ring along a sector's first edge. */
  function survey(sector: number): void {
    const ring = known[sector]++;
    const at = sector * RINGS + ring;
    const distance = (ring + FIRST_RING) ** 2 * RING_SCALE;
    const x = from[0] + directions[sector * 2] * distance;
    const z = from[2] + directions[sector * 2 + 1] * distance;
    slopes[at] = ring > 0 ? slopes[at - 1] : -Infinity;
    if (distance < solidTo[sector] && Math.abs(x) * 2 < ground.field.sizeX && Math.abs(z) * 2 < ground.field.sizeZ)
      slopes[at] = Math.max(slopes[at], (ground.heightAt(x, z) - MARGIN - leeway - from[1]) / distance - MARGIN_SLOPE);
  }

  function forget(): void {
    known.fill(0);
    solidTo.fill(Infinity);
    for (const { west, north, east, south } of ground.holes) {
      const [x, z] = [(west + east) / 2 - from[0], (north + south) / 2 - from[2]];
      const radius = Math.hypot(east - west, south - north) / 2;
      const nearest = Math.hypot(x, z) - radius;
      if (!(nearest < Infinity)) return;
      const middle = nearest > 0 ? (bearingOf(x, z) + 4) * (SECTORS / 4) : SECTORS;
      const spread = Math.min(radius / Math.max(nearest, 0), 2) * (SECTORS / 4);
      for (let edge = (middle - spread) | 0; edge < middle + spread + 1; edge++)
        solidTo[edge % SECTORS] = Math.min(solidTo[edge % SECTORS], nearest);
    }
  }

  return {
    invalidate: forget,
    lookFrom(eye) {
      // From below, the ground is not drawn.
      const height = eye ? eye[1] - ground.heightAt(eye[0], eye[2]) : 0;
      isOn = height > 0;
      if (!eye || vec3.distance(eye, from) < STRAY + leeway) return;
      leeway = clamp(height * HIGH_STRAY - STRAY, 0, MOST_HIGH_STRAY);
      vec3.copy(from, eye);
      forget();
    },
    hides(cylinder) {
      if (!isOn) return false;
      const east = cylinder[0] - from[0];
      const south = cylinder[2] - from[2];
      const radius = cylinder[3];
      const distance = Math.sqrt(east * east + south * south);
      const nearest = distance - radius;
      if (!(nearest > Math.max(radius, FIRST_RING ** 2 * RING_SCALE))) return false;
      const ring = Math.min((Math.sqrt(nearest / RING_SCALE) | 0) - FIRST_RING, RINGS - 1);
      const rise = cylinder[1] - from[1];
      const slope = rise / (rise > 0 ? nearest : distance + radius);
      const middle = (bearingOf(east, south) + 4) * (SECTORS / 4);
      const spread = (radius / nearest) * (SECTORS / 4);
      for (let edge = (middle - spread) | 0; edge < middle + spread + 1; edge++) {
        const sector = edge % SECTORS;
        if (known[sector] === 0) survey(sector);
        while (known[sector] <= ring && slopes[sector * RINGS + known[sector] - 1] < slope) survey(sector);
        if (slopes[sector * RINGS + Math.min(ring, known[sector] - 1)] < slope) return false;
      }
      return true;
    },
  };
}

/** Thousands are tested in a frame, and fractions passed one by one would each be garbage. */
const tested = new Float64Array(4);

/** Tests the box stored in `boxes` from `offset` on, as `seesBox` does. */
export function hidesBox(horizon: Horizon | undefined, boxes: Float32Array, offset = 0): boolean {
  if (!horizon) return false;
  const x = (boxes[offset + 3] - boxes[offset]) / 2;
  const z = (boxes[offset + 5] - boxes[offset + 2]) / 2;
  tested[0] = boxes[offset] + x;
  tested[1] = boxes[offset + 4];
  tested[2] = boxes[offset + 2] + z;
  tested[3] = Math.sqrt(x * x + z * z);
  return horizon.hides(tested);
}

/** Tests the sphere stored from `offset` on: its centre, then its radius. */
export function hidesSphere(horizon: Horizon | undefined, spheres: Float32Array, offset: number): boolean {
  if (!horizon) return false;
  for (let k = 0; k < 4; k++) tested[k] = spheres[offset + k];
  tested[1] += tested[3];
  return horizon.hides(tested);
}
