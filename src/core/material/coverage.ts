/**
 * Averaging blurs a cut-out's alpha toward its mean, so leaves thin out or fatten in far mip levels. The cure is to
 * scale each level's alpha until as many texels pass the test as at full size (Castaño, "Computing Alpha Mipmaps").
 * The shader applies the scales, so the texture itself stays as it is.
 */
import { lerp } from '../math.ts';

export const COVERAGE_LEVELS = 12;

/** Where between two texels one bilinear sample is as blurred as the average one: the two-point Gauss rule's node. */
const TYPICAL_OFFSET = 0.211;

interface Plane {
  alpha: Float32Array;
  width: number;
  height: number;
}

/** Samples bilinearly, `offset` of the way to the next texel, at every `step`-th texel. */
function resampled({ alpha, width, height }: Plane, step: number, offset: number): Plane {
  const [columns, rows] = [Math.max(Math.floor(width / step), 1), Math.max(Math.floor(height / step), 1)];
  const along = (x: number, y: number): number =>
    lerp(alpha[y * width + x], alpha[y * width + ((x + 1) % width)], offset);
  const samples = new Float32Array(columns * rows);
  for (let y = 0, i = 0; y < rows * step; y += step)
    for (let x = 0; x < columns * step; x += step) samples[i++] = lerp(along(x, y), along(x, (y + 1) % height), offset);
  return { alpha: samples, width: columns, height: rows };
}

/** What to multiply each mip level's alpha by. */
export function coverageScales(rgba: ArrayLike<number>, width: number, height: number, cutoff: number): Float32Array {
  const scales = new Float32Array(COVERAGE_LEVELS).fill(1);
  let plane: Plane = { alpha: new Float32Array(width * height).map((_, i) => rgba[i * 4 + 3] / 255), width, height };
  const cover = plane.alpha.reduce((count, value) => count + Number(value >= cutoff), 0) / (width * height);
  if (cover === 0 || cover === 1) return scales;
  for (let level = 1; level < COVERAGE_LEVELS; level++) {
    plane = resampled(plane, 2, 0.5);
    const sorted = resampled(plane, 1, TYPICAL_OFFSET).alpha.sort();
    const firstKept = Math.min(Math.floor(sorted.length * (1 - cover)), sorted.length - 1);
    const threshold = (sorted[firstKept] + sorted[Math.max(firstKept - 1, 0)]) / 2;
    scales[level] = cutoff / Math.max(threshold, 1 / 255);
  }
  return scales;
}
