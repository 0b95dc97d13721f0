import { expect, test } from 'vitest';
import { createGpuTimer } from '../../src/gl/timer.ts';

/** A timer on a pretend GPU, which answers when told to. No browser makes a disjoint sample on request. */
function timerOn(extension = { GPU_DISJOINT_EXT: 'disjoint' }) {
  const device = { asked: [], disjoint: false };
  const gl = {
    QUERY_RESULT_AVAILABLE: 'available',
    QUERY_RESULT: 'nanoseconds',
    getExtension: () => extension,
    createQuery: () => ({}),
    beginQuery: (_, query) => device.asked.push(Object.assign(query, { available: false })),
    endQuery() {},
    getQueryParameter: (query, name) => query[name],
    getParameter: (name) => device[name],
  };
  const timer = createGpuTimer({ gl, own: (object) => object });
  function answer(times, disjoint = false) {
    for (const nanoseconds of times) Object.assign(device.asked.shift(), { available: true, nanoseconds });
    device.disjoint = disjoint;
    const reports = [];
    timer.poll((...report) => reports.push(report));
    return reports;
  }
  function frame(number, passes) {
    for (const pass of passes) timer.begin(number, pass);
    timer.end();
  }
  return { timer, frame, answer };
}

test('disjoint samples are dropped with all that were under way, and timing then goes on', () => {
  const { frame, answer } = timerOn();
  frame(1, ['grass', 'sky']);
  expect(answer([])).toEqual([]);
  expect(answer([2e6])).toEqual([[1, 'grass', 2]]);
  frame(2, ['grass']);
  expect(answer([9e9], true)).toEqual([]);
  frame(3, ['grass']);
  expect(answer([9e9, 3e6])).toEqual([[3, 'grass', 3]]);
});

test('a time of zero or less is no time', () => {
  const { frame, answer } = timerOn();
  frame(1, ['grass', 'sky', 'water']);
  expect(answer([0, -5, 1e6])).toEqual([[1, 'water', 1]]);
});

test('with no extension, it is unavailable and reports nothing', () => {
  const { timer, frame, answer } = timerOn(null);
  frame(1, ['grass']);
  expect([timer.available, answer([])]).toEqual([false, []]);
});
