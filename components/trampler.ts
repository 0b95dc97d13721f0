import type { World } from 'bitecs';
import { addWith, defineComponent } from './define.ts';
import { field } from './growing.ts';
import { Transform } from './transform.ts';

/** Parts the grass within `radius` metres of its Transform. Walkers have one; so can a ball or a gust. */
export const Trampler = defineComponent(
  'Trampler',
  { radius: field.number({ default: 0.6, min: 0 }) },
  { requires: [Transform] },
);

/** Has an entity part the grass. */
export function addTrampler(world: World, entity: number, radius?: number): void {
  addWith(world, entity, Trampler, { radius });
}
