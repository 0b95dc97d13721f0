/** The trees and rocks that are placed one by one: those that frame the views, and the cliffs' outcrops. */

import { seededRandom } from '../../../src/math/random.ts';
import { RADIANS_PER_DEGREE } from '../../../src/math/scalar.ts';
import type { NatureModel } from '../nature/models.ts';
import { OUTCROP_HEIGHT } from '../nature/rocks.ts';
import { SITES, WATER_LEVEL } from '../sites.ts';
import { span } from '../terrain/grid.ts';
import { curveThrough, type Point } from '../terrain/lines.ts';
import { PATHS } from '../terrain/paths.ts';
import { LOWER_COURSE, POOL, RAPIDS } from '../terrain/river.ts';
import type { Land } from './courses.ts';
import type { Prop } from './entities.ts';
import { Planter } from './planter.ts';

const { highMeadow } = SITES;

/** Model, x, z, scale. */
// biome-ignore format: a row for each place
const PLACED: [NatureModel, number, number, number][] = [
  ['lone-tree', highMeadow.x + 7, highMeadow.z - 9, 1.2], ['boulder-flat', highMeadow.x - 9, highMeadow.z - 6, 1.3],
  ['oak', 84, 98, 1.2], ['boulder-round', 67, 93, 1.1], ['bush', 70, 92, 1], ['boulder-flat', 40, 107, 1.1], // the start
  ['lupins-violet', 66, 99.5, 0.9], ['lupins-rose', 69.5, 96.5, 0.9], ['lupins-violet', 43, 101, 1],
  ['birch', -88, 78, 1.1], ['birch', -95, 86, 0.9], ['boulder-round', -102, 55, 0.9], ['reeds', -100.5, 58.5, 1], ['lupins-rose', -85.5, 51, 0.8], // the lake
  ['birch', -144.5, 39, 0.8], ['bush', -145, 33, 1], ['boulder-tall', -141, 43, 0.9], // the islet
  ['birch', -19, -72, 1], ['oak', 22, -106, 1.1], ['elm', -100, -172, 1.1], // the bridge and the mill
  ['conifer', 259, -64, 0.8], ['conifer', 265, -38, 1], ['birch', -92, 246, 1.2], ['oak', -36, 266, 1.3], // the lookout and the ruin
  ['birch', 207, -116, 1.15], ['birch', 199, -113, 0.8], ['conifer', 214, -121, 1.1], ['conifer', 189, -119, 0.8], ['elm', 194, -72, 1], // the fall
  ['bush', 203, -112, 1.5], ['bush', 207, -82, 1.4], ['boulder-round', 216, -104, 1.7], ['boulder-round', 217, -90, 1.4], ['boulder-flat', 197, -105, 1.2],
  ['conifer', 247, -106, 0.9], ['conifer', 252, -87, 0.8], ['birch', 244, -88, 0.7], ['lupins-rose', 131, -79, 1], ['lupins-violet', 133, -92, 1],
  ['birch', 208, 6, 0.85], ['bush', 211.5, 9.4, 1.1], ['bush', 207, 8.8, 1], ['conifer', 210.5, 24, 0.75], ['bush', 212, 20, 1.1], // the gully
  ['boulder-round', 209.5, 19.6, 0.8], ['lupins-rose', 207.5, 19.1, 0.9],
  ['bluebells', 88, 233.5, 1.1], ['bluebells', 85, 235.5, 1], ['bluebells', 92.5, 240.5, 1.1], ['bluebells', 89.5, 243.5, 1],
  ['fallen-log', 72, 272, 1.2], ['stump', 77, 261, 1.1], // the glade
];

/** Outcrops clad the cliffs, to give them the sheer faces and clefts that a heightmap cannot. */
function cladCliffs(planter: Planter, courses: Land['courses']): void {
  const ledge = PATHS.ledge.line.map(([x, z]) => planter.spot(x, z));
  planter.scatter(16_000, [240, -20, 220], (spot) => {
    const [east, up, south] = spot.normal;
    const scale = planter.between(0.7, 1.8);
    if (spot.x < 190 || up > 0.5 || spot.y <= WATER_LEVEL + 0.7 || !planter.isFree(spot, 2.8 * scale)) return;
    if (spot.x > POOL.x && Math.abs(spot.z - POOL.z) < 3 + 4 * scale) return;
    if (courses.distanceToRoad(spot.x, spot.z, 6) < 6) return;
    const inward = (metres: number): number => planter.spot(spot.x - east * metres, spot.z - south * metres).y;
    // It reaches the shelf above, unless the path runs by: then it holds the path up.
    const nearby = ledge.filter(({ x, z }) => span(x - spot.x, z - spot.z) < 6.5 * scale + 2);
    const top = Math.min(inward(5) + planter.between(-4, 0.8), ...nearby.map(({ y }) => y - 1.5));
    const foot = inward(-8) - 1;
    if (top < spot.y + 2) return;
    const model = planter.pick<NatureModel>(['outcrop-wall', 'outcrop-slabs', 'outcrop-slabs', 'outcrop-stack']);
    const yaw = Math.atan2(east, south) / RADIANS_PER_DEGREE + planter.between(-25, 25);
    planter.place(spot, { model, scale, yaw, room: 2.8, sink: spot.y - foot, stretch: (top - foot) / OUTCROP_HEIGHT });
  });
}

/** Boulders stand in the water on both sides of each of the rapids, and leave its middle to the raft. */
function strewRapids(planter: Planter): void {
  const line = curveThrough(LOWER_COURSE, 1);
  for (const [at] of RAPIDS)
    for (let i = 0; i < 6; i++) {
      const [x, z, width] = line.find(([x]) => x < at + (i - 2.5) * 1.8) as Point;
      const spot = planter.spot(x, z + (i % 2 ? 1 : -1) * (width / 2 + planter.between(0.2, 1)));
      const model = planter.pick<NatureModel>(['boulder-round', 'boulder-flat']);
      planter.place(spot, { model, scale: planter.between(0.6, 1.1), room: 1, sink: 0.25 });
    }
}

/** `gardens` are the places in the village that want a tree; `built` is what already stands. */
export function plantWilds(
  { ground, courses }: Land,
  gardens: readonly (readonly number[])[],
  built: Pick<Prop, 'position'>[],
  seed: number,
): Planter {
  const planter = new Planter(ground, seededRandom(seed));
  for (const { position } of built) planter.claim(position[0], position[2], 5);
  for (const [model, x, z, scale] of PLACED)
    planter.place(planter.spot(x, z), { model, scale, room: 3, sink: 0.1, yaw: (x * 7) % 360 });
  for (const [i, [x, z]] of gardens.entries())
    planter.place(planter.spot(x, z), { model: (['oak', 'birch', 'elm'] as const)[i % 3], scale: 0.9, room: 3 });
  cladCliffs(planter, courses);
  strewRapids(planter);
  // Gold against the rock, in the view from the cliffs.
  planter.place(planter.spot(239.1, 3.4), { model: 'birch', scale: 0.6, room: 3, sink: 0.1, yaw: 56 });
  return planter;
}
