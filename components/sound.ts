import { addComponent, type World } from 'bitecs';
import { bytes, floats, ints, objects } from './store.ts';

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

/** Sounds for as long as the entity has it. `volume`, `rate` and `range` may be written at any time. */
export const Sound = {
  /** A path below assets/. */
  file: objects<string>(),
  loop: bytes(),
  volume: floats(),
  rate: floats(),
  range: floats(),
  bus: objects<Bus>(),
  /** Counts calls of `addSound`, so that a new sound on a reused entity is told from the old one. */
  take: ints(),
};

/** With a `range`, the entity needs a Transform. It loops unless told not to; adding it again starts it again. */
export function addSound(
  world: World,
  entity: number,
  file: string,
  { loop = true, volume = 1, rate = 1, range = 0, bus = 'effects' }: SoundOptions & { loop?: boolean } = {},
): void {
  Sound.file[entity] = file;
  Sound.loop[entity] = Number(loop);
  Sound.volume[entity] = volume;
  Sound.rate[entity] = rate;
  Sound.range[entity] = range;
  Sound.bus[entity] = bus;
  Sound.take[entity]++;
  addComponent(world, entity, Sound);
}
