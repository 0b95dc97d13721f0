import { addComponent, type World } from 'bitecs';
import { floats } from './store.ts';

/** Position, then rotation. */
export const POSE_WIDTH = 7;

/**
 * For entities that move in the fixed stage. There, their Transform is the simulated one; in every other stage it is
 * blended between the last two steps. Writing the Transform outside the fixed stage teleports.
 */
export const Interpolated = { previous: floats(POSE_WIDTH), current: floats(POSE_WIDTH), shown: floats(POSE_WIDTH) };

/** Makes this step's move a teleport, in the fixed stage too. */
export function skipBlend(entity: number): void {
  // Equal to no Transform.
  Interpolated.shown.fill(Number.NaN, entity * POSE_WIDTH, (entity + 1) * POSE_WIDTH);
}

export function addInterpolated(world: World, entity: number): void {
  skipBlend(entity);
  addComponent(world, entity, Interpolated);
}
