/** A spruce: whorls of drooping boughs, each a limb that carries sprays of needles, round a dark core. */

import type { Random } from '../../../src/math/random.ts';
import { lerp, TAU, type Triple } from '../../../src/math/scalar.ts';
import { between, jitter } from '../shared/chance.ts';
import { MeshBuilder } from '../shared/mesh.ts';
import { type Corner, lathe, loft, mapCorners, ring, type Shape, tube } from '../shared/shapes.ts';
import { add, addScaled, mix, mixColors, polar, samples, times, unit } from '../shared/vectors.ts';
import { rounded } from './fronds.ts';
import { SPRAY_WAIST } from './textures.ts';

const HEIGHT = 15;
/** The lowest tips hang this high, so that a walker passes under them. */
const SKIRT = 2.4;
const radiusAt = (y: number): number => 0.3 + 3.1 * (1 - (y - SKIRT) / (HEIGHT - SKIRT)) ** 1.05;

interface Bough {
  bearing: number;
  reach: number;
  /** From the trunk at 0 to the tip at 1. */
  at(t: number): Triple;
}

function needleColor([x, y, z]: Triple): Triple {
  const outward = Math.hypot(x, z) / radiusAt(Math.min(y, HEIGHT));
  return mixColors('#2d5844', '#6c9858', Math.min(0.75 * outward ** 2 + 0.25 * (y / HEIGHT), 1));
}

/** Calls `tier` with the height of each tier's rim and the rise to its apex. */
function tiers<T>(count: number, tier: (y: number, rise: number) => T[]): T[] {
  const rim = (i: number): number => lerp(SKIRT, HEIGHT, 1 - (1 - i / count) ** 1.12);
  return Array.from({ length: count }, (_, i) => tier(rim(i), rim(Math.min(i + 1.9, count)) - rim(i))).flat();
}

function core(count: number, sides: number, share: number, random: Random): Shape {
  return tiers(count, (y, rise) => {
    // The lowest would show from below.
    if (y === SKIRT) return [];
    const rim = y + rise * 0.25;
    const cone = loft([ring(radiusAt(y) * share, rim, sides, random()), ring(0, y + rise, sides)], { closed: true });
    return mapCorners(cone, ({ position }) => {
      const ragged = position[1] === rim ? Math.sin(position[0] * 9 + position[2] * 13) * rise * 0.09 : 0;
      return { position: add(position, [0, ragged, 0]) };
    });
  });
}

function boughs(count: number, perTier: number, random: Random): Bough[] {
  return tiers(count, (y, rise) => {
    const around = Math.round(perTier * (0.5 + radiusAt(y) / 6.5));
    return Array.from({ length: around }, (_, i): Bough => {
      const bearing = ((i + random() * 0.6) / around) * TAU + y;
      const [reach, droop] = [radiusAt(y) * between(random, 0.9, 1.22), rise * between(random, 0.75, 1.1)];
      // It falls steeply from the trunk, and its tip turns up.
      return {
        bearing,
        reach,
        at: (t) => polar(bearing, reach * t, y + rise * 0.98 - droop * (1.65 * t - 0.65 * t * t)),
      };
    });
  });
}

/**
 * One picture of needles on a kite, folded along its twig. `path` is its foot and tip, and may have its waist between them.
 * Each has a tone of its own, and leans its normal the way that it hangs.
 */
function spray(path: Triple[], bearing: number, halfWidth: number, random: Random): Shape {
  const [tone, side] = [between(random, 0.66, 1.2), polar(bearing - Math.PI / 2, 1, 0)];
  const isBent = path.length > 2;
  const waist = isBent ? path[1] : mix(path[0], path[1], SPRAY_WAIST);
  const vs = isBent ? [1, 1 - SPRAY_WAIST, 0] : [1, 0];
  const twig = path.map((position, i): Corner => ({ position, uv: [0.5, vs[i]] }));
  const [left, right] = [-1, 1].map(
    (way): Corner => ({
      position: add(addScaled(waist, side, way * halfWidth), [0, -halfWidth * 0.5, 0]),
      uv: [0.5 + way / 2, 1 - SPRAY_WAIST],
    }),
  );
  const kite = twig.slice(1).flatMap((next, i) => [
    [twig[i], right, next],
    [twig[i], next, left],
  ]);
  return mapCorners(rounded(kite, 0.75), ({ normal, uv }) => ({
    normal: unit(addScaled(normal as Triple, side, (uv[0] - 0.5) * 0.8)),
    // Darkest at its foot, so that one spray shows against the next, even in shade.
    color: times([1, 1, 1], tone * lerp(1.4, 0.45, uv[1])),
  }));
}

/** A long bough is three sprays, so that its needles stay small. */
function nearSprays({ bearing, reach, at }: Bough, random: Random): Shape {
  const along = (from: number, to: number): Triple[] => [0, SPRAY_WAIST, 1].map((t) => at(lerp(from, to, t)));
  if (reach < 1.5) return spray(along(-0.1, 1.06), bearing, 0.2 + reach * 0.36, random);
  const sides = [-1, 1].flatMap((side) => {
    const [turned, from] = [bearing + side * between(random, 0.42, 0.62), between(random, 0.18, 0.32)];
    const fall = at(0.9)[1] - at(from)[1] + jitter(random, 0.2);
    return spray([at(from), add(at(from), polar(turned, reach * 0.68, fall))], turned, reach * 0.23, random);
  });
  return [...spray(along(0.32, 1.05), bearing, reach * 0.25, random), ...sides];
}

export function conifer(random: Random): MeshBuilder[] {
  const barkColor = ([, y]: Triple): Triple => mixColors('#8a6a52', '#66743e', 0.7 * Math.exp(-Math.max(y, 0) * 1.5));
  const bark = { material: 'bark', color: barkColor, smooth: 100, tileSize: 1.1 };
  const heart = { material: 'foliage', color: (at: Triple): Triple => times(needleColor(at), 0.75), tileSize: 0.7 };
  const needles = { material: 'needles', color: needleColor };
  const [near, middle] = [boughs(12, 9, random), boughs(8, 9, random)];
  const limbs = near.slice(0, 18).flatMap(({ at }) =>
    tube(
      samples(2, (t) => add(at(t * 0.6), [0, -0.15 * t, 0])),
      (t) => 0.06 - 0.045 * t,
      3,
    ),
  );
  const farSprays = middle.flatMap(({ bearing, reach, at }) =>
    spray([at(-0.05), at(1.1)], bearing, 0.25 + reach * 0.42, random),
  );
  return [
    new MeshBuilder()
      .add([...lathe(9, [0.62, -1], [0.46, 0], [0.33, 0.45], [0.28, 1.6], [0.16, 8]), ...limbs], bark)
      .add(rounded(core(11, 7, 0.36, random), 0.6), heart)
      .add(
        near.flatMap((bough) => nearSprays(bough, random)),
        needles,
      ),
    new MeshBuilder()
      .add(lathe(5, [0.5, -1], [0.3, 0.6], [0.18, 6]), bark)
      .add(rounded(core(7, 6, 0.5, random), 0.6), heart)
      .add(farSprays, needles),
  ];
}
