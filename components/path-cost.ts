import { defineComponent } from './define.ts';
import { field } from './growing.ts';
import { Transform } from './transform.ts';

/** An upright box round its Transform, in which agents count each metre as `cost` metres, whatever the ground. */
export const PathCost = defineComponent(
  'PathCost',
  {
    /** Metres along its own axes. */
    size: field.vector([4, 4, 4]),
    /** Below 1 it draws them, as a road does. */
    cost: field.number({ default: 5, min: 0.1, max: 100 }),
    /** Keeps them out altogether. */
    blocks: field.boolean(),
  },
  { requires: [Transform] },
);
