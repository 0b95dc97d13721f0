/** Rays against a BVH. Triangles are hit from either side, and nothing here allocates. */
import type { ReadonlyVec3 } from 'gl-matrix';
import { type Bvh, CHILD_WORDS, COUNT, LINK, NODE_WORDS, STACK_SIZE } from './build.ts';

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

/** The least share of a direction along any axis, and the longest ray: the sums below cannot take an infinity. */
const LEAST_SLOPE = 1e-7;
const LONGEST = 1e8;
/** Lets neighbours overlap by a rounding error, so that no ray slips between them. */
const SLACK = 1e-9;

/** The children still to visit, nearest last, and how far off each is. */
const waiting = new Int32Array(STACK_SIZE);
const waitingAt = new Float64Array(STACK_SIZE);

function traverse(bvh: Bvh, ray: Ray, stopAtFirst: boolean, filter: HitFilter | undefined): boolean {
  const { boxes, links, corners, triangles } = bvh;
  if (triangles.length === 0) return false;
  const { x, y, z, dx, dy, dz } = ray;
  const size = Math.abs(dx) + Math.abs(dy) + Math.abs(dz);
  const least = size * LEAST_SLOPE;
  const perX = 1 / (Math.abs(dx) > least ? dx : least);
  const perY = 1 / (Math.abs(dy) > least ? dy : least);
  const perZ = 1 / (Math.abs(dz) > least ? dz : least);
  // Which of a box's words the ray enters by and leaves by.
  const inX = perX < 0 ? 3 : 0;
  const inY = perY < 0 ? 4 : 1;
  const inZ = perZ < 0 ? 5 : 2;
  const outX = 3 - inX;
  const outY = 5 - inY;
  const outZ = 7 - inZ;
  let limit = Math.min(ray.distance, LONGEST / size);
  let found = false;
  let depth = 0;
  let link = 0;
  let count = 0;

  for (;;) {
    if (count === 0) {
      const first = depth;
      for (let child = link, end = (link + NODE_WORDS) | 0; child < end; child = (child + CHILD_WORDS) | 0) {
        const enterX = (boxes[(child + inX) | 0] - x) * perX;
        const enterY = (boxes[(child + inY) | 0] - y) * perY;
        const enterZ = (boxes[(child + inZ) | 0] - z) * perZ;
        const leaveX = (boxes[(child + outX) | 0] - x) * perX;
        const leaveY = (boxes[(child + outY) | 0] - y) * perY;
        const leaveZ = (boxes[(child + outZ) | 0] - z) * perZ;
        // The last entry and the first exit. V8 compiles Math.max to branches, which the processor guesses wrong half
        // the time; a + b + |a - b| is twice the greater with none.
        const enterXY = enterX + enterY + Math.abs(enterX - enterY);
        const enterZ0 = enterZ + Math.abs(enterZ);
        const enter = (enterXY + enterZ0 + Math.abs(enterXY - enterZ0)) * 0.25;
        const leaveXY = leaveX + leaveY - Math.abs(leaveX - leaveY);
        const leaveZ1 = leaveZ + limit - Math.abs(leaveZ - limit);
        waiting[depth] = child;
        waitingAt[depth] = enter;
        depth = (depth + +(enter <= (leaveXY + leaveZ1 - Math.abs(leaveXY - leaveZ1)) * 0.25)) | 0;
      }
      for (let i = first + 1; i < depth && !stopAtFirst; i++) {
        const child = waiting[i];
        const enter = waitingAt[i];
        let to = i;
        for (; to > first && waitingAt[to - 1] < enter; to--) {
          waiting[to] = waiting[to - 1];
          waitingAt[to] = waitingAt[to - 1];
        }
        waiting[to] = child;
        waitingAt[to] = enter;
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
    do {
      if (depth === 0) return found;
    } while (waitingAt[--depth] > limit);
    link = links[waiting[depth] + LINK];
    count = links[waiting[depth] + COUNT];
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
