import * as v from 'valibot';
import { between, file, name, placement } from './fields.ts';

/** What every placed copy of one glTF file shares. */
export const modelSchema = v.strictObject({
  file,
  /** Whether each copy gets a lightmap. The rest take probe or sky light. */
  lightmap: v.optional(v.boolean(), true),
  /** "trunk" is an upright cylinder at the origin, for trees. */
  collide: v.optional(v.picklist(['mesh', 'trunk', 'none']), 'mesh'),
  /** Whether grass keeps off its footprint. */
  clearsGrass: v.optional(v.boolean(), true),
  /** Metres that its top moves in a full gust. */
  sway: v.optional(between(0, 5), 0),
});

export const propSchema = v.strictObject({
  /** A key of the level's `models`. */
  model: name,
  /** Lets game code find it. */
  name: v.optional(name),
  ...placement,
  /** Whether game code moves it, which keeps it out of the bake and of cached shadows. */
  moves: v.optional(v.boolean(), false),
});
