/** What a game may ask of the `menu` plugin. Without that plugin, nothing comes of it. */

import { type App, resource } from '../../src/engine/app.ts';
import { useInput } from '../../src/engine/input.ts';
import { createSignal } from '../../src/util/signal.ts';

export interface PauseEntry {
  label: string;
  /** Runs once the menu has closed. */
  run: () => void;
  /** Asked each time the menu opens. */
  isShown?: () => boolean;
}

/** A game's own lines in the pause menu: `usePauseEntries(app).push({ label: 'Start again', run })`. */
export const usePauseEntries = resource((): PauseEntry[] => []);

/** Pauses the game and takes its controls at once, and gives them back when what `show` returns has settled. */
export async function pauseFor(app: App, show: () => Promise<void>): Promise<void> {
  const [leave, wasPaused] = [useInput(app).enter('paused'), app.time.paused];
  app.time.paused = true;
  try {
    await show();
  } finally {
    app.time.paused = wasPaused;
    leave();
  }
}

/** Emits when a game asks for the settings. */
export const useSettingsRequests = resource(() => createSignal());

/** Asks the `menu` plugin to open the settings over whatever is showing, such as a title screen. */
export function openSettings(app: App): void {
  useSettingsRequests(app).emit();
}
