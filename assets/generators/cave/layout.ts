/** What the cave adds to the valley's level. */
import type { EntityEntry } from '../../../src/level/entities.ts';
import type { LevelFile } from '../../../src/level/level.ts';
import type { Triple } from '../../../src/math/scalar.ts';
import type { Prop } from '../level/entities.ts';
import { STONE } from '../nature/models.ts';
import { add, addScaled, unit } from '../shared/vectors.ts';
import { span } from '../terrain/grid.ts';
import { rockToward } from './growths.ts';
import { CRYSTALS, GLOWS, HEART, MODEL, ORIGIN, POOL } from './plan.ts';

const inWorld = (point: Triple): Triple => add(ORIGIN, point);

/** It has no lightmap: daylight fades under the terrain by itself, and the crystals' light is live. */
export const caveModels = {
  cave: {
    file: MODEL,
    lightmap: false,
    clearsGrass: false,
    lodDistances: [45],
    materials: { glow: { unlit: true }, stone: STONE, gravel: { specular: 0 }, flowstone: { translucency: 0.3 } },
  },
} satisfies LevelFile['models'];

export const caveViews = { cave: { eye: inWorld([31.5, -1.7, 3.4]), target: inWorld([42, -0.6, 6.6]), fov: 62 } };

/** Whether a prop would stand in the gully or reach into the passage. */
export function blocksCave({ model, position: [x, y, z] }: Prop): boolean {
  const isInGully = x > ORIGIN[0] - 30 && x < ORIGIN[0] + 3 && Math.abs(z - ORIGIN[2]) < 5;
  return isInGully || (model.startsWith('outcrop') && y < ORIGIN[1] + 9 && span(x - ORIGIN[0] - 3, z - ORIGIN[2]) < 13);
}

export function caveEntities(): EntityEntry[] {
  const lights = CRYSTALS.filter(([from, , size]) => size > 1 || from[0] < 25).map(([from, toward, size, hue], i) => ({
    id: `cave-glow-${i + 1}`,
    position: inWorld(add(addScaled(rockToward(from, toward), unit(toward), -0.7 * size), [0, size * 0.5, 0])),
    Light: { color: GLOWS[hue], intensity: 2.1 * size ** 2, range: 4 + 4 * size, radius: size, shadows: false },
  }));
  return [
    { id: 'cave', position: ORIGIN, Prop: { model: 'cave' }, Clearing: { rect: [-8, -3, 3, 3] } },
    { id: 'cave-arch', position: ORIGIN, Prop: { model: 'cave-arch' } },
    {
      id: 'cave-mouth',
      name: 'cave-mouth',
      position: inWorld([-2, 0, 0]),
      rotation: [0, 90, 0],
      Marker: { radius: 3 },
    },
    { id: 'cave-heart', name: 'cave-heart', position: inWorld(HEART), Marker: { radius: 3 } },
    { id: 'cave-pool', position: inWorld([POOL.x, POOL.level, POOL.z]), Pond: { radius: POOL.radius } },
    ...lights,
  ];
}
