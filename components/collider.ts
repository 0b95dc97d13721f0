import * as v from 'valibot';
import { name } from '../src/formats/schema.ts';
import { defineComponent } from './define.ts';
import { field } from './growing.ts';
import { Transform } from './transform.ts';

/**
 * Makes an entity solid to walkers, rays, rigid bodies and navigation. On a prop it takes the place of the model's
 * `collide`. Change it with `setComponent`.
 */
export const Collider = defineComponent(
  'Collider',
  {
    /** "auto" is the model's `collide`, a hull for a dynamic body, and a box where there is no model. */
    shape: field.choice(['auto', 'box', 'sphere', 'capsule', 'hull', 'mesh', 'none']),
    /** Metres across a box, sphere or upright capsule. All zeros fits it to the model or, with none, to a metre. */
    size: field.vector(),
    /** Metres from the origin, or from the middle of the model that it is fitted to. */
    offset: field.vector(),
    /** Left out, it is "body" for a dynamic body, "trunk" for a trunk, and otherwise "default". */
    layer: field.text(),
    /** The layers that pass through it. */
    ignores: field.json(v.array(name)),
    /** Two that meet take their mean, or the lesser if either is under 0.6. */
    friction: field.number({ default: 0.6, min: 0 }),
    /** The share of its speed with which a body comes back. Of two that meet, the greater counts. */
    bounce: field.number({ default: 0, min: 0, max: 1 }),
  },
  { requires: [Transform] },
);
