import { expect, onTestFinished, test, vi } from 'vitest';
import { runFrames } from '../../src/engine/frames.ts';

/** The seconds of each step over twelve vsyncs of 20 ms. `cost` and `late` are milliseconds, and `cost` is by the step. */
function stepsOf({ cost, late, isLoaded = false }) {
  const [clock, steps] = [{ now: 0, frame: undefined }, []];
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('requestAnimationFrame', (frame) => Object.assign(clock, { frame }));
  vi.stubGlobal('performance', { now: () => clock.now });
  onTestFinished(() => vi.unstubAllGlobals());
  function step(seconds) {
    clock.now += cost(steps.length);
    steps.push(seconds);
  }
  const gate = { offerFrame: (draw) => draw() ?? isLoaded };
  runFrames({ step, assets: {}, signal: new AbortController().signal }, {}, gate, () => false);
  for (let time = 0; time < 240; time += 20) {
    clock.now = time + late;
    clock.frame(time);
  }
  return steps;
}

test('while a level loads, slow frames that other work has delayed leave it time, and the clock loses none', () => {
  expect(stepsOf({ cost: () => 12, late: 5 })).toEqual([0, 0.02, 0.04, 0.04, 0.04, 0.04, 0.04]);
});

test.each([
  ['frames are quick', { cost: () => 3, late: 5 }],
  ['only one frame is slow', { cost: (step) => (step === 4 ? 14 : 3), late: 5 }],
  ['nothing else wants the time', { cost: () => 12, late: 0 }],
  ['the level has loaded', { cost: () => 12, late: 5, isLoaded: true }],
])('no frame is left out when %s', (_, machine) => {
  expect(stepsOf(machine)).toHaveLength(12);
});
