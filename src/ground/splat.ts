/** Splat maps: how much of each of four layers covers the ground. Texels span the terrain edge to edge. */

import type { Samples } from '../formats/png.ts';
import { clamp, lerp } from '../math/scalar.ts';

export interface SplatMap {
  readonly width: number;
  readonly height: number;
  /** RGBA bytes as the file holds them. They are normalised where they are read, so that saving loses nothing. */
  readonly weights: Uint8Array;
  /** A packed map has these, for `texelWeight` and `readWeights`. */
  weightOf?(channel: number, x: number, y: number): number;
  read?(): Uint8Array;
}

/** Unlike `weights`, this and `readWeights` leave a packed map as it is. */
export const texelWeight = (map: SplatMap, channel: number, x: number, y: number): number =>
  map.weightOf ? map.weightOf(channel, x, y) : map.weights[(y * map.width + x) * 4 + channel];

/** For reading only. */
export const readWeights = (map: SplatMap): Uint8Array => map.read?.() ?? map.weights;

export function splatMapOf({ width, height, channels, bitDepth, data }: Samples): SplatMap {
  if (channels === 4 && data instanceof Uint8Array) return { width, height, weights: data };
  const weights = new Uint8Array(width * height * 4);
  const shift = bitDepth - 8;
  const layers = channels < 3 ? 1 : channels;
  for (let texel = 0; texel < width * height; texel++)
    for (let c = 0; c < layers; c++) weights[texel * 4 + c] = data[texel * channels + c] >> shift;
  return { width, height, weights };
}

/** Paint programs add alpha 255 to every RGB picture. That is no layer, unless nothing else covers the ground. */
export function dropFillerAlpha(maps: SplatMap[]): void {
  const opaque = maps.filter(({ weights }) => isOpaque(weights));
  const hasColor = ({ weights }: SplatMap): boolean => weights.some((weight, i) => weight > 0 && i % 4 < 3);
  if (opaque.length === 0 || !maps.some(hasColor)) return;
  for (const { weights } of opaque) for (let i = 3; i < weights.length; i += 4) weights[i] = 0;
}

function isOpaque(weights: Uint8Array): boolean {
  for (let i = 3; i < weights.length; i += 4) if (weights[i] !== 255) return false;
  return true;
}

/** One channel, 0 to 255, filtered as the GPU filters it. `u` and `v` run from 0 to 1 across the terrain. */
export function splatWeight(map: SplatMap, channel: number, u: number, v: number): number {
  const { width, height } = map;
  const x = clamp(u * width - 0.5, 0, width - 1);
  const y = clamp(v * height - 0.5, 0, height - 1);
  const west = x | 0;
  const north = y | 0;
  const east = Math.min(west + 1, width - 1);
  const south = Math.min(north + 1, height - 1);
  const above = lerp(texelWeight(map, channel, west, north), texelWeight(map, channel, east, north), x - west);
  const below = lerp(texelWeight(map, channel, west, south), texelWeight(map, channel, east, south), x - west);
  return lerp(above, below, y - north);
}
