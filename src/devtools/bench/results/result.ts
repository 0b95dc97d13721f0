/**
 * A run's result, as it is saved. Times are in milliseconds, and null is what could not be measured.
 * Optional fields may be missing from a version 1 file.
 */
import * as v from 'valibot';
import { parseJson } from '../../../formats/json.ts';
import { describeIssue } from '../../../formats/schema.ts';
import { InputError } from '../../../util/errors.ts';

const MAX_RESULT_BYTES = 20e6;

const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
const text = v.pipe(v.string(), v.maxLength(1000));
const times = v.object({ mean: amount, median: amount, p95: amount, p99: amount, max: amount });
const costs = v.pipe(v.array(v.object({ name: text, ms: amount })), v.maxLength(1000));
const rounds = v.pipe(v.array(amount), v.minLength(1), v.maxLength(1000));
const point = v.pipe(v.array(v.number()), v.length(3));
const column = v.pipe(v.array(v.nullable(amount)), v.maxLength(100_000));

const sceneSchema = v.object({
  name: text,
  /** It ran fewer frames than usual, to end within the time limit. */
  shortened: v.optional(v.boolean()),
  /** Where the route paused. */
  stops: v.optional(v.pipe(v.array(point), v.maxLength(100))),
  warmUp: v.object({ loadMs: amount, frames: amount, ms: amount, worstMs: amount }),
  meanFps: amount,
  onePercentLowFps: amount,
  tenthPercentLowFps: amount,
  hitches: amount,
  frameMs: times,
  cpuMs: times,
  gpuMs: v.nullable(times),
  limit: v.picklist(['vsync', 'CPU', 'GPU', 'other']),
  uncapped: v.object({
    ms: v.pipe(amount, v.gtValue(0)),
    fps: amount,
    /** The range of the rounds, as a share of their median. */
    noise: amount,
    rounds,
    cpuMs: amount,
    cpuRounds: v.optional(rounds),
    limit: v.picklist(['CPU', 'GPU']),
    /** One more round, with the profiler recording. */
    profiledMs: amount,
  }),
  cpuBySystem: costs,
  gpuByPass: costs,
  draws: amount,
  triangles: amount,
  frames: v.object({ interval: column, cpu: column, gpu: column }),
});

/** The most of one thing that was drawn in a 60th of a second. */
const stressSchema = v.object({
  name: text,
  count: amount,
  /** How many there were, with those out of view or too small to draw. */
  placed: v.optional(amount),
  triangles: v.optional(amount),
  ms: amount,
  /** The search ended because the scene can hold no more, and the machine had time to spare. */
  atLeast: v.boolean(),
});

const viewSchema = v.object({ name: text, eye: point, target: point, ms: amount, gpuByPass: costs });

/** Root mean squares, in levels out of 255. */
const errorSchema = v.object({ name: text, error: amount, bar: amount });

const verdictSchema = v.object({
  /** The game's uncapped frame rate, at the run's quality. */
  fps: amount,
  /** The best quality, no higher than the run's, that holds 60 fps. Null if none was seen to. */
  quality: v.nullable(text),
  sentence: text,
  /** Lower qualities are timed only until one holds 60 fps. */
  fpsByQuality: v.pipe(v.array(v.object({ quality: text, fps: amount })), v.maxLength(10)),
});

const leftOutSchema = v.object({ name: text, cause: v.picklist(['time', 'cancelled', 'failed']), reason: text });

const resultSchema = v.object({
  kind: v.literal('highmeadow benchmark'),
  version: v.literal(1),
  date: text,
  /** Missing if the route was not run. */
  verdict: v.optional(verdictSchema),
  machine: v.object({ browser: text, gpu: text, cores: amount, pixelRatio: amount, refreshMs: amount }),
  settings: v.object({ level: text, quality: text, size: text, samples: amount, short: v.boolean() }),
  /** Why the figures should not be trusted. */
  spoilt: v.array(text),
  leftOut: v.optional(v.pipe(v.array(leftOutSchema), v.maxLength(1000))),
  scenes: v.pipe(v.array(sceneSchema), v.maxLength(100)),
  stress: v.pipe(v.array(stressSchema), v.maxLength(100)),
  views: v.optional(v.pipe(v.array(viewSchema), v.maxLength(1000))),
  errors: v.optional(v.pipe(v.array(errorSchema), v.maxLength(100))),
});

export type BenchResult = v.InferOutput<typeof resultSchema>;
export type SceneResult = BenchResult['scenes'][number];
export type StressResult = BenchResult['stress'][number];
export type Verdict = v.InferOutput<typeof verdictSchema>;
export type LeftOut = v.InferOutput<typeof leftOutSchema>;
export type ViewResult = v.InferOutput<typeof viewSchema>;
export type ErrorResult = v.InferOutput<typeof errorSchema>;

export function checkResultSize(bytes: number): void {
  if (bytes > MAX_RESULT_BYTES) throw new InputError(`The limit is ${MAX_RESULT_BYTES / 1e6} MB`);
}

export function parseResult(bytes: Uint8Array): BenchResult {
  checkResultSize(bytes.length);
  const parsed = v.safeParse(resultSchema, parseJson(bytes), { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new InputError(
    (issue.path?.[0].key ?? 'kind') === 'kind' ? 'This is not a result of the benchmark' : describeIssue(issue),
  );
}

export const IN_SOFTWARE = 'A software renderer drew it, not a GPU.';
export const TOO_SHORT = 'A short run has too few frames to mean anything.';

export function isSoftwareRenderer(gpu: string): boolean {
  return /swiftshader|llvmpipe|softpipe|lavapipe|software|basic render/i.test(gpu);
}
