/** One-shot sounds. They are only requests: with no audio system listening, as in Node, nothing comes of them. */
import type { ReadonlyVec3 } from 'gl-matrix';
import type { SoundOptions } from '../../components/sound.ts';
import { createSignal, type Signal } from '../core/signal.ts';
import { resource } from './app.ts';

export interface OneShotOptions extends SoundOptions {
  /** Where it comes from. Flat if left out; otherwise `range` defaults to 30 m. */
  position?: ReadonlyVec3;
}

export interface Sounds {
  play(file: string, options?: OneShotOptions): void;
  /** Names files to fetch as soon as sound starts, so that their first playing is on time. */
  preload(files: string[]): void;
  readonly preloads: string[];
  /** Every call of `play`. Listen here to show captions. */
  readonly played: Signal<OneShotOptions & { file: string }>;
}

export const useSounds = resource((): Sounds => {
  const played: Sounds['played'] = createSignal();
  const preloads: string[] = [];
  return {
    played,
    preloads,
    play: (file, options) => played.emit({ ...options, file }),
    preload: (files) => void preloads.push(...files),
  };
});
