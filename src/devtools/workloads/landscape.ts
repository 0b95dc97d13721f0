/** The terrain workload, the same for every engine: hills under eight textured layers, two to a splat texel. */
import type { Triple } from '../../core/math.ts';
import { seededRandom } from '../../core/random.ts';

export const LANDSCAPE = { size: 2048, splatSize: 1024, layers: 8, textureSize: 512, tileSize: 4 };
export const LANDSCAPE_HEADING: Triple = [-1, -0.3, 0.3];

export function landscapeHeight(x: number, z: number): number {
  const hills = 60 * Math.sin(x / 170) * Math.cos(z / 130);
  return hills + 18 * Math.sin(x / 37 + z / 53) + 3 * Math.sin(x / 9) * Math.sin(z / 11);
}

export function landscapeEye(out: Triple, frame: number): Triple {
  out[0] = -frame / 20;
  out[1] = landscapeHeight(out[0], 0) + 12;
  out[2] = 0;
  return out;
}

/** RGBA weights of layers 0-3 for `map` 0, and of 4-7 for `map` 1. */
export function landscapeSplat(map: number): Uint8Array {
  const side = LANDSCAPE.splatSize;
  const weights = new Uint8Array(side * side * 4);
  for (let texel = 0; texel < side * side; texel++) {
    const layer = 3.5 * (1 + Math.sin((texel % side) / 23) * Math.cos(Math.floor(texel / side) / 31));
    for (let c = 0; c < 4; c++) weights[texel * 4 + c] = 255 * Math.max(1 - Math.abs(layer - (map * 4 + c)), 0);
  }
  return weights;
}

/** A layer's picture as RGBA: noise round a colour of its own, or round a flat normal. */
export function landscapePicture(kind: 'albedo' | 'normal', layer: number): Uint8ClampedArray<ArrayBuffer> {
  const random = seededRandom(layer + (kind === 'albedo' ? 0 : 100));
  return new Uint8ClampedArray(LANDSCAPE.textureSize ** 2 * 4).map((_, i) => {
    const channel = i % 4;
    if (channel === 3) return 255;
    if (kind === 'albedo') return 60 + ((layer * 53 + channel * 71) % 120) + random() * 60;
    return channel === 2 ? 255 : 108 + random() * 40;
  });
}
