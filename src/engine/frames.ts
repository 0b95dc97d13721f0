/** Runs an app on requestAnimationFrame. */
import { findLoadingScreen } from '../platform/loading-screen.ts';
import { problems } from '../platform/problems.ts';
import { deferred } from '../util/deferred.ts';
import { InputError, messageOf } from '../util/errors.ts';
import type { App } from './app.ts';
import type { FirstFrameGate } from './first-frame.ts';

/** A frame that starts this many milliseconds late has waited for other work. */
const LATE = 2;
/** While the level loads, such a frame leaves that work so many times its own cost, up to so many milliseconds. */
const [REST_SHARE, LONGEST_REST] = [2, 50];

export function showFatalError(error: unknown): void {
  findLoadingScreen().showProblem(messageOf(error));
  console.error(error instanceof InputError ? error.message : error);
}

/**
 * Runs frames until the app is disposed. An error stops them, until a saved shader gives them another try.
 * Resolves at the first complete frame. Rejects at an error, or when play has to go on without a file.
 */
export function runFrames(
  app: App,
  page: { stopped: boolean },
  gate: FirstFrameGate,
  isLost: () => boolean,
): Promise<void> {
  const { promise, resolve, reject } = deferred();
  let [before, now] = [Number.NaN, Number.NaN];
  let [isLoading, restUntil, lastCost] = [true, 0, 0];

  function step(): void {
    const seconds = (now - before) / 1000 || 0;
    const began = performance.now();
    before = now;
    app.step(seconds);
    if (!isLoading) return;
    const ended = performance.now();
    // One long frame is no sign of a slow machine.
    const cost = Math.min(ended - began, lastCost);
    lastCost = ended - began;
    if (began - now >= LATE) restUntil = ended + Math.min(cost * REST_SHARE, LONGEST_REST);
  }

  function finishLoading(): void {
    [isLoading, restUntil] = [false, 0];
    if (app.assets.blocked) reject(new InputError([...problems].map(({ text }) => text).join('\n')));
    else resolve();
  }

  function frame(time: number): void {
    // Whoever waits for an app that was replaced while it loaded gets the one that replaced it.
    if (app.signal.aborted) return void resolve(window.ready);
    now = time;
    try {
      if (app.assets.failure) throw app.assets.failure;
      if (isLost()) gate.restart();
      else if (performance.now() >= restUntil && gate.offerFrame(step)) finishLoading();
      requestAnimationFrame(frame);
    } catch (error) {
      page.stopped = true;
      showFatalError(error);
      reject(error);
    }
  }

  const retry = (): void => {
    if (page.stopped) requestAnimationFrame(frame);
    page.stopped = false;
    gate.restart();
  };
  addEventListener('shaderchange', retry, { signal: app.signal });
  requestAnimationFrame(frame);
  return promise;
}
