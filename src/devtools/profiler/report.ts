/** The overlay's text. One block of monospaced text costs far less to lay out than a table. */
import { costsOf, foldCosts, totalOf } from '../../core/profile/costs.ts';
import type { FrameLog, Series } from '../../core/profile/log.ts';
import { frameRates, type Summary, summarize } from '../../core/profile/statistics.ts';

/** Percentiles cover this many of the latest frames, and the means of systems and passes this many. */
const SUMMARY_FRAMES = 600;
const MEAN_FRAMES = 120;
const MOST_ROWS = 10;
const LABEL_WIDTH = 18;
const CELL_WIDTH = 8;

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

function line(label: string, ...cells: string[]): string {
  const width = LABEL_WIDTH + (3 - cells.length) * CELL_WIDTH;
  return label.slice(0, width).padEnd(width) + cells.map((cell) => cell.padStart(CELL_WIDTH)).join('');
}

function spread(label: string, summary: Summary | undefined, otherwise = 'waiting'): string {
  if (!summary) return `${label} ${otherwise}`;
  return line(label, ...[summary.median, summary.p95, summary.p99].map((ms) => ms.toFixed(2)));
}

/** The costliest systems or passes, each with a bar for its share. */
function costLines(log: FrameLog, group: 'cpu' | 'gpu', title: string): string[] {
  const costs = foldCosts(costsOf(log, group, MEAN_FRAMES), MOST_ROWS);
  if (costs.length === 0) return [];
  const bar = (ms: number): string => '▪'.repeat(Math.round((ms / totalOf(costs)) * 12));
  return [
    '',
    line(title, 'mean ms'),
    ...costs.map(({ name, ms }) => line(` ${name.padEnd(20)}${bar(ms)}`, ms.toFixed(3))),
  ];
}

export function report(log: FrameLog, timesPasses: boolean): string {
  const [interval, cpu, gpu] = [log.interval, log.cpu, log.gpu].map((series) =>
    summarize(log.recent(series, SUMMARY_FRAMES)),
  );
  const latest = (series: Series, scale = 1): string => {
    const { sum, count } = log.measured(series, 1);
    return count > 0 ? compact.format(sum * scale) : '–';
  };
  const rates = interval && frameRates(interval);
  const tallies = log.series.filter(({ group }) => group === 'drawn');
  return [
    rates ? `${rates.meanFps.toFixed(1)} fps    1% low ${rates.onePercentLowFps.toFixed(1)} fps` : 'waiting',
    line('ms', 'median', 'p95', 'p99'),
    spread(' frame', interval),
    spread(' CPU', cpu),
    spread(' GPU', gpu, timesPasses ? 'waiting' : 'unavailable in this browser'),
    ...costLines(log, 'cpu', 'CPU by system'),
    ...costLines(log, 'gpu', 'GPU by pass'),
    '',
    line('draws', latest(log.find('count', 'draws'))),
    line('triangles', latest(log.find('count', 'triangles'))),
    line('GPU memory, MiB', latest(log.find('count', 'gpu bytes'), 2 ** -20)),
    ...(tallies.length > 0 ? ['', line('', 'drawn', 'culled')] : []),
    ...tallies.map((drawn) => line(` ${drawn.name}`, latest(drawn), latest(log.find('culled', drawn.name)))),
  ].join('\n');
}
