import type { World } from 'bitecs';
import * as v from 'valibot';
import { name } from '../src/formats/schema.ts';
import type { Triple } from '../src/math/scalar.ts';
import { addWith, defineComponent, type Values } from './define.ts';
import { bytes, field, floats, ints } from './growing.ts';
import { Interpolated, skipBlend } from './interpolated.ts';
import { writeVector } from './store.ts';
import { Trampler } from './trampler.ts';
import { checkPosition, setYaw, Transform } from './transform.ts';

/** `Walker.support` on the terrain, or in the air. */
export const NO_SUPPORT = -1;
/** Seconds for which a jump asked for in the air is remembered. */
export const JUMP_BUFFER = 0.15;

/** Walks its Transform, which is at its feet, over the ground and the props. Steer it with `setWish` and `jump`. */
export const Walker = defineComponent(
  'Walker',
  {
    /** Metres: its capsule, the highest step that it climbs, and how high it jumps. */
    radius: field.number({ default: 0.3, min: 0.05, max: 20 }),
    height: field.number({ default: 1.7, min: 0.1, max: 100 }),
    stepHeight: field.number({ default: 0.4, min: 0.01 }),
    jumpHeight: field.number({ default: 1.1, min: 0, max: 100 }),
    /** Degrees. Steeper ground is a wall from below, and a slide from above. */
    maxSlope: field.number({ default: 48, min: 1, max: 85 }),
    /** Times the usual. At 0, it keeps whatever upward `velocity` it is given, as a glider does. */
    gravity: field.number({ default: 1, min: 0 }),
    /** Deep water is a wall to one that does not. */
    swims: field.boolean(),
    /** Whether it pitches with the slope, as one on four legs does. */
    tilts: field.boolean(),
    /** Newtons with which it pushes a body. */
    strength: field.number({ default: 500, min: 0 }),
    /** The layers that it passes through. */
    ignores: field.json(v.array(name)),

    /** The velocity it wants, along X and Z. It turns to face that way. */
    wish: floats(2),
    /** Seconds for which a jump is still wanted. */
    jumpWish: floats(),
    /** While a clip's root motion drives it, it takes that velocity along X and Z in place of its wish. */
    driven: bytes(),
    drive: floats(2),
    /** Steps for which navigation knows that nothing is in its way, so that it need not look. */
    clearSteps: bytes(),

    // The rest is written by the walker system.
    velocity: floats(3),
    /** Metres a second that its legs really cover: 0 against a wall, or riding a platform. */
    groundSpeed: floats(),
    grounded: bytes(),
    /** Seconds since it had firm ground to jump from. */
    airTime: floats(),
    /** Seconds for which a prop has kept it from sliding down steep ground. */
    heldTime: floats(),
    /** The prop it stands on, or `NO_SUPPORT` for terrain. */
    support: field.transient(field.integer({ default: NO_SUPPORT })),
    /** The platform that it moves with, on it or in a jump from it, and the velocity that it has from that. */
    carrier: field.transient(field.integer({ default: NO_SUPPORT })),
    drift: floats(3),
    /** The solid that it walked into in the last step, or `NO_SUPPORT`, and the direction toward it along X and Z. */
    wall: field.transient(field.integer({ default: NO_SUPPORT })),
    toWall: floats(2),
    /** Rise for each metre along X and Z, and whether that is too steep to stand on. */
    slope: floats(2),
    steep: bytes(),
    /** For one that `tilts`: radians by which its nose is down. */
    pitch: floats(),
    /** Metres of water over its feet. */
    wading: floats(),
    swimming: bytes(),
    /** Running counts, so that a system in any stage can notice each one by comparing. */
    jumps: ints(),
    landings: ints(),
    /** Metres a second, at the last landing. */
    landingSpeed: floats(),
  },
  { requires: [Interpolated, Trampler] },
);

/** Takes away its speed, its wishes and its footing. */
export function haltWalker(entity: number): void {
  setWish(entity, 0, 0);
  writeVector(Walker.velocity, entity, [0, 0, 0]);
  writeVector(Walker.drift, entity, [0, 0, 0]);
  writeVector(Walker.slope, entity, [0, 0]);
  for (const field of [
    'jumpWish',
    'groundSpeed',
    'grounded',
    'airTime',
    'heldTime',
    'steep',
    'wading',
    'swimming',
  ] as const)
    Walker[field][entity] = 0;
  Walker.support[entity] = Walker.carrier[entity] = Walker.wall[entity] = NO_SUPPORT;
}

/** Makes an entity a walker, at rest. It also becomes interpolated, and parts the grass. */
export function addWalker(world: World, entity: number, fields?: Values<typeof Walker>): void {
  addWith(world, entity, Walker, fields);
  skipBlend(entity);
}

/** Metres a second. It holds until the next call. */
export function setWish(entity: number, x: number, z: number): void {
  Walker.wish[entity * 2] = x;
  Walker.wish[entity * 2 + 1] = z;
}

/** Jumps now or, if it lands in a moment, then. */
export function jump(entity: number): void {
  Walker.jumpWish[entity] = JUMP_BUFFER;
}

/** Puts a walker down somewhere else, at rest. */
export function placeWalker(entity: number, position: Triple, yaw: number): void {
  checkPosition(position, 'placeWalker');
  haltWalker(entity);
  skipBlend(entity);
  writeVector(Transform.position, entity, position);
  setYaw(entity, yaw);
}
