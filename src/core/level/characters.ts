import * as v from 'valibot';
import { color, file, name, placement } from './fields.ts';

/** One kind of character: a glTF file and how to play it. */
export const characterModelSchema = v.strictObject({
  file,
});

export const characterSchema = v.strictObject({
  /** A key of the level's `characterModels`. */
  model: name,
  name: v.optional(name),
  ...placement,
  clip: v.optional(name),
  tint: v.optional(color),
});
