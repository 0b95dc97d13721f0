import { addComponent, type World } from 'bitecs';
import { quat } from 'gl-matrix';
import { bytes, floats, ints, writeVector } from './store.ts';
import { Transform } from './transform.ts';

/** Makes a camera follow a walker. The player steers these, and game code may set them too. */
export const Follow = {
  target: ints(),
  /** The way it looks, in radians about Y; 0 is +Z, as for walkers. */
  yaw: floats(),
  /** Radians below level. */
  pitch: floats(),
  /** Metres behind the target, where there is room. */
  distance: floats(),
  /** Radians that it swings round to the target's right, so that its body does not hide what it walks toward. */
  shoulder: floats(),
  /** Radians added gently to the pitch: more shows the footing, less the sky. */
  tilt: floats(),
  firstPerson: bytes(),
};

export function addFollow(world: World, entity: number, target: number, yaw: number): void {
  Follow.target[entity] = target;
  Follow.yaw[entity] = yaw;
  Follow.pitch[entity] = 0.14;
  Follow.distance[entity] = 4.2;
  Follow.shoulder[entity] = Follow.tilt[entity] = Follow.firstPerson[entity] = 0;
  addComponent(world, entity, Follow);
}

const rotation = quat.create();

/** Points a camera by a yaw and a pitch like those of `Follow`. */
export function turnCamera(entity: number, yaw: number, pitch: number): void {
  quat.rotateX(rotation, quat.rotateY(rotation, quat.identity(rotation), yaw + Math.PI), -pitch);
  writeVector(Transform.rotation, entity, rotation);
}
