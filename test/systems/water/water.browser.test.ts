import { modelAsset, modelFromGeometry, scatter, useRenderer } from 'highmeadow';
import { expect, test, vi } from 'vitest';
import { sky } from '../../../systems/sky/index.ts';
import { terrain } from '../../../systems/terrain/index.ts';
import { water } from '../../../systems/water/index.ts';
import { fieldOf, groundOf } from '../../support/app.ts';
import { clearDay, drawnApp } from '../../support/browser.ts';
import { ball } from '../scatter/stage.ts';

test('water takes its colour from its depth, and mirrors the bank', async () => {
  const ground = groundOf(fieldOf((x, z) => (z < -60 ? 60 : x < 0 ? -20 : -1), 129));
  const level = {
    terrain: { layers: [{ name: 'red', color: '#ff0000' }] },
    water: { level: 0, shallowColor: '#00ff00', deepColor: '#0000ff' },
    lighting: clearDay({ azimuth: 180 }),
  };
  const { look, snap } = await drawnApp({ level, ground, plugins: [terrain, sky, water] });
  look([0, 30, 0], [0, 0, 0]);
  const [deep, shallow] = [snap().at(20, 48), snap().at(108, 48)];
  expect(deep[2]).toBeGreaterThan(deep[1] + 150);
  expect(shallow[1]).toBeGreaterThan(deep[1] + 60);
  look([-60, 2, 0], [-60, 0, -30]);
  expect(snap().centre[0]).toBeGreaterThan(deep[0] + 100);
});

test.each([
  ['mesh', 4],
  ['impostor', 0.05],
])('a scattered tree is mirrored, as its %s', async (_, detailScale) => {
  const model = modelFromGeometry(ball([0, 5, 0], [5, 5, 5], [1, 0, 0]));
  const { look, snap, renderer } = await drawnApp({
    ground: groundOf(fieldOf((_x, z) => (z < -30 ? 1 : -20), 65, 65, 128)),
    level: {
      water: { level: 0, shallowColor: '#000000', deepColor: '#000000' },
      lighting: clearDay({ azimuth: 180 }),
      models: { tree: { file: 'tree' } },
      scatter: { trees: { models: { tree: 1 }, spacing: 6, clumping: 0, scale: [1, 1] } },
    },
    plugins: [(app) => app.assets.provide(modelAsset, 'tree', model), scatter, water],
  });
  renderer.detailScale = detailScale;
  look([0, 1, 20], [0, 0, -30]);
  const { at } = snap();
  // It stands over the shore, which is the middle row, and hangs under it.
  for (const row of [42, 53]) expect(at(64, row)[0]).toBeGreaterThan(at(64, row)[2] + 40);
  expect(at(64, 80)[0]).toBeLessThanOrEqual(at(64, 80)[2]);
});

test('the scene is not copied for a lake that is wholly hidden, and is again once it shows', async () => {
  let isWalled = true;
  const wall = (app) =>
    useRenderer(app).addPainter('wall', ({ gl }) => ({
      opaque() {
        gl.clearBufferfv(gl.DEPTH, 0, [isWalled ? 0 : 1]);
      },
    }));
  const ground = groundOf(fieldOf(() => -5, 9));
  const { look, snap, gl } = await drawnApp({
    level: { water: { level: 0 } },
    ground,
    plugins: [wall, water],
    width: 16,
    height: 16,
  });
  look([0, 9, 0], [0, 0, -9]);
  const blits = vi.spyOn(gl, 'blitFramebuffer');
  function copies() {
    blits.mockClear();
    snap();
    return blits.mock.calls.length;
  }
  copies();
  const usual = copies();
  await expect.poll(copies, { timeout: 10_000 }).toBe(usual - 1);
  isWalled = false;
  await expect.poll(copies, { timeout: 10_000 }).toBe(usual);
});
