/** The light and the air at one moment, from a lighting state or from the clock. */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { type Daylight, daylightOf } from '../level/daylight.ts';
import type { LightingState } from '../level/level.ts';
import { lerp, smoothstep, type Triple } from '../math/scalar.ts';

/** At night, `sunDirection` and `sunColor` are the moon's: they stand for whichever casts the shadows. */
export interface Conditions extends Daylight {
  /** The sun as the sky shows it, which glows on after it has set. */
  glowDirection: Triple;
  glowColor: Triple;
  /** The horizon's colour on the sun's side. */
  sunward: Triple;
  /** Ambient light beyond what the sky shows, so that twilight and night can be played in. */
  fill: Triple;
  clouds: number;
  visibility: number;
  exposure: number;
  emission: number;
  mist: number;
  bounce: number;
  /** From 0 by day to 1 at dusk and through the night: when lamps burn and crickets sing. */
  darkness: number;
  /** From 0 to 1: how far the stars and the moon have come out. */
  night: number;
}

const VECTORS = [
  'sunDirection',
  'sunColor',
  'zenith',
  'horizon',
  'ground',
  'glowDirection',
  'glowColor',
  'sunward',
  'fill',
] as const;

export const luminanceOf = (color: ReadonlyVec3): number => 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2];

/** The light that falls on open, level ground. */
export function lightOnGround(out: vec3, { zenith, horizon, fill, sunColor, sunDirection }: Conditions): vec3 {
  vec3.add(out, vec3.lerp(out, zenith, horizon, 0.1), fill);
  return vec3.scaleAndAdd(out, out, sunColor, Math.max(sunDirection[1], 0));
}

/**
 * The sky and ground averaged round a normal, as a + b·y + c·y², four floats apart. The sky's share is (1 + y) / 2, and the
 * horizon's cosine-weighted share of that is 0.1 facing up and 0.3 sideways.
 */
export function ambientTerms(out: Float32Array, { zenith, horizon, fill, ground }: Conditions): void {
  for (let k = 0; k < 3; k++) {
    const sideways = lerp(zenith[k], horizon[k], 0.3) + fill[k];
    const upward = (zenith[k] - horizon[k]) * 0.2;
    out[k] = (sideways + ground[k]) / 2;
    out[4 + k] = (sideways - ground[k] + upward) / 2;
    out[8 + k] = upward / 2;
  }
}

/** Of the land round about, with little blue: shade has enough of that from the sky. */
const BOUNCE_ALBEDO: Triple = [0.17, 0.17, 0.08];

/** The light that sunlit land throws back at a wall in open shade. Slopes and walls catch a low sun, so it lasts. */
export function sunBounce(out: vec3, { sunColor, sunDirection, bounce }: Conditions): vec3 {
  return vec3.scale(out, vec3.multiply(out, sunColor, BOUNCE_ALBEDO), bounce * Math.sqrt(Math.max(sunDirection[1], 0)));
}

/** Dusk falls as the sun sinks from 10° to 4°. */
export const darknessAt = (elevation: number): number => smoothstep(10, 4, elevation);

export function conditionsOf(state: LightingState): Conditions {
  const daylight = daylightOf(state);
  const conditions: Conditions = {
    ...daylight,
    glowDirection: [...daylight.sunDirection],
    glowColor: [...daylight.sunColor],
    sunward: [...daylight.horizon],
    fill: [0, 0, 0],
    clouds: state.sky.clouds,
    visibility: state.visibility,
    exposure: state.exposure,
    emission: state.emission,
    mist: state.mist,
    bounce: state.bounce,
    darkness: 0,
    night: 0,
  };
  const dimness = smoothstep(0.45, 0.2, luminanceOf(lightOnGround([0, 0, 0], conditions)));
  conditions.darkness = Math.max(darknessAt(state.sun.elevation), dimness);
  return conditions;
}

/** Moves `out` a `share` of the way to `other`. Directions are left to be normalized. */
export function mixConditions(out: Conditions, other: Conditions, share: number): void {
  for (let i = 0; i < VECTORS.length; i++) vec3.lerp(out[VECTORS[i]], out[VECTORS[i]], other[VECTORS[i]], share);
  const keep = 1 - share;
  out.clouds = out.clouds * keep + other.clouds * share;
  out.visibility = out.visibility * keep + other.visibility * share;
  out.exposure = out.exposure * keep + other.exposure * share;
  out.emission = out.emission * keep + other.emission * share;
  out.mist = out.mist * keep + other.mist * share;
  out.bounce = out.bounce * keep + other.bounce * share;
  out.darkness = out.darkness * keep + other.darkness * share;
  out.night = out.night * keep + other.night * share;
}

/** The indices of the states that stand for day and for night under the clock. With one state, it is both. */
export function dayAndNightOf(states: readonly Conditions[]): [day: number, night: number] {
  const brightness = states.map(
    (state) => luminanceOf(lightOnGround([0, 0, 0], state)) * lerp(1, 0.1, state.darkness) - state.emission * 1e-3,
  );
  return [brightness.indexOf(Math.max(...brightness)), brightness.indexOf(Math.min(...brightness))];
}
