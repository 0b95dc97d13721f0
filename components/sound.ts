import type { World } from 'bitecs';
import { addWith, defineComponent } from './define.ts';
import { field, ints } from './growing.ts';

/** Which volume setting a sound obeys, and what a pause does: it silences effects, lowers music and spares the interface. */
export type Bus = 'effects' | 'music' | 'interface';

export interface SoundOptions {
  /** From 0 to 1. */
  volume?: number;
  /** Speed and pitch together; 2 is an octave up. */
  rate?: number;
  /** Metres at which it has faded to nothing. With 0 it is flat: the same everywhere, and not panned. */
  range?: number;
  bus?: Bus;
}

let takes = 0;

/** Sounds for as long as the entity has it. `volume`, `rate` and `range` may be written at any time. */
export const Sound = defineComponent(
  'Sound',
  {
    file: field.file(),
    loop: field.boolean(true),
    volume: field.number({ default: 1, min: 0, max: 1 }),
    rate: field.number({ default: 1, min: 0.25, max: 4 }),
    range: field.number({ min: 0 }),
    bus: field.choice<Bus>(['effects', 'music', 'interface']),
    /** Another number each time that it is given a file, so that the mixer starts it again. */
    take: ints(),
  },
  {
    onSet(_, entity, { file }): void {
      if (file) Sound.take[entity] = ++takes;
    },
  },
);

/** With a `range`, the entity needs a Transform. It loops unless told not to; adding it again starts it again. */
export function addSound(
  world: World,
  entity: number,
  file: string,
  options?: SoundOptions & { loop?: boolean },
): void {
  addWith(world, entity, Sound, { ...options, file });
}
