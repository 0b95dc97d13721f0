/**
 * Averaging blurs a cut-out's alpha toward its mean, so leaves thin out or fatten in far mip levels. The cure is to
 * scale each level's alpha until as many texels pass the test as at full size (Castaño, "Computing Alpha Mipmaps").
 * The shader applies the scales, so the texture itself stays as it is.
 */
export const COVERAGE_LEVELS = 12;

function halved(alpha: Float32Array, width: number, height: number): Float32Array {
  const [columns, rows] = [Math.max(width >> 1, 1), Math.max(height >> 1, 1)];
  const [right, down] = [width > 1 ? 1 : 0, height > 1 ? width : 0];
  return new Float32Array(columns * rows).map((_, i) => {
    const at = Math.floor(i / columns) * 2 * width + (i % columns) * 2;
    return (alpha[at] + alpha[at + right] + alpha[at + down] + alpha[at + right + down]) / 4;
  });
}

/** What to multiply each mip level's alpha by. */
export function coverageScales(rgba: ArrayLike<number>, width: number, height: number, cutoff: number): Float32Array {
  const scales = new Float32Array(COVERAGE_LEVELS).fill(1);
  let alpha: Float32Array = new Float32Array(width * height).map((_, i) => rgba[i * 4 + 3] / 255);
  const cover = alpha.reduce((count, value) => count + Number(value >= cutoff), 0) / alpha.length;
  if (cover === 0 || cover === 1) return scales;
  for (let level = 1; level < COVERAGE_LEVELS; level++) {
    alpha = halved(alpha, Math.max(width >> (level - 1), 1), Math.max(height >> (level - 1), 1));
    const sorted = alpha.toSorted();
    const firstKept = Math.min(Math.floor(sorted.length * (1 - cover)), sorted.length - 1);
    const threshold = (sorted[firstKept] + sorted[Math.max(firstKept - 1, 0)]) / 2;
    scales[level] = cutoff / Math.max(threshold, 1 / 255);
  }
  return scales;
}
