/** The grass workload, the same for every engine: a walk over flat ground in blades of one size. */
import type { Triple } from '../../core/math.ts';
import { numberOption } from '../../core/options.ts';

export const BLADE = { height: 0.6, width: 0.03 };

export function meadowSize(options: URLSearchParams): { density: number; radius: number } {
  return { density: numberOption(options, 'density', 100, 400), radius: numberOption(options, 'radius', 100, 400) };
}

export interface Walk {
  heading: Triple;
  eyeAt(out: Triple, frame: number): Triple;
}

/** At eye level or, with `camera=above`, 12 m up and looking steeply down. */
export function meadowWalk(options: URLSearchParams): Walk {
  const above = options.get('camera') === 'above';
  return {
    heading: [1, above ? -2 : -0.15, 0],
    eyeAt(out, frame) {
      out[0] = frame / 20;
      out[1] = above ? 12 : 1.7;
      out[2] = 0;
      return out;
    },
  };
}
