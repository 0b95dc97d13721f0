import { expect, test } from 'vitest';
import { typicalOf } from '../../../src/devtools/bench/results/figures.ts';
import { durationOf, fitFrames, framesOf, planOf } from '../../../src/devtools/bench/results/plan.ts';
import { parseResult } from '../../../src/devtools/bench/results/result.ts';
import { verdictOf } from '../../../src/devtools/bench/results/verdict.ts';
import { resultOf, sceneOf } from '../../support/bench.ts';

const bytes = (text) => new TextEncoder().encode(text);

test('rates are frames over time, and lows are means of the slowest frames', () => {
  const scene = sceneOf({ intervals: [...Array(1980).fill(10), ...Array(18).fill(20), 50, 150] });
  expect(scene).toMatchObject({ hitches: 20, tenthPercentLowFps: 10, gpuMs: null, gpuByPass: [] });
  expect(scene.meanFps).toBeCloseTo(2000 / 20.36, 2);
  expect(scene.onePercentLowFps).toBeCloseTo(1000 / 28, 2);
  expect(scene.frameMs).toMatchObject({ median: 10, p99: 10, max: 150 });
});

test.each([
  ['vsync', 16.7, 4, 1],
  ['vsync', 20, 12, 1],
  ['GPU', 33.3, 19, 1],
  ['GPU', 40, 39, 2],
  ['GPU', 2600, 1800, 6],
  ['CPU', 40, 39, 37],
  ['other', 50, 4, 1],
])('the limit is %s when frames come every %d ms and take %d', (limit, interval, ms, cpuMs) => {
  expect(sceneOf({ intervals: [interval], rounds: [ms], cpuMs }).limit).toBe(limit);
});

test.each([
  ['CPU', true],
  ['other', false],
])('with three long stalls the limit is %s, not the display', (limit, busy) => {
  expect(sceneOf({ intervals: [...Array(237).fill(16.7), 500, 500, 500], busy }).limit).toBe(limit);
});

test.each([
  [[125], 'low', 'This machine plays the game smoothly at low quality, with room to spare.'],
  [[59.6], null, 'This machine can play the game at low quality, but not at 60 fps.'],
  [[20, 64.5], 'lower', 'This machine plays the game smoothly at lower quality (64 fps).'],
  [[4, 9], null, 'This machine is too slow to play the game well at lower quality (9.0 fps).'],
])('the verdict on %j fps is %s', ([fps, ...lower], quality, sentence) => {
  const rates = lower.map((fps) => ({ quality: 'lower', fps }));
  expect(verdictOf(resultOf({ name: 'route', rounds: [1000 / fps] }), rates)).toMatchObject({ fps, quality, sentence });
});

test('the verdict owns up to freezes, and needs the route', () => {
  const intervals = [...Array(99).fill(16.7), 300, 500];
  expect(verdictOf(resultOf({ name: 'route', intervals })).sentence).toMatch(/; it froze 2 times, for up to 500 ms\.$/);
  expect(verdictOf(resultOf())).toBeUndefined();
});

test('the verdict claims no more than the run has shown', () => {
  const run = (scene, changes = {}) => verdictOf({ ...resultOf({ name: 'route', ...scene }), ...changes });
  expect(run({}, { spoilt: ['The graphics context was lost.'] })).toMatchObject({
    quality: null,
    sentence: 'This run cannot tell how well this machine plays the game.',
  });
  expect(run({ intervals: [33.3] }).sentence).toMatch(/smoothly.*; this display showed only 30 fps\.$/);
  expect(run({ intervals: [6.94] }).sentence).toMatch(/room to spare\.$/);
  expect(run({ rounds: [50] }, { settings: { quality: 'high' } }).sentence).toMatch(
    /; lower qualities were not timed\.$/,
  );
});

test('a clock of whole milliseconds still gives fractions, and a wait for the GPU does not count', () => {
  const ticks = (ms) => Array.from({ length: 20 }, (_, i) => Math.floor((i + 1) * ms) - Math.floor(i * ms));
  for (const ms of [0.4, 1.45, 1.55, 1000 / 60]) expect(typicalOf([...ticks(ms), 40])).toBeCloseTo(ms, 1);
});

test('a machine that keeps up runs every frame, and a slower one as many as fit', () => {
  const full = framesOf('route', false);
  expect(fitFrames(full, 12, 16.7, 38_000)).toBe(full);
  for (const frameMs of [25, 60, 200, 700]) {
    const ms = durationOf(fitFrames(full, frameMs, 16.7, 34_000), frameMs, 16.7);
    expect(ms).toBeLessThanOrEqual(34_000);
    expect(ms).toBeGreaterThan(20_000);
  }
  expect(fitFrames(full, 5000, 16.7, 34_000)).toMatchObject({ paced: 4, rounds: 3, burst: 1, spinUpRounds: 0 });
});

test('a saved result reads back, with a BOM too, and other files are refused by name', () => {
  const result = resultOf();
  expect(parseResult(bytes(`\ufeff${JSON.stringify(result)}\r\n`))).toEqual(result);
  for (const text of ['{"version":1}', '[]', 'null']) expect(() => parseResult(bytes(text))).toThrow('not a result');
  result.scenes[0].uncapped.ms = 0;
  expect(() => parseResult(bytes(JSON.stringify(result)))).toThrow('scenes[0].uncapped.ms');
});

test.each(['size=big', 'size=0x0', 'size=99999x100', 'scenes=', 'seconds=0', 'seconds=soon', 'scenes=grass,moon'])(
  '%s is refused',
  (query) => {
    expect(() => planOf(new URLSearchParams(query))).toThrow(query);
  },
);
