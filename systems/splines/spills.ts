/** Finds where rivers and ponds pour over the edges of holes. */
import type { Ground } from '../../src/ground/ground.ts';
import type { Layout } from './layout.ts';

/** One side of a hole's cell. */
export interface Spill {
  /** X and Z of its two ends, with the heights of the water and of the bed at each. */
  ends: { x: number; z: number; level: number; bed: number }[];
  /** Into the hole, as X and Z. */
  direction: [number, number];
}

const SIDES: Spill['direction'][] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

export function* spillsOf(layout: Layout, ground: Ground): Generator<Spill> {
  const half = ground.field.sizeX / (ground.field.columns - 1) / 2;
  for (const { west, north, east, south } of ground.holes) {
    const [z, halfZ] = [(north + south) / 2, (south - north) / 2];
    const reach = (east - west) / 2 + halfZ + layout.margin;
    if (layout.distanceToWater((west + east) / 2, z, reach) >= reach) continue;
    for (let x = west + half; x < east; x += half * 2)
      for (const direction of SIDES) {
        const [inX, inZ] = direction;
        if (ground.holeAt(x - inX * half * 2, z - inZ * halfZ * 2)) continue;
        const ends = [-1, 1].map((side) => {
          const [endX, endZ] = [x + (side * inZ - inX) * half, z + (side * inX - inZ) * halfZ];
          const bed = ground.heightAt(endX, endZ);
          return { x: endX, z: endZ, bed, level: Math.max(layout.surfaceAt(endX, endZ), bed) };
        });
        if (ends.some(({ level, bed }) => level > Math.max(bed, layout.lake))) yield { ends, direction };
      }
  }
}
