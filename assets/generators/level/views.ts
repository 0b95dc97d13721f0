/** The landscape's viewpoints. */

import { type Heightfield, heightAt } from '../../../src/ground/heightfield.ts';
import type { Triple } from '../../../src/math/scalar.ts';

/** `eye` is x, metres above the ground, z. Nothing grows near these. */
export const VIEWPOINTS: Record<string, { eye: Triple; target: Triple; fov: number; time?: string }> = {
  meadow: { eye: [66, 1.9, 108], target: [-48, 42, -120], fov: 52 },
  village: { eye: [8.5, 2.2, 17], target: [-4, 25, -12], fov: 52 },
  lake: { eye: [-87, 1.9, 60], target: [-232, 36, -70], fov: 55 },
  cliffs: { eye: [247, 5.5, 48], target: [178, 60, -25], fov: 58 },
};

/** Those that stand among the plants. */
const CLOSE_VIEWPOINTS: typeof VIEWPOINTS = {
  gully: { eye: [197, 1.7, 15], target: [222, 33, 14], fov: 52 },
  river: { eye: [116, 3.9, -81], target: [225, 36, -99], fov: 46 },
  forest: { eye: [96, 1.7, 232], target: [76, 31.5, 248], fov: 58, time: '16:20' },
};

export function landscapeViews(ground: Heightfield): typeof VIEWPOINTS {
  return Object.fromEntries(
    Object.entries({ ...VIEWPOINTS, ...CLOSE_VIEWPOINTS }).map(([name, view]) => {
      const [x, above, z] = view.eye;
      return [name, { ...view, eye: [x, heightAt(ground, x, z) + above, z] }];
    }),
  );
}
