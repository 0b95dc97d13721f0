/** The starter's level, levels/pasture.json, made from the valley's kit. Bake it again after a change. */

import { encode } from 'fast-png';
import { heightAt } from '../../../src/ground/heightfield.ts';
import { formatLevel } from '../../../src/level/format.ts';
import { checkLevel, LEVEL_SCHEMA, LEVEL_VERSION, type LevelFile, levelPath } from '../../../src/level/level.ts';
import type { Triple } from '../../../src/math/scalar.ts';
import { LAYERS } from '../layers/layers.ts';
import { entitiesOf, type Prop } from '../level/entities.ts';
import { look } from '../level/look.ts';
import { writeMasks } from '../level/masks.ts';
import { NATURE_MODELS, type NatureModel } from '../nature/models.ts';
import { writeAsset } from '../shared/files.ts';
import type { Pair } from '../shared/vectors.ts';
import { noise } from '../terrain/grid.ts';
import { encodeHeightmap, HEIGHT_RANGE } from '../terrain/heightmap.ts';
import { doorsOf, lightsOf } from '../village/layout.ts';
import { buildModel, type ModelName, modelEntry } from '../village/models.ts';
import { characterModels, playerModel } from '../villager/cast.ts';
import {
  distanceFrom,
  fromLane,
  KNOLL,
  paintSplat,
  SIZE,
  SPLAT_SIDE,
  START,
  shapeGround,
  WATER,
  YARD,
} from './ground.ts';

const [HEIGHTMAP, SPLAT] = ['terrain/pasture-height.png', 'terrain/pasture-splat.png'];
/** Model, metres east and south of the yard, and yaw. */
const FARM: [ModelName, number, number, number][] = [
  ['cottage', 0, -2, -20],
  ['well', -8, 3, 20],
  ['hayrick', 10, -2, 0],
  ['cart', 7.5, 5, -50],
  ['lantern-post', -4.6, 9, 90],
];
/** Things to push and throw: model, kilograms, and metres east, up and south of the start. */
const TOYS: [ModelName, number, number, number, number][] = [
  ['crate', 12, -3.4, 0, -5],
  ['crate', 12, -4.4, 0, -5.3],
  ['crate', 12, -3.9, 0.8, -5.15],
  ['barrel', 25, -2.9, 0, -7],
  ['barrel', 25, -5.2, 0, -7.4],
];
/** Where the starter's game hides its stars. */
const STARS: Pair[] = [
  [13, 30],
  [-14, 12],
  [-30, -16],
  [-9, -66],
  [17, -18],
  [46, 4],
];

const ground = shapeGround();
const tenths = (value: number): number => Math.round(value * 10) / 10;
const stand = (x: number, z: number, lift = 0): Triple => [x, heightAt(ground, x, z) + lift, z].map(tenths) as Triple;

/** Model, x, z and scale of what is placed by hand. */
// biome-ignore format: a row for each place
const PLACED: [NatureModel, number, number, number][] = [
  ['lone-tree', ...KNOLL, 0.8],
  ['oak', 36, -40, 1.1], ['birch', 27, -43, 1], ['birch', 42, -31, 0.9], // behind the farm
  ['lupins-violet', 15, 43, 1], ['lupins-rose', 16.5, 45, 0.9], ['lupins-violet', 14, 46, 0.85], ['lupins-rose', 17, 41, 1.1], // the start
];

const TREES = { clumping: 0.2, fromWater: 3, canopy: 0.7 };
// biome-ignore format: a row for each set
const SCATTER: LevelFile['scatter'] = {
  broadleaves: { models: { oak: 2, birch: 1 }, ...TREES, density: 80, spacing: 6, height: [0, 26] },
  conifers: { models: { conifer: 1 }, ...TREES, density: 130, spacing: 4.5, height: [26, 200], slope: [0, 45] },
  bushes: { models: { bush: 3, 'boulder-round': 1 }, density: 25, spacing: 5, tilt: 0.5, fromWater: 1 },
  reeds: { models: { reeds: 1 }, density: 1500, spacing: 1, clumping: 0.6, clumpSize: 25, height: [0, WATER + 0.05], depth: 0.45 },
};

const woods = noise(8, 90);

/** Woods ring the pasture, and leave the knoll and the lane open. */
function sharesAt(x: number, z: number): Record<string, number> {
  const isFree = Number(fromLane(x, z) > 9 && distanceFrom(KNOLL, x, z) > 28);
  const radius = distanceFrom([0, 0], x, z);
  const trees = isFree * Number(radius > 74) * Number(woods(x, z) > 0.05);
  return { broadleaves: trees, conifers: trees, bushes: isFree * Number(radius > 58 && radius < 110) };
}

async function composeLevel(): Promise<LevelFile> {
  const farm = FARM.map(([model, east, south, yaw]) => {
    const { notes } = buildModel(model, { notesOnly: true });
    return { model, yaw, notes, position: stand(YARD[0] + east, YARD[1] + south) };
  });
  const wilds = PLACED.map(([model, x, z, scale]): Prop => ({ model, position: stand(x, z, -0.15), scale }));
  const used = [
    ...PLACED.map(([model]) => model),
    ...Object.values(SCATTER ?? {}).flatMap(({ models }) => Object.keys(models)),
  ];
  const grown = Object.entries(NATURE_MODELS).filter(([name]) => used.includes(name));
  const fence = modelEntry('fence', buildModel('fence', { notesOnly: true }).notes);
  // Grazed short, so that small animals show.
  const species = look.grass.species.map((kind) => ({ ...kind, height: Math.round(kind.height * 65) / 100 }));
  return {
    $schema: `../${LEVEL_SCHEMA}`,
    version: LEVEL_VERSION,
    name: 'Pasture',
    terrain: {
      heightmap: HEIGHTMAP,
      size: [SIZE, SIZE],
      heightRange: HEIGHT_RANGE,
      splat: [SPLAT],
      masks: await writeMasks('pasture', SIZE, 128, sharesAt),
      layers: LAYERS.slice(0, 4),
    },
    ...look,
    grass: { ...look.grass, species },
    water: { ...look.water, level: WATER },
    bake: { file: 'bakes/pasture.json', texelsPerMetre: 4 },
    characterModels: { [playerModel]: characterModels[playerModel] },
    start: { position: stand(...START), yaw: 180, model: playerModel, walker: { swims: true } },
    views: {
      start: { eye: stand(START[0], START[1] + 4, 2.5), target: stand(0, -20, 2) },
      cottage: { eye: stand(9, -7, 2), target: stand(...YARD, 2.5), lighting: 'dusk' },
    },
    models: {
      ...Object.fromEntries(farm.map(({ model, notes }) => [model, modelEntry(model, notes)])),
      fence,
      door: { ...modelEntry('door', buildModel('door', { notesOnly: true }).notes), collide: 'mesh' },
      ...Object.fromEntries(
        TOYS.map(([model]) => [model, modelEntry(model, buildModel(model, { notesOnly: true }).notes)]),
      ),
      ...Object.fromEntries(grown),
    },
    scatter: SCATTER,
    entities: [
      ...entitiesOf({
        markers: [
          ...STARS.map(([x, z]) => ({ name: 'star', position: stand(x, z, 1.2), radius: 1.6 })),
          { name: 'flock', position: stand(-2, 20), radius: 12 },
          { name: 'pen', position: stand(-6, -30), radius: 9 },
        ],
        lights: farm.flatMap((prop) => lightsOf(prop, prop.notes)),
        props: [
          ...farm.map(({ model, position, yaw }): Prop => ({ model, position, rotation: [0, yaw, 0] })),
          ...farm.flatMap((prop) => doorsOf(prop, prop.notes)).map((door): Prop => ({ ...door, moves: undefined })),
          ...wilds,
        ],
      }),
      ...TOYS.map(([model, mass, east, up, south], i) => ({
        id: `${model}-${i + 1}`,
        position: stand(START[0] + east, START[1] + south, up + 0.1),
        Prop: { model, moves: true },
        Body: { mass },
      })),
    ],
  };
}

export async function generate(): Promise<void> {
  const level = await composeLevel();
  checkLevel(level);
  await writeAsset(HEIGHTMAP, await encodeHeightmap(ground));
  await writeAsset(SPLAT, encode({ width: SPLAT_SIDE, height: SPLAT_SIDE, channels: 4, data: paintSplat(ground) }));
  await writeAsset(levelPath('pasture'), formatLevel(level));
}
