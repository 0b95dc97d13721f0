import { addComponent, type World } from 'bitecs';
import type { ReadonlyVec3 } from 'gl-matrix';
import { floats, ints, objects } from './store.ts';

export const NOBODY = -1;

/** Makes a Walker's wishes for it. It keeps clear of walls and of other walkers, but plans no route. Speeds are in m/s. */
export const Steering = {
  /** The points to walk through, and which is next. It becomes undefined on arrival. */
  path: objects<readonly ReadonlyVec3[]>(),
  next: ints(),
  speed: floats(),
  /** With a `range` above 0, it strolls within so many metres of `home` (X and Z) whenever it has no path. */
  home: floats(2),
  range: floats(),
  /** Whom it runs from, from how near, and how fast. */
  threat: ints(),
  shyness: floats(),
  fleeSpeed: floats(),

  // The rest is the steering system's.
  /** Seconds left to stand, and seconds for which it has made no headway. */
  rest: floats(),
  stuck: floats(),
  /** The normal, in X and Z, of a wall ahead; zero when the way is clear. */
  wall: floats(2),
};

/** For an entity with a Walker. It stands until it is told otherwise. */
export function addSteering(world: World, entity: number): void {
  followPath(entity, undefined, 0);
  fleeFrom(entity, NOBODY, 0, 0);
  Steering.range[entity] = Steering.rest[entity] = 0;
  Steering.wall.fill(0, entity * 2, entity * 2 + 2);
  addComponent(world, entity, Steering);
}

/** Heights in the path are ignored. A point that it cannot reach is given up for the next. */
export function followPath(entity: number, path: readonly ReadonlyVec3[] | undefined, speed: number): void {
  Steering.path[entity] = path?.length ? path : undefined;
  Steering.speed[entity] = speed;
  Steering.next[entity] = Steering.stuck[entity] = 0;
}

export function wander(entity: number, home: ReadonlyVec3, range: number, speed: number): void {
  followPath(entity, undefined, speed);
  Steering.home[entity * 2] = home[0];
  Steering.home[entity * 2 + 1] = home[2];
  Steering.range[entity] = range;
}

/** Fleeing comes before a path. One who wanders turns aside at the edge of its range. */
export function fleeFrom(entity: number, threat: number, within: number, speed: number): void {
  Steering.threat[entity] = threat;
  Steering.shyness[entity] = within;
  Steering.fleeSpeed[entity] = speed;
}
