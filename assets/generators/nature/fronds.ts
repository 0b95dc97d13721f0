/** Plants made of arching strips: ferns and reeds. */

import type { Random } from '../../../src/math/random.ts';
import { lerp, TAU, type Triple } from '../../../src/math/scalar.ts';
import { between, jitter } from '../shared/chance.ts';
import { MeshBuilder } from '../shared/mesh.ts';
import { type Corner, mapCorners, type Shape, stitch, tube } from '../shared/shapes.ts';
import { add, GOLDEN_ANGLE, mixColors, polar, samples, times, unit } from '../shared/vectors.ts';

/** A ribbon along `path`. `side` runs from its middle to its right edge; the texture's top is at the far end. */
export function ribbon(path: Triple[], side: (t: number) => Triple, fold = 0): Shape {
  const across = fold > 0 ? [-1, 0, 1] : [-1, 1];
  return stitch(
    path.map((point, i) => {
      const t = i / (path.length - 1);
      return across.map(
        (s): Corner => ({
          position: add(add(point, times(side(t), s)), [0, -fold * Math.abs(s), 0]),
          uv: [(s + 1) / 2, 1 - t],
        }),
      );
    }),
  );
}

/** Points every normal away from the Y axis and upward, so that the plant shades as one soft form. */
export function rounded(shape: Shape, upward: number): Shape {
  return mapCorners(shape, ({ position: [x, , z] }) => ({ normal: unit(add(unit([x, 0, z]), [0, upward, 0])) }));
}

/** The share of its picture's width that a frond fills, from its foot to its tip. */
const FROND_OUTLINE = [0.5, 0.86, 0.8, 0.55, 0.16];

/** Fronds that arch out from `foot`. The outer ones are the longest and lie lowest. */
function shuttlecock(foot: Triple, size: number, count: number, random: Random): Shape {
  return Array.from({ length: count }, (_, i) => {
    const [angle, inner] = [i * GOLDEN_ANGLE + foot[0], i / (count - 1)];
    const reach = size * lerp(1.15, 0.5, inner) * between(random, 0.8, 1.1);
    const [height, bow] = [size * lerp(0.34, 0.78, inner) * between(random, 0.8, 1.15), between(random, 2, 2.6)];
    const path = samples(4, (t) => add(foot, polar(angle, reach * t, height * Math.sin(t * bow))));
    const outline = (t: number): number => FROND_OUTLINE[Math.round(t * 4)];
    const side = polar(angle - Math.PI / 2, 0.2 * size, jitter(random, 0.06) * size);
    const tone = between(random, 0.7, 1);
    return mapCorners(
      ribbon(path, (t) => times(side, outline(t))),
      ({ uv: [u, v] }) => ({
        uv: [0.5 + (u - 0.5) * outline(1 - v), v],
        normal: unit(polar(angle, 1 - v, 1.2)),
        color: times([1, 1, 1], tone * lerp(1, 0.3, v * v)),
      }),
    );
  }).flat();
}

/** A large plant and a small one. The colours are those of their lowest fronds and their highest. */
export function fern([low, high]: [string, string], random: Random): MeshBuilder[] {
  const color = ([, y]: Triple): Triple => mixColors(low, high, Math.min(y * 1.3, 1));
  const fronds = [...shuttlecock([0, 0, 0], 1, 9, random), ...shuttlecock([0.95, 0, 0.4], 0.62, 5, random)];
  return [new MeshBuilder().add(fronds, { material: 'fronds', color })];
}

function reedBed(blades: number, segments: number, width: number, random: Random): MeshBuilder {
  const mesh = new MeshBuilder();
  const color = ([, y]: Triple): Triple => mixColors('#44682e', '#c2bf62', Math.max(y / 2.1, 0));
  for (let i = 0; i < blades; i++) {
    const [angle, height, lean] = [i * GOLDEN_ANGLE, between(random, 1.2, 2), between(random, 0.1, 0.55)];
    const foot = polar(angle, 1.1 * Math.sqrt(i / blades), -0.2);
    const path = samples(segments, (t) => add(foot, polar(angle + lean * 3, lean * t * t, height * t)));
    const side = polar(random() * TAU, width, 0);
    mesh.add(
      rounded(
        ribbon(path, (t) => times(side, 1 - t * t)),
        1.6,
      ),
      { material: 'stems', color },
    );
    if (segments === 1 || i % 8 > 0) continue;
    const up = (y: number): Triple => add(foot, [lean * 0.1 * y, y, 0]);
    mesh.add(
      rounded(
        ribbon([foot, up(height + 0.5)], (t) => times(side, 0.5 - 0.35 * t)),
        1.6,
      ),
      { material: 'stems', color },
    );
    const head = tube(
      samples(3, (t) => up(height + t * 0.3)),
      (t) => (t % 1 === 0 ? 0.008 : 0.035),
      4,
    );
    mesh.add(head, { material: 'stems', color: '#6b4529', smooth: 100 });
  }
  return mesh;
}

export function reeds(random: Random): MeshBuilder[] {
  return [reedBed(56, 3, 0.03, random), reedBed(26, 1, 0.085, random)];
}
