/** The valley's soundscape. It only sets emitters and asks for one-shots, so it runs the same with no loudspeakers. */
import { vec3 } from 'gl-matrix';
import { addSound, Sound, type SoundOptions } from '../../components/sound.ts';
import { readVector } from '../../components/store.ts';
import { addTransform, Transform } from '../../components/transform.ts';
import { Walker } from '../../components/walker.ts';
import { Wind } from '../../components/wind.ts';
import { damp, smoothstep, TAU } from '../core/math.ts';
import { seededRandom } from '../core/random.ts';
import { gustAt } from '../core/wind.ts';
import type { App } from '../engine/app.ts';
import { useCamera } from '../engine/camera.ts';
import { usePlayer } from '../engine/player.ts';
import { useSounds } from '../engine/sounds.ts';
import { useWind } from '../engine/wind.ts';
import { footsteps, voices } from './character-sounds.ts';
import { duskOf } from './dusk.ts';
import { BIRDS, CUES, ONE_SHOTS, soundFile } from './sound-files.ts';

/** Metres above the village at which the wind is at its fullest. */
const HEIGHTS = 45;
const VILLAGE_HEIGHT = 20;
const WATER_RANGE = 48;
/** Spots round the listener that are tried for water, nearest first. */
const WATER_PROBES = 96;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Seconds: the theme plays through once, then leaves as long again to the wind. */
const THEME_LENGTH = 57.6;

const ear = vec3.create();
const spot = vec3.create();

function emitter(app: App, name: string, options?: SoundOptions): number {
  const entity = app.spawn();
  addTransform(app.world, entity, [0, VILLAGE_HEIGHT, 0]);
  addSound(app.world, entity, soundFile(name), { ...options, volume: 0 });
  return entity;
}

function wind(app: App): void {
  const [camera, player, air] = [useCamera(app), usePlayer(app), useWind(app)];
  const [breeze, gusts, grass] = ['wind', 'gust', 'rustle'].map((name) => emitter(app, name));
  app.addSystem('late', 'wind sound', (time) => {
    readVector(ear, Transform.position, camera);
    readVector(spot, Transform.position, player);
    const gust = gustAt(ear[0], ear[2], time.elapsed, Wind.toward[air * 2], Wind.toward[air * 2 + 1]);
    const force = Wind.strength[air] * (0.6 + 0.6 * smoothstep(0, HEIGHTS, ear[1] - VILLAGE_HEIGHT));
    Sound.volume[breeze] = force * (0.16 + 0.2 * gust);
    Sound.volume[gusts] = force * 0.26 * gust * gust;
    const meadow = smoothstep(app.level.grass.threshold, 255, app.ground.weightAt(0, spot[0], spot[2]));
    const brushing = Walker.grounded[player] * Math.min(Walker.groundSpeed[player] / 5, 1);
    Sound.volume[grass] = meadow * (Wind.strength[air] * (0.03 + 0.17 * gust) + 0.13 * brushing);
  });
}

/** One emitter keeps to the nearest water, so that the whole shore seems to lap. */
function shore(app: App): void {
  const level = app.level.water?.level;
  if (level === undefined) return;
  const camera = useCamera(app);
  const lapping = emitter(app, 'water', { range: WATER_RANGE });
  const nearest = vec3.create();
  let found = false;

  function search(): boolean {
    readVector(ear, Transform.position, camera);
    for (let i = 0; i < WATER_PROBES; i++) {
      const radius = (i / WATER_PROBES) * WATER_RANGE;
      const x = ear[0] + Math.cos(i * GOLDEN_ANGLE) * radius;
      const z = ear[2] + Math.sin(i * GOLDEN_ANGLE) * radius;
      if (app.ground.heightAt(x, z) >= (level as number)) continue;
      vec3.set(nearest, x, level as number, z);
      return true;
    }
    return false;
  }

  app.addSystem('late', 'water sound', (time) => {
    const glides = found;
    if (time.frame % 15 === 1) found = search();
    Sound.volume[lapping] = found ? 0.55 : 0;
    for (let axis = 0; axis < 3; axis++) {
      const at = lapping * 3 + axis;
      Transform.position[at] = glides ? damp(Transform.position[at], nearest[axis], 2, time.delta) : nearest[axis];
    }
  });
}

function wildlife(app: App): void {
  const [sounds, camera, dusk] = [useSounds(app), useCamera(app), duskOf(app)];
  const crickets = emitter(app, 'crickets');
  const random = seededRandom(app.level.seed + 1);
  let nextSong = 2;
  app.addSystem('late', 'wildlife', (time) => {
    Sound.volume[crickets] = 0.1 * dusk();
    if (time.elapsed < nextSong) return;
    nextSong = time.elapsed + 1.5 + random() * 6;
    if (random() < dusk()) return;
    const [bearing, distance] = [random() * TAU, 12 + random() * 28];
    vec3.set(spot, Math.cos(bearing) * distance, 6, Math.sin(bearing) * distance);
    const position = vec3.add(spot, spot, readVector(ear, Transform.position, camera));
    sounds.play(BIRDS[Math.floor(random() * BIRDS.length)], {
      position,
      range: 70,
      volume: 0.2,
      rate: 0.92 + random() * 0.16,
    });
  });
}

/** The theme comes and goes by day. At dusk the band strikes up in the square, and carries across the valley. */
function music(app: App): void {
  const dusk = duskOf(app);
  const theme = emitter(app, 'theme', { bus: 'music' });
  const band = emitter(app, 'dance', { bus: 'music', range: 260 });
  app.addSystem('late', 'music', (time) => {
    const playing = smoothstep(THEME_LENGTH, THEME_LENGTH - 2, time.elapsed % (THEME_LENGTH * 2));
    Sound.volume[theme] = 0.4 * playing * smoothstep(0.4, 0, dusk());
    Sound.volume[band] = 0.85 * smoothstep(0.5, 0.9, dusk());
  });
}

function menuSounds(app: App): void {
  const sounds = useSounds(app);
  const onControl =
    (file: string, volume: number) =>
    (event: Event): void => {
      if (event.target instanceof Element && event.target.closest('button, input, select'))
        sounds.play(file, { volume, bus: 'interface' });
    };
  addEventListener('focusin', onControl(CUES.move, 0.1), { signal: app.signal });
  addEventListener('click', onControl(CUES.confirm, 0.22), { capture: true, signal: app.signal });
}

export function ambience(app: App): void {
  useSounds(app).preload(ONE_SHOTS);
  for (const part of [wind, shore, wildlife, music, footsteps, voices]) part(app);
  if (app.canvas) menuSounds(app);
}
