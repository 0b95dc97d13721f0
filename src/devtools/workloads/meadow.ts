/** The grass workload, the same for every engine: a walk over flat ground in blades of one size. */
import type { Triple } from '../../core/math.ts';
import { numberOption } from '../../core/options.ts';

export const BLADE = { height: 0.6, width: 0.03 };
export const MEADOW_HEADING: Triple = [1, -0.15, 0];

export function meadowSize(options: URLSearchParams): { density: number; radius: number } {
  return { density: numberOption(options, 'density', 100, 400), radius: numberOption(options, 'radius', 100, 400) };
}

export function meadowEye(out: Triple, frame: number): Triple {
  out[0] = frame / 20;
  out[1] = 1.7;
  out[2] = 0;
  return out;
}
