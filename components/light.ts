import * as v from 'valibot';
import { between, name, triple } from '../src/formats/schema.ts';
import { defineComponent } from './define.ts';
import { field } from './growing.ts';
import { Transform } from './transform.ts';

/** A point or spot light. A white surface that faces one of intensity 1 from a metre away is lit to 1. */
export const Light = defineComponent(
  'Light',
  {
    /** `live` is worked out each frame, and `baked` by the baker. `mixed` is live, with its bounce baked. */
    mode: field.choice(['live', 'mixed', 'baked']),
    enabled: field.boolean(true),
    color: field.color('#ffb866'),
    intensity: field.number({ default: 4, min: 0 }),
    /** Metres at which live light has faded to nothing. At 0 it follows from the intensity. */
    range: field.number({ min: 0 }),
    /** Metres. Light grows no brighter within it, and baked shadows are the softer for it. */
    radius: field.number({ default: 0.08, min: 0 }),
    /** Makes it a spot light. Its direction turns with the entity. Angles are degrees from the axis. */
    spot: field.json(v.strictObject({ direction: triple, inner: between(0, 90), outer: between(0, 90) })),
    /** The lighting states in which it shines; all when left out. */
    states: field.json(v.array(name)),
    /** Whether it may be one of the lights that cast live shadows. */
    shadows: field.boolean(true),
    /** Metres round it in which nothing casts a live shadow, so that its lantern does not shut it in. */
    housing: field.number({ default: 0.35, min: 0.05 }),
  },
  { requires: [Transform] },
);
