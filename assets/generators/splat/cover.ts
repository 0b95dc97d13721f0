/** What covers the ground: coats of each layer, laid one over another by height, slope and shelter. */
import { smoothstep, type Triple } from '../../../src/core/math.ts';
import { type Heightfield, heightAt, normalAt } from '../../../src/core/terrain/heightfield.ts';
import { LAYER } from '../layers/layers.ts';
import { SITES, WATER_LEVEL } from '../sites.ts';
import { noise, span } from '../terrain/grid.ts';
import { outsidePaths, outsidePaving } from './ways.ts';
import { woodAt } from './woods.ts';

/** Weights are multiples of 255 / STEPS. That compresses well, and leaves most texels with one layer. */
const STEPS = 15;

/** Gives the eight weights, which sum to 255, at a place. The array is reused. */
export function groundCover(ground: Heightfield, seed: number): (x: number, z: number) => Uint8Array {
  const [broad, patchy, fine] = [noise(seed, 160, 2), noise(seed + 1, 26, 2), noise(seed + 2, 6)];
  const weights = new Uint8Array(8);
  const normal: Triple = [0, 1, 0];
  let bare = STEPS;

  /** Coats go on from the top one down, each taking its share of what is still bare. */
  const coat = (layer: number, share: number): void => {
    const steps = Math.round(bare * share);
    weights[layer] += steps * (255 / STEPS);
    bare -= steps;
  };
  /** Far from the paths, where edges are only ever seen from a distance. */
  const coarsely = (share: number): number => Math.round(share * 2) / 2;

  return (x, z) => {
    weights.fill(0);
    bare = STEPS;
    const y = heightAt(ground, x, z);
    const up = normalAt(normal, ground, x, z)[1];
    const [patch, radius] = [patchy(x, z), span(x, z)];
    const near = radius < 420;

    if (near) {
      const fray = fine(x, z);
      coat(LAYER.cobbles, smoothstep(0.7, -0.7, outsidePaving(x, z) + 0.25 * fray));
      coat(LAYER.path, smoothstep(0.9, -0.7, outsidePaths(x, z) + 0.22 * fray + 0.25 * patch));
      const beach = smoothstep(60, 25, span(x - SITES.jetty.x, z - SITES.jetty.z));
      const tideLine = WATER_LEVEL + 0.3 + 0.25 * beach + 0.22 * patch;
      coat(LAYER.sand, smoothstep(tideLine + 0.14, tideLine - 0.14, y));
      coat(LAYER.rock, smoothstep(0.79, 0.73, up + 0.03 * patch));
      const above = heightAt(ground, x + 7, z) - y;
      coat(LAYER.scree, smoothstep(5, 7, above + 3 * patch) * smoothstep(0.92, 0.88, up) * smoothstep(42, 36, y));
    } else {
      const around =
        heightAt(ground, x - 9, z) +
        heightAt(ground, x + 9, z) +
        heightAt(ground, x, z - 9) +
        heightAt(ground, x, z + 9);
      const hollow = around / 4 - y;
      const altitude = y + 35 * broad(x, z) + 8 * patch;
      coat(LAYER.snow, coarsely(smoothstep(288, 300, altitude + 11 * hollow + 230 * (up - 0.62))));
      const steepest = 0.54 + 0.3 * smoothstep(110, 300, altitude) + 0.22 * smoothstep(500, 420, radius);
      coat(LAYER.rock, coarsely(smoothstep(0.015, -0.015, up + 0.025 * hollow - Math.min(steepest, 0.8))));
      coat(LAYER.scree, coarsely(smoothstep(250, 260, altitude + 26 * hollow)));
      coat(LAYER.forest, coarsely(smoothstep(0.74, 0.7, up - 0.02 * hollow + 0.07 * broad(z, x))));
    }
    if (bare > 0) {
      const shade = smoothstep(0.7, 0.9, woodAt(x, z, y, Math.max(up, 0.8)).cover + 0.15 * patch);
      coat(LAYER.forest, near ? shade : coarsely(shade));
    }
    coat(LAYER.meadow, 1);
    return weights;
  };
}

/** Two RGBA images, `size` a side. */
export function paintSplats(ground: Heightfield, size: number, seed: number): Uint8Array[] {
  const cover = groundCover(ground, seed);
  const maps = [0, 1].map(() => new Uint8Array(size * size * 4));
  for (let at = 0; at < size * size; at++) {
    const [u, v] = [((at % size) + 0.5) / size, (Math.floor(at / size) + 0.5) / size];
    const weights = cover((u - 0.5) * ground.sizeX, (v - 0.5) * ground.sizeZ);
    for (let layer = 0; layer < 8; layer++) maps[layer >> 2][at * 4 + (layer & 3)] = weights[layer];
  }
  return maps;
}
