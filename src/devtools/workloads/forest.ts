/** The forest workload, the same for every engine: the valley's trees, spread evenly over rolling hills. */

import { createGround } from '../../ground/ground.ts';
import type { Heightfield } from '../../ground/heightfield.ts';
import type { SplatMap } from '../../ground/splat.ts';
import { checkLevel, LEVEL_VERSION, type LevelFile } from '../../level/level.ts';
import type { Triple } from '../../math/scalar.ts';
import { createLand } from '../../scatter/land.ts';
import { COPY_FLOATS, createCell, placeCell } from '../../scatter/place.ts';
import { createScatterSet, forEachCell } from '../../scatter/set.ts';
import { InputError } from '../../util/errors.ts';
import { type Aim, facing, numberOption } from './setting.ts';

/** Each model's share of the trees. */
const TREES = { conifer: 5, oak: 2, birch: 1 };
const LEAF = { translucency: 0.5, specular: 0, flipBackNormals: false };
/** The colour of the ground. */
export const FOREST_FLOOR = '#44522a';
const [CELLS, ENDLESS] = [256, 1e5];
/** Metres a second, and the radius of the flight's circle as a share of the land's side. */
const [FLIGHT_SPEED, FLIGHT_RADIUS] = [50, 0.25];

export interface Forest {
  count: number;
  /** A level's `terrain.size`, `models` and `scatter`. */
  size: number;
  models: NonNullable<LevelFile['models']>;
  scatter: NonNullable<LevelFile['scatter']>;
  field: Heightfield;
  splat: [SplatMap, SplatMap];
  aim: Aim;
}

export const forestHeight = (x: number, z: number): number =>
  70 * (1 - Math.cos(x / 640) * Math.cos(z / 520)) + 14 * Math.sin(x / 170 + 1) * Math.sin(z / 210 + 2);

const oneTexel = (first: number): SplatMap => ({ width: 1, height: 1, weights: Uint8Array.of(first, 0, 0, 0) });

function aimOf(camera: string, size: number): Aim {
  const along = (height: number, metresAFrame: number) => (out: Triple, frame: number) => {
    out[0] = frame * metresAFrame;
    out[2] = 0;
    out[1] = forestHeight(out[0], 0) + height;
    return out;
  };
  if (camera === 'ground') return facing(along(1.7, 1 / 20), [1, 0.08, -0.3]);
  if (camera === 'air') return facing(along(220, 1 / 20), [1, -0.33, -0.8]);
  if (camera !== 'flight') throw new InputError('camera: expected ground, air or flight');
  const radius = size * FLIGHT_RADIUS;
  return (eye, target, frame) => {
    const angle = (frame * FLIGHT_SPEED) / 60 / radius;
    eye[0] = Math.sin(angle) * radius;
    eye[2] = Math.cos(angle) * radius;
    eye[1] = forestHeight(eye[0], eye[2]) + 40;
    target[0] = eye[0] + Math.cos(angle);
    target[1] = eye[1] - 0.2;
    target[2] = eye[2] - Math.sin(angle);
  };
}

/** `count=200000&size=3000&camera=ground|air|flight&still&reference`. For over 500,000 trees, `size` is 8000 by default. */
export function forestOf(options: URLSearchParams): Forest {
  const count = Math.max(numberOption(options, 'count', 200_000, 4_000_000), 1);
  const size = Math.max(numberOption(options, 'size', count > 500_000 ? 8000 : 3000, 16_000), 100);
  const side = CELLS + 1;
  const heights = Float32Array.from({ length: side * side }, (_, i) =>
    forestHeight(((i % side) / CELLS - 0.5) * size, (Math.floor(i / side) / CELLS - 0.5) * size),
  );
  const models = Object.keys(TREES).map((name) => [
    name,
    {
      file: `nature/${name}.glb`,
      lightmap: false,
      sway: options.has('still') ? 0 : 0.3,
      variation: options.has('still') ? 0 : 0.17,
      lodDistances: options.has('reference') ? [ENDLESS, ENDLESS * 2] : [48, 200],
      materials: { [name === 'conifer' ? 'needles' : 'leaves']: LEAF, foliage: { translucency: 0.2, specular: 0 } },
    },
  ]);
  const aim = aimOf(options.get('camera') ?? 'ground', size);
  const density = Math.min(Math.max((count * 10_000) / size ** 2, 0.01), 20_000);
  return {
    count,
    size,
    models: Object.fromEntries(models),
    scatter: {
      trees: { models: TREES, density, clumping: 0, spacing: Math.min(4, 40 / Math.sqrt(density)), slope: [0, 90] },
    },
    field: { columns: side, rows: side, sizeX: size, sizeZ: size, heights },
    splat: [oneTexel(255), oneTexel(0)],
    aim: options.has('still') ? (eye, target) => aim(eye, target, 0) : aim,
  };
}

/** `copy` is X, Y, Z, scale and yaw, and `rank` its turn in its cell to be thinned out, from 0 to 1. */
export function forEachTree(
  { size, models, scatter, field, splat }: Forest,
  visit: (model: string, copy: Float32Array, rank: number) => void,
): void {
  const level = checkLevel({ version: LEVEL_VERSION, terrain: { size: [size, size] }, models, scatter });
  const set = createScatterSet('trees', level.scatter.trees, level);
  const [land, cell] = [createLand(level, createGround({ field, splat }, 1)), createCell()];
  forEachCell(set, { minX: -size / 2, minZ: -size / 2, maxX: size / 2, maxZ: size / 2 }, (column, row) => {
    const { count, copies } = placeCell(cell, set, land, column, row);
    for (let i = 0, at = 0; i < count; i++, at += COPY_FLOATS)
      visit(set.models[copies[at + 7]], copies.subarray(at, at + 5), i / count);
  });
}
