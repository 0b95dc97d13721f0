import type { World } from 'bitecs';
import { createSignal } from '../src/util/signal.ts';
import { addWith, defineComponent } from './define.ts';
import { field } from './growing.ts';
import { Transform } from './transform.ts';

/** Emits an entity, of any app, whose Clearing has been added, set or removed. */
export const clearingChanged = createSignal<number>();
const announce = (_: World, entity: number): void => clearingChanged.emit(entity);

/**
 * Keeps grass off a rectangle in the entity's own X and Z: least X, least Z, greatest X, greatest Z. On a prop, it takes
 * the place of the model's footprint.
 */
export const Clearing = defineComponent(
  'Clearing',
  { rect: field.vector([-1, -1, 1, 1]) },
  { requires: [Transform], onAdd: announce, onSet: announce, onRemove: announce },
);

/** Gives an entity a Clearing, or changes it. */
export function addClearing(world: World, entity: number, rect: [number, number, number, number]): void {
  addWith(world, entity, Clearing, { rect });
}
