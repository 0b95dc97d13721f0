/** The follow camera: the player steers it, and game code borrows it through `useShots`. */

import { hasComponent } from 'bitecs';
import { quat, vec3 } from 'gl-matrix';
import { aimCamera, Camera } from '../../components/camera.ts';
import { NOBODY } from '../../components/fields.ts';
import { Follow, turnCamera } from '../../components/follow.ts';
import { readVector, writeVector } from '../../components/store.ts';
import { Transform } from '../../components/transform.ts';
import { Walker } from '../../components/walker.ts';
import type { App } from '../../src/engine/app.ts';
import { useInput } from '../../src/engine/input.ts';
import { useSettings } from '../../src/engine/settings.ts';
import { clamp, damp, lerp, RADIANS_PER_DEGREE, smoothstep, wrapAngle } from '../../src/math/scalar.ts';
import { useCamera } from '../../src/render/camera.ts';
import { HEIGHT } from '../collision/capsule-size.ts';
import { usePlayer } from '../player/player.ts';
import { RUN_SPEED, WALK_SPEED } from '../walker/speeds.ts';
import { useWater } from '../water/water.ts';
import { Boom, CLEARANCE, STEEPEST_PITCH } from './boom.ts';
import { type Shot, useShots } from './shots.ts';

const NEAREST = 1.6;
const FARTHEST = 12;
const ZOOM_PER_NOTCH = 1.15;
/** Degrees that the view widens by at a run. */
const RUNNING_FOV = 4;
/** Radians a second that the view swings after a sideways run, for thumbs that are not on the look control. */
const SWING_SPEED = 0.8;

function steerCamera(app: App, camera: number): void {
  const [input, shots, settings] = [useInput(app), useShots(app), useSettings(app).values];
  const idle = { seconds: 0 };
  app.addSystem('input', 'camera', ({ delta }) => {
    if (input.context !== 'play' || shots.current) return;
    const { x, y, zoom } = input.look;
    if (input.pressed('view')) Follow.firstPerson[camera] ^= 1;
    idle.seconds = x || y ? 0 : idle.seconds + delta;
    const swings = input.device !== 'keyboard' && !Follow.firstPerson[camera] && !settings.reducedMotion;
    const swing = swings ? input.axis('left', 'right') * smoothstep(0.5, 1.5, idle.seconds) * SWING_SPEED * delta : 0;
    Follow.yaw[camera] = wrapAngle(Follow.yaw[camera] - x - swing);
    Follow.pitch[camera] = clamp(Follow.pitch[camera] + y, -STEEPEST_PITCH, STEEPEST_PITCH);
    if (zoom) Follow.distance[camera] = clamp(Follow.distance[camera] * ZOOM_PER_NOTCH ** zoom, NEAREST, FARTHEST);
  });
}

/** Returns a function that eases the camera from where it last was to where it has just been put. */
function createGlide(app: App, camera: number, boom: Boom): () => void {
  const [shots, settings] = [useShots(app), useSettings(app).values];
  const [from, shown] = [0, 1].map(() => ({ position: vec3.create(), rotation: quat.create(), fov: 0 }));
  let shot: Shot | undefined;
  let progress = 1;
  return () => {
    if (shot !== shots.current) {
      shot = shots.current;
      progress = shown.fov === 0 || settings.reducedMotion ? 1 : 0;
      Object.assign(from, structuredClone(shown));
    }
    progress = shots.seconds > 0 ? Math.min(1, progress + app.time.realDelta / shots.seconds) : 1;
    const { position, rotation } = shown;
    readVector(position, Transform.position, camera);
    readVector(rotation, Transform.rotation, camera);
    shown.fov = Camera.fov[camera];
    if (progress === 1) return;
    const share = smoothstep(0, 1, progress);
    vec3.lerp(position, from.position, position, share);
    position[1] = Math.max(position[1], boom.obstacles.terrainUnder(position) + CLEARANCE);
    writeVector(Transform.position, camera, position);
    writeVector(Transform.rotation, camera, quat.slerp(rotation, from.rotation, rotation, share));
    Camera.fov[camera] = shown.fov = lerp(from.fov, shown.fov, share);
  };
}

/** Returns a function that sets the field of view, and a near plane to suit it. */
function createLens(app: App, camera: number): () => void {
  const [shots, settings, { time, canvas }] = [useShots(app), useSettings(app).values, app];
  const usualNear = Camera.near[camera];
  const run = { haste: 0 };
  return () => {
    const speed =
      settings.reducedMotion || Follow.target[camera] === NOBODY ? 0 : Walker.groundSpeed[Follow.target[camera]];
    run.haste = damp(run.haste, smoothstep(WALK_SPEED, RUN_SPEED, speed), 2.5, time.delta);
    const fov = shots.current?.fov ?? settings.fov + run.haste * RUNNING_FOV;
    // An upright phone would otherwise see through a slit.
    const aspect = canvas ? canvas.width / canvas.height : 1;
    const halfHeight = Math.tan((fov * RADIANS_PER_DEGREE) / 2) / Math.sqrt(Math.min(1, aspect));
    Camera.fov[camera] = (2 * Math.atan(halfHeight)) / RADIANS_PER_DEGREE;
    // The corners of the near plane must lie within the space that is kept clear.
    const toCorner = Math.sqrt(1 + halfHeight * halfHeight * (1 + aspect * aspect));
    Camera.near[camera] = Math.min(usualNear, CLEARANCE / toCorner);
  };
}

/** Keeps the camera behind the player, or at their eyes, and runs `useShots`. */
export function followCamera(app: App): Promise<void> | undefined {
  usePlayer(app);
  const [camera, shots, settings] = [useCamera(app), useShots(app), useSettings(app).values];
  const boom = new Boom(app.ground, useWater(app), camera);
  const loading = app.assets.stream(async () => {
    const { createObstacles } = await import('./obstacles.ts');
    if (!app.signal.aborted) boom.obstacles = createObstacles(app);
  });
  steerCamera(app, camera);
  app.addSystem('late', 'camera', (time) => {
    if (shots.current) return aimCamera(camera, shots.current.eye, shots.current.target);
    if (Follow.target[camera] === NOBODY) return;
    const target = Follow.target[camera];
    boom.update(time, settings.reducedMotion, hasComponent(app.world, target, Walker) ? Walker.height[target] : HEIGHT);
    writeVector(Transform.position, camera, boom.eye);
    turnCamera(camera, Follow.yaw[camera], boom.pitch);
  });
  app.addSystem('late', 'camera', createLens(app, camera));
  app.addSystem('late', 'camera', createGlide(app, camera, boom));
  return app.assets.playsEarly ? undefined : loading;
}
