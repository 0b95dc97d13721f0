import { entityExists } from 'bitecs';
import { expect, test } from 'vitest';
import { addFlock } from '../../components/flock.ts';
import { Motes } from '../../components/motes.ts';
import { addTransform } from '../../components/transform.ts';
import { birds } from '../../systems/birds/index.ts';
import { particles } from '../../systems/particles/index.ts';
import { spawnMotes } from '../../systems/particles/motes.ts';
import { fieldOf, groundOf } from '../support/app.ts';
import { clearDay, drawnApp, psnr } from '../support/browser.ts';

const SIZE = 128;
/** Pixels that a metre covers, 10 m from a camera with a field of view of 55 degrees. */
const METRE = SIZE / 2 / Math.tan((27.5 * Math.PI) / 180) / 10;
const red = { count: 1, color: '#ff0000', glow: 1, size: 0.4 };

async function stage(plugin, setup = {}) {
  const drawn = await drawnApp({
    width: SIZE,
    height: SIZE,
    level: { lighting: clearDay() },
    plugins: [plugin],
    ...setup,
  });
  drawn.look([0, 5, 10], [0, 5, 0]);
  const after = (seconds) => {
    for (let left = seconds; left > 0.051; left -= 0.05) drawn.app.step(0.05);
    return drawn.snap(0.05);
  };
  return { ...drawn, after };
}

/** The pixels that have some of one channel, in metres from the middle of the picture, with Y up. */
function lit({ at }, channel = 0) {
  const points = [];
  for (let y = 0; y < SIZE; y++)
    for (let x = 0; x < SIZE; x++)
      if (at(x, y)[channel] > 40) points.push([(x + 0.5 - SIZE / 2) / METRE, (SIZE / 2 - y - 0.5) / METRE]);
  return points;
}
const centreOf = (points) => [0, 1].map((k) => points.reduce((sum, point) => sum + point[k], 0) / points.length);
const near = (...values) => values.map((value) => expect.closeTo(value, 0.8));

test('a mote flies by its velocity and fall, and its entity goes when it dies', async () => {
  const { app, after } = await stage(particles);
  const entity = spawnMotes(app, [-2, 5, 0], { ...red, once: true, life: 2, velocity: [3, 2, 0], fall: 4 });
  expect(centreOf(lit(after(0.5)))).toEqual(near(-2 + 1.5, 1 - 4 / 16));
  expect(centreOf(lit(after(0.5)))).toEqual(near(-2 + 3, 2 - 4 / 4));
  expect(lit(after(1.1))).toEqual([]);
  expect(entityExists(app.world, entity)).toBe(false);
});

test('a trail curves back along the way that its mote came', async () => {
  const { app, after } = await stage(particles);
  const thrown = { once: true, life: 2, velocity: [8, 6, 0], fall: 20 };
  spawnMotes(app, [-4, 5, 0], { ...red, ...thrown, shape: 'trail', size: 0.15 });
  const points = lit(after(1));
  const xs = points.map(([x]) => x);
  expect([Math.min(...xs) < 0, Math.max(...xs) > 3.6, Math.max(...xs) < 4.2]).toEqual([true, true, true]);
  for (const [x, y] of points) {
    const seconds = (x + 4) / 8;
    expect(Math.abs(y - (6 * seconds - 20 * (seconds / 2) ** 2))).toBeLessThan(0.3);
  }
});

test('emitters share one draw, keep to their boxes, obey their amounts and survive a lost context', async () => {
  const { app, after, snap, renderer, loseAndRestoreContext } = await stage(particles);
  const left = spawnMotes(app, [-2, 5, 0], { ...red, count: 100, size: 0.1, box: [1, 2, 0] });
  spawnMotes(app, [3, 5, 0], { ...red, count: 40, color: '#0000ff', shape: 'star' });
  const picture = after(0.1);
  after(0.1);
  expect(renderer.gpu.counts.draws).toBe(1);
  const reach = (k) => Math.max(...lit(picture).map((point) => Math.abs(point[k] - [-2, 0][k])));
  expect([reach(0), reach(1)]).toEqual([expect.closeTo(1, 0.3), expect.closeTo(2, 0.3)]);
  expect(centreOf(lit(picture, 2))).toEqual(near(3, 0));

  const before = snap();
  await loseAndRestoreContext();
  expect(psnr(snap(), before)).toBe(Infinity);
  Motes.amount[left] = 0;
  expect(lit(snap())).toEqual([]);
});

test('motes on the ground follow its slope', async () => {
  const { app, after } = await stage(particles, { ground: groundOf(fieldOf((x) => 5 + x / 2, 65)) });
  spawnMotes(app, [0, 90, 0], { ...red, count: 64, size: 0.05, box: [4, 0, 0], onGround: true });
  const points = lit(after(0.1));
  expect(points.length).toBeGreaterThan(50);
  for (const [x, y] of points) expect(Math.abs(y - 0.15 - x / 2)).toBeLessThan(0.2);
});

test('motes that are everywhere are found far from their entity', async () => {
  const { app, after, look } = await stage(particles);
  spawnMotes(app, [0, 5, 0], { ...red, count: 200, size: 0.05, box: [8, 1, 8], everywhere: true });
  look([900, 5, 10], [900, 5, 0]);
  expect(lit(after(0.1)).length).toBeGreaterThan(20);
});

test('a bird circles within its flock’s radius at about its speed, and flaps', async () => {
  const { app, after, look, renderer } = await stage(birds);
  const flock = app.spawn();
  addTransform(app.world, flock, [0, 500, 0]);
  addFlock(app.world, flock, { count: 1, radius: 40, speed: 30, wingspan: 12, color: '#ff0000' });
  // From 100 m above, a tenth of the usual scale.
  look([0, 600, 0], [0, 500, 0]);
  const frames = Array.from({ length: 40 }, () => lit(after(0.1)));
  const centres = frames.map((points) => centreOf(points).map((value) => value * 10));
  for (const centre of centres) expect(Math.abs(Math.hypot(...centre) - 30)).toBeLessThan(12);
  const flown = centres.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - centres[i][0], y - centres[i][1]), 0);
  expect(Math.abs(flown / 3.9 - 30)).toBeLessThan(8);
  const areas = frames.map((points) => points.length);
  expect(Math.max(...areas)).toBeGreaterThan(Math.min(...areas) * 1.4);
  expect(renderer.gpu.counts.draws).toBe(1);
});

test('a ripple lies flat, and a streak lies along its fall', async () => {
  const { app, after } = await stage(particles);
  const spanOf = (points, k) =>
    Math.max(...points.map((point) => point[k])) - Math.min(...points.map((point) => point[k]));
  // Seen from 3 m above and 10 m off, a circle is 0.29 as high as it is wide.
  const ripple = spawnMotes(app, [0, 2, 0], { ...red, shape: 'ripple', size: 2, once: true, life: 2 });
  const ring = lit(after(0.2));
  expect(spanOf(ring, 0)).toBeCloseTo(4, 0);
  expect(spanOf(ring, 1)).toBeCloseTo(4 * 0.3, 0);
  app.despawn(ripple);
  spawnMotes(app, [0, 7, 0], { ...red, shape: 'streak', size: 0.2, once: true, life: 1, fall: 8 });
  const streak = lit(after(0.5));
  expect(spanOf(streak, 1)).toBeGreaterThan(spanOf(streak, 0) * 3);
});
