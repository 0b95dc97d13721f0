import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { groundNear } from '../../src/engine/spawning.ts';
import { sightFrom } from '../../src/game/map/explored.ts';
import { SAMPLES, survey, traceLevel } from '../../src/game/map/survey.ts';
import { useSaves } from '../../src/game/saves.ts';
import { fakeStorage } from '../../src/testing/storage.ts';
import { carryOn, RELEASED } from './saved-games.ts';

beforeEach(() => void fakeStorage());
afterEach(() => vi.unstubAllGlobals());

const shows = ({ seen }, [x, , z]) => seen.some(([atX, atZ, radius]) => Math.hypot(x - atX, z - atZ) < radius);

test('the map fills in along the way, names what is found, and is saved', async () => {
  const { app, progress, places, notices, feet, until, steer, wait } = await carryOn();
  wait(0.5);
  const [square, behindSquare] = [places.at('square'), groundNear(app, places.at('square'), Math.PI, 15)];
  expect([shows(progress, feet()), shows(progress, behindSquare), progress.found]).toEqual([true, false, []]);
  until(
    () => progress.found.length > 0,
    () => steer(square),
  );
  expect([shows(progress, behindSquare), progress.found]).toEqual([true, ['square']]);
  expect(notices.banner.text).toBe('The village');
  const circles = progress.seen.length;
  expect(circles).toBeLessThan(8);
  wait(2);
  expect(progress.seen.length).toBeLessThanOrEqual(circles + 1);
  useSaves(app).save();
  expect((await carryOn()).progress).toMatchObject({ seen: progress.seen, found: ['square'] });
});

test('a released save has the places of its bells; more is seen from high up', async () => {
  const { app, progress, places, wait } = await carryOn(RELEASED);
  wait(0.5);
  expect(progress.found).toEqual(['square', 'bell-lake', 'mill-lever', 'bell-cliff']);
  expect(['bell-cliff', 'bell-ruin'].map((name) => shows(progress, places.at(name)))).toEqual([true, false]);
  expect(sightFrom(app, places.at('lookout'))).toBeGreaterThan(sightFrom(app, places.at('square')) * 2);
});

test('the survey finds the level’s own water, roads, woods and houses', async () => {
  const { app, places, wait } = await carryOn(RELEASED, { keeps: ({ Prop }) => Prop.model === 'inn' });
  const square = { x: -300, z: -300, side: 600 };
  survey(app, square);
  await app.assets.settled();
  wait(0.1);
  const { depths, roads, trees, buildings, step } = survey(app, square);
  const at = ([x, , z]) => Math.floor((z - square.z) / step) * SAMPLES + Math.floor((x - square.x) / step);
  const [lake, village, meadow] = ['ducks-1', 'square', 'sheep-1'].map((name) => at(places.at(name)));
  expect([lake, village, meadow].map((i) => [depths[i] > 0, roads[i] > 0.5])).toEqual([
    [true, false],
    [false, true],
    [false, false],
  ]);
  expect(trees.length).toBeGreaterThan(100);
  expect(buildings.map(({ model }) => model)).toContain('inn');
});

test('the line traced round a cone is its circle', () => {
  const cone = Float32Array.from({ length: SAMPLES ** 2 }, (_, i) =>
    Math.hypot((i % SAMPLES) - 300, Math.floor(i / SAMPLES) - 200),
  );
  let [length, worst] = [0, 0];
  traceLevel(cone, 50.3, (x, z, toX, toZ) => {
    length += Math.hypot(toX - x, toZ - z);
    worst = Math.max(worst, Math.abs(Math.hypot(x - 300, z - 200) - 50.3));
  });
  expect(length).toBeCloseTo(2 * Math.PI * 50.3, 1);
  expect(worst).toBeLessThan(0.01);
});
