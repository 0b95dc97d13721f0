import { addComponent, type World } from 'bitecs';
import { floats, writeVector } from './store.ts';

/** A rectangle in the entity's own X and Z on which no grass grows: least X, least Z, greatest X, greatest Z. */
export const Clearing = { rect: floats(4) };

export function addClearing(world: World, entity: number, rect: [number, number, number, number]): void {
  writeVector(Clearing.rect, entity, rect);
  addComponent(world, entity, Clearing);
}
