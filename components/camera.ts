import { addComponent, type World } from 'bitecs';
import { mat3, mat4, quat, type ReadonlyVec3 } from 'gl-matrix';
import { floats, writeVector } from './store.ts';
import { Transform } from './transform.ts';

/** Looks along its Transform's -Z, as in glTF. `fov` is vertical, in degrees. */
export const Camera = { fov: floats(), near: floats(), far: floats() };

export function addCamera(world: World, entity: number, fov = 55, near = 0.15, far = 6000): void {
  Camera.fov[entity] = fov;
  Camera.near[entity] = near;
  Camera.far[entity] = far;
  addComponent(world, entity, Camera);
}

const UP: ReadonlyVec3 = [0, 1, 0];
const NORTH: ReadonlyVec3 = [0, 0, -1];
const matrix = mat4.create();
const axes = mat3.create();
const rotation = quat.create();

export function aimCamera(entity: number, eye: ReadonlyVec3, target: ReadonlyVec3): void {
  const vertical = eye[0] === target[0] && eye[2] === target[2];
  quat.fromMat3(rotation, mat3.fromMat4(axes, mat4.targetTo(matrix, eye, target, vertical ? NORTH : UP)));
  writeVector(Transform.position, entity, eye);
  writeVector(Transform.rotation, entity, rotation);
}
