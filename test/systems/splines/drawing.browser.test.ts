import { expect, test } from 'vitest';
import { sky } from '../../../systems/sky/index.ts';
import { splines } from '../../../systems/splines/index.ts';
import { terrain } from '../../../systems/terrain/index.ts';
import { water } from '../../../systems/water/index.ts';
import { useWater } from '../../../systems/water/water.ts';
import { fieldOf, groundOf, withHoles } from '../../support/app.ts';
import { clearDay, drawnApp } from '../../support/browser.ts';

const gap = (a, b) => Math.max(...[0, 1, 2].map((k) => Math.abs(a[k] - b[k])));

test('a river is blue, moves, is white where it falls and ends in the lake with no seam; a pond looks like the lake', async () => {
  const ground = groundOf(fieldOf((x) => (x > 40 ? 30 : x > -40 ? 1 : -8), 129));
  const level = {
    terrain: { size: [256, 256], layers: [{ name: 'red', color: '#ff0000' }] },
    water: { level: 0, shallowColor: '#0000ff', deepColor: '#0000ff' },
    lighting: clearDay({ azimuth: 270 }),
    entities: [
      { id: 'river', Spline: { width: 12, points: [110, -80].map((x) => ({ x, z: 0 })) }, River: { depth: 4 } },
      { id: 'pond', position: [90, 29.5, 70], Pond: { radius: 20, dig: 8 } },
    ],
  };
  const { app, look, snap } = await drawnApp({ level, ground, plugins: [splines, terrain, sky, water] });
  app.step(0);
  await app.assets.settled();
  const from = (x, y, z) => {
    look([x, y + 12, z + 0.01], [x, y, z]);
    return snap();
  };
  const [river, bank, lake, pond] = [from(0, 1, 0), from(0, 1, 20), from(-90, 0, 40), from(90, 29.5, 70)];
  expect(river.centre[2]).toBeGreaterThan(river.centre[0] + 100);
  expect(bank.centre[0]).toBeGreaterThan(bank.centre[2] + 100);
  expect(gap(pond.centre, lake.centre)).toBeLessThan(12);
  for (const x of [-44, -48, -52, -60]) expect(gap(from(x, 0, 0).centre, lake.centre)).toBeLessThan(60);

  const across = () => {
    look([15, 15, 0], [41, 15, 0]);
    const picture = snap();
    return Array.from({ length: 20 }, (_, i) => picture.at(54 + i, 48));
  };
  const before = across();
  // The fall is streaked, so about half of it is white.
  expect(before.filter(([, green]) => green > 150).length).toBeGreaterThan(6);
  for (let i = 0; i < 3; i++) app.step(0.1);
  expect(Math.max(...across().map((pixel, i) => gap(pixel, before[i])))).toBeGreaterThan(15);
});

const brook = {
  terrain: { size: [256, 256], layers: [{ name: 'red', color: '#ff0000' }] },
  lighting: clearDay(),
  entities: [
    {
      id: 'river',
      Spline: { width: 12, points: [110, -110].map((x) => ({ x, z: 0 })) },
      River: { depth: 3, shallowColor: '#0000ff', deepColor: '#0000ff' },
    },
  ],
};

async function settle({ app }) {
  for (let i = 0; i < 2; i++) {
    app.step(0);
    app.step(0);
    await app.assets.settled();
  }
}

test('a river pours into a hole, and does not lie across it', async () => {
  const ground = withHoles(groundOf(fieldOf(() => 10, 129)), (x, z) => Math.abs(x) < 6 && Math.abs(z) < 10);
  const drawn = await drawnApp({ level: brook, ground, plugins: [splines, terrain, water] });
  const { app, look, snap } = drawn;
  await settle(drawn);
  const { surfaceAt } = useWater(app);
  expect([surfaceAt(0, 0), surfaceAt(8, 0) > 9]).toEqual([-Infinity, true]);
  look([0, 20, 0.01], [0, 0, 0]);
  expect(snap().centre).toEqual([0, 0, 0]);
  // Below the bed, only what falls can be seen.
  look([0, 6, 0], [6, 6, 0]);
  expect(snap().centre[2]).toBeGreaterThan(20);
});

test('under a river, its bed fades with distance into the river’s own colour', async () => {
  const drawn = await drawnApp({
    level: brook,
    ground: groundOf(fieldOf(() => 10, 129)),
    plugins: [splines, terrain, sky, water],
  });
  const { look, snap } = drawn;
  const toward = (...target) => {
    look([0, 7.6, 0], target);
    return snap().centre;
  };
  look([0, 7.6, 0], [9, 7.6, 0]);
  await settle(drawn);
  const [ahead, bed, overhead] = [toward(9, 7.6, 0), toward(0.01, 0, 0), toward(0.01, 20, 0)];
  expect(ahead[2]).toBeGreaterThan(Math.max(ahead[0], ahead[1]) + 100);
  expect(bed[0]).toBeGreaterThan(80);
  expect(overhead[1]).toBeGreaterThan(ahead[1] + 40);
});
