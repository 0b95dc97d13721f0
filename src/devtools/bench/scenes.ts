/** The usual run: the game's own route, and then each workload. */
import type { Scene } from '../../engine/launch.ts';
import { QUALITIES, QUALITY_NAMES } from '../../render/quality.ts';
import { useRenderer } from '../../render/renderer.ts';
import { loadScene } from '../load-scene.ts';
import { toCsv } from '../profiler/frames/export.ts';
import { flyRoute } from './flight.ts';
import type { Harness, LoadedScene } from './harness.ts';
import { recordScene, runRound, type Seek } from './measure.ts';
import { figuresOf } from './results/figures.ts';
import { type Frames, framesOf, type Plan, type SceneName, usualSeconds } from './results/plan.ts';
import type { SceneResult } from './results/result.ts';
import { type QualityRate, SMOOTH_FPS } from './results/verdict.ts';
import type { Step } from './run.ts';

export interface SceneFindings {
  scenes: SceneResult[];
  /** By scene, every frame. */
  csv: Record<string, string>;
  /** The route's rate at qualities below the run's. */
  lowerRates: QualityRate[];
}

/** About how long a lower quality is timed for. */
const TRIAL_MILLISECONDS = 2000;

/** Steps down through the qualities until one is smooth. */
async function* timeLowerQualities(
  opened: LoadedScene,
  full: Frames,
  seek: Seek,
  fps: number,
): AsyncGenerator<QualityRate> {
  const lower = QUALITY_NAMES.slice(0, QUALITY_NAMES.indexOf(useRenderer(opened.app).quality.name)).reverse();
  const options = { seek: (progress: number): void => seek(progress, full.paced) };
  for (const quality of lower) {
    if (fps >= SMOOTH_FPS) return;
    opened.setQuality(QUALITIES[quality]);
    // Shaders are compiled again, which is not timed.
    await runRound(opened, { bursts: full.bursts, burst: 1 }, options);
    const burst = Math.min(Math.ceil((fps * TRIAL_MILLISECONDS) / 1000 / full.bursts), full.burst);
    fps = 1000 / (await runRound(opened, { bursts: full.bursts, burst }, options)).ms;
    yield { quality, fps };
  }
}

export function sceneSteps(harness: Harness, plan: Plan, game: Scene, findings: SceneFindings): Step[] {
  async function measure(name: SceneName, deadline: number): Promise<void> {
    const options = new URLSearchParams();
    const opened = await harness.open(name === 'route' ? game : loadScene(name, options), options);
    const frames = framesOf(name, plan.short);
    const { seek, stops } = name === 'route' ? flyRoute(opened.app) : {};
    const { uncapped, ...recording } = await recordScene(opened, frames, {
      seek,
      refreshMs: harness.refreshMs,
      deadline,
    });
    const figures = figuresOf({ name, ...recording });
    findings.scenes.push({ ...figures, stops });
    findings.csv[name] = toCsv(recording.paced, uncapped);
    if (!seek || plan.short) return;
    for await (const rate of timeLowerQualities(opened, frames, seek, figures.uncapped.fps))
      findings.lowerRates.push(rate);
  }
  return plan.scenes.map((name) => ({
    name,
    seconds: usualSeconds(name),
    work: (deadline) => measure(name, deadline),
  }));
}
