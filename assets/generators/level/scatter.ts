/** The valley's woods, undergrowth, flowers and loose stones: their rules, and where each is painted. */
import type { LevelFile } from '../../../src/level/level.ts';
import { smoothstep } from '../../../src/math/scalar.ts';
import { SITES, WATER_LEVEL } from '../sites.ts';
import { outsidePaths } from '../splat/ways.ts';
import { woodAt } from '../splat/woods.ts';
import { noise, span } from '../terrain/grid.ts';
import { nearestOn } from '../terrain/lines.ts';
import { POOL } from '../terrain/river.ts';
import type { Land } from './courses.ts';
import type { Planter } from './planter.ts';
import { VIEWPOINTS } from './views.ts';

type Rules = NonNullable<LevelFile['scatter']>[string];

const { start, village, mill, highMeadow, jetty, ruin } = SITES;

const TREES = { clumping: 0, fromWater: 3, fromRoads: 3, fromBuildings: 5 };
const SMALL = { fromRoads: 0.5, fromBuildings: 1, sink: 0.03, layers: ['meadow', 'forest'] };
const DRIFTS: Omit<Rules, 'models'> = {
  ...SMALL,
  density: 600,
  spacing: 2.2,
  clumping: 0.6,
  clumpSize: 26,
  scale: [0.8, 1.15],
  slope: [0, 24],
  tilt: 1,
  fromWater: 2,
  fromRoads: 2.2,
};

// biome-ignore format: a row for each set
export const SCATTER = {
  conifers: { models: { conifer: 1 }, ...TREES, density: 135, spacing: 4, scale: [0.75, 1.65], slope: [0, 50], canopy: 0.8 },
  broadleaves: { models: { oak: 4, elm: 3, birch: 1 }, ...TREES, density: 100, spacing: 5, scale: [0.8, 1.4], slope: [0, 45], canopy: 0.6 },
  birches: { models: { birch: 8, elm: 1 }, ...TREES, density: 155, spacing: 3.8, scale: [0.75, 1.3], slope: [0, 45], canopy: 0.5 },
  beeches: { models: { beech: 5, conifer: 1 }, ...TREES, fromRoads: 1.6, density: 85, spacing: 6, clumping: 0.3, clumpSize: 32, scale: [0.8, 1.3], slope: [0, 45], canopy: 0.7 },
  saplings: { models: { conifer: 2, birch: 1, bush: 3 }, density: 70, spacing: 5, scale: [0.55, 0.9], slope: [0, 30], fromWater: 2 },
  bushes: { models: { bush: 1 }, ...SMALL, density: 120, spacing: 2.5, clumping: 0.5, clumpSize: 25, scale: [0.8, 1.7], slope: [0, 30], fromWater: 1 },
  ferns: { models: { fern: 5, bracken: 1 }, ...SMALL, fromRoads: 1.7, density: 1900, spacing: 1.2, clumping: 0.75, clumpSize: 13, scale: [0.55, 1.5], tilt: 0.8, fromWater: 1, drawDistance: 60 },
  deadwood: { models: { 'fallen-log': 3, stump: 2 }, density: 40, spacing: 8, slope: [0, 25], tilt: 1, sink: 0.08, fromWater: 3, fromRoads: 3 },
  boulders: { models: { 'boulder-round': 2, 'boulder-flat': 1, 'boulder-tall': 1 }, density: 70, spacing: 4, scale: [0.45, 1.9], slope: [0, 52], tilt: 0.8, sink: 0.15, depth: 0.4 },
  reeds: { models: { reeds: 1 }, density: 2000, spacing: 1.2, clumping: 0.7, clumpSize: 60, scale: [0.7, 1.2], nearWater: 0.5, fromRoads: 0.5, depth: 0.45, sink: 0 },
  'violet-lupins': { models: { 'lupins-violet': 1 }, ...DRIFTS },
  'rose-lupins': { models: { 'lupins-rose': 1 }, ...DRIFTS },
  'silver-grass': { models: { 'silver-grass': 1 }, ...DRIFTS, clumping: 0.4 },
  goldenrod: { models: { goldenrod: 1 }, ...DRIFTS },
  bluebells: { models: { bluebells: 1 }, ...DRIFTS, drawDistance: 70 },
} satisfies Record<string, Rules>;

/** Lines along which nothing tall may stand. The last lets the evening sun into the square. */
const SIGHTLINES = [
  [start, village],
  [village, mill],
  [village, ruin],
  [start, jetty],
  [SITES.bridgeSouth, POOL],
  [village, { x: -160, z: 62 }],
].map((ends) =>
  nearestOn(
    ends.map(({ x, z }) => [x, z]),
    30,
  ),
);

/** X, Z and radius. */
const KEPT_CLEAR = [
  ...Object.values(SITES).map(({ x, z, flat }) => [x, z, flat + 10]),
  ...Object.values(VIEWPOINTS).map(({ eye: [x, , z] }) => [x, z, 19]),
  // The gully that leads to the cave.
  ...[190, 205, 220].map((x) => [x, 14, 14]),
];

const [stands, copses, stones, drifts, fields, hues] = [
  noise(67, 110),
  noise(69, 34),
  noise(68, 22),
  noise(71, 38),
  noise(73, 120),
  noise(72, 150),
];
const SETS_OF_WOODS = { conifer: 'conifers', broadleaf: 'broadleaves', birch: 'birches', beech: 'beeches' } as const;

/** Each part of the valley has a flower of its own, so that it can be told from the next. */
function flowerAt(x: number, y: number, z: number): keyof typeof SCATTER {
  const hue = hues(x, z);
  if (y > 62 + 40 * hue) return 'silver-grass';
  return hue > 0.3 ? 'rose-lupins' : hue > -0.15 ? 'goldenrod' : 'violet-lupins';
}

/** The share of each set's density at a place. `planter` holds what stands there already. */
export function sharesAt(
  planter: Planter,
  courses: Land['courses'],
  x: number,
  z: number,
): Partial<Record<keyof typeof SCATTER, number>> {
  const spot = planter.spot(x, z);
  const [{ y, normal }, radius, toPath] = [spot, span(x, z), outsidePaths(x, z)];
  const wood = woodAt(x, z, y, normal[1]);
  const toMeadow = span(x - highMeadow.x, z - highMeadow.z);
  const isWild = KEPT_CLEAR.every(([atX, atZ, clear]) => span(x - atX, z - atZ) > clear);
  // A mask is filtered, so what it allows reaches up to a texel further.
  const hasRoom = Number(isWild && toPath > 6.5 && planter.isFree(spot, 4));
  const isOpen = radius < 520 && y < 110 && toMeadow > 110 && SIGHTLINES.every((line) => line(x, z).distance >= 30);
  const copse = isOpen ? copses(x, z) : -1;
  const isUnderCliff = x > 180 && span(x - 240, z + 20) < 200 && planter.spot(x + 11, z).y - y > 5;
  const isShore =
    y < WATER_LEVEL + 2 && span(x - jetty.x + 28, z - jetty.z - 3) > 28 && span(x - jetty.x, z - jetty.z) > 16;
  const isBank = courses.distanceToWater(x, z, 5) < 5;
  const isDeep = wood.kind === 'beech' && wood.cover > 0.7;
  const fringe = smoothstep(0.02, 0.15, wood.cover) * smoothstep(0.8, 0.5, wood.cover);
  const isByRoad = toPath < 9 || (wood.cover < 0.5 && courses.distanceToRoad(x, z, 7) < 7);
  const isVerge = isWild && radius < 300 && isByRoad && drifts(x, z) > 0.25;
  const isField =
    wood.cover < 0.3 && radius > 75 && radius < 900 && y < 170 && drifts(x, z) + 0.6 * fields(x, z) > 0.62;
  const isWoodland = wood.kind !== 'conifer' && wood.cover > 0.6;
  const blooms = isVerge || isField || (isWoodland && drifts(x, z) > 0.1) || (toMeadow < 75 && drifts(x, z) > -0.1);

  // Above the woods, stragglers climb the mountains' green feet.
  const stragglers =
    0.45 *
    smoothstep(470, 560, radius) *
    smoothstep(190, 110, y) *
    smoothstep(-0.2, 0.3, stands(x, z)) *
    Number(y > 45 && radius < 980);
  // Outer pastures would be bare lawns without a thicket here and there.
  const thicket =
    0.4 * smoothstep(0.5, 0.62, copses(x, z)) * Number(radius > 330 && radius < 800 && y < 130 && wood.cover < 0.5);
  const kind = wood.cover > 0 ? wood.kind : y > 55 ? 'conifer' : 'broadleaf';
  return {
    [SETS_OF_WOODS[kind]]: hasRoom * Math.max(wood.cover, stragglers, smoothstep(0.66, 0.78, copse)),
    saplings: hasRoom * Math.max(Number(isUnderCliff), isDeep ? 0.25 : 0),
    bushes:
      hasRoom *
      Math.max(radius < 480 ? fringe : 0, smoothstep(0.62, 0.72, copse), isShore || isBank ? 0.2 : 0, thicket),
    deadwood: hasRoom * (isDeep ? 1 : wood.cover > 0.7 ? 0.55 : 0),
    ferns: Number(isWild && toPath > 3) * smoothstep(0.55, 0.8, wood.cover) * (wood.kind === 'beech' ? 1 : 0.85),
    boulders:
      hasRoom *
      Math.max(
        radius < 800 && y < 150 && toMeadow > 45 ? smoothstep(0.7, 0.8, stones(x, z)) * 2 : 0,
        isUnderCliff && y < 36 ? 1 : 0,
        isShore && y < WATER_LEVEL + 0.5 ? 0.4 : 0,
        radius > 460 && radius < 950 && y < 240 && normal[1] < 0.78 && stones(x, z) > 0.1 ? 0.8 : 0,
        isBank ? 1 : 0,
        isDeep ? 0.35 : 0,
      ),
    reeds: Number((isShore || isBank) && isWild && toPath > 4),
    [isWoodland ? 'bluebells' : flowerAt(x, y, z)]: Number(blooms && toPath > 4.5 && planter.isFree(spot, 1.5)),
  };
}
