import type { World } from 'bitecs';
import { addWith, defineComponent } from './define.ts';
import { field } from './growing.ts';

/** `toward` is a unit vector in X and Z. A `strength` of 1 is a stiff breeze. */
export const Wind = defineComponent(
  'Wind',
  { toward: field.vector([1, 0]), strength: field.number() },
  { isTransient: true },
);

export function addWind(world: World, entity: number, towardX: number, towardZ: number, strength: number): void {
  addWith(world, entity, Wind, { toward: [towardX, towardZ], strength });
}
