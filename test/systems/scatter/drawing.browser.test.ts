import { expect, test } from 'vitest';
import { Wind } from '../../../components/wind.ts';
import { modelFromGeometry } from '../../../src/formats/gltf/from-geometry.ts';
import { useWind } from '../../../src/render/wind.ts';
import { terrain } from '../../../systems/terrain/index.ts';
import { psnr, shareOf } from '../../support/browser.ts';
import { ball, copiesOf, drawnForest, lightOf, misplaced, setRules, treeModel } from './stage.ts';

const coverOf = (snap) => shareOf(snap, (r, g, b) => r + g + b > 60);
const expectNear = (ratio, within, label) => expect(Math.abs(ratio - 1), label).toBeLessThan(within);

test('an impostor has the cover, colours and shading of its mesh, from any side and under any sun', async () => {
  const suns = [
    { azimuth: 150, elevation: 50 },
    { azimuth: 270, elevation: 10, color: '#ffb070' },
  ];
  const { snap, renderer, orbit, light, leaveOne, loseAndRestoreContext } = await drawnForest({
    suns,
    pixelsPerMetre: 800,
  });
  const [x, y, z] = leaveOne();
  function drawn(detailScale) {
    renderer.detailScale = detailScale;
    return { ...snap(), triangles: renderer.gpu.counts.triangles };
  }
  let impostor = drawn(0.5);
  for (const [azimuth, elevation] of [
    [0, 0],
    [77, 8],
    [160, -10],
    [215, 30],
    [300, 55],
    [20, 89],
  ]) {
    orbit([x, y + 3.5, z], 100, azimuth, elevation);
    for (const sun of suns.keys()) {
      light(sun);
      const label = `from ${azimuth}°, ${elevation}° up, under sun ${sun}`;
      const mesh = drawn(4);
      impostor = drawn(0.5);
      expect(mesh.triangles, label).toBeGreaterThan(impostor.triangles + 100);
      expect(coverOf(mesh), label).toBeGreaterThan(0.05);
      expectNear(coverOf(impostor) / coverOf(mesh), 0.12, label);
      expectNear(lightOf(impostor) / lightOf(mesh), 0.12, label);
      expect(misplaced(impostor, mesh, 12), label).toBeLessThan(0.25);
    }
  }
  await loseAndRestoreContext();
  expect(psnr(drawn(0.5), impostor)).toBeGreaterThan(60);
});

test('a tree gives the same light for its size at any distance, and shrinks away before its set ends', async () => {
  const { app, snap, orbit, leaveOne } = await drawnForest({ pixelsPerMetre: 800 });
  const [x, y, z] = leaveOne();
  function lightAt(distance) {
    orbit([x, y + 3.5, z], distance, 40, 10);
    return lightOf(snap()) * distance ** 2;
  }
  const near = lightAt(80);
  // As a mesh, a near impostor, a far one that blends frames, and a plain one.
  for (const distance of [130, 230, 330, 700]) expectNear(lightAt(distance) / near, 0.15, `${distance} m`);

  setRules(app, { drawDistance: 400 });
  const shares = Array.from({ length: 17 }, (_, step) => lightAt(250 + step * 10) / near);
  expect([shares[0] > 0.85, shares.at(-1)]).toEqual([true, 0]);
  expect(shares.filter((share) => share > 0.05 && share < 0.8).length).toBeGreaterThan(1);
});

test('an impostor glows where its mesh does', async () => {
  const grey = [0.1, 0.1, 0.1];
  const { snap, renderer, orbit, leaveOne } = await drawnForest({
    model: modelFromGeometry(
      ball([0, 2, 0], [2, 2, 2], grey),
      ball([1, 5.5, 0], [1.5, 1.5, 1.5], grey, [0.1, 0.3, 0.6]),
    ),
    pixelsPerMetre: 800,
  });
  const [x, y, z] = leaveOne();
  orbit([x, y + 3.5, z], 100, 30, 10);
  const [mesh, impostor] = [4, 0.5].map((detailScale) => Object.assign(renderer, { detailScale }) && snap());
  expect(renderer.gpu.counts.triangles).toBeLessThan(10);
  expect(shareOf(mesh, (r, _, b) => b > r + 50)).toBeGreaterThan(0.03);
  expect(misplaced(impostor, mesh, 12)).toBeLessThan(0.15);
});

test('sets that share a model, but not its range, each show their own copies', async () => {
  const { app, snap, look, renderer } = await drawnForest({ rules: { density: 60 }, pixelsPerMetre: 100 });
  renderer.detailScale = 8;
  look([0, 40, 1], [0, 0, 0]);
  const { trees } = app.level.scatter;
  function pictureWith(drawDistance) {
    app.level.scatter = { trees, others: { ...trees, drawDistance } };
    return snap();
  }
  const shared = pictureWith(undefined);
  expect(copiesOf(app).length).toBeGreaterThan(4);
  expect(psnr(pictureWith(100), shared)).toBeGreaterThan(45);
});

test('a forest is the same picture whether its copies are in three tiers of size or in one', async () => {
  const { snap, look, renderer } = await drawnForest({ size: 900, rules: { density: 3 }, pixelsPerMetre: 1200 });
  // Both ways, since cells to the west are read backward.
  for (const east of [-440, 440]) {
    look([east, 12, 0], [0, 0, 0]);
    renderer.debugView = 'albedo';
    const one = coverOf(snap());
    renderer.debugView = 'none';
    expect(one).toBeGreaterThan(0.1);
    expectNear(coverOf(snap()) / one, 0.05, `from ${east} m`);
  }
});

test('a mesh fades into its impostor, and both sway', async () => {
  const { app, snap, renderer, orbit, leaveOne } = await drawnForest({ entry: { sway: 2 } });
  const [x, y, z] = leaveOne();
  orbit([x, y + 3.5, z], 70, 0, 5);
  renderer.detailScale = 4;
  app.time.paused = true;
  Wind.strength[useWind(app)] = 2;
  snap();
  const mesh = snap();
  const before = renderer.gpu.counts.triangles;
  renderer.detailScale = 0.5;
  for (let step = 0; step < 3; step++) {
    expectNear(lightOf(snap(0.07)) / lightOf(mesh), 0.15, `step ${step}`);
    expect(renderer.gpu.counts.triangles).toBe(before + 6);
  }
  const impostor = snap(0.07);
  expect(renderer.gpu.counts.triangles).toBeLessThan(10);
  expect(misplaced(impostor, mesh, 12)).toBeLessThan(0.25);
  Wind.strength[useWind(app)] = 0;
  expect(misplaced(snap(), mesh, 4)).toBeGreaterThan(misplaced(impostor, mesh, 4) * 2);
});

test('a wide forest takes the draws of a small one, follows edits in a frame, and holds no more after a flight', async () => {
  const forest = await drawnForest({
    size: 6000,
    pixelsPerMetre: 60,
    width: 48,
    height: 48,
    rules: { drawDistance: 700 },
  });
  const { app, snap, look, renderer } = forest;
  function fly(x) {
    look([x, 30, 0], [x + 100, 0, 0]);
    return coverOf(snap());
  }
  expect(fly(-2500)).toBeGreaterThan(0.3);
  const { counts } = renderer.gpu;
  for (let x = -2400; x < -1000; x += 300) fly(x);
  const { bytes } = counts;
  for (let x = -1000; x < 2500; x += 300) expect(fly(x)).toBeGreaterThan(0.3);
  expect(counts.bytes).toBe(bytes);
  expect(counts.draws).toBeLessThan(8);

  const before = snap();
  const { field, heightsChanged } = app.ground;
  for (const height of [-5000, 0]) {
    field.heights.fill(height);
    heightsChanged.emit({ left: 0, top: 0, right: 1, bottom: 1 });
    if (height < 0) expect(coverOf(snap())).toBe(0);
  }
  expect(psnr(snap(), before)).toBeGreaterThan(45);
  app.level.scatter = {};
  expect(coverOf(snap())).toBe(0);
});

test('a tree casts a shadow from 1.2 km, from a map that is redrawn in strips', async () => {
  const { app, snap, look, renderer, leaveOne } = await drawnForest({
    model: treeModel(6),
    size: 400,
    rules: { density: 0.5 },
    suns: [{ azimuth: 90, elevation: 35 }],
    shadows: true,
    pixelsPerMetre: 350,
    more: [terrain],
  });
  const [x, , z] = leaveOne();
  look([x - 40, 1200, z + 1], [x - 40, 0, z]);
  const { at } = snap();
  expect(at(48, 48)[1] / at(48, 60)[1]).toBeLessThan(0.85);
  expect(at(48, 36)[1] / at(48, 60)[1]).toBeGreaterThan(0.95);

  const shades = () => Array.from({ length: 40 }, () => snap(1 / 60)).map(({ at }) => at(48, 48)[1] / at(48, 60)[1]);
  renderer.invalidateShadows();
  expect(Math.max(...shades())).toBeLessThan(0.85);
  app.level.scatter = {};
  const after = shades();
  expect([after[5] < 0.85, after.at(-1) > 0.95]).toEqual([true, true]);
});
