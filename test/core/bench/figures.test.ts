import { expect, test } from 'vitest';
import { compareResults } from '../../../src/core/bench/compare.ts';
import { planOf } from '../../../src/core/bench/plan.ts';
import { parseResult } from '../../../src/core/bench/result.ts';
import { largestWithin } from '../../../src/core/bench/search.ts';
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
  ['same', [10, 10, 10], [10.4, 10.4, 10.4]],
  ['slower', [10, 10, 10], [10.6, 10.6, 10.6]],
  ['same', [9, 10, 11], [11.5, 11.5, 11.5]],
  ['slower', [9, 10, 11], [13, 13, 13]],
  ['faster', [10, 10, 10], [8, 8, 8]],
])('the verdict is %s from rounds of %j to %j', (verdict, before, after) => {
  const { changes, mismatches } = compareResults(resultOf({ rounds: before }), resultOf({ rounds: after }));
  expect([changes[0].verdict, mismatches]).toEqual([verdict, []]);
});

test('a disturbed round that hides a slowdown is remarked on', () => {
  const against = (rounds) => compareResults(resultOf({ rounds: [10, 10, 10] }), resultOf({ rounds })).cautions;
  expect(against([13, 13, 19.5])).toEqual([expect.stringContaining('grass: noise would hide a change of 50%')]);
  expect(against([10, 10, 11])).toEqual([]);
});

test('runs that drew different frames are not comparable', () => {
  const other = resultOf({ name: 'crowd' });
  other.settings.size = '16x16';
  expect(compareResults(resultOf(), other).mismatches).toEqual([
    'size: 64x36 before, 16x16 after',
    'The two runs have no scene in common',
  ]);
});

test('a saved result reads back, with a BOM too, and other files are refused by name', () => {
  const result = resultOf();
  expect(parseResult(bytes(`\ufeff${JSON.stringify(result)}\r\n`))).toEqual(result);
  for (const text of ['{"version":1}', '[]', 'null']) expect(() => parseResult(bytes(text))).toThrow('not a result');
  result.scenes[0].uncapped.ms = 0;
  expect(() => parseResult(bytes(JSON.stringify(result)))).toThrow('scenes[0].uncapped.ms');
});

test.each(['size=big', 'size=0x0', 'size=99999x100', 'scenes=', 'scenes=grass,moon'])('%s is refused', (query) => {
  expect(() => planOf(new URLSearchParams(query))).toThrow(query);
});

test.each([5, 12, 700, 1000, 3100, 9000])('the stress search finds a machine that holds %d', async (holds) => {
  const range = { least: 10, start: 1000, most: 5000 };
  const found = await largestWithin(1, range, async (count) => ({ count, ms: count / holds }));
  const expected = holds < range.least ? 0 : Math.min(holds, range.most);
  expect(found.count).toBeLessThanOrEqual(expected);
  expect(found.count).toBeGreaterThanOrEqual(expected / 1.1);
  expect(found.atLeast).toBe(holds > range.most);
});
