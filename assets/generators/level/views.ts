/** The landscape's viewpoints. */
import type { Triple } from '../../../src/core/math.ts';
import { type Heightfield, heightAt } from '../../../src/core/terrain/heightfield.ts';

/** `eye` is x, metres above the ground, z. */
export const VIEWPOINTS: Record<string, { eye: Triple; target: Triple; fov: number }> = {
  meadow: { eye: [66, 1.9, 108], target: [-70, 44, -110], fov: 50 },
  village: { eye: [27, 1.8, 57], target: [-6, 27, -10], fov: 50 },
  lake: { eye: [-84, 1.8, 62], target: [-240, 32, -60], fov: 50 },
  cliffs: { eye: [236, 1.8, -30], target: [0, 34, -70], fov: 55 },
};

export function landscapeViews(ground: Heightfield): typeof VIEWPOINTS {
  return Object.fromEntries(
    Object.entries(VIEWPOINTS).map(([name, view]) => {
      const [x, above, z] = view.eye;
      return [name, { ...view, eye: [x, heightAt(ground, x, z) + above, z] }];
    }),
  );
}
