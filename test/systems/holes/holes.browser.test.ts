import { grass, lights, modelAsset, modelFromGeometry, props, terrain, useRenderer } from 'highmeadow';
import { expect, test } from 'vitest';
import { caveMapPainter } from '../../../systems/terrain/cave-map.ts';
import { fieldOf, groundOf, withHoles } from '../../support/app.ts';
import { clearDay, drawnApp, shareOf } from '../../support/browser.ts';

const flat = (size, samples) => groundOf(fieldOf(() => 10, samples, samples, size));
const isBlack = (r, g, b) => r + g + b === 0;

test('a hole is as wide as it was painted, near and far, with no grass over it, and follows the brush', async () => {
  const ground = withHoles(flat(2048, 1025), (x, z) => Math.abs(x - 600) < 10 && Math.abs(z) < 10);
  const { app, renderer, look, snap } = await drawnApp({
    ground,
    plugins: [terrain, grass],
    level: { grass: { density: 8, radius: 60 } },
  });
  const area = (eye) => {
    look(eye, [600, 10, 0]);
    const { width, height, ...picture } = snap();
    const [run, rise] = [600 - eye[0], eye[1] - 10];
    const pixels = ((renderer.view.pixelsPerMetre / Math.hypot(run, rise)) ** 2 * rise) / Math.hypot(run, rise);
    return (shareOf(picture, isBlack) * width * height) / pixels;
  };
  expect(area([599.9, 50, 0]) / 400).toBeCloseTo(0.95, 0.7);
  // From here its patch takes four cells at a step.
  look([100, 300, 0], [600, 10, 0]);
  expect(Math.max(...snap().centre)).toBeLessThan(40);

  ground.masks.get('holes').values.fill(0);
  app.ground.maskChanged.emit({ name: 'holes', rect: { left: 0, top: 0, right: 1023, bottom: 1023 } });
  expect(area([599.9, 50, 0])).toBe(0);
});

test('a cellar is dark away from its hole, takes sun only through it, has no haze, and is lit by a lantern', async () => {
  const positions = Float32Array.of(-50, 0, -50, -50, 0, 50, 50, 0, 50, 50, 0, -50);
  const normals = positions.map((_, i) => +(i % 3 === 1));
  const floor = modelFromGeometry({ geometry: { positions, normals, indices: Uint32Array.of(0, 1, 2, 0, 2, 3) } });
  const { app, look, snap } = await drawnApp({
    ground: withHoles(flat(128, 129), (x, z) => Math.abs(x) < 2 && Math.abs(z) < 2),
    level: {
      lighting: [{ ...clearDay({ azimuth: 90, elevation: 45 })[0], visibility: 100 }],
      models: { floor: { file: 'floor' } },
      entities: [{ id: 'floor', position: [0, 5, 0], Prop: { model: 'floor' } }],
    },
    plugins: [({ assets }) => assets.provide(modelAsset, 'floor', floor), terrain, props, lights],
    shadows: true,
  });
  const lightAt = (x, from = x) => {
    look([from, 8, 0.1], [x, 5, 0]);
    return snap().centre[1];
  };
  lightAt(0);
  await app.assets.settled();
  const [sunlit, under, near, far] = [-5, 0, 8, 40].map((x) => lightAt(x));
  expect(sunlit).toBeGreaterThan(under + 40);
  expect(under).toBeGreaterThan(near * 1.5);
  expect(near).toBeGreaterThan(far * 3);
  expect(far).toBeLessThan(10);
  // This pixel spans many metres of floor, some of them nearer the hole. Haze would hide a fifth of it.
  expect(lightAt(-45, 40)).toBeLessThan(25);

  app.entities.spawn({ position: [40, 6.5, 0], Light: { intensity: 2 } });
  lightAt(40);
  await app.assets.settled();
  expect(lightAt(40)).toBeGreaterThan(100);
});

test('what far terrain may bare is not dark, but a shallow cave is, from however far within it', async () => {
  const positions = Float32Array.of(0, -6, -9, 0, -6, 9, 0, 0, 9, 0, 0, -9);
  const normals = positions.map((_, i) => -(i % 3 === 0));
  const wall = modelFromGeometry({ geometry: { positions, normals, indices: Uint32Array.of(0, 1, 2, 0, 2, 3) } });
  // The terrain is left undrawn, as if it were coarse enough to bare the wall.
  const caveMap = (app) => useRenderer(app).addPainter('caves', caveMapPainter(app));
  const { app, look, snap } = await drawnApp({
    ground: withHoles(flat(512, 257), (x, z) => Math.abs(x) < 2 && Math.abs(z - 30) < 2),
    level: {
      lighting: [{ ...clearDay({ azimuth: 270, elevation: 45 })[0], visibility: 50_000 }],
      models: { wall: { file: 'wall' } },
      entities: [{ id: 'wall', position: [30, 12, 0], Prop: { model: 'wall' } }],
    },
    plugins: [
      ({ assets }) => assets.provide(modelAsset, 'wall', wall),
      (app) => (useRenderer(app).defines.HOLES = true),
      caveMap,
      props,
    ],
  });
  const lightFrom = async (eye) => {
    look(eye, [30, 9, 0], 4);
    snap();
    await app.assets.settled();
    return snap().centre[1];
  };
  const [near, far, within] = [
    await lightFrom([10, 11, 0]),
    await lightFrom([-150, 11, 0]),
    await lightFrom([-60, 8.5, 0]),
  ];
  expect(far).toBeGreaterThan(100);
  expect(Math.max(near, within)).toBeLessThan(25);
});
