/** Rays against a BVH. Triangles are hit from either side, and nothing here allocates. */
import type { ReadonlyVec3 } from 'gl-matrix';
import { type Bvh, CHILD_WORDS, COUNT, LINK, MAX_DEPTH } from './build.ts';

/** A question and its answer. Make one and aim it again and again. */
export class Ray {
  x = 0;
  y = 0;
  z = 0;
  /** The direction. Distances are multiples of its length. */
  dx = 0;
  dy = 0;
  dz = 1;
  /** How far to look. A hit shortens it, so one ray can visit several trees and keep the nearest. */
  distance = Infinity;
  /** The triangle that was hit, numbered as it was given to `buildBvh`, or -1. */
  triangle = -1;
  /** Where its nine numbers start in the tree's `corners`. */
  cornersAt = 0;
  /** The shares of its second and third corners in the point. */
  u = 0;
  v = 0;

  aim(origin: ReadonlyVec3, direction: ReadonlyVec3, distance = Infinity): this {
    this.x = origin[0];
    this.y = origin[1];
    this.z = origin[2];
    this.dx = direction[0];
    this.dy = direction[1];
    this.dz = direction[2];
    this.distance = distance;
    this.triangle = -1;
    return this;
  }
}

/** Says whether a hit counts, as an alpha test does. It must not cast rays itself. */
export type HitFilter = (triangle: number, u: number, v: number) => boolean;

/** Stands in for a zero in the direction, whose inverse would make 0 x Infinity on a box's face. */
const TINY = 1e-30;
/** Lets neighbours overlap by a rounding error, so that no ray slips between them. */
const SLACK = 1e-9;

const stack = new Int32Array(MAX_DEPTH);

function traverse(bvh: Bvh, ray: Ray, stopAtFirst: boolean, filter: HitFilter | undefined): boolean {
  const { boxes, links, corners, triangles } = bvh;
  if (triangles.length === 0) return false;
  const { x, y, z, dx, dy, dz } = ray;
  const perX = 1 / (dx || TINY);
  const perY = 1 / (dy || TINY);
  const perZ = 1 / (dz || TINY);
  // Which of a box's words the ray enters by and leaves by, and its origin as each sees it.
  const inX = dx < 0 ? 3 : 0;
  const inY = dy < 0 ? 4 : 1;
  const inZ = dz < 0 ? 5 : 2;
  const outX = 3 - inX;
  const outY = 5 - inY;
  const outZ = 7 - inZ;
  const lateX = x + (dx < 0 ? SLACK : -SLACK);
  const lateY = y + (dy < 0 ? SLACK : -SLACK);
  const lateZ = z + (dz < 0 ? SLACK : -SLACK);
  let limit = ray.distance;
  let found = false;
  let depth = 0;
  let link = 0;
  let count = 0;

  for (;;) {
    let child = -1;
    if (count === 0) {
      const a = link;
      const aInX = (boxes[a + inX] - x) * perX;
      const aInY = (boxes[a + inY] - y) * perY;
      const aInZ = (boxes[a + inZ] - z) * perZ;
      const aOutX = (boxes[a + outX] - lateX) * perX;
      const aOutY = (boxes[a + outY] - lateY) * perY;
      const aOutZ = (boxes[a + outZ] - lateZ) * perZ;
      const b = link + CHILD_WORDS;
      const bInX = (boxes[b + inX] - x) * perX;
      const bInY = (boxes[b + inY] - y) * perY;
      const bInZ = (boxes[b + inZ] - z) * perZ;
      const bOutX = (boxes[b + outX] - lateX) * perX;
      const bOutY = (boxes[b + outY] - lateY) * perY;
      const bOutZ = (boxes[b + outZ] - lateZ) * perZ;
      // A ray meets a box if it enters each slab before it leaves any. V8 compiles Math.max and && to branches,
      // which the processor guesses wrong about half the time; comparisons joined by & need none.
      // biome-ignore format: a table of entries against exits
      const meetsA =
        +(aInX <= aOutY) & +(aInX <= aOutZ) & +(aInX <= limit) & +(aOutX >= 0) &
        +(aInY <= aOutX) & +(aInY <= aOutZ) & +(aInY <= limit) & +(aOutY >= 0) &
        +(aInZ <= aOutX) & +(aInZ <= aOutY) & +(aInZ <= limit) & +(aOutZ >= 0);
      // biome-ignore format: as above
      const meetsB =
        +(bInX <= bOutY) & +(bInX <= bOutZ) & +(bInX <= limit) & +(bOutX >= 0) &
        +(bInY <= bOutX) & +(bInY <= bOutZ) & +(bInY <= limit) & +(bOutY >= 0) &
        +(bInZ <= bOutX) & +(bInZ <= bOutY) & +(bInZ <= limit) & +(bOutZ >= 0);
      if (meetsA | meetsB) {
        // How far b's centre lies beyond a's, along the ray.
        const lead =
          (bInX + bOutX - aInX - aOutX) * dx * dx +
          (bInY + bOutY - aInY - aOutY) * dy * dy +
          (bInZ + bOutZ - aInZ - aOutZ) * dz * dz;
        child = a + (meetsB & ((meetsA ^ 1) | +(lead < 0))) * CHILD_WORDS;
        stack[depth] = child ^ CHILD_WORDS;
        depth += meetsA & meetsB;
      }
    } else {
      for (let slot = link; slot < link + count; slot++) {
        // Möller and Trumbore 1997.
        const at = slot * 9;
        const ax = corners[at];
        const ay = corners[at + 1];
        const az = corners[at + 2];
        const abx = corners[at + 3] - ax;
        const aby = corners[at + 4] - ay;
        const abz = corners[at + 5] - az;
        const acx = corners[at + 6] - ax;
        const acy = corners[at + 7] - ay;
        const acz = corners[at + 8] - az;
        const px = dy * acz - dz * acy;
        const py = dz * acx - dx * acz;
        const pz = dx * acy - dy * acx;
        const scale = 1 / (abx * px + aby * py + abz * pz);
        const tx = x - ax;
        const ty = y - ay;
        const tz = z - az;
        const qx = ty * abz - tz * aby;
        const qy = tz * abx - tx * abz;
        const qz = tx * aby - ty * abx;
        const u = (tx * px + ty * py + tz * pz) * scale;
        const v = (dx * qx + dy * qy + dz * qz) * scale;
        const distance = (acx * qx + acy * qy + acz * qz) * scale;
        if (!(+(u >= -SLACK) & +(v >= -SLACK) & +(u + v <= 1 + SLACK) & +(distance > 0) & +(distance < limit)))
          continue;
        if (filter && !filter(triangles[slot], u, v)) continue;
        ray.distance = limit = distance;
        ray.triangle = triangles[slot];
        ray.cornersAt = at;
        ray.u = u;
        ray.v = v;
        if (stopAtFirst) return true;
        found = true;
      }
    }
    if (child < 0) {
      if (depth === 0) return found;
      child = stack[--depth];
    }
    link = links[child + LINK];
    count = links[child + COUNT];
  }
}

/** Finds the nearest triangle within `ray.distance`, and writes it into the ray. */
export function nearestHit(bvh: Bvh, ray: Ray, filter?: HitFilter): boolean {
  return traverse(bvh, ray, false, filter);
}

/** Finds some triangle within `ray.distance`, which is quicker. */
export function anyHit(bvh: Bvh, ray: Ray, filter?: HitFilter): boolean {
  return traverse(bvh, ray, true, filter);
}
