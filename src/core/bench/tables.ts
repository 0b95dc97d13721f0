/** The rows that the page and the command line both show. The first row of each table is its heading. */
import type { Change } from './compare.ts';
import type { BenchResult, SceneResult, StressResult } from './result.ts';

export type Table = string[][];

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export function summaryTable(scenes: SceneResult[]): Table {
  return [
    [
      'Scene',
      'Mean fps',
      'Median ms',
      'p95',
      'p99',
      '1% low fps',
      '0.1% low fps',
      'Hitches',
      'Limit',
      'Uncapped ms',
      'Noise',
      'CPU ms',
    ],
    ...scenes.map(({ name, frameMs, uncapped, ...scene }) => [
      name,
      ...[
        scene.meanFps,
        frameMs.median,
        frameMs.p95,
        frameMs.p99,
        scene.onePercentLowFps,
        scene.tenthPercentLowFps,
      ].map((value) => value.toFixed(1)),
      `${scene.hitches}`,
      scene.limit,
      uncapped.ms.toFixed(2),
      percent(uncapped.noise),
      scene.cpuMs.mean.toFixed(2),
    ]),
  ];
}

export function stressTable(stress: StressResult[]): Table {
  return [
    ['At 60 fps', 'Count', 'Frame ms'],
    ...stress.map(({ name, count, ms, atLeast }) => [
      name,
      `${atLeast ? 'at least ' : ''}${count.toLocaleString('en')}`,
      ms.toFixed(1),
    ]),
  ];
}

export function changeTable(changes: Change[]): Table {
  return [
    ['Scene', 'Before ms', 'After ms', 'Change', 'Noise', 'Verdict'],
    ...changes.map(({ name, beforeMs, afterMs, change, margin, verdict }) => [
      name,
      beforeMs.toFixed(2),
      afterMs.toFixed(2),
      `${change > 0 ? '+' : ''}${percent(change)}`,
      percent(margin),
      verdict,
    ]),
  ];
}

/** Pairs of a label and a value, with no heading. */
export function conditions({ machine, settings, date }: BenchResult): Table {
  return [
    ['GPU', machine.gpu],
    ['Browser', machine.browser],
    [
      'Display',
      `${(1000 / machine.refreshMs).toFixed(0)} Hz, pixel ratio ${machine.pixelRatio}, ${machine.cores} CPU threads`,
    ],
    ['Canvas', `${settings.size}, ${settings.samples}× MSAA`],
    ['Settings', `${settings.quality} quality, level ${settings.level}`],
    ['Date', date],
  ];
}
