import type { World } from 'bitecs';
import type { ReadonlyVec3 } from 'gl-matrix';
import * as v from 'valibot';
import { triple } from '../src/formats/schema.ts';
import { addWith, defineComponent } from './define.ts';
import { bytes, field, floats } from './growing.ts';
import { Transform } from './transform.ts';
import { Walker } from './walker.ts';

const points = field.json<readonly ReadonlyVec3[]>(v.array(triple));
const path: typeof points = {
  ...points,
  write: (entity, given) => points.write(entity, given?.length ? given : undefined),
  // Code may have given typed arrays, which JSON cannot hold.
  read: (entity) => points.read(entity)?.map(([x, y, z]) => [x, y, z]),
};

/** Makes a Walker's wishes for it. It keeps clear of walls and of other walkers, but plans no route: `goTo` does. Speeds are in m/s. */
export const Steering = defineComponent(
  'Steering',
  {
    /** The points to walk through, and which is next. It becomes undefined on arrival. */
    path,
    next: field.integer({ min: 0 }),
    speed: field.number({ default: 1.2, min: 0 }),
    /** With a `range` above 0, it strolls within so many metres of `home` (X and Z) whenever it has no path. */
    home: field.vector([0, 0]),
    range: field.number({ min: 0 }),
    /** Whom it runs from, from how near, and how fast. */
    threat: field.entity(),
    shyness: field.number({ default: 6, min: 0 }),
    fleeSpeed: field.number({ default: 4, min: 0 }),

    // The rest is the steering system's.
    /** Seconds left to stand, and seconds for which it has made no headway. */
    rest: floats(),
    stuck: floats(),
    /** The normal, in X and Z, of a wall ahead; zero when the way is clear. */
    wall: floats(2),
    /** Set while navigation makes its wishes. */
    isNavigating: bytes(),
  },
  {
    requires: [Walker],
    onSet(_, entity, { range, home }): void {
      if (range && !home)
        Steering.home.set([Transform.position[entity * 3], Transform.position[entity * 3 + 2]], entity * 2);
      if (Steering.next[entity] >= (Steering.path[entity]?.length ?? 0)) Steering.next[entity] = 0;
    },
  },
);

/** Makes an entity a walker that steers. It stands until it is told otherwise. */
export function addSteering(world: World, entity: number): void {
  addWith(world, entity, Steering);
}

/** Heights in the path are ignored. A point that it cannot reach is given up for the next. */
export function followPath(entity: number, path: readonly ReadonlyVec3[] | undefined, speed: number): void {
  Steering.path[entity] = path?.length ? path : undefined;
  Steering.speed[entity] = speed;
  Steering.next[entity] = Steering.stuck[entity] = 0;
}

/** Has it stroll and rest within `range` metres of `home`. */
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
