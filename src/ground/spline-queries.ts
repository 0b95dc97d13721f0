/** What can be asked of a level's roads, rivers and ponds. systems/splines answers, and is loaded only if it has any. */
import type { vec2 } from 'gl-matrix';

/** Those that a river or a pond has in place of the lake's. */
export interface WaterColors {
  shallowColor?: string;
  deepColor?: string;
}

/** `ground.splines`. Each distance is from an edge, and is 0 within it and `most` at the most. */
export interface SplineQueries {
  distanceToRoad(x: number, z: number, most: number): number;
  /** That of the road at a point, or Infinity. */
  roadCostAt(x: number, z: number): number;
  readonly roadCosts: readonly number[];
  /** These four leave out the lake: ask `Water`. */
  distanceToWater(x: number, z: number, most: number): number;
  surfaceAt(x: number, z: number, isUnderground?: boolean): number;
  colorsAt(x: number, z: number, isUnderground?: boolean): WaterColors | undefined;
  flowAt(out: vec2, x: number, z: number): vec2;
}

export const NO_SPLINES: SplineQueries = {
  distanceToRoad: (_x, _z, most) => most,
  roadCostAt: () => Infinity,
  roadCosts: [],
  distanceToWater: (_x, _z, most) => most,
  surfaceAt: () => -Infinity,
  colorsAt: () => undefined,
  flowAt(out) {
    out[0] = out[1] = 0;
    return out;
  },
};
