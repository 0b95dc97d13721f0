/** How animals get about: always forward, in curves, and only over ground or water that suits them. */
import { type ReadonlyVec3, vec2, vec3 } from 'gl-matrix';
import {
  type App,
  clamp,
  groundNear,
  NO_SUPPORT,
  positionOf,
  setWish,
  TAU,
  useWater,
  Walker,
  wrapAngle,
  yawOf,
} from 'highmeadow';
import { bearingTo, distanceTo } from '../places.ts';
import { type Animal, setMood, useAnimals } from './animal.ts';
import { type Kind, MODELS } from './kinds.ts';

/** Metres of water that a duck likes, and the least upward share of the normal of ground that the others do. */
const [SHALLOWEST, STEEPEST] = [0.3, 0.8];
/** Metres a second of current that a duck can paddle against. */
const SWIFTEST = 0.2;
/** Radians to either side at which it looks for a way. */
const DETOURS = [0, 0.6, -0.6, 1.2, -1.2, 1.9, -1.9, Math.PI];

const [point, normal, flow] = [vec3.create(), vec3.create(), vec2.create()];

export function suits(app: App, { model }: Kind, x: number, z: number): boolean {
  const water = useWater(app);
  const depth = water.surfaceAt(x, z) - app.ground.heightAt(x, z);
  if (model === 'duck') return depth > SHALLOWEST && vec2.length(water.flowAt(flow, x, z)) < SWIFTEST;
  return depth < 0 && app.ground.normalAt(normal, x, z)[1] > STEEPEST;
}

/** The wish stays close to the way that it faces, so that it never steps sideways. */
export function headFor(entity: number, bearing: number, speed: number): void {
  const [yaw, sharpest] = [yawOf(entity), speed > 1.5 ? 0.4 : 0.15];
  const heading = yaw + clamp(wrapAngle(bearing - yaw), -sharpest, sharpest);
  setWish(entity, Math.sin(heading) * speed, Math.cos(heading) * speed);
}

/** Bends a bearing away from its neighbours, and from a wall that it has met. */
function withRoom({ entity, kind, herd }: Animal, bearing: number): number {
  let [x, z] = [Math.sin(bearing), Math.cos(bearing)];
  const room = kind.model === 'duck' ? 0.8 : 2;
  for (const other of herd) {
    const distance = distanceTo(entity, positionOf(point, other.entity));
    if (other.entity === entity || other.leader === entity || distance > room) continue;
    const [toward, push] = [bearingTo(entity, point), 3 * (1 - distance / room)];
    x -= Math.sin(toward) * push;
    z -= Math.cos(toward) * push;
  }
  if (Walker.wall[entity] === NO_SUPPORT) return Math.atan2(x, z);
  return Math.atan2(x - Walker.toWall[entity * 2] * 1.5, z - Walker.toWall[entity * 2 + 1] * 1.5);
}

/** As near to `bearing` as suits it. */
export function roam(app: App, animal: Animal, bearing: number, speed: number): void {
  const { entity, kind } = animal;
  const wanted = withRoom(animal, bearing);
  // It keeps to the side that it has begun to turn to.
  const side = wrapAngle(yawOf(entity) - wanted) < 0 ? -1 : 1;
  const reach = 0.8 + speed * 0.5;
  positionOf(point, entity);
  for (const detour of DETOURS) {
    const way = wanted + detour * side;
    if (!suits(app, kind, point[0] + Math.sin(way) * reach, point[2] + Math.cos(way) * reach)) continue;
    headFor(entity, way, speed);
    return;
  }
  headFor(entity, bearingTo(entity, animal.home.position), speed);
}

export const walkSpeedOf = ({ model, scale }: Kind): number => MODELS[model].walkSpeed * scale;

export function runFrom(app: App, animal: Animal, threat: ReadonlyVec3, speed: number): void {
  roam(app, animal, bearingTo(animal.entity, threat) + Math.PI, speed);
}

/** What it does when left alone: it strolls about its home, rests, and feeds to the given clip. */
export function idle(app: App, animal: Animal, feeding: string | undefined, meal: number): void {
  const { entity, home, goal, mood } = animal;
  const { random } = useAnimals(app);
  if (mood === 'strolling') {
    roam(app, animal, bearingTo(entity, goal), walkSpeedOf(animal.kind));
    if (distanceTo(entity, goal) < 1) animal.moodLeft = 0;
  }
  if (animal.moodLeft > 0) return;
  const [luck, hasStrayed] = [random(), distanceTo(entity, home.position) > home.radius];
  if (hasStrayed || (mood === 'feeding' && luck < 0.6)) {
    vec3.copy(goal, groundNear(app, home.position, random() * TAU, Math.sqrt(random()) * home.radius));
    setMood(animal, 'strolling', 3 + random() * 5);
  } else if (mood === 'feeding') setMood(animal, 'resting', 2 + random() * 3);
  else setMood(animal, 'feeding', meal * (0.5 + luck), feeding);
}
