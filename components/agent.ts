import type { ReadonlyVec3 } from 'gl-matrix';
import { checked, triple } from '../src/formats/schema.ts';
import { InputError } from '../src/util/errors.ts';
import { addWith, declarationOf, defineComponent, worldOf } from './define.ts';
import { NOBODY } from './fields.ts';
import { bytes, field } from './growing.ts';
import { Steering } from './steering.ts';
import { objects } from './store.ts';
import { checkPosition } from './transform.ts';
import { Walker } from './walker.ts';

/** What `goTo` takes after the goal. */
export interface GoToOptions {
  /** Metres a second. */
  speed?: number;
  /** Metres short of the goal at which it has arrived. */
  within?: number;
  /** Whether it sets off again whenever the goal moves away, and keeps trying for one that it cannot reach. */
  follows?: boolean;
  onArrive?(entity: number): void;
  /** There is no way there, or the goal has been despawned. */
  onFail?(entity: number): void;
}

/** A walker that finds its own way to a `target`, or else to a `point`. The `navigation` plugin moves it. */
export const Agent = defineComponent(
  'Agent',
  {
    /** Both are cleared when it arrives or gives up, unless it `follows`. */
    target: field.entity(),
    point: field.json<ReadonlyVec3>(triple),
    speed: field.number({ default: 1.4, min: 0 }),
    within: field.number({ default: 0.3, min: 0 }),
    follows: field.boolean(),

    state: field.transient(field.choice(['idle', 'going', 'arrived', 'unreachable'])),
    /** Set until navigation has taken in a new goal. */
    isNew: bytes(),
    listener: objects<GoToOptions>(),
  },
  {
    requires: [Walker],
    onSet(_, entity, given): void {
      if (!('target' in given || 'point' in given)) return;
      Agent.state[entity] = Agent.target[entity] !== NOBODY || Agent.point[entity] ? 'going' : 'idle';
      Agent.isNew[entity] = 1;
    },
    onRemove(_, entity): void {
      Agent.listener[entity] = undefined;
    },
  },
);

/**
 * Has an entity find its way to a point or to another entity, which may be moving. It becomes a walker if it is not one.
 * `Agent.state[entity]` is "going" until it is "arrived" or "unreachable". With no goal, it stops.
 */
export function goTo(entity: number, goal: ReadonlyVec3 | number | undefined, options: GoToOptions = {}): void {
  const world = worldOf(entity);
  if (!world) throw new InputError(`goTo: There is no entity ${entity}`);
  const { onArrive, onFail, ...fields } = options;
  checked(declarationOf(Agent).schema, fields, 'goTo');
  if (typeof goal === 'object') checkPosition(goal, 'goTo');
  addWith(world, entity, Agent, {
    ...fields,
    target: typeof goal === 'number' && worldOf(goal) === world ? goal : NOBODY,
    point: typeof goal === 'object' ? [goal[0], goal[1], goal[2]] : undefined,
  });
  // A goal that has gone is reported in the next step, like any other failure.
  if (goal !== undefined) Agent.state[entity] = 'going';
  Agent.listener[entity] = { onArrive, onFail };
  Steering.path[entity] = undefined;
}
