/**
 * The shadow that the land casts on itself, as the height of that shadow's upper edge over each spot. Anything lower
 * is in shade, be it ground, grass or a roof. One sweep away from the sun finds it: each texel inherits from the last.
 */
import type { ReadonlyVec3 } from 'gl-matrix';
import { lerp } from '../math/scalar.ts';
import { type Heightfield, heightAt } from './heightfield.ts';

/** Metres of penumbra for each metre from the crest that casts it. */
const SOFTNESS = 0.02;
const NO_SHADOW = -60_000;

/**
 * Fills `out`, `size` a side, with pairs: the edge's height above `base` and the width of its penumbra.
 * Yields after each line, so that the caller can spread the work over frames.
 */
export function* sweepSunHorizon(
  out: Float32Array,
  size: number,
  field: Heightfield,
  sun: ReadonlyVec3,
  base = 0,
): Generator {
  const [texelX, texelZ] = [field.sizeX / size, field.sizeZ / size];
  const alongX = Math.abs(sun[0]) / texelX > Math.abs(sun[2]) / texelZ;
  const major = alongX ? sun[0] / texelX : sun[2] / texelZ;
  const minor = alongX ? sun[2] / texelZ : sun[0] / texelX;
  // The ray to the sun crosses one line in `stride` metres, and moves `slide` texels along it.
  const stride = Math.min(1 / Math.abs(major), 1e4);
  const slide = minor * stride;
  const drop = sun[1] * stride;
  const [lineStep, texelStep] = alongX ? [2, size * 2] : [size * 2, 2];
  const crest = new Float32Array(size + 2).fill(NO_SHADOW);
  const reach = new Float32Array(size + 2);

  for (let n = 0; n < size; n++) {
    const line = major > 0 ? size - 1 - n : n;
    for (let i = 0; i < size; i++) {
      const from = Math.min(Math.max(i + slide, 0), size - 1);
      const before = from | 0;
      const at = line * lineStep + i * texelStep;
      out[at] = Math.max(lerp(crest[before], crest[before + 1], from - before) - drop, NO_SHADOW);
      out[at + 1] =
        lerp(reach[before], reach[before + 1], from - before) + Math.min(stride, texelX + texelZ) * SOFTNESS;
    }
    for (let i = 0; i < size; i++) {
      const at = line * lineStep + i * texelStep;
      const x = ((alongX ? line : i) + 0.5) * texelX - field.sizeX / 2;
      const ground = heightAt(field, x, ((alongX ? i : line) + 0.5) * texelZ - field.sizeZ / 2) - base;
      crest[i] = Math.max(ground, out[at]);
      reach[i] = ground > out[at] ? 0 : out[at + 1];
      // Lowered, so that ground which bends within a texel does not shade itself.
      out[at] -= (texelX + texelZ) * 0.12;
      out[at + 1] += (texelX + texelZ) * 0.1;
    }
    yield;
  }
}
