/** The shared vector sums, with the few more that sculpting needs. */
import { clamp, type Triple } from '../../../src/core/math.ts';
import { samples } from '../shared/vectors.ts';

export { cross, mix, subtract, times as scale, unit } from '../shared/vectors.ts';

/** `a` plus `times` lots of `b`. */
export const add = (a: Triple, b: Triple, times = 1): Triple => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
export const multiply = (a: Triple, b: Triple): Triple => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];

/** `count` values of `make`, with t from 0 to 1 inclusive. */
export function along<T>(count: number, make: (t: number, index: number) => T): T[] {
  return samples(count - 1, make);
}

/** `count` values of `make`, once round a circle. */
export function around<T>(count: number, make: (angle: number, index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make((index / count) * Math.PI * 2, index));
}

/** A Catmull-Rom curve through evenly spaced values, for t in [0, 1]. */
export function curve(values: number[], t: number): number {
  const last = values.length - 1;
  const at = clamp(t, 0, 1) * last;
  const i = Math.min(Math.floor(at), last - 1);
  const [b, c, f] = [values[i], values[i + 1], at - i];
  const [a, d] = [values[i - 1] ?? 2 * b - c, values[i + 2] ?? 2 * c - b];
  return b + 0.5 * f * (c - a + f * (2 * a - 5 * b + 4 * c - d + f * (3 * (b - c) + d - a)));
}

export function path(points: Triple[], t: number): Triple {
  const column = (axis: number): number[] => points.map((point) => point[axis]);
  return [curve(column(0), t), curve(column(1), t), curve(column(2), t)];
}

/** 1 at the origin, falling smoothly to exactly 0 at distance 1. */
export function falloff(x: number, y = 0): number {
  return Math.max(0, 1 - x * x - y * y) ** 2;
}
