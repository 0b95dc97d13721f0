import type { World } from 'bitecs';
import { mat3, mat4, quat, type ReadonlyVec3 } from 'gl-matrix';
import { addWith, defineComponent } from './define.ts';
import { field } from './growing.ts';
import { writeVector } from './store.ts';
import { Transform } from './transform.ts';

/** Looks along its Transform's -Z, as in glTF. `fov` is vertical, in degrees. */
export const Camera = defineComponent(
  'Camera',
  { fov: field.number({ default: 55 }), near: field.number({ default: 0.15 }), far: field.number({ default: 6000 }) },
  { isTransient: true, requires: [Transform] },
);

export function addCamera(world: World, entity: number, fov?: number, near?: number, far?: number): void {
  addWith(world, entity, Camera, { fov, near, far });
}

const UP: ReadonlyVec3 = [0, 1, 0];
const NORTH: ReadonlyVec3 = [0, 0, -1];
const matrix = mat4.create();
const axes = mat3.create();
const rotation = quat.create();

/** Puts a camera at `eye`, looking at `target`. */
export function aimCamera(entity: number, eye: ReadonlyVec3, target: ReadonlyVec3): void {
  const vertical = eye[0] === target[0] && eye[2] === target[2];
  quat.fromMat3(rotation, mat3.fromMat4(axes, mat4.targetTo(matrix, eye, target, vertical ? NORTH : UP)));
  writeVector(Transform.position, entity, eye);
  writeVector(Transform.rotation, entity, rotation);
}
