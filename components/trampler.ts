import { addComponent, type World } from 'bitecs';
import { floats } from './store.ts';

/** Parts the grass within `radius` metres of its Transform. Walkers have one; so can a ball or a gust. */
export const Trampler = { radius: floats() };

export function addTrampler(world: World, entity: number, radius = 0.6): void {
  Trampler.radius[entity] = radius;
  addComponent(world, entity, Trampler);
}
