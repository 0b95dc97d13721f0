/** How the level draws and collides each of nature's models. */
import type { LevelFile } from '../../../src/level/level.ts';
import { type Flower, materialOf } from './flowers.ts';

type Entry = NonNullable<LevelFile['models']>[string];

const wild = (name: string): Entry => ({ file: `nature/${name}.glb`, lightmap: false, clearsGrass: false });

const thin = (flutter: number): NonNullable<Entry['materials']>[string] => ({
  translucency: 0.5,
  specular: 0,
  flipBackNormals: false,
  flutter: { metres: flutter, along: 'everywhere' },
});

const MATT = { specular: 0 };

const tree = (name: string, sway: number, lodDistances: number[], cards = 'leaves', bark = 'bark'): Entry => ({
  ...wild(name),
  collide: 'trunk',
  sway,
  variation: 0.17,
  lodDistances,
  materials: { [cards]: thin(0.05), foliage: { ...MATT, translucency: 0.2 }, ...(bark && { [bark]: MATT }) },
});

const herb = (name: string, material: string): Entry => ({
  ...wild(name),
  collide: 'none',
  sway: 0.1,
  variation: 0.2,
  castsShadow: false,
  drawDistance: 110,
  materials: { [material]: thin(0.01) },
});

const flowers = (name: Flower): Entry => ({ ...herb(name, materialOf(name)), variation: 0.12, lodDistances: [32] });

/** Rock's picture covers metres, so a finer one is laid over it. */
export const STONE = {
  ...MATT,
  stages: [
    { texture: 'baseColor', color: { op: 'modulate', args: ['texture', 'diffuse'] } },
    { texture: 'nature/grain.webp', uvScale: [7, 7], colorSpace: 'linear', color: { op: 'modulate2x' } },
  ],
} satisfies NonNullable<Entry['materials']>[string];

const stone = (name: string, lodDistance: number): Entry => ({
  ...wild(name),
  variation: 0.14,
  lodDistances: [lodDistance],
  materials: { stone: STONE },
});

export const NATURE_MODELS = {
  oak: tree('oak', 0.3, [48, 200]),
  elm: tree('elm', 0.4, [48, 200]),
  beech: tree('beech', 0.35, [27, 160]),
  birch: tree('birch', 0.5, [45, 180], 'leaves', 'birchBark'),
  conifer: tree('conifer', 0.3, [48], 'needles'),
  'lone-tree': tree('lone-tree', 0.35, [170, 900]),
  bush: { ...tree('bush', 0.06, [28, 90], 'leaves', ''), collide: 'none', drawDistance: 330 },
  'fallen-log': { ...wild('fallen-log'), variation: 0.2, drawDistance: 90 },
  stump: { ...wild('stump'), variation: 0.2, drawDistance: 80 },
  fern: herb('fern', 'fronds'),
  bracken: herb('bracken', 'fronds'),
  reeds: {
    ...wild('reeds'),
    collide: 'none',
    sway: 0.25,
    variation: 0.2,
    castsShadow: false,
    lodDistances: [45],
    drawDistance: 240,
    materials: { stems: { translucency: 0.5, specular: 0, flipBackNormals: false } },
  },
  'lupins-violet': flowers('lupins-violet'),
  'lupins-rose': flowers('lupins-rose'),
  'silver-grass': flowers('silver-grass'),
  goldenrod: flowers('goldenrod'),
  bluebells: flowers('bluebells'),
  'boulder-round': stone('boulder-round', 30),
  'boulder-flat': stone('boulder-flat', 30),
  'boulder-tall': stone('boulder-tall', 30),
  'outcrop-wall': stone('outcrop-wall', 120),
  'outcrop-stack': stone('outcrop-stack', 120),
  'outcrop-slabs': stone('outcrop-slabs', 120),
  'cave-arch': stone('cave-arch', 120),
} satisfies Record<string, Entry>;

export type NatureModel = keyof typeof NATURE_MODELS;
