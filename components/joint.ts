import { Body } from './body.ts';
import { defineComponent } from './define.ts';
import { NOBODY } from './fields.ts';
import { bytes, field } from './growing.ts';

/** Joins a body to another, or to the world, as the two stand when it is added. Change it with `setComponent`. */
export const Joint = defineComponent(
  'Joint',
  {
    type: field.choice(['hinge', 'fixed']),
    /** Another body. Left out, it is the world. The joint goes when that body does. */
    to: field.entity(),
    /** A point of the hinge's pin, and the pin's direction, in this entity's own space. */
    anchor: field.vector(),
    axis: field.vector([0, 1, 0]),
    /** Degrees that a hinge can turn either way. With both left out, it goes round and round. */
    min: field.number({ default: -180, min: -180, max: 0 }),
    max: field.number({ default: 180, min: 0, max: 180 }),
    /** A motor turns a hinge at `speed` degrees a second, with up to `torque` newton metres. At no speed it is a brake. */
    speed: field.number(),
    torque: field.number({ default: 0, min: 0 }),

    /** Whether `to` was given, since that becomes NOBODY when its entity goes. */
    hasOther: bytes(),
  },
  {
    requires: [Body],
    onSet(_, entity, given): void {
      if ('to' in given) Joint.hasOther[entity] = Number(Joint.to[entity] !== NOBODY);
    },
  },
);
