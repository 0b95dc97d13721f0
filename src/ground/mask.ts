/** Masks: painted maps of one channel, such as the holes or a forest's density. Texels span the terrain edge to edge. */
import type { Samples } from '../formats/png.ts';
import { clamp, lerp } from '../math/scalar.ts';

export interface Mask {
  readonly width: number;
  readonly height: number;
  /** 0 to 255, row by row from the north-west corner. */
  readonly values: Uint8Array;
}

/** The picture's grey or red. What is transparent counts as black. */
export function maskOf({ width, height, channels, bitDepth, data }: Samples): Mask {
  if (channels === 1 && data instanceof Uint8Array) return { width, height, values: data };
  const values = new Uint8Array(width * height);
  const shift = bitDepth - 8;
  for (let texel = 0, at = 0; texel < values.length; texel++, at += channels) {
    const alpha = channels % 2 === 0 ? data[at + channels - 1] >> shift : 255;
    values[texel] = Math.round(((data[at] >> shift) * alpha) / 255);
  }
  return { width, height, values };
}

/** Filtered bilinearly. `u` and `v` run from 0 to 1 across the terrain. */
export function maskValue({ width, height, values }: Mask, u: number, v: number): number {
  const x = clamp(u * width - 0.5, 0, width - 1);
  const y = clamp(v * height - 0.5, 0, height - 1);
  const at = (y | 0) * width + (x | 0);
  const east = x < width - 1 ? 1 : 0;
  const south = y < height - 1 ? width : 0;
  const north = lerp(values[at], values[at + east], x - (x | 0));
  return lerp(north, lerp(values[at + south], values[at + south + east], x - (x | 0)), y - (y | 0));
}
