import type { ReadonlyVec3 } from 'gl-matrix';
import { type App, resource } from '../../src/engine/app.ts';
import { type Water, waterOf } from '../../src/ground/water.ts';

/** Where the lake, ponds and rivers are, how high, and how they flow. */
export const useWater = resource(({ level, ground }): Water => waterOf(level, ground));

/** Whether a point is between a water's bed and its surface. */
export function isSubmerged(app: App, point: ReadonlyVec3): boolean {
  const [x, y, z] = [point[0], point[1], point[2]];
  if (y >= useWater(app).surfaceAt(x, z, y)) return false;
  return y > app.ground.heightAt(x, z) || app.ground.isUnderground(x, y, z);
}
