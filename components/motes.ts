import type { World } from 'bitecs';
import type { ReadonlyVec3 } from 'gl-matrix';
import { addWith, defineComponent, type Values } from './define.ts';
import { field } from './growing.ts';
import { MAX_ENTITIES } from './store.ts';
import { Transform } from './transform.ts';

/** A streak is drawn along its motion, a trail curves back along its path, and a ripple lies flat; the rest face the camera. */
export const MOTE_SHAPES = ['dot', 'petal', 'star', 'puff', 'ring', 'streak', 'ripple', 'trail'] as const;

/** Gives off particles at its Transform. Every column may be written at any time. */
export const Motes = defineComponent(
  'Motes',
  {
    count: field.integer({ default: 16, min: 0 }),
    /** The share of them that shows. */
    amount: field.number({ default: 1, min: 0, max: 1 }),
    shape: field.choice(MOTE_SHAPES),
    color: field.color(),
    opacity: field.number({ default: 1, min: 0, max: 1 }),
    /** 0 is lit by the sun and sky; 1 shines by itself, and more is brighter still. */
    glow: field.number({ min: 0 }),
    /** Radius in metres at birth, and how many times that at death. */
    size: field.number({ default: 0.05, min: 0 }),
    growth: field.number({ default: 1, min: 0 }),
    /** Seconds that each mote lasts. */
    life: field.number({ default: 2, min: 0.01 }),
    /** Half the sides of the box in which they are born. */
    box: field.vector(),
    /** Metres a second. */
    velocity: field.vector(),
    /** Metres a second added downwind, in a wind of strength 1. */
    drift: field.number(),
    /** Metres that each strays from its line, that each is flung at birth, and that each has dropped by its death. */
    swirl: field.number(),
    scatter: field.number(),
    fall: field.number(),
    /** All are born together, and the entity is removed when they die. */
    once: field.boolean(),
    /** Heights are measured from the ground or water under each mote, not from the entity. */
    onGround: field.boolean(),
    /** The box goes with the camera while the motes stay put in the world, as for pollen or snow. */
    everywhere: field.boolean(),
    /** Seconds since it was added. A 32-bit float would stop growing within days. */
    age: new Float64Array(MAX_ENTITIES),
  },
  { requires: [Transform] },
);

/** How particles look and move: any of the fields of `Motes`. */
export type MoteStyle = Values<typeof Motes>;

/** Puts an emitter on an entity. */
export function addMotes(world: World, entity: number, style: MoteStyle, velocity?: ReadonlyVec3): void {
  addWith(world, entity, Motes, { ...style, velocity: velocity ?? style.velocity });
}
