/** Flight. A jump in mid-air opens the glider, and another folds it. The player steers as on foot. */
import { vec3 } from 'gl-matrix';
import {
  type App,
  clamp,
  createHit,
  damp,
  Follow,
  lerp,
  playClip,
  positionOf,
  RADIANS_PER_DEGREE,
  resource,
  setWish,
  soundFile,
  useCamera,
  useColliders,
  useInput,
  usePlayer,
  useSettings,
  useSounds,
  WALK_SPEED,
  Walker,
  wrapAngle,
  yawOf,
} from 'highmeadow';
import { frameWhile } from '../framing.ts';
import { owns } from '../items.ts';
import { usePlaces } from '../places.ts';
import { isFree, useStory } from '../story.ts';
import { liftAt, RISE } from './updraughts.ts';

/**
 * Metres a second: left alone in an updraught, and elsewhere; pushed on, and with Barley's feathers; downward; and added
 * by a wind of strength 1.
 */
const SPEED = { hovering: 1, cruising: 6.5, fastest: 12.5, feathered: 16, sinking: 1.7, wind: 2 };
/** Radians a second. */
const FASTEST_TURN = 2;
/** Metres. One who is falling nearer to the ground than this means to jump again. */
const CLEARANCE = 0.9;
/** How far the camera falls back and looks down, and how quickly it comes round behind. */
const CAMERA = { pullBack: 2.8, tilt: 0.14, swing: 0.9 };
const UNFURL = soundFile('unfurl');
const DOWN = vec3.fromValues(0, -1, 0);

/**
 * `spread` goes from 0 to 1 as it opens, `turning` is in radians a second, and `lift` is the updraught's share.
 * `weight` multiplies its sinking.
 */
export const useFlight = resource(() => ({ isOn: false, spread: 0, heading: 0, turning: 0, lift: 0, weight: 1 }));

const [feet, hit] = [vec3.create(), createHit()];

function chase(app: App): void {
  const [flight, camera, input, settings] = [useFlight(app), useCamera(app), useInput(app), useSettings(app).values];
  frameWhile(app, () => flight.isOn, CAMERA);
  app.addSystem('update', 'glider', ({ delta }) => {
    if (!flight.isOn || input.look.x !== 0 || settings.reducedMotion) return;
    Follow.yaw[camera] += damp(0, wrapAngle(flight.heading - Follow.yaw[camera]), CAMERA.swing, delta);
  });
}

export function gliding(app: App): void {
  const [player, input, flight, { progress }] = [usePlayer(app), useInput(app), useFlight(app), useStory(app)];
  const [colliders, columns] = [useColliders(app), usePlaces(app).numbered('updraught')];
  const { velocity, wish } = Walker;
  useSounds(app).preload([UNFURL]);

  function setOpen(isOpen: boolean): void {
    Object.assign(flight, { isOn: isOpen, heading: yawOf(player), turning: 0, lift: 0 });
    Walker.gravity[player] = Number(!isOpen);
    Walker.jumpWish[player] = 0;
    playClip(player, isOpen ? 'glide' : undefined, { fade: 0.18 });
    useSounds(app).play(UNFURL, isOpen ? { volume: 0.6 } : { volume: 0.25, rate: 1.4 });
  }

  const hasRoom = (): boolean =>
    velocity[player * 3 + 1] > 0 || !colliders.raycast(hit, positionOf(feet, player), DOWN, CLEARANCE);

  function fly(seconds: number): void {
    const [x, z] = [wish[player * 2], wish[player * 2 + 1]];
    const push = Math.min(1, Math.sqrt(x * x + z * z) / (WALK_SPEED * 3));
    const off = push > 0 ? wrapAngle(Math.atan2(x, z) - flight.heading) : 0;
    flight.turning = damp(flight.turning, clamp(off * 2.5, -FASTEST_TURN, FASTEST_TURN), 8, seconds);
    flight.heading = wrapAngle(flight.heading + flight.turning * seconds);
    flight.lift = liftAt(columns, player);

    const coasting = lerp(SPEED.cruising, SPEED.hovering, Math.min(1, flight.lift * 8));
    const fastest = owns(progress, 'tail') ? SPEED.feathered : SPEED.fastest;
    const speed = lerp(coasting, fastest, push * Math.max(0, Math.cos(off)) * (1 - flight.lift * 0.6));
    const { direction, strength } = app.level.wind;
    const [bearing, drift] = [direction * RADIANS_PER_DEGREE, (strength * SPEED.wind * speed) / SPEED.fastest];
    setWish(
      player,
      Math.sin(flight.heading) * speed + Math.sin(bearing) * drift,
      Math.cos(flight.heading) * speed - Math.cos(bearing) * drift,
    );
    const climb = lerp(-SPEED.sinking * flight.weight, RISE, flight.lift);
    velocity[player * 3 + 1] = damp(velocity[player * 3 + 1], climb, 3.5, seconds);
  }

  app.addSystem('fixed', 'glider', ({ delta }) => {
    const isAloft = Walker.airTime[player] > 0.13 && !Walker.grounded[player] && !Walker.wading[player] && isFree(app);
    if (flight.isOn && (!isAloft || input.pressed('jump'))) setOpen(false);
    else if (isAloft && input.pressed('jump') && owns(progress, 'glider') && hasRoom()) setOpen(true);
    if (flight.isOn) fly(delta);
  });
  chase(app);
}
