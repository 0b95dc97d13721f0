/** Tall wild flowers, which grow in drifts. Each stalk is one narrow card, cut from a column of one picture. */

import type { Random } from '../../../src/math/random.ts';
import { lerp, smoothstep, TAU, type Triple } from '../../../src/math/scalar.ts';
import { between, jitter } from '../shared/chance.ts';
import { mix, type Picture, paint, rgb, type Stroke, stroke } from '../shared/images.ts';
import { MeshBuilder } from '../shared/mesh.ts';
import { mapCorners, type Shape } from '../shared/shapes.ts';
import { add, GOLDEN_ANGLE, polar, samples, times, unit } from '../shared/vectors.ts';
import { ribbon } from './fronds.ts';

/** Lays a dab in a flower's column: `u` is from its middle. `tone` runs from its open flowers to its buds; without one, it is green. */
type Dab = (shape: Omit<Stroke, 'color'>, tone?: number) => void;

const UPRIGHT = TAU / 4;

function spike(dab: Dab, random: Random): void {
  for (let i = 0; i < 20; i++) {
    const [angle, side] = [i * 0.63, i < 10 ? -1 : 1];
    const [u, v] = [side * 0.025 + 0.034 * Math.cos(angle), 0.66 + side * 0.06 + 0.026 * Math.sin(angle)];
    dab({ u, v, angle, length: 0.07, width: 0.016, taper: 0.9 });
  }
  for (let i = 0; i < 84; i++) {
    const [t, side] = [1 - Math.floor(i / 6) / 13, Math.sin(i * GOLDEN_ANGLE)];
    const [u, length] = [side * lerp(0.008, 0.056, t ** 0.7), lerp(0.028, 0.052, t)];
    const tone = 0.55 * (1 - t) ** 2 + 0.5 * random() ** 2;
    dab({ u, v: 0.03 + t * 0.4 + jitter(random, 0.006), length, width: length * 0.6, angle: -side * 0.6 }, tone);
  }
}

/** Silky threads that the wind has combed to one side. */
function plume(dab: Dab, random: Random): void {
  for (const side of [-1, 1])
    dab({ u: side * 0.035, v: 0.75, length: 0.48, width: 0.014, angle: UPRIGHT + side * 0.14 });
  for (let thread = 0; thread < 8; thread++) {
    const [foot, lean] = [0.4 - thread * 0.02, thread % 3 === 1 ? -0.055 : lerp(0.085, 0.04, thread / 7)];
    for (const t of samples(13, (share) => share)) {
      const [u, v] = [lean * t ** 1.6, foot - 0.22 * Math.sin(t * 1.45)];
      const angle = UPRIGHT + lean * 11 * t * t + jitter(random, 0.25);
      dab({ u, v, angle, length: 0.04, width: lerp(0.007, 0.015, t), taper: 1 }, t * 0.6 + random() * 0.4);
    }
  }
}

/** Arching sprays of tiny flowers over a leafy stalk. */
function sprays(dab: Dab, random: Random): void {
  for (let i = 0; i < 12; i++) {
    const side = i % 2 ? 1 : -1;
    dab({ u: side * 0.035, v: 0.42 + i * 0.04, length: 0.1, width: 0.02, angle: -side * 0.75, taper: 1 });
  }
  for (let i = 0; i < 13; i++)
    for (const t of samples(6, (share) => share)) {
      const u = (i % 2 ? 1 : -1) * t * lerp(0.075, 0.012, i / 12);
      const v = 0.34 - i * 0.023 - 0.045 * Math.sin(t * 2.2) + jitter(random, 0.005);
      dab({ u, v, length: 0.026, width: 0.022, angle: 0 }, random());
    }
}

/** Bells that hang from a nodding stalk, over straps of leaf. */
function bells(dab: Dab, random: Random): void {
  for (const lean of [-0.26, -0.1, 0.14, 0.28])
    dab({ u: lean * 0.17, v: 0.76, length: 0.46, width: 0.03, angle: UPRIGHT + lean * 0.6, taper: 1 });
  for (let i = 0; i < 12; i++) {
    const side = i % 2 ? 1 : -1;
    const u = side * lerp(0.04, 0.02, i / 11);
    dab({ u, v: 0.44 - i * 0.033, length: 0.085, width: 0.05, angle: UPRIGHT - side * 0.7 }, random());
  }
}

/** Its painter; the colours of open flowers and of buds; its metres of height; and how many stalks make a drift. */
// biome-ignore format: a row for each
export const FLOWERS = {
  'lupins-violet': { draw: spike, colors: ['#5c4c96', '#b49cd0'], height: 1.25, stalks: 42 },
  'lupins-rose': { draw: spike, colors: ['#b84878', '#e8b4bc'], height: 1.25, stalks: 42 },
  'silver-grass': { draw: plume, colors: ['#94805c', '#dcd0b4'], height: 1.5, stalks: 54 },
  goldenrod: { draw: sprays, colors: ['#b88818', '#e4c43c'], height: 1.15, stalks: 48 },
  bluebells: { draw: bells, colors: ['#50509c', '#948cd0'], height: 0.5, stalks: 90 },
};

export type Flower = keyof typeof FLOWERS;

/** Levels override materials by name, so the lupins keep those that they were released with. */
export const materialOf = (name: Flower): string =>
  name === 'lupins-violet' ? 'lupin' : name === 'lupins-rose' ? 'roseLupin' : 'flowers';

const KINDS = Object.values(FLOWERS);
const COLUMN = 1 / KINDS.length;

export function paintFlowers(size: number, random: Random): Picture {
  const [green, light] = [rgb('#4c7430'), rgb('#7c9c40')];
  const picture = paint(size, 4, (u, v) => {
    const [open, bud] = KINDS[Math.floor(u / COLUMN)].colors.map(rgb);
    return [...mix(mix(open, bud, 0.4), green, smoothstep(0.42, 0.5, v)), 0];
  });
  for (const [column, { draw, colors }] of KINDS.entries()) {
    const [open, bud] = colors.map(rgb);
    const dab: Dab = (shape, tone) => {
      const color = tone === undefined ? mix(green, light, random()) : mix(open, bud, tone);
      stroke(picture, { softness: 0.2, ...shape, u: (column + 0.5) * COLUMN + shape.u, color: [...color, 1] });
    };
    dab({ u: 0, v: 0.6, length: 0.78, width: 0.016, angle: UPRIGHT });
    draw(dab, random);
  }
  return picture;
}

/** `stoutness` widens it, so that fewer can stand for a drift from afar. */
function stalk(name: Flower, foot: Triple, stoutness: number, random: Random): Shape {
  const column = KINDS.indexOf(FLOWERS[name]);
  const height = FLOWERS[name].height * between(random, 0.7, 1.2);
  const side = polar(random() * TAU, (height * COLUMN * stoutness) / 2, 0);
  const top = add(foot, polar(random() * TAU, height * 0.2 * random(), height));
  const tone = between(random, 0.75, 1);
  return mapCorners(
    ribbon([foot, top], () => side),
    ({ uv: [u, v] }) => ({
      uv: [(column + u) * COLUMN, v],
      normal: unit([foot[0] * 0.1, 1, foot[2] * 0.1]),
      // Its foot is in the shade of its neighbours.
      color: times([1, 1, 1], tone * lerp(1, 0.45, v)),
    }),
  );
}

/** Five metres across, in bunches of three that thin toward its edge. */
export function drift(name: Flower, random: Random): MeshBuilder[] {
  const [near, far] = [new MeshBuilder(), new MeshBuilder()];
  const material = materialOf(name);
  const bunches = FLOWERS[name].stalks / 3;
  for (let i = 0; i < bunches; i++) {
    const middle = polar(i * GOLDEN_ANGLE + random(), 2.5 * ((i + 0.5) / bunches) ** 0.7, -0.05);
    for (let k = 0; k < 3; k++)
      near.add(stalk(name, add(middle, polar(random() * TAU, 0.3 * random(), 0)), 1, random), { material });
    far.add(stalk(name, middle, 2, random), { material });
  }
  return [near, far];
}

/** One plant, for the `tuft` of a species of grass. */
export function lupin(random: Random): MeshBuilder[] {
  const stalks = samples(4, (t, i) => stalk('lupins-violet', polar(i * GOLDEN_ANGLE, 0.3 * t, 0), 1, random));
  return [new MeshBuilder().add(stalks.flat(), { material: 'lupin' })];
}
