import { expect, test } from 'vitest';
import { compareResults } from '../../../src/devtools/bench/results/compare.ts';
import { SCENE_NAMES } from '../../../src/devtools/bench/results/plan.ts';
import { parseResult } from '../../../src/devtools/bench/results/result.ts';
import { changeTable, conclusion, stressTable } from '../../../src/devtools/bench/results/tables.ts';
import { seededRandom } from '../../../src/math/random.ts';
import { resultOf, sceneOf } from '../../support/bench.ts';

const compare = (before, after) => compareResults(resultOf(before), resultOf(after));
const verdicts = ({ changes }) => Object.fromEntries(changes.map(({ figure, verdict }) => [figure, verdict]));
/** 1,000 frames at 60 Hz, of which some miss a refresh. */
const missing = (count) => ({ intervals: Array.from({ length: 1000 }, (_, i) => (i < count ? 33.3 : 16.7)) });

test.each([
  ['same', 'passed', [10, 10, 10], [10.4, 10.4, 10.4]],
  ['worse', 'worse', [10, 10, 10], [10.6, 10.6, 10.6]],
  ['same', 'passed', [9.5, 10, 10.5], [10.8, 10.8, 10.8]],
  ['worse', 'worse', [9, 10, 11], [13, 13, 13]],
  ['better', 'passed', [10, 10, 10], [8, 8, 8]],
  ['unclear', 'doubtful', [10, 10, 10], [13, 13, 19.5]],
  ['worse', 'worse', [10, 10, 10], [19.5, 13, 13, 13, 13]],
  ['unclear', 'doubtful', [10, 10, 10], [19.5, 17, 13, 13, 13]],
])('uncapped time is %s, and the run %s, from rounds of %j to %j', (verdict, outcome, before, after) => {
  const comparison = compare({ rounds: before }, { rounds: after });
  expect([verdicts(comparison)['uncapped ms'], comparison.outcome]).toEqual([verdict, outcome]);
});

test.each([
  ['worse', [2, 2, 2], [3, 3, 3]],
  ['same', [1.5, 2, 2.6], [3, 3, 3]],
  ['same', [0.1, 0.1, 0.1], [0.2, 0.2, 0.2]],
  ['unclear', [2, 2, 2], [3, 3, 9]],
])('CPU time is %s from %j to %j, while the GPU hides it', (verdict, before, after) => {
  const rounds = [10, 10, 10];
  const comparison = compare({ rounds, cpuRounds: before }, { rounds, cpuRounds: after });
  expect(verdicts(comparison)).toMatchObject({ 'uncapped ms': 'same', 'CPU ms': verdict });
});

test.each([
  [0, 2, 'same', 'same'],
  [0, 6, 'same', 'worse'],
  [9, 12, 'same', 'same'],
  [0, 30, 'worse', 'worse'],
  [30, 0, 'better', 'better'],
])('from %d long frames to %d, p99 is %s and hitches are %s', (before, after, p99, hitches) => {
  expect(verdicts(compare(missing(before), missing(after)))).toMatchObject({ 'p99 ms': p99, hitches });
});

test('a route past other views gets no verdict, and one past unknown views a caution', () => {
  const past = (stops, ms) => {
    const result = resultOf({ name: 'route', rounds: [ms] });
    result.scenes[0].stops = stops;
    return parseResult(new TextEncoder().encode(JSON.stringify(result)));
  };
  const before = past([[0, 2, 0]], 5);
  expect(compareResults(before, past([[0, 2, 0]], 9))).toMatchObject({ outcome: 'worse', cautions: [] });
  const moved = compareResults(before, past([[40, 2, 0]], 9));
  expect(moved).toMatchObject({ outcome: 'doubtful', differences: ['route: it passes other views'] });
  expect(verdicts(moved)['uncapped ms']).toBe('none');
  expect(compareResults(past(undefined, 9), before).cautions).toEqual([expect.stringContaining('which views')]);
});

test('a scene that the CPU limits may be as noisy as CPU time, and still shows 10% on a quiet machine', () => {
  const busy = (rounds) => ({ rounds, cpuRounds: rounds });
  expect(compare(busy([9, 10, 11.5]), busy([9.5, 11, 12])).outcome).toBe('passed');
  expect(compare(busy([10, 10, 10.1]), busy([11, 11, 11.1])).outcome).toBe('worse');
  expect(compare(busy([5, 10, 14]), busy([6, 11, 15])).outcome).toBe('doubtful');
});

test('CPU time is left out for a scene that followed other scenes', () => {
  const after = resultOf({ cpuMs: 1.5 });
  expect(compareResults(resultOf(), after).outcome).toBe('worse');
  after.scenes.unshift(sceneOf({ name: 'route' }));
  expect(compareResults(resultOf(), after)).toMatchObject({
    outcome: 'passed',
    cautions: ['grass: other scenes ran first, so CPU time is left out'],
  });
});

test('a slower display is no regression', () => {
  const fast = resultOf({ intervals: [7] });
  fast.machine.refreshMs = 7;
  const comparison = compareResults(fast, resultOf());
  expect([Object.keys(verdicts(comparison)), comparison.outcome]).toEqual([
    ['uncapped ms', 'CPU ms', 'stalled ms'],
    'passed',
  ]);
  expect(comparison.cautions).toEqual([expect.stringContaining('refresh')]);
});

test('a spoilt run is no pass, and another browser is only remarked on', () => {
  const usual = resultOf();
  const on = (machine) => ({ ...usual, machine: { ...usual.machine, ...machine } });
  const spoilt = { ...usual, spoilt: ['The tab was hidden.'] };
  expect(compareResults(usual, spoilt)).toMatchObject({ outcome: 'doubtful', doubts: ['After: The tab was hidden.'] });
  expect(compareResults(spoilt, usual).outcome).toBe('doubtful');
  expect(compareResults(usual, on({ browser: 'new' }))).toMatchObject({
    outcome: 'passed',
    cautions: ['browser: a browser before, new after'],
  });
});

/** 240 frames at 60 Hz, of which some freeze. */
const stalling = (count, ms) => ({ intervals: Array.from({ length: 240 }, (_, i) => (i < count ? ms : 16.7)) });

test.each([
  [stalling(0), stalling(3, 500), { 'p99 ms': 'worse', 'stalled ms': 'worse' }, 'worse'],
  [stalling(0), stalling(1, 500), { 'p99 ms': 'same', 'stalled ms': 'worse' }, 'worse'],
  [stalling(3, 500), stalling(0), { 'p99 ms': 'better', 'stalled ms': 'better' }, 'passed'],
  [stalling(0), stalling(1, 120), { 'stalled ms': 'same' }, 'passed'],
  [stalling(1, 500), stalling(1, 550), { 'stalled ms': 'same' }, 'passed'],
])('rare stalls are judged by their length, case %#', (before, after, expected, outcome) => {
  const comparison = compare(before, after);
  expect(verdicts(comparison)).toMatchObject(expected);
  expect(comparison.outcome).toBe(outcome);
});

test('of noisy runs of nine scenes, equal ones pass and 10% slower ones fail, nine times in ten', () => {
  const random = seededRandom(20);
  const jitter = (share) => 1 + (random() + random() - 1) * share;
  const run = (slowness) => ({
    ...resultOf(),
    scenes: SCENE_NAMES.map((name) => {
      const drift = jitter(0.02);
      return sceneOf({
        name,
        rounds: Array.from({ length: 5 }, () => 8 * slowness * drift * jitter(0.02)),
        cpuRounds: Array.from({ length: 5 }, () => 2 * jitter(0.15)),
        intervals: Array.from({ length: 180 }, () => (random() < 0.003 ? 33.4 : 16.7)),
      });
    }),
  });
  const count = (slowness, outcome) =>
    Array.from({ length: 30 }, () => compareResults(run(1), run(slowness))).filter((c) => c.outcome === outcome).length;
  expect(count(1, 'passed')).toBeGreaterThanOrEqual(27);
  expect(count(1.1, 'worse')).toBeGreaterThanOrEqual(27);
});

test.each([
  ['other machine', { machine: { ...resultOf().machine, gpu: 'other' } }, 'gpu: a GPU before, other after'],
  ['other settings', { settings: { ...resultOf().settings, size: '16x16' } }, 'size: 64x36 before, 16x16 after'],
])('a run with %s is said to differ, and gets no verdicts', (outcome, change, difference) => {
  const comparison = compareResults(resultOf(), { ...resultOf({ rounds: [50] }), ...change });
  expect(comparison).toMatchObject({ outcome, differences: [difference] });
  expect(new Set(Object.values(verdicts(comparison)))).toEqual(new Set(['none']));
  expect(conclusion(comparison)).toMatch(/^These runs differ/);
});

test('a missing scene is said first, and is a doubt if it was meant to run', () => {
  const both = { ...resultOf(), scenes: [sceneOf(), sceneOf({ name: 'crowd' })] };
  const comparison = compareResults(both, resultOf());
  expect(comparison).toMatchObject({ outcome: 'passed', differences: ['crowd: only in the earlier run'] });
  expect(conclusion(comparison)).toMatch(/^These runs differ in their scenes/);
  const cut = { ...resultOf(), leftOut: [{ name: 'crowd', cause: 'time', reason: 'Too slow.' }] };
  expect(compareResults(both, cut)).toMatchObject({
    outcome: 'doubtful',
    doubts: ['After: crowd was left out. Too slow.'],
  });
  expect(compareResults(resultOf(), resultOf({ name: 'crowd' })).outcome).toBe('other settings');
});

test('a file without the optional fields opens whole, and serves as a baseline', () => {
  const old = { ...resultOf(), stress: [{ name: 'props', count: 60_000, ms: 9, atLeast: true }] };
  delete old.scenes[0].uncapped.cpuRounds;
  const read = parseResult(new TextEncoder().encode(JSON.stringify(old)));
  expect(read).toEqual(old);
  expect(stressTable(read.stress)[1]).toEqual(['props', 'at least 60,000', '–', '–', '9.0', "the scene's cap"]);
  expect(changeTable(compareResults(read, resultOf({ cpuMs: 2 })).changes).slice(2)).toEqual([
    ['grass', 'CPU ms', '1.00', '2.00', '+100.0%', '±25.0%', 'worse'],
    ['grass', 'p99 ms', '16.70', '16.70', '0.0%', '±10.0%', 'same'],
    ['grass', 'hitches', '0', '0', '0', '±0', 'same'],
    ['grass', 'stalled ms', '0', '0', '0', '±200', 'same'],
  ]);
});
