import { vec3 } from 'gl-matrix';
import { afterEach, expect, test, vi } from 'vitest';
import { woodAt } from '../../assets/generators/splat/woods.ts';
import { PATHS } from '../../assets/generators/terrain/paths.ts';
import { Road } from '../../components/spline.ts';
import { useFavours } from '../../src/game/favours/favour.ts';
import { fakeStorage } from '../../src/testing/storage.ts';
import { canSee } from '../../systems/navigation/sight.ts';
import { splinePath } from '../../systems/splines/path.ts';
import { carryOn, RELEASED } from './saved-games.ts';

afterEach(() => vi.unstubAllGlobals());

/** Metres: the camera's height, the heights of a glimmer that are looked for, and how far off it still catches the eye. */
const [EYE, GLIMMER, RANGE] = [2.5, [4, 12], 160];
/** Leaves are not solid, so a line is blocked by so many metres of wood, between these heights. */
const LEAVES = { metres: 10, from: 4, to: 20 };

test('from every road, a favour is in sight', async () => {
  fakeStorage();
  const { app, places } = await carryOn(RELEASED, { keeps: () => true });
  await app.assets.settled();
  const { ground } = app;
  const lures = useFavours(app).flatMap(({ script, spots }) => {
    const points = script.id === 'crystal' ? [places.at('cave-mouth')] : spots;
    return points.flatMap(([x, y, z]) => (script.id === 'garlands' ? [0] : GLIMMER).map((up) => [x, y + up, z]));
  });
  function isInSight(eye, lure) {
    const length = vec3.distance(eye, lure);
    let leaves = 0;
    for (let metres = 0; metres < length && length < RANGE; metres += 2) {
      const [x, y, z] = vec3.lerp([], eye, lure, metres / length);
      const floor = ground.heightAt(x, z);
      if (y > floor + LEAVES.from && y < floor + LEAVES.to) leaves += woodAt(x, z, floor, 1).cover * 2;
    }
    return length < RANGE && leaves < LEAVES.metres && canSee(app, eye, lure);
  }
  const roads = [
    ...Object.entries(PATHS).map(([name, { line }]) => [name, line.filter((_, i) => i % 5 === 0)]),
    ...app.query(Road).map((road, i) => [
      `footpath ${i + 1}`,
      splinePath(app, road)
        .points(10)
        .map(([x, , z]) => [x, z]),
    ]),
  ];
  const views = roads.map(([name, points]) => {
    const blind = points.filter(
      ([x, z]) => !lures.some((lure) => isInSight([x, ground.heightAt(x, z) + EYE, z], lure)),
    );
    return { name, points: points.length, seen: points.length - blind.length };
  });
  console.table(views);
  expect(views.filter(({ points, seen }) => seen < points * 0.85)).toEqual([]);
});
