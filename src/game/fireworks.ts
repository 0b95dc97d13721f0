/** The sky over the festival. Each rocket bursts in sparks, and for a moment lights and shadows the square. */
import { set } from 'bitecs';
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import {
  type App,
  Light,
  linearColor,
  type MoteStyle,
  Motes,
  PETALS,
  seededRandom,
  soundFile,
  spawnMotes,
  TAU,
  Transform,
  useSettings,
  useSounds,
  writeVector,
} from 'highmeadow';
import { useFestival } from './festival.ts';
import { owns } from './items.ts';
import { usePlaces } from './places.ts';
import { useStory } from './story.ts';

const COLORS = ['#ff2a40', '#2a8cff', '#20f060', '#ff38c8', '#8a48ff', '#ff7a14', '#20d8e0'];
const GOLD = '#ffa028';
const SPARK: MoteStyle = { shape: 'trail', glow: 4, size: 0.3, growth: 0.9, once: true };
const GLITTER: MoteStyle = { shape: 'star', glow: 3, size: 0.7, growth: 0.5, once: true, color: '#fff0c8' };
const FLASH: MoteStyle = { shape: 'puff', count: 1, glow: 2, opacity: 0.3, size: 4, growth: 4, life: 0.6, once: true };
/** Each is so many bursts from one point. Those with no colour take the rocket's. */
const SHELLS: MoteStyle[][] = [
  // A peony, with a glittering heart.
  [
    { ...SPARK, count: 96, life: 2.6, scatter: 20, fall: 3 },
    { ...GLITTER, count: 32, life: 2, scatter: 6, fall: 1 },
  ],
  // A chrysanthemum.
  [
    { ...SPARK, count: 80, life: 2.6, scatter: 20, fall: 3 },
    { ...SPARK, count: 48, life: 2.4, scatter: 9, fall: 2, color: GOLD },
  ],
  // A palm, whose few fronds droop.
  [
    { ...SPARK, count: 48, life: 3.2, scatter: 21, fall: 9, size: 0.36, color: GOLD },
    { ...SPARK, count: 48, life: 2.2, scatter: 8, fall: 2 },
  ],
];
/** Alder's, which are one rocket in so many once he has fetched them out. */
const GREAT_SHELL: MoteStyle[] = [
  { ...SPARK, count: 160, life: 4.5, scatter: 36, fall: 12, size: 0.32, color: GOLD },
  { ...SPARK, count: 80, life: 3.4, scatter: 17, fall: 4 },
  { ...GLITTER, count: 64, life: 3, scatter: 10, fall: 3 },
];
const GREAT_EVERY = 4;
const ROCKET = { seconds: 1.2, metres: 46 };
/** A light as far off as a burst would cast blurs, so it stands in nearer: so many metres up, and toward the burst. */
const GLARE = { up: 25, toward: 9, intensity: 1300, seconds: 1.5 };
const BANG = soundFile('firework');

const CONFETTI: MoteStyle = {
  ...PETALS,
  count: 192,
  box: [13, 1, 13],
  drift: 0.4,
  fall: 4,
  life: 7,
  glow: 0.25,
  size: 0.045,
};
const SKY_LANTERNS: MoteStyle = {
  count: 48,
  color: '#ff9440',
  glow: 1.8,
  size: 0.3,
  life: 60,
  box: [5, 1, 5],
  velocity: [0, 0.8, 0],
  drift: 0.3,
  swirl: 0.2,
};

export function fireworks(app: App): void {
  const [festival, sounds, random] = [useFestival(app), useSounds(app), seededRandom(app.level.seed + 4)];
  const [[x, y, z], settings] = [usePlaces(app).centre, useSettings(app).values];
  const drifting = [spawnMotes(app, [x, y + 2, z], CONFETTI), spawnMotes(app, [x - 18, y, z - 52], SKY_LANTERNS)];
  // Straight down and no wider than this, its shadows take one map and not six.
  const spot = { direction: [0, -1, 0], inner: 20, outer: 42 };
  const glare = app.spawn(set(Transform, {}), set(Light, { enabled: false, range: GLARE.up * 1.7, spot }));
  const show = { untilRocket: 0, sinceBurst: Infinity, wasOn: false, bursts: 0 };
  sounds.preload([BANG]);

  /** Mostly to the north, where the ending looks. */
  function aim(): vec3 {
    const [bearing, metres] = [TAU * (0.48 + (random() - 0.5) * 0.2), 95 + random() * 25];
    return vec3.fromValues(x + Math.sin(bearing) * metres, y + 42 + random() * 16, z + Math.cos(bearing) * metres);
  }

  function burst(at: ReadonlyVec3, age = 0): void {
    // In turn, so that no two in the sky are alike.
    const [color, shell] = [COLORS[show.bursts % COLORS.length], SHELLS[show.bursts % SHELLS.length]];
    const isGreat = show.bursts++ % GREAT_EVERY === 0 && owns(useStory(app).progress, 'rockets');
    for (const style of [FLASH, ...(isGreat ? GREAT_SHELL : shell)])
      Motes.age[spawnMotes(app, at, { ...style, color: style.color ?? color })] = age;
    const share = GLARE.toward / Math.hypot(at[0] - x, at[2] - z);
    writeVector(Transform.position, glare, [x + (at[0] - x) * share, y + GLARE.up, z + (at[2] - z) * share]);
    writeVector(Light.color, glare, vec3.lerp(vec3.create(), linearColor(color), [1, 0.8, 0.7], 0.25));
    show.sinceBurst = age;
    sounds.play(BANG, { position: at, range: 400, rate: 0.85 + random() * 0.3, volume: 0.7 });
  }

  function launch(): void {
    const at = aim();
    const trail = { ...SPARK, count: 1, life: ROCKET.seconds * 1.15, swirl: 0.6, color: GOLD, glow: 2, size: 0.2 };
    spawnMotes(app, [at[0], at[1] - ROCKET.metres, at[2]], trail, [0, ROCKET.metres / ROCKET.seconds, 0]);
    app.after(ROCKET.seconds, () => burst(at));
  }

  app.addSystem('update', 'festival', ({ delta }) => {
    for (let i = 0; i < drifting.length; i++) Motes.amount[drifting[i]] = Number(festival.on);
    // It opens with a salvo, so that a staged picture has a full sky.
    if (festival.on && !show.wasOn) for (const age of [0.9, 0.6, 0.3]) burst(aim(), age);
    show.wasOn = festival.on;
    show.sinceBurst += delta;
    const left = Math.max(0, 1 - show.sinceBurst / GLARE.seconds);
    Light.enabled[glare] = Number(left > 0 && !settings.reducedMotion);
    Light.intensity[glare] = GLARE.intensity * left * left * Math.min(1, show.sinceBurst / 0.08);
    show.untilRocket -= delta;
    if (!festival.on || show.untilRocket > 0) return;
    show.untilRocket = 0.45 + random() * 0.7;
    launch();
  });
}
