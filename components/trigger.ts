import { addComponent, type World } from 'bitecs';
import { floats, objects } from './store.ts';

type Visit = (visitor: number) => void;
/** One that `isGone` has been despawned, or is a Visitor no more, and its id may be another's by now. */
type Leave = (visitor: number, isGone: boolean) => void;

/** An upright cylinder round its Transform, which notices the Visitors of one group. */
export const Trigger = {
  group: objects<string>(),
  radius: floats(),
  /** Metres that it reaches above and below its Transform. */
  height: floats(),
  /** Who is in it now, in the order they came. */
  inside: objects<number[]>(),
  onEnter: objects<Visit>(),
  /** Also called for a visitor that is despawned while inside. */
  onLeave: objects<Leave>(),
};

export const Visitor = { group: objects<string>() };

export interface TriggerOptions {
  group: string;
  radius: number;
  height?: number;
  onEnter?: Visit;
  onLeave?: Leave;
}

export function addTrigger(world: World, entity: number, options: TriggerOptions): void {
  Trigger.group[entity] = options.group;
  Trigger.radius[entity] = options.radius;
  Trigger.height[entity] = options.height ?? Infinity;
  Trigger.inside[entity] = [];
  Trigger.onEnter[entity] = options.onEnter;
  Trigger.onLeave[entity] = options.onLeave;
  addComponent(world, entity, Trigger);
}

export function addVisitor(world: World, entity: number, group: string): void {
  Visitor.group[entity] = group;
  addComponent(world, entity, Visitor);
}

export function countInside(trigger: number): number {
  return Trigger.inside[trigger]?.length ?? 0;
}
