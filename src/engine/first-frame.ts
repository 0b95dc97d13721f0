/**
 * When an app may draw, and how much of the loading screen it may lift.
 *
 *   loading ─► streaming ─► lifted        An `early` app plays as soon as what is urgent has arrived.
 *      └──────────────────────┘           Any other is shown only when whole.
 */
import type { LoadingScreen } from '../platform/loading-screen.ts';
import { createSignal } from '../util/signal.ts';
import { type App, resource } from './app.ts';
import type { Assets } from './assets.ts';

/** How long streaming waits for an app that is still being made. */
const FRAMES_OF_GRACE = 6;

/** Emits when an `early` app has been made. Work that is done then overlaps the last of the urgent downloads. */
export const useWaitingToPlay = resource(() => createSignal());

export interface FirstFrameGate {
  /** Runs `draw`, if enough has loaded. Returns true for the first frame with nothing left to wait for. */
  offerFrame(draw: () => void): boolean;
  /** Call when the loading screen has shown a problem that may pass. */
  restart(): void;
}

export function createFirstFrameGate(assets: Assets, screen: LoadingScreen, early: boolean): FirstFrameGate {
  const { progress } = assets;
  let state: 'loading' | 'streaming' | 'lifted' = 'loading';
  return {
    offerFrame(draw) {
      const { ended } = progress;
      const isHeld =
        state === 'loading' && (progress.urgent > 0 || (!early && ended < progress.started && !assets.blocked));
      if (isHeld) return false;
      draw();
      if (state === 'lifted') return false;
      // The frame itself may have asked for more.
      if (ended === progress.started || assets.blocked) state = 'lifted';
      else if (early) state = 'streaming';
      if (state !== 'loading') screen.lift(state);
      return state === 'lifted';
    },
    restart() {
      state = 'loading';
    },
  };
}

/**
 * Resolves as the first frame begins, so that the link is in use while that is drawn. If the app is not made by then, it
 * waits only a few frames more, as a plugin may be waiting for it.
 */
export async function firstFrameDue(app: App): Promise<void> {
  let isMade = false;
  useWaitingToPlay(app).listen(() => (isMade = true));
  do await new Promise(requestAnimationFrame);
  while (app.assets.progress.urgent > 0);
  for (let frame = 0; frame < FRAMES_OF_GRACE && !isMade; frame++) await new Promise(requestAnimationFrame);
}
