import { addComponent, type World } from 'bitecs';
import type { ReadonlyVec3 } from 'gl-matrix';
import { floats, writeVector } from './store.ts';

/** Turns the head and eyes toward a point in the world. A `weight` of 0 leaves them to the clip. */
export const Gaze = { target: floats(3), weight: floats() };

export function addGaze(world: World, entity: number): void {
  lookAt(entity, [0, 0, 0], 0);
  addComponent(world, entity, Gaze);
}

export function lookAt(entity: number, target: ReadonlyVec3, weight = 1): void {
  writeVector(Gaze.target, entity, target);
  Gaze.weight[entity] = weight;
}

export function lookAway(entity: number): void {
  Gaze.weight[entity] = 0;
}
