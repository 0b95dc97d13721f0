import type { World } from 'bitecs';
import { addWith, defineComponent } from './define.ts';
import { bytes, field, floats } from './growing.ts';
import { objects } from './store.ts';
import { Transform } from './transform.ts';

/** What a trigger tells of its visitors. */
export interface TriggerListener {
  onEnter?(visitor: number): void;
  /** One that `isGone` has been despawned inside, or is a Visitor no more. */
  onLeave?(visitor: number, isGone: boolean): void;
}

/** Kept by world, not in a column, so that they go when their app does. */
const listeners = new WeakMap<World, Map<number, TriggerListener>>();

/** The callbacks that `addTrigger` was given, by entity. */
export function triggerListeners(world: World): Map<number, TriggerListener> {
  const own = listeners.get(world) ?? new Map();
  listeners.set(world, own);
  return own;
}

/** Columns for where an entity went in the last step, which the triggers plugin keeps. */
const lastMove = () => ({ from: floats(3), to: floats(3), isTraced: bytes() });

/** An upright cylinder round its Transform, which notices the Visitors of one group. */
export const Trigger = defineComponent(
  'Trigger',
  {
    group: field.text('player'),
    radius: field.number({ default: 1, min: 0 }),
    /** Metres that it reaches above and below its Transform. */
    height: field.number({ default: Infinity, min: 0 }),
    /** Who is in it now, in the order they came. */
    inside: objects<number[]>(),
    ...lastMove(),
  },
  { requires: [Transform], onRemove: (world, entity) => triggerListeners(world).delete(entity) },
);

/** One whom the Triggers of a group notice. The player is a visitor of the group "player". */
export const Visitor = defineComponent(
  'Visitor',
  { group: field.text('player'), ...lastMove() },
  { requires: [Transform] },
);

/** What `addTrigger` takes. */
export interface TriggerOptions extends TriggerListener {
  group?: string;
  radius: number;
  height?: number;
}

/** Gives an entity a Trigger, with callbacks of its own. */
export function addTrigger(world: World, entity: number, options: TriggerOptions): void {
  addWith(world, entity, Trigger, options);
  triggerListeners(world).set(entity, options);
}

/** Has the triggers of `group` notice an entity. */
export function addVisitor(world: World, entity: number, group: string): void {
  addWith(world, entity, Visitor, { group });
}

/** How many visitors a trigger holds. */
export function countInside(trigger: number): number {
  return Trigger.inside[trigger]?.length ?? 0;
}
