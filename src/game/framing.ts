/** Where the follow camera sits, so that the player's own back does not hide what matters. */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import {
  type App,
  addTrigger,
  Character,
  damp,
  Follow,
  positionOf,
  setYaw,
  spawnAt,
  useCamera,
  usePlayer,
  useSettings,
  useShots,
  Walker,
  wrapAngle,
  yawOf,
} from 'highmeadow';
import { distanceTo } from './places.ts';

/** Radians. */
const SHOULDER = 0.17;
/** Metres from the lens within which the player's head would fill a shot. */
const IN_THE_WAY = 1.7;

const lens = vec3.create();

export function framing(app: App): void {
  const [player, camera, shots] = [usePlayer(app), useCamera(app), useShots(app)];
  Follow.shoulder[camera] = SHOULDER;
  app.addSystem('late', 'game', () => {
    if (shots.current && distanceTo(player, positionOf(lens, camera)) < IN_THE_WAY) Character.hidden[player] = 1;
  });
}

/** While `isOn`, the camera eases so many metres further back, and looks `tilt` radians further down. */
export function frameWhile(
  app: App,
  isOn: () => boolean,
  { pullBack, tilt }: { pullBack: number; tilt: number },
): void {
  const [camera, settings] = [useCamera(app), useSettings(app).values];
  const eased = { share: 0 };
  app.addSystem('update', 'game', ({ delta }) => {
    const change = damp(eased.share, Number(isOn() && !settings.reducedMotion), 1.6, delta) - eased.share;
    eased.share += change;
    Follow.pullBack[camera] += change * pullBack;
    Follow.tilt[camera] += change * tilt;
  });
}

/** Turns a player who is standing still toward where the camera looks. Call it in each step. */
export function turnWithCamera(app: App): void {
  const player = usePlayer(app);
  if (Walker.wish[player * 2] || Walker.wish[player * 2 + 1]) return;
  setYaw(player, yawOf(player) + damp(0, wrapAngle(Follow.yaw[useCamera(app)] - yawOf(player)), 16, app.time.delta));
}

/** Within so many metres of `centre`, across and up, the camera looks `tilt` radians further down. */
export function tiltNear(app: App, centre: ReadonlyVec3, zone: { radius: number; height: number; tilt: number }): void {
  const camera = useCamera(app);
  const add = (radians: number) => (): void => {
    Follow.tilt[camera] += radians;
  };
  addTrigger(app.world, spawnAt(app, centre), {
    ...zone,
    group: 'player',
    onEnter: add(zone.tilt),
    onLeave: add(-zone.tilt),
  });
}
