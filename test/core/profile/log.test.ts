import { expect, test } from 'vitest';
import { toChromeTrace, toCsv } from '../../../src/core/profile/export.ts';
import { FrameLog, passTimeLogger } from '../../../src/core/profile/log.ts';
import { report } from '../../../src/devtools/profiler/report.ts';

/** Frames 101 and on, 10 ms apart, each with two systems. */
function logged(frames, capacity = 8) {
  const log = new FrameLog(capacity);
  for (let frame = 1; frame <= frames; frame++) {
    const row = log.begin(100 + frame);
    log.start.values[row] = frame * 10;
    log.interval.values[row] = 10;
    log.cpu.values[row] = 3;
    log.find('cpu', 'walker').values[row] = 1;
    log.find('cpu', '=odd, "name"').values[row] = 2;
  }
  return log;
}

test('keeps the latest frames, oldest first', () => {
  const log = logged(11, 4);
  expect([...log.recent(log.number)]).toEqual([108, 109, 110, 111]);
  expect([log.mean(log.number, 2), log.rowOf(107), log.number.values[log.rowOf(108)]]).toEqual([110.5, -1, 108]);
});

test('a frame whose GPU samples were partly dropped has no GPU time, rather than a short one', () => {
  const log = logged(6);
  const listen = passTimeLogger(log);
  for (const frame of [101, 102, 105, 106]) {
    listen(frame, 'props', 1);
    if (frame === 102) continue;
    listen(frame, 'grass', 2);
    listen(frame, 'props', 0.5);
  }
  expect([...log.recent(log.gpu)]).toEqual([3.5, NaN, NaN, NaN, 3.5, NaN]);
  expect(log.mean(log.find('gpu', 'props'), 6)).toBe(1.5);
});

test('the CSV quotes odd names and leaves what was not measured empty', () => {
  expect(toCsv(logged(1)).split('\r\n')).toEqual([
    'frame number,frame start ms,frame interval ms,frame cpu ms,frame gpu ms,cpu walker ms,"cpu =odd, ""name"" ms"',
    '101,10,10,3,,1,2',
    '',
  ]);
});

test('the trace nests systems in their frame, in microseconds', () => {
  const slices = JSON.parse(toChromeTrace(logged(2))).traceEvents.filter(({ ph }) => ph === 'X');
  expect(slices.slice(3).map(({ name, ts, dur }) => [name, ts, dur])).toEqual([
    ['frame', 20_000, 3000],
    ['walker', 20_000, 1000],
    ['=odd, "name"', 21_000, 2000],
  ]);
});

test('with no GPU timer, the overlay says so and shows no zero', () => {
  const text = report(logged(5), false);
  expect(text).toContain('100.0 fps');
  expect(text).toContain('GPU unavailable');
  expect(text).not.toMatch(/NaN|GPU by pass/);
});
