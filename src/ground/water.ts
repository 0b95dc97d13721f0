/** All of a level's water: the lake, ponds and rivers. */
import type { vec2 } from 'gl-matrix';
import type { Level } from '../level/level.ts';
import type { Ground } from './ground.ts';
import { distanceToLowGround } from './height-bounds.ts';

/** What `useWater` gives. */
export interface Water {
  /** The lake's level, or -Infinity. */
  readonly lake: number;
  /**
   * The height of the surface, or -Infinity. On a shore that may be under the ground.
   * Given a `y` in a cave, it leaves out the water overhead.
   */
  surfaceAt(x: number, z: number, y?: number): number;
  /** The current, in metres a second along X and Z. */
  flowAt(out: vec2, x: number, z: number): vec2;
  /** Metres to the nearest water: 0 in it, and `most` at the most. */
  distanceTo(x: number, z: number, most: number): number;
}

export function waterOf(level: Pick<Level, 'water'>, ground: Ground): Water {
  const lake = (): number => level.water?.level ?? -Infinity;
  return {
    get lake() {
      return lake();
    },
    surfaceAt(x, z, y) {
      const isUnderground = y !== undefined && ground.isUnderground(x, y, z);
      // Rivers and ponds pour into a hole, and end at its edge.
      const own = ground.splines.surfaceAt(x, z, isUnderground || ground.holeAt(x, z));
      return Math.max(own, isUnderground ? -Infinity : lake());
    },
    flowAt: (out, x, z) => ground.splines.flowAt(out, x, z),
    distanceTo(x, z, most) {
      if (ground.heightAt(x, z) < lake()) return 0;
      return distanceToLowGround(ground.bounds, ground.field, lake(), x, z, ground.splines.distanceToWater(x, z, most));
    },
  };
}
