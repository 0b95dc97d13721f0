/**
 * A component is declared once. From that come its columns, its part of the level's schema, its form in the editor, and
 * what a save holds of it. bitECS observers do the rest: `addComponent` writes its defaults, `setComponent` checks and
 * writes some of its fields, and `getComponent` reads them all.
 */
import { addComponent, observe, onAdd, onGet, onRemove, onSet, setComponent, type World } from 'bitecs';
import * as v from 'valibot';
import { COMPONENT_NAME, checked } from '../src/formats/schema.ts';
import { InputError } from '../src/util/errors.ts';
import { createSignal } from '../src/util/signal.ts';
import type { Field } from './fields.ts';
import { makeRoomFor, type NumberColumn, widthOf } from './room.ts';

type Column = NumberColumn | unknown[];
/** Fields, and plain columns for state that starts at zero and is never saved. */
type Members = Record<string, Field | Column>;
type ValuesOf<M> = {
  [K in keyof M as M[K] extends Field ? K : never]?: M[K] extends Field<unknown, infer V> ? V : never;
};

/** What `defineComponent` takes after the fields. */
export interface ComponentOptions<Given> {
  /** Components that are added with it, unless the entity has them. */
  requires?: readonly object[];
  /** Keeps it out of levels and the editor. */
  isTransient?: boolean;
  /** Runs as it is added, once it has its defaults. */
  onAdd?(world: World, entity: number): void;
  /** Runs once fields have been given, by a level, a save or `setComponent`. */
  onSet?(world: World, entity: number, given: Given): void;
  /** Runs as it is removed, or its entity despawned. */
  onRemove?(world: World, entity: number): void;
}

export interface Declaration<Given = Record<string, unknown>> extends ComponentOptions<Given> {
  readonly name: string;
  /** All of its members, with plain columns as transient fields. */
  readonly fields: Record<string, Field>;
  /** The fields that a level can give. */
  readonly schema: v.StrictObjectSchema<v.ObjectEntries, undefined>;
}

const DECLARATION = Symbol('declaration');

/** Any component that `defineComponent` made. */
export interface Component<Given = Record<string, unknown>> {
  readonly [DECLARATION]: Declaration<Given>;
}
/** The fields of a component, as `setComponent` takes them. */
export type Values<C> = C extends Component<infer Given> ? Given : never;
type Columns<M> = { readonly [K in keyof M]: M[K] extends Field<infer C> ? C : M[K] };

/** Every component whose file has been imported, by name. */
export const declared = new Map<string, Component>();
const onDeclared = createSignal<Component>();

export const declarationOf = <Given>(component: Component<Given>): Declaration<Given> => component[DECLARATION];

function fieldOf(member: Field | Column): Field {
  if ('column' in member) return member;
  const [width, blank] = Array.isArray(member) ? [1, undefined] : [widthOf(member), 0];
  return {
    column: member,
    schema: v.undefined(),
    isTransient: true,
    write(entity) {
      for (let at = entity * width; at < (entity + 1) * width; at++) member[at] = blank;
    },
    read: () => undefined,
  };
}

/** Declares a component that levels can place, the editor can show and saves can keep. `name` starts with a capital. */
export function defineComponent<M extends Members>(
  name: string,
  members: M,
  options: ComponentOptions<ValuesOf<M>> = {},
): Columns<M> & Component<ValuesOf<M>> {
  if (!COMPONENT_NAME.test(name)) throw new InputError(`Name the component like "DoorHinge", not "${name}"`);
  if (declared.has(name)) throw new InputError(`There is a component called "${name}" already`);
  if ('data' in members || 'component' in members)
    throw new InputError(`${name}: bitECS allows no field called "data" or "component"`);
  const fields = Object.entries(members).map(([key, member]) => [key, fieldOf(member)] as const);
  const kept = fields.filter(([, { isTransient }]) => !isTransient);
  const schema = v.strictObject(Object.fromEntries(kept.map(([key, each]) => [key, each.schema])));
  for (const [key, each] of kept)
    if (v.getDefault(each.schema) !== undefined) checked(each.schema, undefined, `${name}.${key}: Its default`);

  const component = Object.fromEntries(fields.map(([key, { column }]) => [key, column])) as Columns<M> &
    Component<ValuesOf<M>>;
  const declaration = { ...options, name, schema, fields: Object.fromEntries(fields) };
  Object.defineProperty(component, DECLARATION, { value: declaration });
  declared.set(name, component as Component);
  onDeclared.emit(component as Component);
  return component;
}

function writeDefaults({ fields }: Declaration, entity: number): void {
  for (const key in fields) fields[key].write(entity, undefined);
}

/** Adds a component, or starts it afresh, with these fields. Unlike `setComponent` it checks nothing. */
export function addWith<Given>(
  world: World,
  entity: number,
  component: Component<Given>,
  given?: NoInfer<Given>,
): void {
  const declaration = component[DECLARATION] as Declaration;
  if (!addComponent(world, entity, component)) writeDefaults(declaration, entity);
  for (const key in given) declaration.fields[key]?.write(entity, given[key]);
  declaration.onSet?.(world, entity, given ?? {});
}

let trusted: unknown;

/** `setComponent`, for values that have been checked already. */
export function setChecked<Given>(
  world: World,
  entity: number,
  component: Component<Given>,
  given: NoInfer<Given>,
): void {
  trusted = given;
  setComponent(world, entity, component, given);
  trusted = undefined;
}

const ENTITY = v.optional(v.number());

function checkedValue({ name, fields }: Declaration, key: string, value: unknown): unknown {
  if (!Object.hasOwn(fields, key)) throw new InputError(`${name}.${key}: No such field`);
  const { refersTo, schema } = fields[key];
  const plain = ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value;
  return checked(refersTo === 'entities' ? ENTITY : schema, plain, `${name}.${key}`);
}

/** The fields of one entity's component that a level could give it, with entities as numbers. */
export function readFields({ fields, schema }: Declaration, entity: number): Record<string, unknown> {
  return Object.fromEntries(Object.keys(schema.entries).map((key) => [key, fields[key].read(entity)]));
}

function observeComponent(world: World, component: Component): void {
  const declaration = component[DECLARATION];
  const { fields, requires = [] } = declaration;
  observe(world, onAdd(component), (entity: number) => {
    makeRoomFor(entity);
    writeDefaults(declaration, entity);
    for (const other of requires) addComponent(world, entity, other);
    declaration.onAdd?.(world, entity);
  });
  observe(world, onSet(component), (entity: number, given: Record<string, unknown>) => {
    const values = given === trusted ? given : { ...given };
    if (values !== given) for (const key in values) values[key] = checkedValue(declaration, key, values[key]);
    for (const key in values) fields[key].write(entity, values[key]);
    declaration.onSet?.(world, entity, given);
  });
  observe(world, onGet(component), (entity: number) => readFields(declaration, entity));
  if (declaration.onRemove) observe(world, onRemove(component), (entity) => declaration.onRemove?.(world, entity));
}

/** Each world's entities. bitECS's `entityExists` would answer for all the worlds that share its index. */
const worlds = new Map<World, { has(entity: number): boolean }>();

/** The world that an entity is in. No two worlds have the same number. */
export function worldOf(entity: number): World | undefined {
  for (const [world, own] of worlds) if (own.has(entity)) return world;
}

/** Gives a world the observers of every component, and of those declared later. Returns the function that stops. */
export function observeComponents(world: World, own: { has(entity: number): boolean }): () => void {
  for (const component of declared.values()) observeComponent(world, component);
  const stop = onDeclared.listen((component) => observeComponent(world, component));
  worlds.set(world, own);
  return () => {
    stop();
    worlds.delete(world);
  };
}
