import type { ReadonlyVec3 } from 'gl-matrix';
import { defineComponent } from './define.ts';
import { floats } from './growing.ts';
import { writeVector } from './store.ts';

/** Turns the head and eyes toward a point in the world. A `weight` of 0 leaves them to the clip. */
export const Gaze = defineComponent('Gaze', { target: floats(3), weight: floats() }, { isTransient: true });

/** Turns a character's head and eyes toward a point. */
export function lookAt(entity: number, target: ReadonlyVec3, weight = 1): void {
  writeVector(Gaze.target, entity, target);
  Gaze.weight[entity] = weight;
}

/** Leaves the head and eyes to the clip. */
export function lookAway(entity: number): void {
  Gaze.weight[entity] = 0;
}
