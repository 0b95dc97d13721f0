/**
 * Has a subtile's plants drawn from front to back, so that the depth test spares the hidden ones their writes.
 *
 * Along each axis, plant n stands at the fraction of n × step. If `count` steps come close to a whole number p, that is
 * near to (n × p mod count) / count. So the k-th along the axis is plant k × `inverse` mod count, where p × inverse mod count is 1.
 */
import type { ReadonlyVec3 } from 'gl-matrix';

/** Of Roberts's R2 sequence, along X and Z, as in plant.glsl. */
const STEPS = [0xc13fa9a9 / 2 ** 32, 0x91e10da6 / 2 ** 32];
/** How far out of order a plant may be, as a share of its subtile. */
const TOLERANCE = 0.12;
/** Fewer plants than this seldom hide each other. */
const FEWEST = 24;

function findOrder(plants: number, axis: number): [count: number, inverse: number] {
  for (let count = plants; ; count++) {
    const whole = Math.round(count * STEPS[axis]);
    if (Math.abs(count * STEPS[axis] - whole) > TOLERANCE) continue;
    for (let inverse = 1; inverse < count; inverse++) if ((whole * inverse) % count === 1) return [count, inverse];
  }
}

const known = new Map<number, ReturnType<typeof findOrder>>();

/** Writes `u_order` for a camera that faces `forward`. Returns how many plants to draw, which is `plants` or a few more. */
export function orderPlants(out: Float32Array, plants: number, forward: ReadonlyVec3): number {
  out[0] = 0;
  if (plants < FEWEST) return plants;
  const axis = Number(Math.abs(forward[2]) > Math.abs(forward[0]));
  const order = known.get(plants * 2 + axis) ?? findOrder(plants, axis);
  known.set(plants * 2 + axis, order);
  out.set(order);
  out[2] = axis;
  out[3] = forward[axis * 2];
  return order[0];
}
