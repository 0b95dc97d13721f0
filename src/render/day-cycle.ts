/**
 * The conditions at any time of day. Sun and moon follow their true paths for a day in spring with a full moon.
 * Colours are painted rather than simulated: a table by the sun's elevation.
 */
import { vec3 } from 'gl-matrix';
import type { Level } from '../level/level.ts';
import { linearColor } from '../math/color.ts';
import { clamp, lerp, RADIANS_PER_DEGREE, smoothstep, TAU, type Triple } from '../math/scalar.ts';
import { type Conditions, darknessAt, lightOnGround } from './conditions.ts';

/** The hour at which the sun is highest, and degrees toward the nearer pole. */
const [NOON, SUN_DECLINATION, MOON_DECLINATION] = [12.5, 12, 4];
const MOONLIGHT = linearColor('#9dbcff', 0.42);

/** The sun's elevation, colour and intensity; the zenith, the horizon, that on the sun's side, and the fill; exposure. */
const PALETTE = (
  [
    [-17, '#000000', 0, '#0a1434', '#1c2e56', '#1c2e56', '#2c3a5e', 1.6],
    [-10, '#b06060', 0.15, '#102456', '#283e74', '#4c5080', '#303c5e', 1.55],
    [-5, '#ff8050', 0.8, '#1e4088', '#4c609c', '#e09068', '#403e50', 1.45],
    [0, '#ff8040', 1.7, '#305aa6', '#8490bc', '#ffac60', '#504644', 1.35],
    [4, '#ff9850', 2.4, '#3c6ab8', '#c8a8b8', '#ffb86c', '#544454', 1.28],
    [11, '#ffb264', 3, '#4c7cc8', '#e0c4bc', '#ffcc88', '#483c4c', 1.14],
    [22, '#ffd8a2', 2.6, '#5590e0', '#bfdcf0', '#d0dce4', '#000000', 1],
    [36, '#ffe6c0', 2, '#508ee4', '#badaf4', '#bedcf2', '#000000', 0.94],
    [58, '#fff0d6', 1.55, '#4c8ce6', '#b8daf6', '#b8daf6', '#000000', 0.9],
  ] as const
).map(([elevation, sun, intensity, zenith, horizon, sunward, fill, exposure]) => ({
  elevation,
  sun: linearColor(sun, intensity),
  zenith: linearColor(zenith),
  horizon: linearColor(horizon),
  sunward: linearColor(sunward),
  fill: linearColor(fill),
  exposure,
}));

/** How far the sky has turned since noon, in radians. */
export const hourAngle = (hours: number): number => ((hours - NOON) / 24) * TAU;

/** From equatorial to horizontal coordinates, with north at -Z. */
function skyDirection(out: vec3, angle: number, declination: number, latitude: number): vec3 {
  const [tilt, lift] = [latitude * RADIANS_PER_DEGREE, (latitude < 0 ? -1 : 1) * declination * RADIANS_PER_DEGREE];
  const [meridian, pole] = [Math.cos(lift) * Math.cos(angle), Math.sin(lift)];
  const up = Math.sin(tilt) * pole + Math.cos(tilt) * meridian;
  return vec3.set(out, -Math.cos(lift) * Math.sin(angle), up, Math.sin(tilt) * meridian - Math.cos(tilt) * pole);
}

export const moonDirection = (out: vec3, hours: number, latitude: number): vec3 =>
  skyDirection(out, hourAngle(hours) + Math.PI, MOON_DECLINATION, latitude);

function paint(out: Conditions, elevation: number): void {
  let next = 1;
  while (next < PALETTE.length - 1 && PALETTE[next].elevation < elevation) next++;
  const [low, high] = [PALETTE[next - 1], PALETTE[next]];
  const t = clamp((elevation - low.elevation) / (high.elevation - low.elevation), 0, 1);
  vec3.lerp(out.glowColor, low.sun, high.sun, t);
  vec3.lerp(out.zenith, low.zenith, high.zenith, t);
  vec3.lerp(out.horizon, low.horizon, high.horizon, t);
  vec3.lerp(out.sunward, low.sunward, high.sunward, t);
  vec3.lerp(out.fill, low.fill, high.fill, t);
  out.exposure = lerp(low.exposure, high.exposure, t);
}

const dayLight: Triple = [0, 0, 0];

/** The level's own `day` gives the clouds, the haze and the colour of the land, and its `night` the glow of lamps. */
export function conditionsAt(
  out: Conditions,
  hours: number,
  { latitude, mist }: Level['clock'],
  day: Conditions,
  night: Conditions,
): void {
  skyDirection(out.glowDirection, hourAngle(hours), SUN_DECLINATION, latitude);
  const elevation = Math.asin(out.glowDirection[1]) / RADIANS_PER_DEGREE;
  paint(out, elevation);
  // The shadows change hands while neither gives any light.
  if (elevation > -2.5) {
    vec3.copy(out.sunDirection, out.glowDirection);
    vec3.scale(out.sunColor, out.glowColor, smoothstep(-2, 2, elevation));
  } else {
    moonDirection(out.sunDirection, hours, latitude);
    vec3.scale(out.sunColor, MOONLIGHT, smoothstep(-3, -10, elevation));
  }
  out.darkness = darknessAt(elevation);
  out.night = smoothstep(-2, -13, elevation);
  // Low air is mostly in the land's shadow by then, so a full glow would veil it.
  vec3.scale(out.glowColor, out.glowColor, lerp(0.55, 1, smoothstep(8, 22, elevation)));
  // Heaped clouds sink away once the sun has stopped warming the land, which bares the stars.
  out.clouds = day.clouds * lerp(1, 0.45, out.night);
  out.bounce = day.bounce;
  out.visibility = day.visibility;
  out.emission = lerp(day.emission, night.emission, out.darkness);
  // It gathers in the small hours, and the sun burns it off.
  out.mist = hours < NOON ? mist * smoothstep(1, 5, hours) * smoothstep(34, 12, elevation) : 0;

  lightOnGround(out.ground, out);
  lightOnGround(dayLight, day);
  for (let k = 0; k < 3; k++) out.ground[k] *= Math.min(day.ground[k] / (dayLight[k] + 1e-6), 0.8);
}
