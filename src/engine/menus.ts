import { resource } from '../../src/engine/app.ts';

export interface PauseEntry {
  label: string;
  /** Runs once the menu has closed. */
  run: () => void;
}

/** A game's own lines in the pause menu: `usePauseEntries(app).push({ label: 'Start again', run })`. */
export const usePauseEntries = resource((): PauseEntry[] => []);
