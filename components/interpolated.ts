import type { World } from 'bitecs';
import { addWith, defineComponent } from './define.ts';
import { field, floats } from './growing.ts';
import { Transform } from './transform.ts';

/** Position, then rotation. */
export const POSE_WIDTH = 7;

/**
 * For entities that move in the fixed stage. There, their Transform is the simulated one; in every other stage it is
 * blended between the last two steps. Writing the Transform outside the fixed stage teleports.
 */
export const Interpolated = defineComponent(
  'Interpolated',
  {
    previous: floats(POSE_WIDTH),
    current: floats(POSE_WIDTH),
    shown: { ...field.transient(field.vector(new Array(POSE_WIDTH).fill(0))), write: skipBlend },
  },
  { requires: [Transform], onAdd: (_, entity) => rememberPose(entity) },
);

/** So that there is a pose to go back to before its first step. */
function rememberPose(entity: number): void {
  for (const poses of [Interpolated.previous, Interpolated.current]) {
    poses.set(Transform.position.subarray(entity * 3, entity * 3 + 3), entity * POSE_WIDTH);
    poses.set(Transform.rotation.subarray(entity * 4, entity * 4 + 4), entity * POSE_WIDTH + 3);
  }
}

/** Makes this step's move a teleport, in the fixed stage too. */
export function skipBlend(entity: number): void {
  // Equal to no Transform.
  Interpolated.shown.fill(Number.NaN, entity * POSE_WIDTH, (entity + 1) * POSE_WIDTH);
}

/** For an entity that code moves in the fixed stage. */
export function addInterpolated(world: World, entity: number): void {
  addWith(world, entity, Interpolated);
}
