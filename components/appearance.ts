import { addComponent, removeComponent, setComponent, type World } from 'bitecs';
import * as v from 'valibot';
import { color, fraction, nonNegative, pair, table } from '../src/formats/schema.ts';
import { defineComponent } from './define.ts';
import type { Field } from './fields.ts';
import { field } from './growing.ts';
import { widthOf } from './room.ts';
import { objects } from './store.ts';

const materialSchema = v.strictObject({
  color: v.optional(color),
  emission: v.optional(color),
  emissionStrength: v.optional(nonNegative),
  opacity: v.optional(fraction),
  scroll: v.optional(pair),
});

/** What `setAppearance` can change. */
export type MaterialAppearance = v.InferOutput<typeof materialSchema>;

/** Its column holds -1 until it is given. */
function optionalColor(): Field<Float32Array, string> {
  const { column, write, read } = field.color();
  return {
    column,
    schema: v.optional(color),
    write: (entity, value) =>
      value === undefined ? column.fill(-1, entity * 3, entity * 3 + 3) : write(entity, value),
    read: (entity) => (column[entity * 3] < 0 ? undefined : read(entity)),
  };
}

/** Changes how one prop or character looks. Its fields apply to all of its materials, and `materials` to one by name. */
export const Appearance = defineComponent(
  'Appearance',
  {
    /** In place of the material's own. Textures and vertex colours still multiply it. */
    color: optionalColor(),
    /** In place of the material's own, by day as by night. */
    emission: optionalColor(),
    emissionStrength: field.number({ default: 1, min: 0 }),
    /** Multiplies the material's own. */
    opacity: field.number({ default: 1, min: 0, max: 1 }),
    /** Repeats of the first UV set a second. */
    scroll: field.vector([0, 0]),
    materials: field.json(table(v.string(), materialSchema)),
    /** Quicker to ask than `hasComponent`, for each of a crowd. */
    isOn: field.transient(field.boolean(true)),
    scrolled: objects<Float64Array>(),
  },
  {
    onRemove(_, entity): void {
      Appearance.isOn[entity] = 0;
    },
  },
);

const NUMBERS = (['color', 'emission', 'emissionStrength', 'opacity', 'scroll'] as const).map((key) => Appearance[key]);

/** Makes `part` look as `whole` does, with an Appearance or without. */
export function shareAppearance(world: World, whole: number, part: number): void {
  if (!Appearance.isOn[whole]) {
    if (Appearance.isOn[part]) removeComponent(world, part, Appearance);
    return;
  }
  addComponent(world, part, Appearance);
  Appearance.materials[part] = Appearance.materials[whole];
  for (let i = 0; i < NUMBERS.length; i++) {
    const width = widthOf(NUMBERS[i]);
    NUMBERS[i].copyWithin(part * width, whole * width, (whole + 1) * width);
  }
}

/** Changes the fields given, for the material of that name or for all. `undefined` puts one back as it was. */
export function setAppearance(world: World, entity: number, changes: MaterialAppearance, material?: string): void {
  addComponent(world, entity, Appearance);
  const materials = Appearance.materials[entity];
  const named = material !== undefined && { ...materials, [material]: { ...materials?.[material], ...changes } };
  setComponent(world, entity, Appearance, named ? { materials: named } : changes);
}
