/** The street plan, from which the terrain's ground is painted. */
import type { Pair } from '../shared/vectors.ts';

/** A strip along [x, z] points, or a disc round a single point. */
export interface Area {
  points: Pair[];
  width: number;
}

const SQUARE_RADIUS = 22;

// biome-ignore format: a lane a line
const LANES: Pair[][] = [
  [[0, -18], [1, -32], [-1, -44], [0, -55]],
  [[18, -1], [32, -3], [44, -2], [55, -4]],
  [[8, 16], [14, 29], [18, 40], [24, 50]],
  [[-5, 18], [-8, 32], [-12, 43], [-14, 53]],
  [[-17, 6], [-30, 11], [-41, 14], [-52, 19]],
];

export const paved: Area[] = [
  { points: [[0, 0]], width: SQUARE_RADIUS * 2 },
  ...LANES.map((lane) => ({ points: lane.slice(0, 3), width: 4 })),
];

export const trodden: Area[] = [
  { points: [[0, 0]], width: SQUARE_RADIUS * 2 + 3 },
  ...LANES.map((points) => ({ points, width: 3.6 })),
  ...LANES.map((lane) => ({ points: lane.slice(0, 3), width: 6.5 })),
];
