import type { World } from 'bitecs';
import { withRoom } from '../src/util/grow.ts';
import { addWith, defineComponent } from './define.ts';
import { Transform } from './transform.ts';

/** Position, then rotation. */
export const POSE_WIDTH = 7;

/**
 * For entities that move in the fixed stage. There, their Transform is the simulated one; in every other stage it is
 * blended between the last two steps. Writing the Transform outside the fixed stage teleports.
 */
export const Interpolated = defineComponent(
  'Interpolated',
  {},
  { requires: [Transform], onAdd: (_, entity) => start(entity), onSet: (_, entity) => skipBlend(entity) },
);

/** By entity: its last two steps, and what was last shown. Each is replaced as it grows, so keep none. */
export const steps = { previous: new Float32Array(0), current: new Float32Array(0), shown: new Float32Array(0) };

/** So that there is a pose to go back to before its first step. */
function start(entity: number): void {
  for (const key of ['previous', 'current', 'shown'] as const) {
    steps[key] = withRoom(steps[key], (entity + 1) * POSE_WIDTH);
    steps[key].set(Transform.position.subarray(entity * 3, entity * 3 + 3), entity * POSE_WIDTH);
    steps[key].set(Transform.rotation.subarray(entity * 4, entity * 4 + 4), entity * POSE_WIDTH + 3);
  }
  skipBlend(entity);
}

/** Makes this step's move a teleport, in the fixed stage too. */
export function skipBlend(entity: number): void {
  // Equal to no Transform.
  steps.shown.fill(Number.NaN, entity * POSE_WIDTH, (entity + 1) * POSE_WIDTH);
}

/** For an entity that code moves in the fixed stage. */
export function addInterpolated(world: World, entity: number): void {
  addWith(world, entity, Interpolated);
}
