import { expect, onTestFinished, test, vi } from 'vitest';
import { createAssets } from '../../src/engine/assets.ts';
import { deferred, sleep } from '../../src/util/deferred.ts';

test('what goes last starts when the link is free, and loading is not over until it ends', async () => {
  const [streaming, free, started] = [deferred(), deferred(), []];
  const assets = createAssets(fetch, streaming.promise, undefined, () => free.promise);
  assets.stream(async () => started.push('last'), 'last');
  const usual = assets.stream(async () => started.push('usual'));
  streaming.resolve();
  await usual;
  expect([started, assets.progress.last]).toEqual([['usual'], 1]);
  free.resolve();
  await assets.settled();
  expect([started, assets.progress.last]).toEqual([['usual', 'last'], 0]);
});

test('what goes last waits while other loads go on ending, but not for one that waits for it', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const assets = createAssets(fetch, Promise.resolve());
  const work = vi.fn(async () => {});
  assets.track(assets.stream(work, 'last'));
  for (const milliseconds of [700, 1400, 2100]) assets.track(sleep(milliseconds));
  await vi.advanceTimersByTimeAsync(2100);
  expect(work).not.toHaveBeenCalled();
  await vi.runAllTimersAsync();
  expect(work).toHaveBeenCalledOnce();
});
