import { expect, test } from 'vitest';
import { bloom } from '../../systems/bloom/index.ts';
import { sky } from '../../systems/sky/index.ts';
import { terrain } from '../../systems/terrain/index.ts';
import { water } from '../../systems/water/index.ts';
import { fieldOf, groundOf } from '../support/app.ts';
import { drawnApp } from '../support/browser.ts';

test('a restored context draws the same picture, with unsaved edits', async () => {
  const ground = groundOf(
    fieldOf((x) => x / 9, 65),
    () => [255],
    16,
  );
  const layers = ['#00ff00', '#ff0000'].map((color) => ({ name: color, color }));
  const level = { terrain: { layers }, grass: { density: 10, radius: 24 }, water: { level: -1 } };
  // A glob, so that these tests outlive the removal of grass.
  const grass = import.meta.glob('../../systems/grass/index.ts', { import: 'grass', eager: true });
  const plugins = [...Object.values(grass), terrain, sky, water, bloom];
  const { app, renderer, look, snap, loseAndRestoreContext } = await drawnApp({
    level,
    ground,
    plugins,
    shadows: true,
  });
  look([0, 3, 9], [0, 0, 0]);
  const [unedited, { objects }] = [snap(), renderer.gpu.counts];
  for (let texel = 0; texel < 16 * 8; texel++) app.ground.splat[0].weights.set([0, 255], texel * 4);
  app.ground.splatChanged.emit({ map: 0, rect: { left: 0, top: 0, right: 15, bottom: 7 } });
  const before = snap();
  await loseAndRestoreContext();
  expect(before.data).not.toEqual(unedited.data);
  expect(snap().data).toEqual(before.data);
  expect(renderer.gpu.counts.objects).toBe(objects);
});
