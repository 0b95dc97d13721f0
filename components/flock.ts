import type { World } from 'bitecs';
import { addWith, defineComponent, type Values } from './define.ts';
import { field } from './growing.ts';
import { Transform } from './transform.ts';

/** Birds that wheel round its Transform. They are scenery: they know nothing of the ground or of each other. */
export const Flock = defineComponent(
  'Flock',
  {
    count: field.integer({ default: 12, min: 0 }),
    radius: field.number({ default: 30, min: 0 }),
    speed: field.number({ default: 7 }),
    wingspan: field.number({ default: 0.6, min: 0 }),
    color: field.color('#f4efe4'),
  },
  { requires: [Transform] },
);

/** Makes birds wheel round an entity. */
export function addFlock(world: World, entity: number, options?: Values<typeof Flock>): void {
  addWith(world, entity, Flock, options);
}
