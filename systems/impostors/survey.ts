/** Reads a small capture of a model for what its impostor needs besides pictures: outlines, coverage and a mean surface. */
import { clamp } from '../../src/math/scalar.ts';
import { coverageScales } from '../materials/textures/coverage.ts';

/** A shape that is the same left and right, in radii: its half-width at each of some rising heights. */
export interface Outline {
  heights: number[];
  widths: number[];
}

export interface Survey {
  /** For views between each ring of frames and the next, from the horizon up: an outline of four heights. */
  outlines: Outline[];
  /** For each frame: the left and the right half of a trapezoid round it. */
  quads: [Outline, Outline][];
  /** What to multiply each mip level's coverage by. */
  gains: Float32Array;
  /** Roughness, specular, translucency and metalness, over all that shows. */
  surface: number[];
}

/** In so many rings from the top, frames are turned so far against each other that only a circle holds them all. */
const ROUND_RINGS = 2;
const [SLOPE_STEPS, KNOT_STEPS] = [16, 8];

/** The half-widths at both ends of the narrowest trapezoid round the rows from `first` up to `end`. */
function fitTrapezoid(profile: Float32Array, first: number, end: number): [number, number] {
  let best: [number, number] = [Infinity, Infinity];
  for (let step = -SLOPE_STEPS; step <= SLOPE_STEPS; step++) {
    const gain = step / SLOPE_STEPS;
    let lower = 0;
    for (let row = first; row < end; row++)
      lower = Math.max(lower, profile[row] - (gain * (row + Number(gain < 0) - first)) / (end - first));
    // A corner outside its frame would show the next.
    if (lower + Math.max(gain, 0) <= 1 && lower * 2 + gain < best[0] + best[1]) best = [lower, lower + gain];
  }
  return best;
}

function outlineThrough(profile: Float32Array, knots: number[]): Outline {
  const ends = knots.slice(1).map((end, i) => fitTrapezoid(profile, knots[i], end));
  return {
    heights: knots.map((row) => (row * 2) / profile.length - 1),
    widths: knots.map((_, i) => Math.max(ends[i - 1]?.[1] ?? 0, ends[i]?.[0] ?? 0)),
  };
}

export function areaOf({ heights, widths }: Outline): number {
  return heights.slice(1).reduce((sum, top, i) => sum + (top - heights[i]) * (widths[i] + widths[i + 1]), 0);
}

/** The first row that has any width, and the one after the last. */
function spanOf(profile: Float32Array): [number, number] {
  const first = Math.max(profile.findIndex(Boolean), 0);
  return [first, Math.max(profile.findLastIndex(Boolean), first) + 1];
}

/** `profile` is the half-width of each row of a frame, from the bottom. */
export function fitOutline(profile: Float32Array): Outline {
  const [first, end] = spanOf(profile);
  const knot = (step: number): number => first + Math.round(((end - first) * step) / KNOT_STEPS);
  const candidates: Outline[] = [];
  for (let low = 1; low < KNOT_STEPS; low++)
    for (let high = low + 1; high < KNOT_STEPS; high++)
      candidates.push(outlineThrough(profile, [first, knot(low), knot(high), end]));
  return candidates.reduce((best, outline) => (areaOf(outline) < areaOf(best) ? outline : best));
}

/** From how far each row reaches to the left and to the right. */
export function fitQuad(left: Float32Array, right: Float32Array): [Outline, Outline] {
  const span = spanOf(left.map((width, row) => width + right[row]));
  return [outlineThrough(left, span), outlineThrough(right, span)];
}

function circleRound(profile: Float32Array): Float32Array {
  const heightOf = (row: number, edge: number): number =>
    Math.abs(((row + 0.5) * 2) / profile.length - 1) + edge / profile.length;
  const radius = Math.max(...profile.map((width, row) => (width > 0 ? Math.hypot(width, heightOf(row, 1)) : 0)));
  return profile.map((_, row) => Math.sqrt(Math.max(Math.min(radius, 1) ** 2 - heightOf(row, -1) ** 2, 0)));
}

/** `texels` are the capture's `surface` picture, with `frames` a side, each `size` texels wide. It changes them. */
export function surveyCapture(texels: Uint8Array, size: number, frames: number): Survey {
  const side = size * frames;
  const profiles = Array.from({ length: frames / 2 }, () => new Float32Array(size));
  const halves = Array.from({ length: frames ** 2 }, () => [new Float32Array(size), new Float32Array(size)]);
  const sums = [0, 0, 0, 0];
  let covered = 0;
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++, at += 4) {
      if (texels[at + 3] === 0) continue;
      const ring = Math.floor(Math.min(x, y, side - 1 - x, side - 1 - y) / size);
      const width = (Math.abs((x % size) * 2 + 1 - size) + 1) / size;
      profiles[ring][y % size] = Math.max(profiles[ring][y % size], width);
      const half = halves[Math.floor(y / size) * frames + Math.floor(x / size)][Number(x % size >= size / 2)];
      half[y % size] = Math.max(half[y % size], width);
      for (let k = 0; k < 4; k++) sums[k] += texels[at + k];
      texels[at + 3] = 255;
      covered++;
    }
  }
  const [roughness, specular, translucency, alpha] = sums.map((sum) => sum / 255 / Math.max(covered, 1));
  return {
    outlines: profiles.map((profile, ring) => {
      const both = profile.map((width, row) => Math.max(width, profiles[ring + 1]?.[row] ?? 0));
      return fitOutline(ring < profiles.length - ROUND_RINGS ? both : circleRound(both));
    }),
    quads: halves.map(([left, right]) => fitQuad(left, right)),
    gains: coverageScales(texels, side, side, 0.5).map((gain) => clamp(gain, 0.7, 4)),
    // The mean of a matt crown and its trunk has no gloss that would show.
    surface: [roughness, specular < 0.15 ? 0 : specular, translucency, Math.max(alpha * 2 - 1, 0)],
  };
}
