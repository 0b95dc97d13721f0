import { addComponent, type World } from 'bitecs';
import { mat4, quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { type Placement, placementRotation, placementScale } from '../src/core/level/placement.ts';
import { floats, readVector, writeVector } from './store.ts';

/** Where an entity is, in world space. */
export const Transform = { position: floats(3), rotation: floats(4), scale: floats(3) };

export function addTransform(
  world: World,
  entity: number,
  position: ReadonlyVec3 = [0, 0, 0],
  rotation: ReadonlyQuat = [0, 0, 0, 1],
  scale: ReadonlyVec3 = [1, 1, 1],
): void {
  writeVector(Transform.position, entity, position);
  writeVector(Transform.rotation, entity, rotation);
  writeVector(Transform.scale, entity, scale);
  addComponent(world, entity, Transform);
}

/** Adds a Transform from a placement in a level file. */
export function addPlacement(world: World, entity: number, placement: Placement): void {
  addTransform(world, entity, placement.position, placementRotation(placement), placementScale(placement));
}

/** Radians about Y; 0 faces +Z. */
export function yawOf(entity: number): number {
  const q = readVector(rotation, Transform.rotation, entity);
  return Math.atan2(2 * (q[0] * q[2] + q[3] * q[1]), 1 - 2 * (q[0] * q[0] + q[1] * q[1]));
}

/** Stands an entity upright, facing `yaw`. */
export function setYaw(entity: number, yaw: number): void {
  const at = entity * 4;
  Transform.rotation[at] = Transform.rotation[at + 2] = 0;
  Transform.rotation[at + 1] = Math.sin(yaw / 2);
  Transform.rotation[at + 3] = Math.cos(yaw / 2);
}

const position = vec3.create();
const rotation = quat.create();
const scale = vec3.create();

export function matrixOf(out: mat4, entity: number): mat4 {
  return mat4.fromRotationTranslationScale(
    out,
    readVector(rotation, Transform.rotation, entity),
    readVector(position, Transform.position, entity),
    readVector(scale, Transform.scale, entity),
  );
}
