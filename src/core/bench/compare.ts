/** Compares two results by uncapped frame time, which vsync cannot hide. */
import type { BenchResult } from './result.ts';

/** Runs differ by a few percent even when the rounds within each agree. */
const LEAST_MARGIN = 0.05;
/** Beyond this, "same" says too little to go unremarked. */
const WIDE_MARGIN = 0.2;

export interface Change {
  name: string;
  beforeMs: number;
  afterMs: number;
  /** As shares of `beforeMs`: the change, and how large a change the two runs' noise explains. */
  change: number;
  margin: number;
  verdict: 'faster' | 'same' | 'slower';
}

export interface Comparison {
  changes: Change[];
  /** Ways in which the runs drew different frames. With any of these, a verdict says nothing about speed. */
  mismatches: string[];
  /** What else a reader should know. */
  cautions: string[];
}

function differences(before: Record<string, unknown>, after: Record<string, unknown>): string[] {
  return Object.keys(before)
    .filter((key) => before[key] !== after[key])
    .map((key) => `${key}: ${before[key]} before, ${after[key]} after`);
}

export function compareResults(before: BenchResult, after: BenchResult): Comparison {
  const machine = ({ machine: { gpu, browser } }: BenchResult): Record<string, string> => ({ gpu, browser });
  const mismatches = differences(before.settings, after.settings);
  const cautions = [
    ...differences(machine(before), machine(after)),
    ...before.spoilt.map((reason) => `Before: ${reason}`),
    ...after.spoilt.map((reason) => `After: ${reason}`),
  ];
  const changes: Change[] = [];
  for (const { name, uncapped } of after.scenes) {
    const old = before.scenes.find((scene) => scene.name === name);
    if (!old) {
      cautions.push(`${name}: not in the earlier run`);
      continue;
    }
    const change = uncapped.ms / old.uncapped.ms - 1;
    const margin = Math.max(old.uncapped.noise + uncapped.noise, LEAST_MARGIN);
    const verdict = Math.abs(change) <= margin ? 'same' : change > 0 ? 'slower' : 'faster';
    if (verdict === 'same' && margin > WIDE_MARGIN)
      cautions.push(
        `${name}: noise would hide a change of ${Math.round(margin * 100)}%. Run it again on a quiet machine`,
      );
    changes.push({ name, beforeMs: old.uncapped.ms, afterMs: uncapped.ms, change, margin, verdict });
  }
  if (changes.length === 0) mismatches.push('The two runs have no scene in common');
  return { changes, mismatches, cautions };
}
