/** Finds how much of each workload fits in a 60th of a second, by its uncapped frame time. */
import { medianOf, rounded } from '../../core/bench/figures.ts';
import type { StressResult } from '../../core/bench/result.ts';
import { largestWithin, type Trial } from '../../core/bench/search.ts';
import { FIXED_STEP } from '../../engine/clock.ts';
import { useRenderer } from '../../render/renderer.ts';
import { loadScene } from '../load-scene.ts';
import { MOST_CHARACTERS } from '../workloads/crowd.ts';
import { runRound } from './measure.ts';
import type { Opened, Rig } from './rig.ts';

const MOST_POTS = 60_000;
/** The densest and widest meadow. Its load is how far out blades stay at that density, as a multiple of the usual. */
const MEADOW = { density: '400', radius: '400' };

export async function stressTest(rig: Rig, short: boolean, announce: (text: string) => void): Promise<StressResult[]> {
  function open(scene: string, query: Record<string, string>): Promise<Opened> {
    const options = new URLSearchParams(query);
    return rig.open(loadScene(scene, options), options);
  }

  /** The first round is a warm-up. */
  async function frameTime(opened: Opened): Promise<number> {
    const times = [];
    while (times.length < (short ? 2 : 4))
      times.push((await runRound(opened, { bursts: 1, burst: short ? 1 : 16 })).ms);
    return medianOf(times.slice(1));
  }

  const crowded =
    (scene: string) =>
    async (load: number): Promise<Trial> => {
      const count = Math.round(load);
      announce(`${scene}, ${count.toLocaleString('en')}`);
      return { count, ms: await frameTime(await open(scene, { count: `${count}` })) };
    };

  let meadow: Opened | undefined;
  async function grown(load: number): Promise<Trial> {
    announce(`grass, ${load.toFixed(2)} times as far`);
    meadow ??= await open('grass', short ? { density: '1', radius: '10' } : MEADOW);
    useRenderer(meadow.app).detailScale = load;
    const ms = await frameTime(meadow);
    return { count: meadow.app.profile.tally('grass blades').drawn, ms };
  }

  const searches = [
    { name: 'characters', least: 30, start: 4000, most: MOST_CHARACTERS, measure: crowded('crowd') },
    { name: 'blades', least: 1 / 16, start: 1, most: 32, measure: grown },
    { name: 'props', least: 30, start: 15_000, most: MOST_POTS, measure: crowded('props') },
  ];
  const results: StressResult[] = [];
  for (const { name, measure, ...range } of searches) {
    const loads = short ? { ...range, start: range.least, most: range.least } : range;
    const found = await largestWithin(FIXED_STEP * 1000, loads, measure);
    results.push({ name, ...found, ms: rounded(found.ms) });
  }
  return results;
}
