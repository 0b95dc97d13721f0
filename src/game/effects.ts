/** The game's own motes. */
import type { ReadonlyVec3 } from 'gl-matrix';
import { type App, type MoteStyle, PETALS, SPARKLES, soundFile, spawnMotes, useSounds } from 'highmeadow';

export const WIND_LINES: MoteStyle = {
  count: 20,
  shape: 'trail',
  color: '#fffaf0',
  opacity: 0.6,
  glow: 0.6,
  size: 0.035,
  life: 1.6,
  box: [3, 0.7, 3],
  swirl: 0.7,
};
export const WHIRL: MoteStyle = {
  ...PETALS,
  count: 48,
  life: 1.2,
  box: [0.3, 0.7, 0.3],
  drift: 0,
  swirl: 0.7,
  fall: 0,
  velocity: [0, 0.6, 0],
};
const SPLASH: MoteStyle = {
  count: 48,
  color: '#eaf7ff',
  size: 0.07,
  life: 0.9,
  once: true,
  scatter: 1.1,
  velocity: [0, 3.4, 0],
  fall: 3.4,
};
/** From a swimmer's stroke, or a paddle's. */
export const DROPS: MoteStyle = {
  ...SPLASH,
  count: 20,
  size: 0.03,
  life: 0.6,
  scatter: 0.6,
  velocity: [0, 2, 0],
  fall: 1.4,
};
export const RIPPLE: MoteStyle = {
  count: 1,
  shape: 'ripple',
  color: '#eaf7ff',
  opacity: 0.3,
  size: 0.3,
  growth: 4,
  life: 1.4,
  once: true,
};
/** Metres a second downward at which entering the water makes a splash. */
export const PLUNGING = 3;
export const PLUNGE = soundFile('plunge');
/** Rises from a missing bell, to be seen over grass and walls. */
export const BEACON: MoteStyle = {
  count: 18,
  shape: 'streak',
  glow: 1,
  opacity: 0.8,
  size: 0.13,
  life: 2,
  box: [0.3, 0, 0.3],
  velocity: [0, 4.5, 0],
};
/** Rises from a favour that is still to do, to be seen from the road. */
export const GLIMMER: MoteStyle = {
  ...SPARKLES,
  count: 24,
  glow: 1.3,
  growth: 0.7,
  life: 5,
  box: [0.5, 0, 0.5],
  velocity: [0, 3, 0],
  swirl: 0.25,
};
const BURST: MoteStyle = { ...SPARKLES, count: 40, life: 1.4, once: true, scatter: 1.8, fall: 0.6 };
const RING: MoteStyle = { count: 2, shape: 'ring', glow: 1, opacity: 0.6, growth: 6, life: 1.5, once: true };

/** A sound made visible: rings that spread to `radius` metres. */
export function showRing(app: App, position: ReadonlyVec3, color: string, radius: number): void {
  spawnMotes(app, position, { ...RING, color, size: radius / 6 });
}

export function showBurst(app: App, position: ReadonlyVec3, color: string): void {
  spawnMotes(app, position, { ...BURST, color });
}

export function showSplash(app: App, surface: ReadonlyVec3): void {
  spawnMotes(app, surface, SPLASH);
  spawnMotes(app, surface, { ...RIPPLE, count: 3, opacity: 0.4, growth: 9, life: 2.2 });
  useSounds(app).play(PLUNGE, { position: surface, volume: 0.7 });
}
