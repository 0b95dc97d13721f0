/**
 * The benchmark's flight through a level: from view to view in arcs that clear the ground, with a pause at each.
 * Views in the level's first lighting come first, so that the day ends once. It is a pure function of the level.
 */
import { vec3 } from 'gl-matrix';
import type { Level } from '../../../level/level.ts';
import { lerp, smoothstep, TAU, type Triple, wrapAngle } from '../../../math/scalar.ts';

export type View = Level['views'][string];
type HeightAt = (x: number, z: number) => number;

export interface Route {
  /** Where the camera pauses, to the metre. No number is -0, which JSON cannot keep. */
  stops: number[][];
  /** Writes the camera, at `progress` from 0 to 1. Returns the lighting of the view that it is at or is heading for. */
  aim(camera: View, progress: number): string;
}

/** Pauses and flights take time in these proportions. A flight takes the square root of its metres. */
const [PAUSE, LAST_PAUSE] = [9, 30];
/** Radians that the camera pans through in a pause. */
const PAN = 0.12;
/** A flight rises by this share of its length, within these metres, which takes it over roofs and trees. */
const [RISE, MAX_RISE] = [0.3, 45];
const CLEARANCE = 1;
/** The flight has a fixed number of frames, so more stops would only make it faster. */
const MOST_STOPS = 10;

/** For a level with fewer than two views: four that look at its start from all sides. */
function orbit({ start }: Level, heightAt: HeightAt): View[] {
  const [x, , z] = start.position;
  return [0, 1, 2, 3].map((quarter): View => {
    const [east, south] = [x + 20 * Math.sin((quarter * TAU) / 4), z + 20 * Math.cos((quarter * TAU) / 4)];
    return { eye: [east, heightAt(east, south) + 4, south], target: [x, heightAt(x, z) + 2, z], fov: 50 };
  });
}

/** Of too many, some that are evenly spread, with the first and the last. */
function thinned(views: View[]): View[] {
  if (views.length <= MOST_STOPS) return views;
  return Array.from({ length: MOST_STOPS }, (_, i) => views[Math.round((i * (views.length - 1)) / (MOST_STOPS - 1))]);
}

/** What to give `fadeTo`. */
export const lightingOf = (view: View, level: Level): string => view.time ?? view.lighting ?? level.lighting[0].name;

function anglesOf({ eye, target }: View): { yaw: number; pitch: number } {
  const [x, y, z] = vec3.subtract([0, 0, 0], target, eye);
  return { yaw: Math.atan2(x, z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}

/** How high the arc between two points must be. */
function riseBetween(from: Triple, to: Triple, heightAt: HeightAt): number {
  let rise = Math.min(vec3.distance(from, to) * RISE, MAX_RISE);
  for (let t = 0.1; t < 0.91; t += 0.02) {
    const [x, y, z] = vec3.lerp([0, 0, 0], from, to, t);
    rise = Math.max(rise, (heightAt(x, z) + CLEARANCE - y) / Math.sqrt(Math.sin(t * Math.PI)));
  }
  return rise;
}

/** `isIndoors` names the views to leave out, since the way to them would be through a roof. */
export function planRoute(level: Level, heightAt: HeightAt, isIndoors: (eye: Triple) => boolean): Route {
  const states = level.lighting.map(({ name }) => name);
  const stateOf = ({ lighting = states[0], time }: View): number =>
    time ? states.length - 1 : states.indexOf(lighting);
  const outdoors = Object.values(level.views).filter(({ eye }) => !isIndoors(eye));
  const views = outdoors.length > 1 ? outdoors : [...orbit(level, heightAt), ...outdoors];
  const stops = thinned(views.sort((a, b) => stateOf(a) - stateOf(b))).map((view) => ({ ...view, ...anglesOf(view) }));

  const legs = stops.flatMap((to, i) => {
    const time = i === stops.length - 1 ? LAST_PAUSE : PAUSE;
    const pause = { from: { ...to, yaw: to.yaw - PAN / 2 }, to: { ...to, yaw: to.yaw + PAN / 2 }, time, rise: 0 };
    if (i === 0) return [pause];
    const from = { ...stops[i - 1], yaw: stops[i - 1].yaw + PAN / 2 };
    const flightTime = Math.max(Math.sqrt(vec3.distance(from.eye, to.eye)), PAUSE);
    return [{ from, to: pause.from, time: flightTime, rise: riseBetween(from.eye, to.eye, heightAt) }, pause];
  });
  const total = legs.reduce((sum, { time }) => sum + time, 0);

  return {
    stops: stops.map(({ eye }) => eye.map((metres) => Math.round(metres) + 0)),
    aim(camera, progress) {
      let [index, time] = [0, progress * total];
      while (index < legs.length - 1 && time > legs[index].time) time -= legs[index++].time;
      const { from, to, rise } = legs[index];
      const t = smoothstep(0, legs[index].time, time);
      const { eye, target } = camera;
      vec3.lerp(eye, from.eye, to.eye, t);
      // The root makes it climb before it travels.
      eye[1] += rise * Math.sqrt(Math.abs(Math.sin(t * Math.PI)));
      if (rise > 0) eye[1] = Math.max(eye[1], heightAt(eye[0], eye[2]) + CLEARANCE / 2);
      const [yaw, pitch] = [from.yaw + wrapAngle(to.yaw - from.yaw) * t, lerp(from.pitch, to.pitch, t)];
      vec3.set(target, Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch));
      vec3.add(target, target, eye);
      camera.fov = lerp(from.fov, to.fov, t);
      return lightingOf(to, level);
    },
  };
}
