/** Measures one light probe. src/core/lightmap/probes.ts gives its bytes. */
import { encodeLight, encodeSigned } from '../../core/lightmap/encoding.ts';
import { MAX_GRADIENT, PROBE } from '../../core/lightmap/probes.ts';
import type { Quality } from '../quality.ts';
import type { PathTracer } from './paths.ts';
import { GOLDEN, UP, Vector } from './sampling.ts';
import { measureWalls } from './walls.ts';

/** A probe is buried if this many of so many rays meet the inside of something. */
const BURIED_VOTES = 5;
const VOTES = 12;
const GRADIENT_STEPS = 14;
const SUN_RAYS = 4;

const NO_NORMAL = new Vector();
const direction = new Vector();

/** Point `i` of `count` on a Fibonacci sphere. */
function onSphere(i: number, count: number, turn: number): Vector {
  const up = 1 - (2 * i + 1) / count;
  return direction.setAbout(UP, up, Math.sqrt(1 - up * up), turn + i * GOLDEN);
}

/** Light from one direction, as the first two bands of spherical harmonics: max(cos, 0) is about 1/4 + cos/2. */
function addLight(sums: Float64Array, light: Float64Array, share: number, { x, y, z }: Vector): void {
  for (let i = 0; i < light.length; i++) {
    const half = (light[i] * share) / 2;
    sums[i * 4] += half * x;
    sums[i * 4 + 1] += half * y;
    sums[i * 4 + 2] += half * z;
    sums[i * 4 + 3] += half / 2;
  }
}

function isBuried(tracer: PathTracer, point: Vector): boolean {
  let lacking = BURIED_VOTES;
  for (let i = 0; lacking > 0 && lacking <= VOTES - i; i++) lacking -= +tracer.seesInside(point, onSphere(i, VOTES, 0));
  return lacking === 0;
}

/** Writes the probe's bytes into each state's array, from `at`. A buried probe's are left at zero. */
export function measureProbe(tracer: PathTracer, quality: Quality, point: Vector, out: Uint8Array[], at: number): void {
  const { caster, dice, lamplight, scene } = tracer;
  if (isBuried(tracer, point)) return;

  const sums = new Float64Array(tracer.light.length * 4);
  for (let i = 0, turn = dice.next(); i < quality.probePaths; i++) {
    tracer.trace(point, onSphere(i, quality.probePaths, turn));
    addLight(sums, tracer.light, 4 / quality.probePaths, direction);
  }
  const count = lamplight.moveTo(point, false) > 0 ? quality.sourceRays : 0;
  for (let i = 0, shift = dice.next(); i < count; i++)
    if (lamplight.sample(point, NO_NORMAL, i, count, shift))
      addLight(sums, lamplight.arriving, 1 / count, lamplight.toward);

  const walls = measureWalls(caster, point, quality.findsTips);
  for (const [state, bytes] of out.entries()) {
    for (let channel = 0; channel < 3; channel++) {
      const from = (state * 3 + channel) * 4;
      const mean = sums[from + 3];
      bytes[at + PROBE.color + channel] = encodeLight(mean);
      for (let axis = 0; axis < 3; axis++)
        bytes[at + PROBE.gradient + channel * 3 + axis] = encodeSigned(
          sums[from + axis] / (mean * MAX_GRADIENT || 1),
          GRADIENT_STEPS,
        );
    }
    let lit = 0;
    for (let i = 0; i < SUN_RAYS; i++) {
      direction.setAbout(tracer.suns[state], 1, scene.states[state].sunSpread * Math.SQRT1_2, i / SUN_RAYS);
      lit += +!caster.isSunHidden(point, direction, state);
    }
    bytes[at + PROBE.sun] = (lit / SUN_RAYS) * 255;
    bytes.set(walls, at + PROBE.walls);
  }
}
