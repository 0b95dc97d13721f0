import type { Level } from '../../src/level/level.ts';

export type Grass = Level['grass'];
export type Species = Grass['species'][number];

export function isBlade({ flower, tuft }: Species): boolean {
  return !flower && !tuft;
}

export function hasBlades({ density, radius, species }: Grass): boolean {
  return density > 0 && radius > 0 && species.some(isBlade);
}
