/** Every model by name, and how the level draws it. */

import type { LevelFile } from '../../../src/level/level.ts';
import { seededRandom } from '../../../src/math/random.ts';
import { BRICKS, TESSERAE } from './art/surfaces.ts';
import { FAVOUR_MODELS } from './buildings/favours.ts';
import { hall } from './buildings/hall.ts';
import * as houses from './buildings/houses.ts';
import { inn } from './buildings/inn.ts';
import { stall } from './buildings/market.ts';
import { lever, mill, sails } from './buildings/mill.ts';
import { chimeStone, ruin } from './buildings/ruin.ts';
import { cliffShrine, isletPost, waysideShrine } from './buildings/shrines.ts';
import { bannerPole, bellFrame, canopy, lanternPost, mosaicFloor, well, windBell } from './buildings/square.ts';
import { apple, ball, glider, handLantern, paddle, raft } from './buildings/things.ts';
import { boat, bridge, footbridge, jetty, steppingStone } from './buildings/waterside.ts';
import { garden, hayrick, washingLine } from './buildings/yards.ts';
import { Build, Notes } from './kit/build.ts';
import { DOORSTEP, door, halfDoor } from './kit/doors.ts';
import { barrel, bench, cart, crate, fence } from './kit/furniture.ts';
import { COLORS, type MaterialName } from './palette.ts';

const BUILDERS = {
  ...houses,
  hall,
  inn,
  mosaic: mosaicFloor,
  'bell-frame': bellFrame,
  canopy,
  'red-pole': bannerPole('redBanner'),
  'blue-pole': bannerPole('blueBanner'),
  'lantern-post': lanternPost,
  well,
  'fruit-stall': stall('fruit', COLORS.red),
  'bread-stall': stall('bread', COLORS.gold),
  'pot-stall': stall('pots', COLORS.indigo),
  'flower-stall': stall('flowers', COLORS.teal),
  barrel,
  crate,
  bench,
  cart,
  fence,
  hayrick,
  garden,
  'washing-line': washingLine,
  bridge,
  footbridge,
  mill,
  'mill-sails': sails,
  lever,
  ruin,
  'chime-1': chimeStone(1),
  'chime-2': chimeStone(2),
  'chime-3': chimeStone(3),
  jetty,
  boat,
  'stepping-stone': steppingStone,
  'islet-post': isletPost,
  'cliff-shrine': cliffShrine,
  'wayside-shrine': waysideShrine,
  'wind-bell': windBell,
  door,
  'half-door': halfDoor,
  glider,
  paddle,
  'hand-lantern': handLantern,
  apple,
  ball,
  raft,
  ...FAVOUR_MODELS,
} satisfies Record<string, (b: Build) => void>;

export type ModelName = keyof typeof BUILDERS;
export const MODEL_NAMES = Object.keys(BUILDERS) as ModelName[];

/** Each model is seeded by its name, so changing one leaves the others' files as they are. */
export function buildModel(name: ModelName, { notesOnly = false } = {}): Build {
  const seed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, 0);
  const b = new Build(seededRandom(seed), new Notes(notesOnly));
  BUILDERS[name](b);
  return b;
}

type ModelEntry = NonNullable<LevelFile['models']>[string];
type Overrides = NonNullable<ModelEntry['materials']>;

const OVERRIDES: Partial<Record<MaterialName, Overrides[string]>> = {
  brick: { tileTint: { strength: 0.22, tiles: BRICKS, stagger: 0.5 } },
  mosaic: { tileTint: { strength: 1, tiles: TESSERAE, picture: 'village/mosaic-picture.png' } },
  plaster: { specular: 0 },
  thatch: { specular: 0 },
  cloth: { translucency: 0.45, specular: 0 },
  pictures: { translucency: 0.25, specular: 0 },
  flame: { unlit: true },
};

const flutter = (material: MaterialName, metres: number): Overrides => ({
  [material]: { ...OVERRIDES[material], flutter: { metres, along: 'v' } },
});

/** For what is carried, or swings out of the way. */
const NOT_SOLID = { collide: 'none', lightmap: false, clearsGrass: false } as const;

const SETTINGS: Partial<Record<ModelName, Partial<ModelEntry>>> = {
  canopy: {
    collide: 'none',
    clearsGrass: false,
    materials: { ...flutter('cloth', 0.14), panes: { specular: 0, translucency: 0.4 } },
  },
  'red-pole': { materials: flutter('pictures', 0.7) },
  'blue-pole': { materials: flutter('pictures', 0.7) },
  'wind-bell': { collide: 'none', lightmap: false, materials: flutter('cloth', 0.1) },
  'mill-sails': NOT_SOLID,
  door: { ...NOT_SOLID, probeAt: DOORSTEP },
  'half-door': { ...NOT_SOLID, probeAt: DOORSTEP },
  glider: NOT_SOLID,
  paddle: NOT_SOLID,
  'hand-lantern': NOT_SOLID,
  apple: NOT_SOLID,
  ball: NOT_SOLID,
  feather: NOT_SOLID,
  garland: { ...NOT_SOLID, materials: flutter('cloth', 0.4) },
  nightshirt: { ...NOT_SOLID, materials: flutter('cloth', 0.2) },
  snag: NOT_SOLID,
  crystal: NOT_SOLID,
  cheese: NOT_SOLID,
  skittle: NOT_SOLID,
  bowl: NOT_SOLID,
  hat: NOT_SOLID,
  toadstools: { ...NOT_SOLID, clearsGrass: true },
  'prize-cheese': NOT_SOLID,
  alley: { lightmap: false, materials: flutter('cloth', 0.1) },
  hoard: { lightmap: false },
  raft: { lightmap: false, clearsGrass: false },
  lever: { collide: 'none', lightmap: false },
  'stepping-stone': { lightmap: false },
  footbridge: { lightmap: false },
  fence: { clearsGrass: false },
  ruin: { clearsGrass: false },
  hayrick: { clearsGrass: false },
  'washing-line': { collide: 'none', clearsGrass: false, materials: flutter('cloth', 0.14) },
  'lantern-post': { clearsGrass: false },
};

export function modelEntry(name: ModelName, notes: Notes): ModelEntry {
  const overrides = Object.entries(OVERRIDES).filter(([material]) => notes.materials.has(material as MaterialName));
  const materials = { ...Object.fromEntries(overrides), ...SETTINGS[name]?.materials };
  return { file: `village/${name}.glb`, ...SETTINGS[name], materials };
}
