/** The kinds of field that a component can have. Each ties a column to the JSON that levels and saves hold for it. */
import * as v from 'valibot';
import * as json from '../src/formats/schema.ts';
import { hexColor, linearColor } from '../src/math/color.ts';
import { clamp, type Triple } from '../src/math/scalar.ts';
import { bytes, floats, ints, objects, writeVector } from './store.ts';

/** What an entity field holds while it refers to no entity. */
export const NOBODY = -1;

/** One field of a component: make it with `field`. */
export interface Field<Column = unknown, Value = unknown> {
  readonly column: Column;
  /** Its value in a level, with its range and default. */
  readonly schema: v.GenericSchema;
  /** What its value names: an entity, or a key of one of the level's tables. */
  readonly refersTo?: 'entities' | 'models' | 'characterModels';
  /** Set for one that levels, saves and the editor leave out. */
  readonly isTransient?: boolean;
  /** `undefined` writes the default. */
  write(entity: number, value: Value | undefined): void;
  read(entity: number): Value | undefined;
}

export interface Range {
  min?: number;
  max?: number;
}

/** The shortest decimal that is stored as this 32-bit float: 0.1, not 0.10000000149. */
export function shortest(float: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const rounded = Number(float.toPrecision(digits));
    if (Math.fround(rounded) === float) return rounded || 0;
  }
  return float;
}

function within(schema: v.GenericSchema<number>, { min, max }: Range): v.GenericSchema<number> {
  if (min === undefined) return max === undefined ? schema : v.pipe(schema, v.maxValue(max));
  return max === undefined ? v.pipe(schema, v.minValue(min)) : v.pipe(schema, v.minValue(min), v.maxValue(max));
}

function numeric<Column extends Float32Array | Int32Array>(
  column: Column,
  base: v.GenericSchema<number>,
  { default: given, min, max }: Range & { default?: number },
): Field<Column, number> {
  const limited = (value: number): number => clamp(value, min ?? -Infinity, max ?? Infinity);
  const usual = given ?? limited(0);
  return {
    column,
    // JSON has no infinity, so that default is the one that is left out.
    schema: v.optional(within(base, { min, max }), Number.isFinite(usual) ? usual : undefined),
    write(entity, value = usual) {
      column[entity] = value;
    },
    // Code may write anything to a column, and what is saved must load.
    read: (entity) => (Number.isFinite(column[entity]) ? limited(shortest(column[entity])) : undefined),
  };
}

function object<Value>(schema: v.GenericSchema, usual?: Value & string): Field<Value[], Value> {
  const column = objects<Value>() as Value[];
  return {
    column,
    schema,
    write(entity, value = usual as Value) {
      column[entity] = value;
    },
    read: (entity) => column[entity],
  };
}

type Text<Default> = Field<(Default extends string ? string : string | undefined)[], string>;

const usualColumns = { floats, ints, bytes };

/** `field`, with its numbers in the columns that these functions make. */
export const fieldsIn = ({ floats, ints, bytes }: typeof usualColumns) => ({
  /** A 32-bit float. */
  number: (options: Range & { default?: number } = {}): Field<Float32Array, number> =>
    numeric(floats(), json.number, options),

  /** A 32-bit whole number. */
  integer: (options: Range & { default?: number } = {}): Field<Int32Array, number> =>
    numeric(ints(), json.integer, options),

  /** Its column holds 0 or 1. */
  boolean(usual = false): Field<Uint8Array, boolean> {
    const column = bytes();
    return {
      column,
      schema: v.optional(v.boolean(), usual),
      write(entity, value = usual) {
        column[entity] = Number(value);
      },
      read: (entity) => column[entity] !== 0,
    };
  },

  /** As many numbers as its default has. They lie in the column from `entity * length`. */
  vector(usual: readonly number[] = [0, 0, 0]): Field<Float32Array, ArrayLike<number>> {
    const column = floats(usual.length);
    return {
      column,
      schema: v.optional(v.strictTuple(usual.map(() => json.number)), () => [...usual]),
      write: (entity, value = usual) => writeVector(column, entity, value),
      read: (entity) => usual.map((_, k) => shortest(column[entity * usual.length + k] || 0)),
    };
  },

  /** "#rrggbb" in a level; three linear numbers in the column. */
  color(usual = '#ffffff'): Field<Float32Array, string> {
    const [column, linear] = [floats(3), linearColor(usual)];
    return {
      column,
      schema: v.optional(json.color, usual),
      write: (entity, value) => writeVector(column, entity, value === undefined ? linear : linearColor(value)),
      read: (entity) => hexColor([...column.subarray(entity * 3, entity * 3 + 3)] as Triple),
    };
  },

  /** With no default, it is undefined until it is given. */
  text: <Default extends string | undefined = undefined>(usual?: Default): Text<Default> =>
    object<string>(v.optional(v.string(), usual), usual) as Text<Default>,

  /** One of `options`; the first by default. */
  choice: <const Option extends string>(options: readonly Option[]): Field<Option[], Option> =>
    object(v.optional(v.picklist(options), options[0]), options[0]),

  /** A path below assets/. It is required. */
  file: (): Field<string[], string> => object(json.file),

  /** A key of the level's `models`. It is required. */
  model: (): Field<string[], string> => ({ ...object(json.name), refersTo: 'models' }),

  /** A key of the level's `characterModels`. It is required. */
  characterModel: (): Field<string[], string> => ({ ...object(json.name), refersTo: 'characterModels' }),

  /** An id in a level; an entity in the column. It becomes NOBODY when that entity is despawned. */
  entity(): Field<Int32Array, number> {
    const column = ints();
    return {
      column,
      schema: v.optional(json.entityId),
      refersTo: 'entities',
      write(entity, value = NOBODY) {
        column[entity] = value;
      },
      read: (entity) => (column[entity] === NOBODY ? undefined : column[entity]),
    };
  },

  /** Any JSON that a valibot schema allows. It is undefined until it is given. */
  json: <Value>(schema: v.GenericSchema<unknown, Value>): Field<(Value | undefined)[], Value> =>
    object<Value>(v.optional(schema)),

  /** The same field, left out of levels, saves and the editor. */
  transient: <Column, Value>(kept: Field<Column, Value>): Field<Column, Value> => ({ ...kept, isTransient: true }),
});

/** Makes the fields of a component: `{ value: field.integer({ default: 10, min: 0 }), opens: field.entity() }`. */
export const field = fieldsIn(usualColumns);
