/** Where the cave lies. Its own frame has the origin on the floor at its mouth, and +X leading in. */
import { smoothstep, type Triple } from '../../../src/math/scalar.ts';
import { curveThrough } from '../terrain/lines.ts';

/** At the head of the gully under the cliffs, which faces the road from the village. */
export const ORIGIN: Triple = [222, 28, 14];
export const MODEL = 'nature/cave.glb';
export const HOLE_MASK = 'terrain/valley-holes.png';

/** x, z, half width and height. */
// biome-ignore format: a table
export const PASSAGE = curveThrough([
  [-4.5, 0, 2.4, 5.4], [-1, 0, 2.6, 5.2], [3, 0.3, 2.5, 4.6], [8, -1.2, 1.9, 3.6], [12.5, -5, 1.8, 3.4], [18.5, -7, 2.4, 4.4],
  [23.5, -4, 1.8, 3.3], [28, 1, 2.4, 4.2],
], 1.5);

/** x, z, radius along X and along Z, and height. */
// biome-ignore format: a table
export const DOMES = [[36, 5, 9.5, 8.5, 8], [43, -1, 5, 4.5, 5], [40, 11.5, 6, 4.5, 4.6]];
/** Where a stalactite has met its stalagmite: x, z and the radius of its waist. */
// biome-ignore format: a table
export const COLUMNS = [[38, -1.2, 0.5], [32, 9.5, 0.42], [43.6, 6.5, 0.3]];

const DESCENT = 3.2;
export const POOL = { x: 39, z: 8, radius: 4.6, depth: 0.75, level: -DESCENT - 0.16 };
export const HEART: Triple = [34.5, -DESCENT, 3];

/** The floor's height, without its bumps or the pool. */
export const floorLevel = (x: number): number => -DESCENT * smoothstep(4, 30, x);

/** Clusters of crystals: the point of the air from which each is set on the rock, toward where, and its size. */
// biome-ignore format: a table
export const CRYSTALS: [from: Triple, toward: Triple, size: number, hue: 'blue' | 'violet'][] = [
  [[41, -1.5, 10.5], [0.7, -0.65, 0.5], 3, 'blue'], [[42, -1.5, 1], [1, -0.5, 0.2], 2.3, 'violet'],
  [[36, -1.5, 10], [-0.3, -0.35, 1], 1.4, 'blue'], [[36, -1.5, 0], [0.1, -0.3, -1], 0.8, 'blue'],
  [[40, 1, 6], [1, 0.8, 0.5], 0.9, 'blue'], [[19, -0.5, -7], [0.4, -0.4, -1], 0.7, 'blue'],
];
/** The same for clumps of glowing mushrooms, which lead the way in. */
// biome-ignore format: a table
export const MUSHROOMS: [from: Triple, toward: Triple][] = [
  [[9, 1, -2], [0.7, -0.8, 0.7]], [[13, 0.3, -5], [-0.5, -0.8, -0.8]], [[24, -1.5, -3.5], [0.8, -0.9, -0.6]],
  [[29, -2, 2], [-0.9, -0.6, 1]], [[32, -2, 1], [0.3, -0.5, -1]], [[33, -2, 7.6], [-0.3, -1, 0.7]],
];

export const GLOWS = { blue: '#58d4ff', violet: '#b48cff' };
