/** Compares two results, figure by figure. A change counts only if it is larger than the two runs' own noise. */
import { percentile } from '../../profiler/frames/statistics.ts';
import { rangeOf, stallsOf, sumOf } from './figures.ts';
import type { BenchResult, SceneResult } from './result.ts';

export interface Change {
  scene: string;
  figure: string;
  before: number;
  after: number;
  /** The largest change that noise explains, in the figure's unit. */
  margin: number;
  /** `unclear` is `same` with so wide a margin that it says little. Runs that are not alike get `none`. */
  verdict: 'better' | 'same' | 'worse' | 'unclear' | 'none';
}

export interface Comparison {
  outcome: 'passed' | 'worse' | 'doubtful' | 'other settings' | 'other machine';
  changes: Change[];
  /** How the runs differ in their settings, GPU or scenes. */
  differences: string[];
  /** Why finding no regression would prove nothing. */
  doubts: string[];
  /** What else a reader should know. */
  cautions: string[];
}

interface Figure {
  name: string;
  /** Whether it depends on the display's rate. */
  isPaced: boolean;
  value(scene: SceneResult): number;
  margin(before: SceneResult, after: SceneResult, refreshMs: number): number;
  /** A margin beyond this would hide a real change. */
  widest?(before: number, scene: SceneResult): number;
}

const ranges = (a: number[] = [0], b: number[] = [0]): number => rangeOf(a) + rangeOf(b);

const stalledMs = (scene: SceneResult): number => sumOf(stallsOf(scene));

/** How far p99 would fall if a few long frames had not been: the gap down to p98. */
function tailOf({ frames, frameMs }: SceneResult): number {
  const sorted = Float64Array.from(frames.interval.filter((ms) => ms !== null)).sort();
  return sorted.length > 0 ? frameMs.p99 - percentile(sorted, 98) : 0;
}

/** Each has a least margin, since whole runs differ even when the rounds within each agree. */
const FIGURES: Figure[] = [
  {
    name: 'uncapped ms',
    isPaced: false,
    value: ({ uncapped }) => uncapped.ms,
    margin: (a, b) => Math.max(ranges(a.uncapped.rounds, b.uncapped.rounds), a.uncapped.ms * 0.05),
    // Where the CPU sets the time, it varies as CPU time does.
    widest: (ms, { uncapped }) => ms * (uncapped.limit === 'CPU' ? 1 : 0.2),
  },
  {
    name: 'CPU ms',
    isPaced: false,
    value: ({ uncapped }) => uncapped.cpuMs,
    // Browsers round their clock to 0.1 ms.
    margin: (a, b) => Math.max(ranges(a.uncapped.cpuRounds, b.uncapped.cpuRounds), a.uncapped.cpuMs * 0.25, 0.2),
    widest: (ms) => Math.max(ms, 0.5),
  },
  {
    name: 'p99 ms',
    isPaced: true,
    value: ({ frameMs }) => frameMs.p99,
    // A few missed refreshes can move it by one refresh, and no further.
    margin: (a, b, refreshMs) => Math.max(Math.min(tailOf(a) + tailOf(b), refreshMs * 1.1), a.frameMs.p99 * 0.1),
  },
  {
    name: 'hitches',
    isPaced: true,
    value: ({ hitches }) => hitches,
    // Two standard deviations of the difference between two counts of rare events.
    margin: (a, b) => 2 * Math.sqrt(a.hitches + b.hitches),
  },
  {
    name: 'stalled ms',
    isPaced: false,
    value: stalledMs,
    // Any machine stalls briefly now and then.
    margin: (a, b) => Math.max(Math.min(stalledMs(a), stalledMs(b)), 200),
  },
];

function changeIn(figure: Figure, earlier: SceneResult, later: SceneResult, refreshMs: number): Change {
  const [before, after, margin] = [
    figure.value(earlier),
    figure.value(later),
    figure.margin(earlier, later, refreshMs),
  ];
  const change = { scene: later.name, figure: figure.name, before, after, margin };
  if (Math.abs(after - before) > margin) return { ...change, verdict: after > before ? 'worse' : 'better' };
  return { ...change, verdict: margin > (figure.widest?.(before, earlier) ?? Infinity) ? 'unclear' : 'same' };
}

function changedKeys<T extends object>(before: T, after: T, keys = Object.keys(before) as (keyof T)[]): string[] {
  return keys
    .filter((key) => before[key] !== after[key])
    .map((key) => `${String(key)}: ${before[key]} before, ${after[key]} after`);
}

const sceneIn = ({ scenes }: BenchResult, name: string): SceneResult | undefined =>
  scenes.find((scene) => scene.name === name);

/** The scenes that ran before one. They share its page and compiled code, and can move its CPU time by half. */
function leadUpTo({ scenes }: BenchResult, scene: SceneResult): string {
  return String(scenes.slice(0, scenes.indexOf(scene)).map(({ name }) => name));
}

function onlyIn(label: string, run: BenchResult, other: BenchResult): string[] {
  const names = run.scenes.map(({ name }) => name).filter((name) => !sceneIn(other, name));
  return names.length > 0 ? [`${names.join(', ')}: only in the ${label} run`] : [];
}

/** What in one run could hide a regression. */
function doubtsIn(label: string, run: BenchResult, other: BenchResult): string[] {
  const missed = (run.leftOut ?? []).filter(({ name }) => sceneIn(other, name));
  const shortened = run.scenes.filter(({ name, shortened }) => shortened && sceneIn(other, name));
  return [
    ...run.spoilt,
    ...missed.map(({ name, reason }) => `${name} was left out. ${reason}`),
    ...shortened.map(({ name }) => `${name} ran fewer frames, to end in time.`),
  ].map((doubt) => `${label}: ${doubt}`);
}

function routesOf(before: BenchResult, after: BenchResult): 'same' | 'different' | 'unknown' {
  const [earlier, later] = [sceneIn(before, 'route'), sceneIn(after, 'route')];
  if (!earlier || !later || String(earlier.stops) === String(later.stops)) return 'same';
  return earlier.stops && later.stops ? 'different' : 'unknown';
}

export function compareResults(before: BenchResult, after: BenchResult): Comparison {
  const { refreshMs } = before.machine;
  const cautions = changedKeys(before.machine, after.machine, ['browser']);
  const samePace = Math.abs(after.machine.refreshMs - refreshMs) <= refreshMs * 0.1;
  if (!samePace) cautions.push('The displays refresh at different rates, so p99 and hitches are left out');

  const unlike: string[] = [];
  const changes = after.scenes.flatMap((scene) => {
    const earlier = sceneIn(before, scene.name);
    if (!earlier) return [];
    const figures = FIGURES.filter(({ isPaced }) => !isPaced || (samePace && !earlier.shortened && !scene.shortened));
    const sameLeadUp = leadUpTo(before, earlier) === leadUpTo(after, scene);
    if (!sameLeadUp) unlike.push(scene.name);
    return figures
      .filter(({ name }) => sameLeadUp || name !== 'CPU ms')
      .map((figure) => changeIn(figure, earlier, scene, refreshMs));
  });
  if (unlike.length > 0) cautions.push(`${unlike.join(', ')}: other scenes ran first, so CPU time is left out`);
  const [settings, gpu] = [
    changedKeys(before.settings, after.settings),
    changedKeys(before.machine, after.machine, ['gpu']),
  ];
  const differences = [...settings, ...gpu, ...onlyIn('earlier', before, after), ...onlyIn('later', after, before)];
  const doubts = [...doubtsIn('Before', before, after), ...doubtsIn('After', after, before)];

  const hasOtherSettings = settings.length > 0 || changes.length === 0;
  if (hasOtherSettings || gpu.length > 0) {
    for (const change of changes) change.verdict = 'none';
    return { outcome: hasOtherSettings ? 'other settings' : 'other machine', changes, differences, doubts, cautions };
  }
  const routes = routesOf(before, after);
  if (routes === 'unknown') cautions.push('One run does not say which views its route passed');
  if (routes === 'different') {
    differences.push('route: it passes other views');
    doubts.push('The level’s views have moved, so the routes cannot be compared.');
    for (const change of changes) if (change.scene === 'route') change.verdict = 'none';
  }
  for (const { scene, figure, margin, verdict } of changes)
    if (verdict === 'unclear') doubts.push(`${scene} ${figure}: noise would hide a change of ${margin.toFixed(2)}`);
  const isWorse = changes.some(({ verdict }) => verdict === 'worse');
  const outcome = isWorse ? 'worse' : doubts.length > 0 ? 'doubtful' : 'passed';
  return { outcome, changes, differences, doubts, cautions };
}
