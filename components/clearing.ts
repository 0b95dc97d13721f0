import { addComponent, type World } from 'bitecs';
import { floats, writeVector } from './store.ts';

export const Clearing = {
  /** A rectangle in the entity's own X and Z on which no grass grows: least X, least Z, greatest X, greatest Z. */
  rect: floats(4),
  /** Goes up with each `addClearing`, on any entity. */
  version: 0,
};

export function addClearing(world: World, entity: number, rect: [number, number, number, number]): void {
  writeVector(Clearing.rect, entity, rect);
  Clearing.version++;
  addComponent(world, entity, Clearing);
}
