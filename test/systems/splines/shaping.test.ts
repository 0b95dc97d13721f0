import { removeComponent, setComponent } from 'bitecs';
import { Pond, Road, Spline, Transform, useWater } from 'highmeadow';
import { describe, expect, test } from 'vitest';
import { checkLevel } from '../../../src/level/level.ts';
import { seededRandom } from '../../../src/math/random.ts';
import { Spot, sampleSpline } from '../../../systems/splines/curve.ts';
import { splines } from '../../../systems/splines/index.ts';
import { testApp } from '../../support/app.ts';
import { along, hills, isSame, landOf, open, SAME, shaped, terrain, through } from './land.ts';

const ROAD = [
  [-100, -60],
  [-40, -20],
  [20, -40],
  [90, 30],
];
const RIVER = [
  [100, -90],
  [50, -50, 9],
  [0, 10],
  [-50, 20],
  [-110, 80],
];
const everything = () => [
  along('road', { Road: {} }, ROAD),
  along('lane', { Road: { layer: 'sand' } }, [
    [-30, -90],
    [-35, -10],
    [10, 70],
  ]),
  along('river', { River: {} }, RIVER),
  along('brook', { River: {} }, [
    [60, 80],
    [20, 40],
    [0, 10],
  ]),
  { id: 'pond', position: [-50, hills(-50, 20) - 1, 20], Pond: { radius: 14, dig: 2 } },
];
const frame = (app) => app.step(1 / 60);

describe('no scar', () => {
  test('the stored maps are never written; moving back and deleting give the same bytes', async () => {
    const ground = landOf(hills);
    const app = await open(everything(), { ground });
    const first = shaped(everything(), landOf(hills));
    expect(isSame(app.ground, first)).toEqual(SAME);
    expect(isSame(app.ground, ground)).toEqual([false, false, true]);

    const [road, river, pond] = ['road', 'river', 'pond'].map(app.entities.withId);
    setComponent(app.world, river, Spline, { points: through(...RIVER.with(2, [20, 50])) });
    Transform.position[road * 3 + 2] = 31;
    setComponent(app.world, pond, Pond, { radius: 25 });
    frame(app);
    expect(isSame(app.ground, first)).toEqual([false, false, true]);
    setComponent(app.world, river, Spline, { points: through(...RIVER) });
    Transform.position[road * 3 + 2] = 0;
    setComponent(app.world, pond, Pond, { radius: 14 });
    frame(app);
    expect(isSame(app.ground, first)).toEqual(SAME);

    removeComponent(app.world, road, Road);
    for (const id of ['lane', 'river', 'brook', 'pond']) app.despawn(app.entities.withId(id));
    frame(app);
    expect(isSame(app.ground, landOf(hills))).toEqual(SAME);
    expect(isSame(ground, landOf(hills))).toEqual(SAME);
  });

  test('after any run of edits and strokes, what was redone in parts equals the whole done afresh', async () => {
    const [random, ground, entities] = [seededRandom(4), landOf(hills), everything()];
    const between = (low, high) => Math.round(low + random() * (high - low));
    const app = await open(everything(), { ground, water: { level: 14 } });
    const { stored } = app.ground;
    for (let edit = 0; edit < 12; edit++) {
      const [left, top] = [between(20, 100), between(20, 100)];
      const rect = { left, top, right: left + 6, bottom: top + 6 };
      if (edit % 4 === 2) {
        for (let i = 0; i < 49; i++) stored.field.heights[(top + Math.floor(i / 7)) * 129 + left + (i % 7)] += edit - 9;
        stored.heightsChanged.emit(rect);
      } else if (edit % 4 === 3) {
        for (let i = 0; i < 49; i++)
          stored.splat[0].weights[((top + Math.floor(i / 7)) * 256 + left + (i % 7)) * 4 + 2] = 200;
        stored.splatChanged.emit({ map: 0, rect });
      } else {
        const { id, Spline: spline } = entities[between(0, 3)];
        const index = between(0, spline.points.length - 1);
        const { x, z } = spline.points[index];
        const point = { x: x + between(-25, 25), z: z + between(-25, 25), width: between(2, 14) };
        spline.points = spline.points.toSpliced(index, between(0, 1), point);
        setComponent(app.world, app.entities.withId(id), Spline, { points: spline.points });
        frame(app);
      }
      expect(isSame(app.ground, shaped(entities, ground, { water: { level: 14 } })), `edit ${edit}`).toEqual(SAME);
    }
  });

  test('moving one point redoes only the ground near it', async () => {
    const points = Array.from({ length: 13 }, (_, i) => [120 - i * 20, 0]);
    const app = await open([along('river', { River: {} }, points)], { height: (x) => 20 + x / 20 });
    const rects = [];
    app.ground.heightsChanged.listen((rect) => rects.push(rect));
    setComponent(app.world, app.entities.withId('river'), Spline, { points: through(...points.with(2, [80, 5])) });
    frame(app);
    frame(app);
    expect(rects).toHaveLength(1);
    expect(rects[0].left).toBeGreaterThan(64);
  });
});

describe('roads', () => {
  test('are level across a hillside but for their camber, smooth along it, and bare', async () => {
    const { ground } = await open(
      [
        along(
          'road',
          { Road: {} },
          [
            [-100, 0],
            [100, 0],
          ],
          { width: 8 },
        ),
      ],
      {
        height: (x, z) => 30 + z * 0.3 + Math.sin(x / 2) * 0.6,
      },
    );
    const edges = [];
    for (let x = -60; x <= 60; x += 2) {
      expect(ground.heightAt(x, 0)).toBeCloseTo(30.14, 0.8);
      expect(ground.heightAt(x, 4)).toBeCloseTo(ground.heightAt(x, -4), 4);
      expect(ground.heightAt(x, 0) - ground.heightAt(x, 4)).toBeCloseTo(0.14, 2);
      expect([ground.weightAt(0, x, 1), ground.weightAt(1, x, 1), ground.weightAt(0, x, 8)]).toEqual([0, 255, 255]);
      expect(ground.heightAt(x, 22)).toBeCloseTo(36.6 + Math.sin(x / 2) * 0.6, 4);
      edges.push(ground.weightAt(1, x, 4));
    }
    expect(Math.max(...edges) - Math.min(...edges)).toBeGreaterThan(100);
    expect([2, 9, 90].map((z) => ground.splines.distanceToRoad(3, z, 50))).toEqual([0, expect.closeTo(5), 50]);
  });

  test('meet at one height, and ford a river unless they are lifted for a bridge', async () => {
    const { ground } = await open(
      [
        along('a', { Road: {} }, [
          [-100, 0],
          [100, 0],
        ]),
        along('b', { Road: {} }, [
          [-40, -80, 4, 2],
          [-40, 80, 4, 2],
        ]),
        along('c', { Road: {} }, [
          [-100, 60, 4, 1.5],
          [100, 60, 4, 1.5],
        ]),
        along(
          'river',
          { River: {} },
          [
            [40, -100],
            [40, 100],
          ],
          { width: 8 },
        ),
      ],
      { height: () => 10 },
    );
    for (let along = -30; along < 30; along++) {
      expect(Math.abs(ground.heightAt(-39 + along, 0) - ground.heightAt(-40 + along, 0))).toBeLessThan(0.16);
      expect(Math.abs(ground.heightAt(-40, along + 1) - ground.heightAt(-40, along))).toBeLessThan(0.16);
    }
    const depthAt = (z) => ground.splines.surfaceAt(40, z) - ground.heightAt(40, z);
    expect([0, 30, 60].map(depthAt)).toEqual([0.25, 1.6, 1.6].map((depth) => expect.closeTo(depth, 0.8)));
  });

  test('a level with no maps gets them, and a misspelt layer is refused by name', async () => {
    const entities = [
      along('road', { Road: {} }, [
        [-20, 0, 4, 2],
        [20, 0, 4, 2],
      ]),
    ];
    const { ground } = await testApp({
      level: { terrain: { ...terrain, size: [64, 64] }, entities },
      plugins: [splines],
    });
    expect(64 - ground.raycast([0, 64, 0], [0, -1, 0])).toBeCloseTo(2.07, 2);
    expect([ground.layerAt(0, 0), ground.layerAt(0, 9)]).toEqual([1, 0]);
    expect(() =>
      checkLevel({ version: 2, terrain, entities: [along('road', { Road: { layer: 'paht' } }, ROAD)] }),
    ).toThrow('entities[0].Road.layer: "paht" is not in terrain.layers');
  });

  test('one that is spawned in play is loaded and applied; too few points, or repeated ones, do no harm', async () => {
    const app = await open([]);
    expect(app.ground.field.heights).toBe(app.ground.stored.field.heights);
    const odd = [
      [],
      [[1, 1]],
      [
        [5, 5],
        [5, 5],
      ],
      [
        [900, 0],
        [990, 0],
      ],
      [
        [0, 40],
        [30, 40],
        [30, 40],
        [0, 40],
      ],
    ];
    for (const [i, points] of odd.entries())
      app.entities.spawn(along(`${i}`, { Road: {}, River: {} }, points, { closed: true }));
    app.entities.spawn(along('road', { Road: {} }, ROAD));
    frame(app);
    await app.assets.settled();
    expect(app.ground.layerAt(-40, -20)).toBe(1);
    expect(app.ground.field.heights.every(Number.isFinite)).toBe(true);
  });
});

describe('rivers', () => {
  test('never rise, whatever the ground and the points, and are held by their banks', () => {
    const random = seededRandom(9);
    const any = (most) => (random() * 2 - 1) * most;
    for (let round = 0; round < 12; round++) {
      const sign = round % 2 ? 1 : -1;
      const points = [-90, -45, 0, 45, 90].map((x) => [x * sign, any(25), 7 + any(3), any(1)]);
      const pond = {
        id: 'pond',
        position: [points[2][0], hills(0, points[2][1]) + any(3), points[2][1]],
        Pond: { radius: 10, dig: 1 },
      };
      const ground = shaped([along('river', { River: {} }, points), ...(round > 7 ? [pond] : [])], landOf(hills));
      const [{ curve, y }] = ground.splines.rivers;
      expect(hills(curve.x[0], curve.z[0]) + 2).toBeGreaterThan(hills(curve.x.at(-1), curve.z.at(-1)));
      expect(y.every((height, i) => i === 0 || height <= y[i - 1])).toBe(true);
      if (round > 7) continue;
      for (let i = 0; i < curve.count; i += 3) {
        expect(ground.heightAt(curve.x[i], curve.z[i])).toBeLessThan(y[i] - 0.3);
        const [runX, runZ] = curve.directionAt(i);
        for (const side of [-1, 1]) {
          const across = side * (curve.halfWidth[i] + ground.splines.margin - 0.01);
          const [x, z] = [curve.x[i] - runZ * across, curve.z[i] + runX * across];
          if (ground.splines.distanceToWater(x, z, 9) > 1.9)
            expect(ground.heightAt(x, z)).toBeGreaterThan(ground.splines.surfaceAt(x, z));
        }
      }
    }
  });

  test('are level with the pond, the river and the lake that they join, and dam none of them', async () => {
    const app = await open(
      [
        along(
          'river',
          { River: {} },
          [
            [110, 0],
            [-110, 0],
          ],
          { width: 8 },
        ),
        along('brook', { River: {} }, [
          [20, 70],
          [-20, 0],
        ]),
        { id: 'pond', position: [50, 22, 0], Pond: { radius: 15, dig: 2 } },
      ],
      { height: (x) => 20 + x / 20, water: { level: 16 } },
    );
    const water = useWater(app);
    const surfaces = Array.from({ length: 440 }, (_, i) => water.surfaceAt(110 - i / 2, 0));
    for (const [i, y] of surfaces.entries()) {
      expect((surfaces[i - 1] ?? y) - y).toBeGreaterThanOrEqual(-0.02);
      expect((surfaces[i - 1] ?? y) - y).toBeLessThan(0.4);
      expect(y - app.ground.heightAt(110 - i / 2, 0)).toBeGreaterThan(0.2);
    }
    expect([water.surfaceAt(50, 0), water.surfaceAt(50, 8), water.surfaceAt(-100, 0)]).toEqual([22, 22, 16]);
    expect(water.flowAt([0, 0], 90, 0)[0]).toBeLessThan(-1);
    expect(Math.hypot(...water.flowAt([0, 0], -105, 0))).toBe(0);
    expect(app.ground.heightAt(-100, 7)).toBeLessThanOrEqual(15);
  });
});

describe('ponds and distances', () => {
  const hollows = (x, z) =>
    50 - 6 * Math.exp(-((x - 40) ** 2 + z * z) / 200) - 6 * Math.exp(-((x + 10) ** 2 + z * z) / 200);

  test('a pond fills its own hollow and no other, and sinks to where it would spill', async () => {
    const app = await open([{ id: 'pond', position: [46, 47, 0], Pond: { radius: 80 } }], { height: hollows });
    const water = useWater(app);
    expect([water.surfaceAt(40, 0), water.surfaceAt(-10, 0), water.surfaceAt(40, 30)]).toEqual([
      47,
      -Infinity,
      -Infinity,
    ]);
    expect(app.ground.field.heights).toEqual(app.ground.stored.field.heights);
    expect([app.ground.layerAt(40, 0), app.ground.layerAt(-10, 0)]).toEqual([3, 0]);
    // Its shore is where the bell curve is half as deep.
    expect(water.distanceTo(40, 40, 99)).toBeCloseTo(40 - Math.sqrt(200 * Math.LN2), -0.5);
    setComponent(app.world, app.entities.withId('pond'), Transform, { position: [46, 70, 0] });
    frame(app);
    expect(water.surfaceAt(40, 0)).toBeCloseTo(hollows(46 - 80, 0), 1);
  });

  test('the distance to the lake is that to its nearest sample', async () => {
    const app = await open([], { height: hollows, water: { level: 46 } });
    const [random, wet] = [seededRandom(2), []];
    for (let x = -128; x <= 128; x += 2)
      for (let z = -128; z <= 128; z += 2) if (app.ground.heightAt(x, z) < 46) wet.push([x, z]);
    for (let i = 0; i < 100; i++) {
      const [x, z] = [random() * 200 - 100, random() * 120 - 60];
      const nearest =
        app.ground.heightAt(x, z) < 46 ? 0 : Math.min(45, ...wet.map(([a, b]) => Math.hypot(a - x, b - z)));
      expect(useWater(app).distanceTo(x, z, 45)).toBeCloseTo(nearest, 6);
    }
  });
});

test('a tangle of 1,000 points has a bounded number of samples, and still passes through every point', () => {
  const random = seededRandom(4);
  const points = Array.from({ length: 1000 }, () => ({ x: random() * 2000, z: random() * 2000 }));
  const curve = sampleSpline({ position: [0, 0, 0], rotation: [0, 0, 0], scale: 1, points, width: 4 }, 1);
  expect(curve.count).toBeLessThan(18_000);
  const spot = new Spot();
  for (const { x, z } of points) expect(curve.nearest(spot, x, z, 0) && spot.distance < 0.01).toBe(true);
});
