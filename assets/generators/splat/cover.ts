/** What covers the ground: coats of each layer, laid one over another by height, slope and shelter. */

import { type Heightfield, heightAt, normalAt } from '../../../src/ground/heightfield.ts';
import { Coats, paintCover, shelterAt } from '../../../src/import/landscape/cover.ts';
import { smoothstep, type Triple } from '../../../src/math/scalar.ts';
import { LAYER } from '../layers/layers.ts';
import { smoothMin } from '../shared/curves.ts';
import { SITES, WATER_LEVEL } from '../sites.ts';
import { noise, span } from '../terrain/grid.ts';
import { outsidePaths, outsidePaving } from './ways.ts';
import { woodAt } from './woods.ts';

const VALLEY_RADIUS = 420;

/** Gives the eight weights, which sum to 255, at a place. The array is reused. */
function groundCover(ground: Heightfield, seed: number): (x: number, z: number) => Uint8Array {
  const [broad, patchy, fine] = [noise(seed, 160, 2), noise(seed + 1, 26, 2), noise(seed + 2, 6)];
  const coats = new Coats();
  const coat = coats.add;
  const normal: Triple = [0, 1, 0];

  const coatValley = (x: number, y: number, z: number, up: number): void => {
    const [patch, fray] = [patchy(x, z), fine(x, z)];
    coat(LAYER.cobbles, smoothstep(0.7, -0.7, outsidePaving(x, z) + 0.25 * fray));
    coat(LAYER.path, smoothstep(0.6, -0.9, outsidePaths(x, z) + 0.22 * fray + 0.2 * patch));
    const beach = smoothstep(60, 25, span(x - SITES.jetty.x, z - SITES.jetty.z));
    const tideLine = WATER_LEVEL + 0.24 + 0.25 * beach + 0.22 * patch;
    coat(LAYER.sand, smoothstep(tideLine + 0.12, tideLine - 0.12, y));
    coat(LAYER.rock, smoothstep(0.7, 0.62, up + 0.04 * patch));
    if (coats.isCovered) return;
    const { kind, cover } = woodAt(x, z, y, 1);
    // Grass lasts under birches, and in patches under other trees.
    const bare = kind === 'birch' ? 0.2 : smoothstep(-0.15, 0.3, patch + 0.25 * fray + (kind === 'beech' ? 0.45 : 0));
    coat(LAYER.forest, smoothstep(0.7, 0.9, cover + 0.15 * patch) * bare);
  };

  /** Only ever seen from afar, so each coat is whole, half or absent. */
  const coatMountains = (x: number, y: number, z: number, up: number): void => {
    const coarsely = (layer: number, share: number): void => coat(layer, Math.round(share * 2) / 2);
    const [hollow, broadUp] = shelterAt(ground, x, y, z, up);
    const altitude = y + 35 * broad(x, z) + 8 * patchy(x, z);
    coarsely(LAYER.snow, smoothstep(288, 300, smoothMin(altitude, 365, 60) + 10 * hollow + 260 * (up - 0.62)));
    const steepest = 0.56 + 0.44 * smoothstep(120, 270, altitude) + 0.1 * smoothstep(500, VALLEY_RADIUS, span(x, z));
    coarsely(LAYER.rock, smoothstep(0.012, -0.012, broadUp + 0.02 * hollow - Math.min(steepest, 0.85)));
    coarsely(LAYER.scree, smoothstep(225, 235, altitude + 20 * hollow));
    if (coats.isCovered) return;
    // Crags break through the turf of steep slopes.
    coarsely(LAYER.rock, smoothstep(0.012, -0.012, broadUp + 0.02 * hollow - 0.66 - 0.16 * patchy(x, z)));
    const bare = smoothstep(0.88, 0.98, woodAt(x, z, y, up).cover + Math.min(0.4 * patchy(x, z), 0));
    coarsely(LAYER.forest, bare);
  };

  return (x, z) => {
    coats.clear();
    const coatRegion = span(x, z) < VALLEY_RADIUS ? coatValley : coatMountains;
    coatRegion(x, heightAt(ground, x, z), z, normalAt(normal, ground, x, z)[1]);
    coat(LAYER.meadow, 1);
    return coats.weights;
  };
}

/** Two RGBA images, `size` a side. */
export function paintSplats(ground: Heightfield, size: number, seed: number): Uint8Array[] {
  return paintCover(ground, size, groundCover(ground, seed));
}
