/** What a run of the benchmark does, from the page's query string. */
import { InputError } from '../../../util/errors.ts';

/** What each scene draws, in the order that they run. */
export const SCENES = {
  route: 'The game itself: a flight past the level’s views',
  grass: 'A meadow of 100 blades a square metre, out to 100 m',
  terrain: '2 km of hills under eight layers',
  props: '10,000 lightmapped pots',
  crowd: '1,000 animated characters',
  lights: '256 moving lamps over 300 dancers',
  forest: '200,000 trees',
  bodies: '2,000 tumbling crates and balls',
  agents: '1,000 villagers finding their way',
};
export type SceneName = keyof typeof SCENES;
export const SCENE_NAMES = Object.keys(SCENES) as SceneName[];
const SIDES = [16, 8192];
const TIME_LIMIT_SECONDS = 120;

export interface Frames {
  warmUp: number;
  /** At the display's pace. */
  paced: number;
  /** Untimed rounds. A GPU that has been waiting for the display takes a third of a second to reach full speed. */
  spinUpRounds: number;
  /** The uncapped time is the median of `rounds`, each of `bursts` of `burst` frames. */
  rounds: number;
  bursts: number;
  burst: number;
}

export interface Plan {
  scenes: SceneName[];
  /** The canvas's pixels. When left out, it fills the window. */
  size?: [number, number];
  short: boolean;
  /** The run ends within this long. */
  seconds: number;
}

const ROUTE: Frames = { warmUp: 60, paced: 1440, spinUpRounds: 1, rounds: 3, bursts: 10, burst: 16 };
const WORKLOAD: Frames = { warmUp: 30, paced: 180, spinUpRounds: 6, rounds: 5, bursts: 2, burst: 16 };
/** One round of these is long enough to wake the GPU. */
const HEAVY_SCENES = ['lights', 'forest', 'bodies', 'agents'];
const SHORT: Frames = { warmUp: 1, paced: 4, spinUpRounds: 0, rounds: 2, bursts: 1, burst: 1 };

export function framesOf(scene: SceneName, short: boolean): Frames {
  if (short) return SHORT;
  if (scene === 'route') return ROUTE;
  return HEAVY_SCENES.includes(scene) ? { ...WORKLOAD, spinUpRounds: 1 } : WORKLOAD;
}

/** About how long a scene takes on a GPU that keeps up with the display, loading included. */
export const usualSeconds = (scene: SceneName): number => (scene === 'route' ? 40 : 7);

/** Untimed frames before each burst, in which shadows catch up with a jump and the GPU wakes. */
export const settlingFrames = (burst: number): number => Math.min(2, burst - 1);

/** How long the frames after the warm-up take, at `frameMs` each. */
export function durationOf(frames: Frames, frameMs: number, refreshMs: number): number {
  const { paced, spinUpRounds, rounds, bursts, burst } = frames;
  const burstMs = Math.max((burst + settlingFrames(burst)) * frameMs, refreshMs);
  return paced * Math.max(frameMs, refreshMs) + (spinUpRounds + rounds + 1) * bursts * burstMs;
}

/** `full` if it fits in `budgetMs`; otherwise fewer frames, down to the fewest that give a figure. */
export function fitFrames(full: Frames, frameMs: number, refreshMs: number, budgetMs: number): Frames {
  let frames = full;
  for (let share = 0.8; share > 0.002 && durationOf(frames, frameMs, refreshMs) > budgetMs; share *= 0.8) {
    const part = (count: number, least: number): number => Math.min(count, Math.max(Math.round(count * share), least));
    frames = {
      ...full,
      paced: part(full.paced, SHORT.paced),
      spinUpRounds: part(full.spinUpRounds, 0),
      rounds: part(full.rounds, 3),
      burst: part(full.burst, 1),
    };
  }
  return frames;
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds >= 5 && seconds <= 86_400) return seconds;
  throw new InputError(`seconds=${text}: expected a time limit from 5 to 86400`);
}

export function parseSize(text: string): [number, number] {
  const sides = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number);
  if (sides?.every((side) => side >= SIDES[0] && side <= SIDES[1])) return [sides[0], sides[1]];
  throw new InputError(`size=${text}: expected a width and a height from ${SIDES.join(' to ')}, such as 1920x1080`);
}

/** Names that are separated by commas. */
export function parseNames<Name extends string>(text: string, known: readonly Name[]): Name[] {
  const names = [...new Set(text.split(',').map((name) => name.trim()))] as Name[];
  if (names.every((name) => known.includes(name))) return names;
  throw new InputError(`scenes=${text}: the scenes are ${known.join(', ')}`);
}

export function planOf(options: URLSearchParams): Plan {
  const [scenes, size] = [options.get('scenes'), options.get('size')];
  return {
    scenes: scenes === null ? [...SCENE_NAMES] : parseNames(scenes, SCENE_NAMES),
    size: size === null ? undefined : parseSize(size),
    short: options.has('short'),
    seconds: parseSeconds(options.get('seconds') ?? `${TIME_LIMIT_SECONDS}`),
  };
}
