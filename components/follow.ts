import type { World } from 'bitecs';
import { addWith, defineComponent } from './define.ts';
import { bytes, field, floats } from './growing.ts';
import { Transform } from './transform.ts';

/** Makes a camera follow a walker. The player steers these, and game code may set them too. */
export const Follow = defineComponent(
  'Follow',
  {
    target: field.entity(),
    /** The way it looks, in radians about Y; 0 is +Z, as for walkers. */
    yaw: field.number(),
    /** Radians below level. */
    pitch: field.number({ default: 0.14 }),
    /** Metres behind the target, where there is room. */
    distance: field.number({ default: 4.2 }),
    /** Radians that it swings round to the target's right, so that its body does not hide what it walks toward. */
    shoulder: floats(),
    /** Radians added gently to the pitch: more shows the footing, less the sky. */
    tilt: floats(),
    /** Metres added to `distance`, which stays the player's own choice. */
    pullBack: floats(),
    firstPerson: bytes(),
  },
  { isTransient: true },
);

export function addFollow(world: World, entity: number, target: number, yaw: number): void {
  addWith(world, entity, Follow, { target, yaw });
}

/** Points a camera by a yaw and a pitch like those of `Follow`. */
export function turnCamera(entity: number, yaw: number, pitch: number): void {
  // A turn of yaw + π about Y, times one of -pitch about X.
  const { rotation } = Transform;
  rotation[entity * 4] = Math.sin(yaw / 2) * Math.sin(pitch / 2);
  rotation[entity * 4 + 1] = Math.cos(yaw / 2) * Math.cos(pitch / 2);
  rotation[entity * 4 + 2] = Math.cos(yaw / 2) * Math.sin(pitch / 2);
  rotation[entity * 4 + 3] = -Math.sin(yaw / 2) * Math.cos(pitch / 2);
}
