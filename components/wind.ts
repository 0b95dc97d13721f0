import { addComponent, type World } from 'bitecs';
import { floats } from './store.ts';

/** `toward` is a unit vector in X and Z. A `strength` of 1 is a stiff breeze. */
export const Wind = { toward: floats(2), strength: floats() };

export function addWind(world: World, entity: number, towardX: number, towardZ: number, strength: number): void {
  Wind.toward[entity * 2] = towardX;
  Wind.toward[entity * 2 + 1] = towardZ;
  Wind.strength[entity] = strength;
  addComponent(world, entity, Wind);
}
